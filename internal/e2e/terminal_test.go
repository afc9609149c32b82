//go:build unix

// Package e2e tests the real binary, in a pty with a terminal emulator.
package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience is how long a test waits for something before it gives up.
const patience = 15 * time.Second

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "jadewar-e2e")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(dir, "jadewar")
	if out, err := exec.Command("go", "build", "-o", binary, "jadewar").CombinedOutput(); err != nil {
		panic(string(out))
	}
	status := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A user has a home, which is also the directory that their commands run in.
type user struct {
	testing.TB
	home string
}

func newUser(t testing.TB) *user {
	watchSources()
	return &user{t, t.TempDir()}
}

// watchSources looks at what the binary is built from, so that go test does not reuse a result after a change to it.
var watchSources = sync.OnceFunc(func() {
	_ = filepath.WalkDir("../..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" {
			return fs.SkipDir
		}
		return err
	})
})

func (u *user) command(args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir = u.home
	cmd.Env = []string{"HOME=" + u.home, "JADEWAR_HOME=" + u.home, "TERM=xterm-256color", "LANG=C.UTF-8", "USER=ann"}
	return cmd
}

// run runs a command with no terminal.
func (u *user) run(args ...string) (stdout, stderr string, status int) {
	u.Helper()
	var out, errs bytes.Buffer
	cmd := u.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		check(u, err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// output runs a command that must succeed.
func (u *user) output(args ...string) string {
	u.Helper()
	out, errs, status := u.run(args...)
	if status != 0 {
		u.Fatalf("jadewar %v: status %d: %s", args, status, errs)
	}
	return out
}

func (u *user) write(name, contents string) {
	u.Helper()
	check(u, os.WriteFile(filepath.Join(u.home, name), []byte(contents), 0o600))
}

func (u *user) read(name string) string {
	u.Helper()
	data, err := os.ReadFile(filepath.Join(u.home, name))
	check(u, err)
	return string(data)
}

// A terminal is an emulator with a program at its far end.
type terminal struct {
	testing.TB
	keyboard io.Writer
	cmd      *exec.Cmd
	pty, tty *os.File

	mu      sync.Mutex
	screen  *vt.Emulator
	raw     bytes.Buffer // all that the program has written
	changed chan struct{}
}

func emulate(t testing.TB, width, height int, from io.Reader, to io.Writer) *terminal {
	term := &terminal{TB: t, keyboard: to, screen: vt.NewEmulator(width, height), changed: make(chan struct{}, 1)}
	go func() { _, _ = io.Copy(to, term.screen) }()
	go func() { _, _ = io.Copy(term, from) }()
	return term
}

func (term *terminal) Write(p []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.raw.Write(p)
	select {
	case term.changed <- struct{}{}:
	default:
	}
	return term.screen.Write(p)
}

func (u *user) open(width, height int, args ...string) *terminal {
	u.Helper()
	master, tty, err := pty.Open()
	check(u, err)
	check(u, pty.Setsize(master, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
	term := emulate(u.TB, width, height, master, master)
	term.cmd, term.pty, term.tty = u.command(args...), master, tty
	term.cmd.Stdin, term.cmd.Stdout, term.cmd.Stderr, term.cmd.SysProcAttr = tty, tty, tty, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	check(u, term.cmd.Start())
	u.Cleanup(func() {
		kill(term.cmd)
		_, _ = tty.Close(), master.Close()
	})
	return term
}

func kill(cmd *exec.Cmd) {
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

func (term *terminal) text() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.String()
}

func (term *terminal) written() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.raw.String()
}

func (term *terminal) until(what string, holds func(screen string) bool) {
	term.Helper()
	late := time.After(patience)
	for !holds(term.text()) {
		select {
		case <-term.changed:
		case <-late:
			term.Fatalf("waited in vain for %s:\n%s", what, term.text())
		}
	}
}

// see waits until the screen has every one of some texts.
func (term *terminal) see(texts ...string) {
	term.Helper()
	for _, text := range texts {
		term.until(fmt.Sprintf("%q", text), func(screen string) bool { return strings.Contains(screen, text) })
	}
}

func (term *terminal) lose(text string) {
	term.Helper()
	term.until(fmt.Sprintf("%q to go", text), func(screen string) bool { return !strings.Contains(screen, text) })
}

// find waits for a text, and returns where it first starts.
func (term *terminal) find(text string) (at image.Point) {
	term.Helper()
	term.until(fmt.Sprintf("%q", text), func(screen string) bool {
		before, _, found := strings.Cut(screen, text)
		at = image.Pt(ansi.StringWidth(before[strings.LastIndexByte(before, '\n')+1:]), strings.Count(before, "\n"))
		return found
	})
	return at
}

func (term *terminal) press(keys ...string) {
	term.Helper()
	_, err := io.WriteString(term.keyboard, strings.Join(keys, ""))
	check(term, err)
}

const (
	up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	enter                 = "\r"
	// Esc with a key right behind it is Alt and that key, so a report that the screens ignore follows it.
	esc = "\x1b\x1b[I"
)

func report(button int, at image.Point, final byte) string {
	return fmt.Sprintf("\x1b[<%d;%d;%d%c", button, at.X+1, at.Y+1, final)
}

func click(at image.Point) string      { return report(0, at, 'M') + report(0, at, 'm') }
func rightClick(at image.Point) string { return report(2, at, 'M') + report(2, at, 'm') }

func drag(from, to image.Point) string {
	return report(0, from, 'M') + report(32, from.Add(to).Div(2), 'M') + report(32, to, 'M') + report(0, to, 'm')
}

// exit waits for the program to end, and returns its status.
func (term *terminal) exit() int {
	term.Helper()
	late := time.AfterFunc(patience, func() { _ = term.cmd.Process.Kill() })
	defer late.Stop()
	_ = term.cmd.Wait()
	return term.cmd.ProcessState.ExitCode()
}
