package tui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/muesli/termenv"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/locale"
	"jadewar/internal/base/refusal"
	"jadewar/internal/base/text"
	"jadewar/internal/settings"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/warboard"
)

// Settings are a player's lasting choices.
type Settings = settings.Settings

func (t Terminal) env() locale.Env { return t.Env }

func (t Terminal) profile() termenv.Profile {
	if t.env().Get("NO_COLOR") != "" {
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

// basic reports whether the terminal lacks the line characters, and may print a question in place of answering it.
func (t Terminal) basic() bool {
	return slices.Contains([]string{"linux", "vt100", "vt220", "dumb"}, t.env().Get("TERM"))
}

// needsASCII reports whether the terminal may lack the line characters, or gives them two cells.
func (t Terminal) needsASCII() bool {
	return t.basic() || t.env().Bare() || t.env().Get("RUNEWIDTH_EASTASIAN") == "1"
}

// background is what is known until the terminal answers.
func (t Terminal) background() console.Background {
	if t.Light {
		return console.Light
	}
	return console.BackgroundOf(t.env().Get("COLORFGBG"))
}

var errCharset = refusal.New("charset", "this terminal's locale is %s, so only English and ASCII are shown: for the rest, use a UTF-8 locale")

func (a *app) charsetWarning() error {
	return when(a.frame.OnlyASCII, errCharset.With(text.Quote(a.terminal.env().OtherCharset())))
}

func (a *app) chooseTheme() *theme.Theme {
	chosen, profile := a.settings.Theme, a.terminal.profile()
	colourBlind := strings.HasPrefix(chosen, "colour-blind")
	switch {
	case chosen == "dark":
		return theme.New(profile, true, false)
	case strings.HasSuffix(chosen, "light"):
		return theme.New(profile, false, colourBlind)
	case a.background == console.Unknown:
		return theme.Neutral(profile, colourBlind)
	}
	return theme.New(profile, a.background == console.Dark, colourBlind)
}

func (a *app) applySettings() {
	s, t := a.settings, a.terminal
	// To choose Unicode is to say that the locale is wrong about the terminal.
	onlyASCII := t.env().OtherCharset() != "" && s.Drawing != "unicode"
	chinese := t.env().Chinese(s.Language) && !onlyASCII
	a.Language, a.names = i18n.Language{}, warboard.English
	if chinese {
		a.Language = i18n.Chinese()
	}
	if s.Pieces == "chinese" && !onlyASCII || s.Pieces == "" && chinese {
		a.names = warboard.Chinese
	} else if s.Pieces == "numbers" {
		a.names = warboard.Numbers
	}
	a.frame.Theme = a.chooseTheme()
	a.frame.OnlyASCII = onlyASCII
	a.frame.ASCII = onlyASCII || s.Drawing == "ascii" || s.Drawing == "" && t.needsASCII()
	if s.NoMouse != a.mouseOff {
		a.mouseOff = s.NoMouse
		a.pending = append(a.pending, a.mouseMode())
	}
}
