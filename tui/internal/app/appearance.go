package app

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
	"jadewar/tui/internal/ui"
)

const maxLoginLength = 16

var errCharset = refusal.New("charset",
	"this terminal's locale is %s, so only English and ASCII are shown: for the rest, use a UTF-8 locale")

// A Terminal holds what is known about a terminal's abilities.
type Terminal struct {
	Env        locale.Env
	Background console.Background
}

// IsBasic reports whether the terminal lacks line characters, and may print a query instead of answering it.
func (t Terminal) IsBasic() bool {
	return slices.Contains([]string{"linux", "vt100", "vt220", "dumb"}, t.Env.Get("TERM"))
}

func (t Terminal) colourProfile() termenv.Profile {
	if t.Env.Get("NO_COLOR") != "" {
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

// needsASCIISymbols reports whether the terminal may lack line characters, or draws them two cells wide.
func (t Terminal) needsASCIISymbols() bool {
	return t.IsBasic() || t.Env.IsPOSIXLocale() || t.Env.Get("RUNEWIDTH_EASTASIAN") == "1"
}

// theme returns the theme with a name. It paints its own background, unless the terminal's is known to suit it.
func (t Terminal) theme(name string) *theme.Theme {
	dark := name == "dark" || !strings.HasSuffix(name, "light") && t.Background != console.Light
	suitableBackground := console.Light
	if dark {
		suitableBackground = console.Dark
	}
	return theme.New(theme.Choice{
		Profile:     t.colourProfile(),
		Dark:        dark,
		ColourBlind: strings.HasPrefix(name, "colour-blind"),
		Painted:     t.Background != suitableBackground,
	})
}

func (m *Model) applySettings(chosen settings.Settings) {
	env := m.terminal.Env
	// A player who chooses Unicode is saying that the locale is wrong about their terminal.
	asciiOnly := env.NonUTF8Charset() != "" && chosen.Drawing != "unicode"
	chosenTheme := m.terminal.theme(chosen.Theme)
	m.Env.Appearance = ui.Appearance{
		Theme:        chosenTheme,
		Styles:       &chosenTheme.Styles,
		Chosen:       chosen,
		InChinese:    env.WantsChinese(chosen.Language) && !asciiOnly,
		ASCIISymbols: asciiOnly || chosen.Drawing == "ascii" || chosen.Drawing == "" && m.terminal.needsASCIISymbols(),
		ASCIIOnly:    asciiOnly,
		Login:        text.Clean(env.Username(), maxLoginLength),
	}
	m.Env.Language = i18n.ScreenEnglish()
	if m.Env.InChinese {
		m.Env.Language = i18n.Chinese()
	}
	m.frame.UseAppearance(m.Env)
	m.frame.Base = chosenTheme.Page
	m.resizeScreens()
}

func (m *Model) warnOfCharset() {
	if m.Env.ASCIIOnly {
		warning := m.Env.TranslateError(errCharset.With(text.Quote(m.terminal.Env.NonUTF8Charset())))
		m.status = ui.StatusMsg{Text: warning, Level: ui.Warning, Sticky: true}
	}
}
