package tui

import (
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
)

func TestTrueColourIsHonouredUnderTmux(t *testing.T) {
	for env, want := range map[string]colorprofile.Profile{
		"TERM=tmux-256color COLORTERM=truecolor":              colorprofile.TrueColor,
		"TERM=tmux COLORTERM=24bit":                           colorprofile.TrueColor,
		"TERM=screen-256color TMUX=a COLORTERM=truecolor":     colorprofile.TrueColor,
		"TERM=tmux-256color TMUX=a":                           colorprofile.ANSI256,
		"TERM=screen-256color COLORTERM=truecolor":            colorprofile.ANSI256,
		"TERM=screen TMUX=a STY=b COLORTERM=truecolor":        colorprofile.ANSI256,
		"TERM=tmux-256color COLORTERM=truecolor NO_COLOR=1":   colorprofile.ASCII,
		"TERM=dumb TMUX=a COLORTERM=truecolor CLICOLOR=false": colorprofile.NoTTY,
	} {
		got := colorprofile.Env(withTmuxColour(strings.Fields(env)))
		if got != want {
			t.Errorf("%s: got %v, want %v", env, got, want)
		}
	}
}
