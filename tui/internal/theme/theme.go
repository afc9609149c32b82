// Package theme holds every style that the screens draw with.
package theme

import (
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"jadewar/tui/internal/canvas"
)

// A Choice is what a theme is made for.
type Choice struct {
	Profile           termenv.Profile // with Ascii there is bold, faint and reverse, and no colour
	Dark, ColourBlind bool
	Painted           bool // the theme brings its own background
}

// A Theme is the styles for one terminal.
type Theme struct {
	Choice
	Normal, Faint, Strong, Accent, Warning canvas.Style
	Border, Path, Railway                  canvas.Style
	Button, Focus, Target, Danger, Field   canvas.Style
	// Page has the colours of a Painted theme's background and plain text.
	Page canvas.Style
	// Ground is the background, and Panel a tint that stands out from it. Both may be the terminal's own.
	Ground, Panel canvas.Colour
	// Seam is the background as a colour to draw with.
	Seam canvas.Colour
	// Tiles are three shades, so that no cell of a honeycomb has its neighbour's.
	Tiles [3]canvas.Colour
	// X and O are Jade's two colours, and Blank is for pieces that are out of the game.
	X, O, Blank Ink

	// Styles are for everything that is not a board.
	Styles Styles

	renderer *lipgloss.Renderer
	palette  palette
	chosen   map[string]Ink
	seats    [4]Ink
}

// An Ink is one colour in its several uses.
type Ink struct {
	Text  canvas.Style  // words and marks on the background
	Face  canvas.Style  // a piece
	Shade canvas.Style  // a piece beside another, or one that has fallen
	Dim   canvas.Colour // halfway to the background
	Tint  canvas.Colour // of a field
}

// New returns a theme.
func New(choice Choice) *Theme {
	t := newCellStyles(choice)
	t.renderer = newRenderer(choice)
	t.Styles = t.newStyles()
	return t
}

func newCellStyles(choice Choice) *Theme {
	t := &Theme{Choice: choice, palette: paletteFor(choice.Dark, choice.ColourBlind), chosen: map[string]Ink{}}
	p, plain := t.palette, lipgloss.NewStyle()
	t.Strong = t.compile(plain.Bold(true))
	if !t.Coloured() {
		faint, reverse := t.compile(plain.Faint(true)), t.compile(plain.Reverse(true))
		t.Faint, t.Border, t.Path, t.Accent, t.Warning, t.Target = faint, faint, faint, t.Strong, t.Strong, t.Strong
		t.Focus, t.Field = t.compile(plain.Reverse(true).Bold(true)), t.compile(plain.Underline(true))
		t.X, t.O = Ink{Face: reverse, Shade: t.compile(plain.Reverse(true).Underline(true))}, Ink{Text: t.Strong, Face: t.Strong, Shade: t.Strong}
		t.Danger, t.seats = t.Focus, [4]Ink{t.O, t.X, t.O, t.X}
		return t
	}
	text := func(c lipgloss.CompleteColor) lipgloss.Style { return plain.Foreground(c) }
	if choice.Painted {
		t.Page = t.compile(text(p.text).Background(p.ground))
	}
	t.Faint, t.Border, t.Path, t.Railway = t.compile(text(p.faint)), t.compile(text(p.line)), t.compile(text(p.line)), t.compile(text(p.railway))
	t.Accent, t.Warning = t.compile(text(p.accent).Bold(true)), t.compile(text(p.warning).Bold(true))
	t.Button = t.compile(text(p.onButton).Background(p.button))
	t.Field = t.Button
	t.Focus = t.compile(text(p.onFocus).Background(p.focus).Bold(true))
	t.Target = t.compile(text(white).Background(p.target).Bold(true))
	t.Danger = t.compile(text(white).Background(danger).Bold(true))
	t.Ground, t.Panel = t.Page.BG, t.colour(p.panel)
	t.Seam = t.colour(p.ground)
	for i, c := range p.tiles {
		t.Tiles[i] = t.colour(c)
	}
	for seat, c := range p.seats {
		t.seats[seat] = t.ink(c)
	}
	t.X, t.O, t.Blank = t.seats[1], t.seats[2], t.ink(p.button)
	return t
}

// Coloured reports whether the terminal shows colours.
func (t *Theme) Coloured() bool { return t.Profile != termenv.Ascii }

// Shaded reports whether the terminal has colours enough for tints and shades.
func (t *Theme) Shaded() bool { return t.Profile < termenv.ANSI }
