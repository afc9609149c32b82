package tui

import (
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/muesli/termenv"

	"jadewar/tui/internal/theme"
)

// Settings are a player's lasting choices. The zero value holds the defaults.
type Settings struct{}

// getenv returns a variable of the terminal's environment.
func (t Terminal) getenv(name string) string {
	for _, entry := range t.Env {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

func (t Terminal) profile() termenv.Profile {
	if t.getenv("NO_COLOR") != "" {
		return termenv.Ascii
	}
	switch colorprofile.Env(t.Env) {
	case colorprofile.TrueColor:
		return termenv.TrueColor
	case colorprofile.ANSI256:
		return termenv.ANSI256
	case colorprofile.ANSI:
		return termenv.ANSI
	default:
		return termenv.Ascii
	}
}

func (a *app) applySettings() {
	a.theme = theme.New(a.terminal.profile(), !a.terminal.Light, false)
	a.frame.Theme = a.theme
}
