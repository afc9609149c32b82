//go:build unix

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"jadewar/table"
)

// A process is a running jadewar whose input and output are pipes.
type process struct {
	testing.TB
	cmd   *exec.Cmd
	in    io.WriteCloser
	lines chan string
}

func start(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	in, err := cmd.StdinPipe()
	check(t, err)
	out, err := cmd.StdoutPipe()
	check(t, err)
	cmd.Stderr = cmd.Stdout
	check(t, cmd.Start())
	t.Cleanup(func() { kill(cmd) })
	p := &process{t, cmd, in, make(chan string, 10000)}
	go func() {
		defer close(p.lines)
		for scanner := bufio.NewScanner(out); scanner.Scan(); {
			p.lines <- scanner.Text()
		}
	}()
	return p
}

// await returns the next line of output that contains any of the texts.
func (p *process) await(texts ...string) string {
	p.Helper()
	var passed []string
	for deadline := time.After(waitTimeout); ; {
		select {
		case line, open := <-p.lines:
			if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(line, text) }) {
				return line
			}
			passed = append(passed, line)
			if open {
				continue
			}
		case <-deadline:
		}
		p.Fatalf("waited in vain for %q after:\n%s", texts, strings.Join(passed, "\n"))
	}
}

func (p *process) writeLine(line string) {
	p.Helper()
	_, err := fmt.Fprintln(p.in, line)
	check(p, err)
}

// do sends each line as an action, and fails if one is refused.
func (p *process) do(lines ...string) {
	p.Helper()
	for _, line := range lines {
		p.writeLine(line)
		if answer := p.await(`"done":"`, `"error"`); strings.Contains(answer, `"error"`) {
			p.Fatalf("%s: %s", line, answer)
		}
	}
}

// view waits for the view after a number of moves.
func (p *process) view(moves int) (v table.Position) {
	p.Helper()
	check(p, json.Unmarshal([]byte(p.await(fmt.Sprintf(`"moves":%d,`, moves))), &v))
	return v
}

// host starts a headless host on loopback, and returns the arguments that join it.
func (u *user) host(args ...string) (*process, []string) {
	u.Helper()
	p := start(u, u.command(slices.Concat([]string{"host"}, args, []string{"-headless", "-listen=127.0.0.1:0"})...))
	return p, slices.Clip(strings.Fields(p.await("jadewar join "))[1:])
}

// guest starts a guest by pipe, and waits until they are seated.
func (u *user) guest(join []string, flags ...string) *process {
	u.Helper()
	p := start(u, u.command(slices.Concat(join, flags, []string{"-pipe"})...))
	p.await(`{"table":`)
	return p
}
