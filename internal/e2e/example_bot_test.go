//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTheManualsBotPlaysBothGames(t *testing.T) {
	t.Parallel()
	python, err := exec.LookPath("python3")
	if err != nil {
		t.Skip("the example is in Python, which is not installed")
	}
	page, err := os.ReadFile("../../docs/reference/pipe.md")
	check(t, err)
	_, program, _ := strings.Cut(string(page), "```python\n")
	program, _, _ = strings.Cut(program, "```")
	for _, game := range [][]string{{"jade", "-size=4x5"}, {"war", "-two", "-house=quiet-limit=20"}} {
		_, join := newUser(t).host(game...)
		var bots []*process
		for range 2 {
			command := newUser(t).command()
			command.Path = python
			command.Args = slices.Concat([]string{python, "-c", program}, join[1:3])
			command.Env = append(command.Env, "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"))
			bots = append(bots, start(t, command))
		}
		for _, bot := range bots {
			if result := bot.await("n"); result != "won" && result != "did not win" {
				t.Errorf("%v: the bot printed %q", game, result)
			}
		}
	}
}
