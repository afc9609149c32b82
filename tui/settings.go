package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/colorprofile"
	"github.com/muesli/termenv"

	"jadewar/internal/text"
	"jadewar/internal/words"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/warboard"
)

// Settings are a player's lasting choices. The zero value holds the defaults,
// and an empty word means auto.
type Settings struct {
	Name     string
	Language string // en or zh
	Theme    string // dark, light, colour-blind or colour-blind-light
	Pieces   string // english, chinese or numbers
	Drawing  string // unicode or ascii
	NoMouse  bool
	NoBell   bool
}

var (
	languages = []string{"", "en", "zh"}
	themes    = []string{"", "dark", "light", "colour-blind", "colour-blind-light"}
	pieceSets = []string{"", "english", "chinese", "numbers"}
	drawings  = []string{"", "unicode", "ascii"}
)

// Check returns what is wrong with s, or nil.
func (s Settings) Check() error {
	check := func(name, value string, allowed []string) error {
		if slices.Contains(allowed, value) {
			return nil
		}
		return fmt.Errorf("%s cannot be %s: give auto%s", name, text.Quote(value), strings.Join(allowed, ", "))
	}
	return cmp.Or(check("language", s.Language, languages), check("theme", s.Theme, themes),
		check("pieces", s.Pieces, pieceSets), check("drawing", s.Drawing, drawings))
}

// getenv returns a variable of the terminal's environment.
func (t Terminal) getenv(name string) string {
	for _, entry := range slices.Backward(t.Env) {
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

// needsASCII reports whether the terminal lacks the line characters, or gives them two cells.
func (t Terminal) needsASCII() bool {
	return t.getenv("RUNEWIDTH_EASTASIAN") == "1" || slices.Contains([]string{"linux", "vt100", "vt220", "dumb"}, t.getenv("TERM"))
}

func (a *app) applySettings() {
	s, t := a.settings, a.terminal
	chinese := strings.HasPrefix(cmp.Or(s.Language, t.getenv("LC_ALL"), t.getenv("LC_MESSAGES"), t.getenv("LANG")), "zh")
	a.Language, a.names = words.Language{}, warboard.English
	if chinese {
		a.Language = words.Chinese()
	}
	if s.Pieces == "chinese" || s.Pieces == "" && chinese {
		a.names = warboard.Chinese
	} else if s.Pieces == "numbers" {
		a.names = warboard.Numbers
	}
	light := strings.HasSuffix(s.Theme, "light") || t.Light && s.Theme != "dark"
	a.frame.Theme = theme.New(t.profile(), !light, strings.HasPrefix(s.Theme, "colour-blind"))
	a.frame.ASCII = s.Drawing == "ascii" || s.Drawing == "" && t.needsASCII()
	if s.NoMouse != a.mouseOff {
		a.mouseOff = s.NoMouse
		a.pending = append(a.pending, map[bool]tea.Cmd{true: tea.DisableMouse, false: tea.EnableMouseAllMotion}[s.NoMouse])
	}
}
