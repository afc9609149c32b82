package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/muesli/termenv"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/locale"
	"jadewar/internal/base/text"
	"jadewar/internal/profile/settings"
	"jadewar/internal/refusal"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/theme"
)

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
	return t.basic() || t.env().IsPOSIXLocale() || t.env().Get("RUNEWIDTH_EASTASIAN") == "1"
}

// background is what is known until the terminal answers.
func (t Terminal) background() console.Background {
	if t.Light {
		return console.Light
	}
	return console.BackgroundOf(t.env().Get("COLORFGBG"))
}

var errCharset = refusal.New("charset", "this terminal's locale is %s, so only English and ASCII are shown: for the rest, use a UTF-8 locale")

// chooseTheme leaves the background to the terminal only where that is known to suit the theme.
func (a *App) chooseTheme() *theme.Theme {
	chosen := a.settings.Theme
	dark := chosen == "dark" || !strings.HasSuffix(chosen, "light") && a.background != console.Light
	return theme.New(theme.Choice{
		Profile: a.terminal.profile(), Dark: dark, ColourBlind: strings.HasPrefix(chosen, "colour-blind"),
		Painted: a.background != Pick(dark, console.Dark, console.Light),
	})
}

// Settings returns the player's choices.
func (c *Context) Settings() settings.Settings { return c.app.settings }

// Chinese reports whether the screens are in Chinese.
func (c *Context) Chinese() bool { return c.app.chinese }

// Charset reports whether symbols are drawn in ASCII, and whether all text must be.
func (c *Context) Charset() (symbols, only bool) { return c.app.frame.ASCII, c.app.frame.OnlyASCII }

// SetSettings makes some choices show at once. It does not save them.
func (c *Context) SetSettings(s settings.Settings) {
	a, env := c.app, c.app.terminal.env()
	a.settings = s
	// To choose Unicode is to say that the locale is wrong about the terminal.
	a.frame.OnlyASCII = env.NonUTF8Charset() != "" && s.Drawing != "unicode"
	a.frame.ASCII = a.frame.OnlyASCII || s.Drawing == "ascii" || s.Drawing == "" && a.terminal.needsASCII()
	a.frame.Theme = a.chooseTheme()
	a.frame.Base = a.frame.Page
	a.chinese, c.Language = env.WantsChinese(s.Language) && !a.frame.OnlyASCII, i18n.Language{}
	if a.chinese {
		c.Language = i18n.Chinese()
	}
}

// LoginName returns the name that the player has on their own machine, or "".
func (c *Context) LoginName() string {
	return text.Clean(c.app.terminal.env().Username(), 16)
}
