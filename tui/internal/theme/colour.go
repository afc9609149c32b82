package theme

import (
	"math"

	"github.com/charmbracelet/lipgloss"
	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"

	"jadewar/tui/internal/canvas"
)

// forTerminal returns the form of a colour that suits the terminal.
func (t *Theme) forTerminal(c lipgloss.CompleteColor) termenv.Color {
	switch t.Profile {
	case termenv.TrueColor:
		return t.Profile.Color(c.TrueColor)
	case termenv.ANSI256:
		return t.Profile.Color(c.ANSI256)
	case termenv.ANSI:
		return t.Profile.Color(c.ANSI)
	default:
		return nil
	}
}

// cellColour returns the colour that a cell is drawn with on this terminal.
func (t *Theme) cellColour(c lipgloss.CompleteColor) canvas.Colour {
	switch shown := t.forTerminal(c).(type) {
	case termenv.ANSIColor:
		return canvas.Numbered(uint8(shown))
	case termenv.ANSI256Color:
		return canvas.Numbered(uint8(shown))
	case termenv.RGBColor:
		return canvas.RGB(termenv.ConvertToRGB(shown).RGB255())
	default:
		return 0
	}
}

// displayed returns the red, green and blue that this terminal displays for a colour.
func (t *Theme) displayed(c lipgloss.CompleteColor) colorful.Color {
	return termenv.ConvertToRGB(t.forTerminal(c))
}

// rgb returns the red, green and blue of a cell's colour. The zero colour stands for the palette's background.
func (t *Theme) rgb(c canvas.Colour) colorful.Color {
	if number, isNumbered := c.Number(); isNumbered {
		return termenv.ConvertToRGB(termenv.ANSI256Color(number))
	}
	if c == 0 {
		return termenv.ConvertToRGB(termenv.RGBColor(t.palette.background.TrueColor))
	}
	r, g, b := c.Parts()
	return colorful.Color{R: float64(r) / math.MaxUint8, G: float64(g) / math.MaxUint8, B: float64(b) / math.MaxUint8}
}

// fromRGB returns a colour that is left to the terminal library to approximate on a terminal without true colour.
func fromRGB(c colorful.Color) lipgloss.CompleteColor {
	hex := c.Hex()
	return newColour(hex, hex, hex)
}

// luminance returns the relative luminance of a colour, from 0 for black to 1 for white.
func luminance(c colorful.Color) float64 {
	_, y, _ := c.Xyz()
	return y
}

// contrast returns the contrast ratio of two colours as WCAG 2 defines it, from 1 to 21.
func contrast(a, b colorful.Color) float64 {
	const flare = 0.05
	return (max(luminance(a), luminance(b)) + flare) / (min(luminance(a), luminance(b)) + flare)
}
