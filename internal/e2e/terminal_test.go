//go:build unix

// Package e2e has end-to-end tests, which run the real binary in a pty with a terminal emulator, through pipes and
// over ssh. The basic helpers are in terminal_test.go and guest_test.go.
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
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// waitTimeout is how long a test waits for something before it gives up. It is long enough for a very busy machine.
const waitTimeout = time.Minute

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

// A user runs commands with a temporary directory as both their home and their working directory.
type user struct {
	testing.TB
	home string
}

func newUser(t testing.TB) *user {
	dependOnSources()
	return &user{t, t.TempDir()}
}

// dependOnSources reads the source directories. That makes go test treat them as inputs of the tests, so that it does
// not reuse a cached result after the binary has changed.
var dependOnSources = sync.OnceFunc(func() {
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
	var out, errOut bytes.Buffer
	cmd := u.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &errOut
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		check(u, err)
	}
	return out.String(), errOut.String(), cmd.ProcessState.ExitCode()
}

// output runs a command that must succeed.
func (u *user) output(args ...string) string {
	u.Helper()
	out, stderr, status := u.run(args...)
	if status != 0 {
		u.Fatalf("jadewar %v: status %d: %s", args, status, stderr)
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

// A terminal is a terminal emulator that is connected to a running program.
//
// A frame may arrive in pieces, and a frame that is soon replaced may never arrive. So a test must wait for each thing
// that it reads, and only for things that stay on the screen. Before it checks that something is absent, it should
// call redraw.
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

func newTerminal(t testing.TB, width, height int, from io.Reader, to io.Writer) *terminal {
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
	term := newTerminal(u.TB, width, height, master, master)
	term.cmd, term.pty, term.tty = u.command(args...), master, tty
	term.cmd.Stdin, term.cmd.Stdout, term.cmd.Stderr = tty, tty, tty
	term.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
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

func (term *terminal) waitUntil(what string, condition func(screen string) bool) {
	term.Helper()
	deadline := time.After(waitTimeout)
	for !condition(term.text()) {
		select {
		case <-term.changed:
		case <-deadline:
			term.Fatalf("waited in vain for %s:\n%s", what, term.text())
		}
	}
}

// waitFor waits until each of the texts has appeared on the screen.
func (term *terminal) waitFor(texts ...string) {
	term.Helper()
	for _, text := range texts {
		term.waitUntil(fmt.Sprintf("%q", text), func(screen string) bool { return strings.Contains(screen, text) })
	}
}

func (term *terminal) waitForGone(text string) {
	term.Helper()
	term.waitUntil(fmt.Sprintf("%q to go", text), func(screen string) bool { return !strings.Contains(screen, text) })
}

// waitForMatch waits until a regular expression matches the screen, and returns the matching text.
func (term *terminal) waitForMatch(pattern string) (match string) {
	term.Helper()
	expression := regexp.MustCompile(pattern)
	term.waitUntil(pattern, func(screen string) bool {
		match = expression.FindString(screen)
		return match != ""
	})
	return match
}

// waitForJoinArgs waits for a host's invitation, and returns the arguments that join its table.
func (term *terminal) waitForJoinArgs() []string {
	term.Helper()
	return slices.Clip(strings.Fields(term.waitForMatch(`join 127\.0\.0\.1:\d+ \w{8}`)))
}

// These match the word that gets a seat back, and the longer one that identifies a club's member.
const (
	seatWordPattern   = `[a-z]{6}-[a-z]{6}`
	memberWordPattern = `[a-z]{6}-[a-z]{6}-[a-z]{6}`
)

// redraw presses Ctrl-L, and waits for the whole of the frame that follows. By then the program has handled all the
// earlier input. It must already have drawn something.
func (term *terminal) redraw() {
	term.Helper()
	term.mu.Lock()
	start := term.raw.Len()
	lastRow := ansi.CursorPosition(1, term.screen.Height())
	term.mu.Unlock()
	term.press(ctrlL)
	term.waitUntil("a whole frame", func(string) bool {
		_, frame, _ := strings.Cut(term.written()[start:], ansi.EraseScreenBelow)
		_, row, _ := strings.Cut(frame, lastRow)
		return strings.Contains(row, "\r")
	})
}

// find waits for a text to appear, and returns the position of its first occurrence.
func (term *terminal) find(text string) (at image.Point) {
	term.Helper()
	term.waitUntil(fmt.Sprintf("%q", text), func(screen string) bool {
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
	ctrlL                 = "\x0c"
	// Esc followed at once by a key means Alt and that key. So it is followed by a focus report, which is ignored.
	esc = "\x1b\x1b[I"
)

func mouseReport(button int, at image.Point, final byte) string {
	return fmt.Sprintf("\x1b[<%d;%d;%d%c", button, at.X+1, at.Y+1, final)
}

func click(at image.Point) string      { return mouseReport(0, at, 'M') + mouseReport(0, at, 'm') }
func rightClick(at image.Point) string { return mouseReport(2, at, 'M') + mouseReport(2, at, 'm') }

func drag(from, to image.Point) string {
	const leftButtonMoved = 32
	return mouseReport(0, from, 'M') + mouseReport(leftButtonMoved, from.Add(to).Div(2), 'M') +
		mouseReport(leftButtonMoved, to, 'M') + mouseReport(0, to, 'm')
}

// waitForExit waits for the program to end, and returns its exit status.
func (term *terminal) waitForExit() int {
	term.Helper()
	deadline := time.AfterFunc(waitTimeout, func() { _ = term.cmd.Process.Kill() })
	_ = term.cmd.Wait()
	if inTime := deadline.Stop(); !inTime {
		term.Fatalf("waited in vain for the program to end:\n%s", term.text())
	}
	return term.cmd.ProcessState.ExitCode()
}
