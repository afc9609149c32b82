//go:build unix

package e2e

import (
	"io"
	"maps"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
)

// startIn runs a command in a terminal that never answers queries, and in which some keys are already typed.
func (u *user) startIn(cmd *exec.Cmd, typedAhead string) *terminal {
	master, tty, err := pty.Open()
	check(u, err)
	check(u, pty.Setsize(master, &pty.Winsize{Cols: 80, Rows: 24}))
	term := newTerminal(u.TB, 80, 24, master, io.Discard)
	term.keyboard, term.cmd, term.pty, term.tty = master, cmd, master, tty
	term.press(typedAhead)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	check(u, cmd.Start())
	u.Cleanup(func() {
		kill(cmd)
		_, _ = tty.Close(), master.Close()
	})
	return term
}

func TestKeysTypedAheadReachTheGame(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	term := u.startIn(u.command("jade"), ":F6o\r")
	term.waitFor("Last move: F6o")
	if !strings.Contains(term.written(), "38;5;") {
		t.Error("TERM was not put back: there are no colours")
	}
	term = u.startIn(u.command("-version"), "")
	term.waitFor("jadewar")
	if strings.Contains(term.written(), "\x1b") {
		t.Errorf("the terminal was asked something: %q", term.written())
	}
}

func TestCtrlLRepaints(t *testing.T) {
	t.Parallel()
	term := newUser(t).open(80, 24, "jade")
	term.waitFor("Cross")
	// After the response to a key, nothing more is drawn until the next input.
	term.press("x")
	term.waitFor("as Parallel")
	term.redraw()
	_, err := io.WriteString(term.tty, ansi.EraseEntireScreen+ansi.CursorHomePosition+"a broadcast")
	check(t, err)
	term.waitFor("a broadcast")
	term.press(ctrlL)
	term.waitForGone("a broadcast")
	term.waitFor("Cross")
}

func TestJobControl(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	u := newUser(t)
	shell := exec.Command("bash", "--norc", "--noediting", "-b")
	shell.Dir, shell.Env = u.home, u.command().Env
	term := u.startIn(shell, "/bin/sh -c 'echo $$ >pid; exec "+binary+" jade'\r")
	term.waitFor("Cross")
	pid, err := strconv.Atoi(strings.TrimSpace(u.read("pid")))
	check(t, err)
	modes := func(set bool) {
		t.Helper()
		term.waitUntil("the terminal's modes", func(string) bool {
			raw := term.written()
			on := func(mode string) bool { return strings.LastIndex(raw, mode+"h") > strings.LastIndex(raw, mode+"l") }
			return on("?1049") == set && on("?1003") == set && on("?2004") == set && on("?25") != set
		})
	}
	stop := func(how func()) {
		t.Helper()
		before := strings.Count(term.written(), "Stopped")
		how()
		term.waitUntil("the shell", func(string) bool { return strings.Count(term.written(), "Stopped") > before })
		modes(false)
	}
	ctrlZ := func() { term.press("\x1a") }
	for move, c := range map[string]struct {
		how  func()
		back string
	}{
		"A1x": {ctrlZ, "fg\r"},
		"C3x": {func() { check(t, syscall.Kill(pid, syscall.SIGTSTP)) }, "fg\r"},
		"E5x": {ctrlZ, "bg\rsleep 0.2; fg\r"},
	} {
		stop(c.how)
		term.press(c.back)
		modes(true)
		term.press(":", move, enter)
		term.waitFor("Last move: " + move)
	}
	stop(ctrlZ)
	term.press("kill %1; while kill -0 %1; do sleep 0.05; done; echo $((40+2))nd\r")
	term.waitFor("42nd")
	modes(false)
}

func TestCtrlZWithNoShellGoesOn(t *testing.T) {
	t.Parallel()
	term := newUser(t).open(80, 24, "jade")
	term.waitFor("Cross")
	term.press("\x1a")
	term.waitFor("no shell")
}

func TestOnlyATerminalGetsChinese(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("game", "size 3x4\nD1x C2x B3x\n")
	u.write("bad", "F6o\nF6x\n")
	commands := map[string][]string{
		"用法":    {"-help"},
		"号座位":   {"analyse", "game", "-sims=9", "-seed=1"},
		"失误":    {"review", "game", "-sims=9", "-seed=1"},
		"第 2 行": {"show", "bad"},
	}
	piped := func() (all string) {
		for _, want := range slices.Sorted(maps.Keys(commands)) {
			out, stderr, _ := u.run(commands[want]...)
			all += out + stderr
		}
		return all
	}
	english := piped()
	u.write("settings.toml", `language = "zh"`)
	if piped() != english {
		t.Error("what goes to a pipe has changed")
	}
	for want, args := range commands {
		u.open(100, 120, args...).waitFor(want)
	}
}
