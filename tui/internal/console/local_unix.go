//go:build unix

package console

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// foregroundPoll is how often a program in the background checks whether it has the terminal again.
const foregroundPoll = 50 * time.Millisecond

func (l *Local) makeRaw() error {
	fd := int(l.keyboard.Fd())
	cooked, err := term.MakeRaw(fd)
	if err != nil || l.restore != nil {
		return err
	}
	l.restore = func() {
		if !l.inBackground() {
			_ = term.Restore(fd, cooked)
		}
	}
	return nil
}

func (l *Local) inBackground() bool {
	foreground, err := unix.IoctlGetInt(int(l.keyboard.Fd()), unix.TIOCGPGRP)
	return err == nil && foreground != syscall.Getpgrp()
}

// Read reads from the keyboard. While the program is in the background, it waits instead of failing.
func (l *Local) Read(p []byte) (int, error) {
	for {
		wasInBackground := l.inBackground()
		n, err := l.keyboard.Read(p)
		if !errors.Is(err, syscall.EIO) || !wasInBackground && !l.inBackground() {
			return n, err
		}
		time.Sleep(foregroundPoll)
	}
}

// Watch sends [Stopping], [Continued] and the window's size when it changes, until ctx ends.
func (l *Local) Watch(ctx context.Context, send func(tea.Msg)) {
	signals := make(chan os.Signal, 3)
	signal.Notify(signals, syscall.SIGTSTP, syscall.SIGCONT, syscall.SIGWINCH)
	defer signal.Stop(signals)
	for {
		if size, known := l.output.Size(); known {
			send(size)
		}
		select {
		case got := <-signals:
			switch got {
			case syscall.SIGTSTP:
				send(Stopping{})
			case syscall.SIGCONT:
				send(Continued{})
			}
		case <-ctx.Done():
			return
		}
	}
}

// CanSuspend reports whether a shell started the program as a job, and so could continue it.
func (l *Local) CanSuspend() bool {
	session, err := unix.Getsid(0)
	return l != nil && err == nil && session != syscall.Getpgrp()
}

// Suspend gives the terminal back to the shell, and stops the job.
func (l *Local) Suspend() {
	l.output.leave()
	l.Close()
	// Otherwise the waiting Read would stop the program again after bg, and its table with it.
	signal.Ignore(syscall.SIGTTIN)
	// Go does not let SIGTSTP stop a program that has ever asked to be told of it.
	_ = syscall.Kill(0, syscall.SIGSTOP)
}

// Resume waits until the program is in the foreground, and takes the terminal again.
func (l *Local) Resume(ctx context.Context) error {
	for l.inBackground() {
		l.output.leave()
		select {
		case <-time.After(foregroundPoll):
		case <-ctx.Done():
			return nil
		}
	}
	if err := l.makeRaw(); err != nil {
		return err
	}
	l.output.leave()
	l.output.Enter()
	return nil
}
