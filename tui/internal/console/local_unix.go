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

// makeRaw puts the terminal in raw mode. If it was already raw, the modes that Close restores stay as they were.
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

// catchSignals starts to keep the signals that [Local.Watch] reports.
func (l *Local) catchSignals() {
	watched := []os.Signal{syscall.SIGTSTP, syscall.SIGCONT, syscall.SIGWINCH}
	l.signals = make(chan os.Signal, len(watched))
	signal.Notify(l.signals, watched...)
}

// Watch sends [Stopping], [Continued] and the window's size when it changes, until ctx ends.
func (l *Local) Watch(ctx context.Context, send func(tea.Msg)) {
	defer signal.Stop(l.signals)
	for {
		if size, known := l.output.Size(); known {
			send(size)
		}
		select {
		case got := <-l.signals:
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
// It returns false if l is nil.
func (l *Local) CanSuspend() bool {
	session, err := unix.Getsid(0)
	return l != nil && err == nil && session != syscall.Getpgrp()
}

// Suspend gives the terminal back to the shell, and stops the job.
func (l *Local) Suspend() {
	l.output.leave()
	l.Close()
	// After the shell's bg command, the waiting Read causes SIGTTIN. That would stop the program again, and so would
	// stop any game that it is hosting.
	signal.Ignore(syscall.SIGTTIN)
	// This sends SIGSTOP to the whole job. SIGTSTP no longer stops a Go program that has passed it to signal.Notify.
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
	// After a SIGSTOP from elsewhere the output still counts as entered, and Enter alone would do nothing.
	l.output.leave()
	l.output.Enter()
	return nil
}
