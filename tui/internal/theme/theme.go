// Package theme holds every style that the screens draw with, in the colours that one terminal can show.
//
// Start reading at [Theme]. The colours themselves are in palette.go.
package theme

import (
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"jadewar/table"
	"jadewar/tui/internal/canvas"
)

// A Choice says which theme to make.
type Choice struct {
	// Profile is the terminal's range of colours. With termenv.Ascii there is only bold, faint, underline and reverse.
	Profile           termenv.Profile
	Dark, ColourBlind bool
	// Painted says that the theme paints its own background, in place of the terminal's.
	Painted bool
}

// A Theme holds the styles for one terminal. The boards use its cell styles, and everything else uses Styles.
type Theme struct {
	Choice
	Normal, Faint, Strong, Accent, Warning canvas.Style
	Border, Path, Railway                  canvas.Style
	Button, Focus, Target, Danger, Field   canvas.Style
	// Page has the colours of the background and of plain text, if the theme is painted.
	Page canvas.Style
	// Ground is the background, and Panel is a tint that differs slightly from it. Either may be zero, which stands for
	// the terminal's own background.
	Ground, Panel canvas.Colour
	// Seam is the colour of the background, even if that is not painted, for use as a foreground.
	Seam canvas.Colour
	// Tiles are the shades of Jade's empty cells. With three, no hexagon has the same shade as its neighbour.
	Tiles [3]canvas.Colour
	// X and O are the inks of Jade's stones, and Blank is the ink of pieces that are out of the game.
	X, O, Blank Ink

	Styles Styles

	renderer   *lipgloss.Renderer
	palette    palette
	seats      [table.MaxSeats]Ink
	chosenInks map[string]Ink // The key is a colour as a player typed it.
}

// New returns a theme.
func New(choice Choice) *Theme {
	t := &Theme{
		Choice:     choice,
		Strong:     canvas.Style{Bold: true},
		renderer:   newRenderer(choice),
		palette:    newPalette(choice),
		chosenInks: map[string]Ink{},
	}
	if t.Coloured() {
		t.setColouredStyles()
	} else {
		t.setMonochromeStyles()
	}
	t.Styles = t.newStyles()
	return t
}

func (t *Theme) setMonochromeStyles() {
	t.Faint = canvas.Style{Faint: true}
	t.Border = t.Faint
	t.Path = t.Faint
	t.Accent = t.Strong
	t.Warning = t.Strong
	t.Target = t.Strong
	t.Focus = canvas.Style{Reverse: true, Bold: true}
	t.Danger = t.Focus
	t.Field = canvas.Style{Underline: true}
	t.X = Ink{Face: canvas.Style{Reverse: true}, Shade: canvas.Style{Reverse: true, Underline: true}}
	t.O = Ink{Text: t.Strong, Face: t.Strong, Shade: t.Strong}
	t.X.Hidden = t.X.Face
	t.X.Dead = t.Faint
	t.O.Dead = t.Faint
	t.seats = [table.MaxSeats]Ink{t.O, t.X, t.O, t.X}
}

func (t *Theme) setColouredStyles() {
	p := t.palette
	if t.Painted {
		t.Page = t.filledStyle(p.text, p.background)
	}
	t.Faint = t.textStyle(p.faint)
	t.Border = t.textStyle(p.line)
	t.Path = t.Border
	t.Railway = t.textStyle(p.railway)
	t.Accent = bold(t.textStyle(p.accent))
	t.Warning = bold(t.textStyle(p.warning))
	t.Button = t.filledStyle(p.buttonText, p.button)
	t.Field = t.Button
	t.Focus = bold(t.filledStyle(p.focusText, p.focus))
	t.Target = bold(t.filledStyle(white, p.target))
	t.Danger = bold(t.filledStyle(white, danger))
	t.Ground = t.Page.BG
	t.Panel = t.cellColour(p.panel)
	t.Seam = t.cellColour(p.background)
	for i, tile := range p.tiles {
		t.Tiles[i] = t.cellColour(tile)
	}
	for i, seat := range p.seats {
		t.seats[i] = t.newSeatInk(seat)
	}
	t.X = t.seats[1]
	t.O = t.seats[2]
	t.Blank = t.newInk(p.button)
}

func (t *Theme) textStyle(text lipgloss.CompleteColor) canvas.Style {
	return canvas.Style{FG: t.cellColour(text)}
}

func (t *Theme) filledStyle(text, fill lipgloss.CompleteColor) canvas.Style {
	return canvas.Style{FG: t.cellColour(text), BG: t.cellColour(fill)}
}

func bold(style canvas.Style) canvas.Style {
	style.Bold = true
	return style
}

// Coloured reports whether the terminal shows colours.
func (t *Theme) Coloured() bool { return t.Profile != termenv.Ascii }

// Shaded reports whether the terminal has enough colours for tints and shades, which needs at least 256.
func (t *Theme) Shaded() bool { return t.Profile < termenv.ANSI }
