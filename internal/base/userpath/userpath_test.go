//go:build unix

package userpath

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestResolve(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Chdir(home)
	for _, name := range []string{"my games/it's (1).txt", "布局。jql", "a.txt", `'odd\ name' `} {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const game = "HOME/my games/it's (1).txt"
	for typed, want := range map[string]string{
		game + " ":                                game,
		`"HOME/my games/it's (1).txt"`:            game,
		`“HOME/my games/it's (1).txt”`:            game,
		`'HOME/my games/it'\''s (1).txt' `:        game,
		`& 'HOME/my games/it''s (1).txt'`:         game,
		`HOME/my\ games/it\'s\ \(1\).txt `:        game,
		`~/my\ games/it\'s\ \(1\).txt`:            game,
		"file://HOME/my%20games/it's%20(1).txt\n": game,
		"file://localhostHOME/a.txt":              "HOME/a.txt",
		"～、ａ。txt":                                 "HOME/a.txt",
		"布局。jql":                                  "布局。jql",
		`'odd\ name' `:                            `'odd\ name' `,
		`~/my\ games/new.txt`:                     "HOME/my games/new.txt",
		"新（１）.txt":                                "新（１）.txt",
		"~ann/x":                                  "~ann/x",
		"":                                        "",
	} {
		if got := Resolve(strings.Replace(typed, "HOME", home, 1)); got != strings.Replace(want, "HOME", home, 1) {
			t.Errorf("Resolve(%q) = %q, want %q", typed, got, want)
		}
	}
}
