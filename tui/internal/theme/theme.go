// Package theme holds every style that the screens draw with.
package theme

import (
	"io"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"jadewar/tui/internal/canvas"
)

// A Theme is the styles for one terminal.
type Theme struct {
	Faint, Strong, Accent, Warning canvas.Style
	Border, Path, Railway          canvas.Style
	Button, Focus, Target, Field   canvas.Style
	// X and O are Jade's two colours, and Blank its empty cells.
	X, O, Blank Ink

	palette  palette
	renderer *lipgloss.Renderer
	profile  termenv.Profile
	chosen   map[string]Ink
	seats    [4]Ink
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
	return compile(profile, paletteFor(dark, colourBlind))
}

// Neutral is New for a background that is not known.
func Neutral(profile termenv.Profile, colourBlind bool) *Theme {
	t := compile(profile, neutralPalette(colourBlind))
	t.Focus = canvas.Compile(t.renderer.NewStyle().Reverse(true).Bold(true))
	return t
}

func compile(profile termenv.Profile, p palette) *Theme {
	t := &Theme{palette: p, profile: profile, chosen: map[string]Ink{}}
	t.renderer = lipgloss.NewRenderer(io.Discard)
	t.renderer.SetColorProfile(min(profile, termenv.ANSI))
	plain := t.renderer.NewStyle()
	t.Strong = canvas.Compile(plain.Bold(true))
	if profile == termenv.Ascii {
		faint, reverse := canvas.Compile(plain.Faint(true)), canvas.Compile(plain.Reverse(true))
		t.Faint, t.Border, t.Path, t.Accent, t.Warning, t.Target = faint, faint, faint, t.Strong, t.Strong, t.Strong
		t.Focus, t.Field = canvas.Compile(plain.Reverse(true).Bold(true)), canvas.Compile(plain.Underline(true))
		t.X, t.O = Ink{Face: reverse, Tile: reverse}, Ink{Text: t.Strong, Face: t.Strong, Tile: t.Strong}
		t.seats = [4]Ink{t.O, t.X, t.O, t.X}
		return t
	}
	text := func(c lipgloss.CompleteColor) canvas.Style { return canvas.Compile(plain.Foreground(c)) }
	t.Faint, t.Border, t.Path, t.Railway = text(p.faint), text(p.line), text(p.line), text(p.railway)
	t.Accent = canvas.Compile(plain.Foreground(p.accent).Bold(true))
	t.Warning = canvas.Compile(plain.Foreground(p.warning).Bold(true))
	t.Button = canvas.Compile(plain.Foreground(p.onButton).Background(p.button))
	t.Field = t.Button
	t.Focus = canvas.Compile(plain.Foreground(p.onFocus).Background(p.focus).Bold(true))
	t.Target = canvas.Compile(plain.Foreground(white).Background(p.target).Bold(true))
	for seat, c := range p.seats {
		t.seats[seat] = t.ink(c)
	}
	t.X, t.O, t.Blank = t.seats[1], t.seats[2], t.ink(p.button)
	return t
}

// Coloured reports whether the terminal shows colours.
func (t *Theme) Coloured() bool { return t.profile != termenv.Ascii }
