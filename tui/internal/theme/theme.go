// Package theme holds every style that the screens draw with.
package theme

import (
	"github.com/charmbracelet/lipgloss"
	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"

	"jadewar/tui/internal/canvas"
)

// A Theme is the styles for one terminal.
type Theme struct {
	Normal, Faint, Strong, Accent, Warning canvas.Style
	Border, Path, Railway                  canvas.Style
	Button, Focus, Target, Field           canvas.Style
	// X and O are Jade's two colours, and Blank its empty cells.
	X, O, Blank Ink

	palette palette
	profile termenv.Profile
	chosen  map[string]Ink
	seats   [4]Ink
}

// An Ink is one colour in its several uses.
type Ink struct {
	Text   canvas.Style // words and marks on the background
	Face   canvas.Style // a piece
	Body   canvas.Style // block characters that extend a piece
	Hollow canvas.Style // the same, where the character is the part left out
	Tile   canvas.Style // a piece with another just below it
}

// New returns a theme for a terminal's colour profile. With the profile Ascii it
// uses bold, faint and reverse, and no colour.
func New(profile termenv.Profile, dark, colourBlind bool) *Theme {
	return build(profile, paletteFor(dark, colourBlind))
}

// Neutral is New for a background that is not known.
func Neutral(profile termenv.Profile, colourBlind bool) *Theme {
	t := build(profile, neutralPalette(colourBlind))
	t.Focus = t.compile(lipgloss.NewStyle().Reverse(true).Bold(true))
	return t
}

func build(profile termenv.Profile, p palette) *Theme {
	t := &Theme{palette: p, profile: profile, chosen: map[string]Ink{}}
	plain := lipgloss.NewStyle()
	t.Strong = t.compile(plain.Bold(true))
	if profile == termenv.Ascii {
		faint, reverse := t.compile(plain.Faint(true)), t.compile(plain.Reverse(true))
		t.Faint, t.Border, t.Path, t.Accent, t.Warning, t.Target = faint, faint, faint, t.Strong, t.Strong, t.Strong
		t.Focus, t.Field = t.compile(plain.Reverse(true).Bold(true)), t.compile(plain.Underline(true))
		t.X, t.O = Ink{Face: reverse, Tile: reverse}, Ink{Text: t.Strong, Face: t.Strong, Tile: t.Strong}
		t.seats = [4]Ink{t.O, t.X, t.O, t.X}
		return t
	}
	text := func(c lipgloss.CompleteColor) canvas.Style { return t.compile(plain.Foreground(c)) }
	t.Faint, t.Border, t.Path, t.Railway = text(p.faint), text(p.line), text(p.line), text(p.railway)
	t.Accent = t.compile(plain.Foreground(p.accent).Bold(true))
	t.Warning = t.compile(plain.Foreground(p.warning).Bold(true))
	t.Button = t.compile(plain.Foreground(p.onButton).Background(p.button))
	t.Field = t.Button
	t.Focus = t.compile(plain.Foreground(p.onFocus).Background(p.focus).Bold(true))
	t.Target = t.compile(plain.Foreground(white).Background(p.target).Bold(true))
	for seat, c := range p.seats {
		t.seats[seat] = t.ink(c)
	}
	t.X, t.O, t.Blank = t.seats[1], t.seats[2], t.ink(p.button)
	return t
}

// Coloured reports whether the terminal shows colours.
func (t *Theme) Coloured() bool { return t.profile != termenv.Ascii }

// compile turns a Lip Gloss style into cells' terms, with the colours that this terminal has.
func (t *Theme) compile(style lipgloss.Style) canvas.Style {
	return canvas.Style{
		FG: t.colour(style.GetForeground()), BG: t.colour(style.GetBackground()),
		Bold: style.GetBold(), Faint: style.GetFaint(), Underline: style.GetUnderline(), Reverse: style.GetReverse(),
	}
}

func (t *Theme) colour(c lipgloss.TerminalColor) canvas.Colour {
	complete, _ := c.(lipgloss.CompleteColor)
	switch shown := t.onTerminal(complete).(type) {
	case termenv.ANSIColor:
		return canvas.Numbered(uint8(shown))
	case termenv.ANSI256Color:
		return canvas.Numbered(uint8(shown))
	case termenv.RGBColor:
		return canvas.RGB(termenv.ConvertToRGB(shown).RGB255())
	}
	return 0
}

// Blend returns the colour a share of the way from one to another, as nearly as the terminal can show it.
func (t *Theme) Blend(from, to canvas.Colour, share float64) canvas.Colour {
	hex := t.rgb(from).BlendRgb(t.rgb(to), share).Clamped().Hex()
	return t.colour(shade(hex, hex, hex))
}

// rgb takes the terminal's own colour for its background.
func (t *Theme) rgb(c canvas.Colour) colorful.Color {
	if n, numbered := c.Number(); numbered {
		return termenv.ConvertToRGB(termenv.ANSI256Color(n))
	}
	if c == 0 {
		return termenv.ConvertToRGB(termenv.RGBColor(t.palette.backgrounds[0]))
	}
	r, g, b := c.Parts()
	return colorful.Color{R: float64(r) / 255, G: float64(g) / 255, B: float64(b) / 255}
}
