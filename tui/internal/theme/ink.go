package theme

import (
	"slices"

	"github.com/charmbracelet/lipgloss"
	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"

	"jadewar/internal/base/colour"
)

// The least contrast with the background, as WCAG measures it, for words and for a piece.
const (
	textContrast = 4.5
	faceContrast = 1.8
)

// Seat returns the ink of a player: the colour that they chose, or else their seat's.
func (t *Theme) Seat(seat int, chosen string) Ink {
	if chosen == "" || t.Profile == termenv.Ascii {
		return t.seats[seat&3]
	}
	ink, known := t.chosen[chosen]
	if !known {
		c, err := colour.Parse(chosen)
		if err != nil {
			return t.seats[seat&3]
		}
		hex := t.readable(c, faceContrast).Hex()
		ink = t.ink(shade(hex, hex, hex))
		t.chosen[chosen] = ink
	}
	return ink
}

func (t *Theme) ink(face lipgloss.CompleteColor) Ink {
	c, _ := colorful.Hex(face.TrueColor)
	lettering, text := black, face
	if t.isDark(face) {
		lettering = white
	}
	if better := t.readable(c, textContrast); better != c {
		text = shade(better.Hex(), better.Hex(), face.ANSI)
	}
	ink := Ink{Text: t.compile(lipgloss.NewStyle().Foreground(text)), Face: t.compile(lipgloss.NewStyle().Foreground(lettering).Background(face))}
	ink.Shade, ink.Dim, ink.Tint = ink.Face, t.Blend(0, ink.Face.BG, 0.4), t.Panel
	// With too few colours for a shade, a line parts two pieces.
	ink.Shade.BG, ink.Shade.Underline = t.Blend(ink.Face.BG, 0, 0.2), !t.Shaded()
	if t.Profile == termenv.TrueColor {
		ink.Tint = t.Blend(0, ink.Face.BG, 0.11)
	}
	return ink
}

// isDark reports whether white reads better on c than black does.
func (t *Theme) isDark(c lipgloss.CompleteColor) bool {
	if number, of16 := t.Profile.Color(c.ANSI).(termenv.ANSIColor); of16 && t.Profile == termenv.ANSI {
		// Terminals show green, yellow and cyan far lighter than their nominal values.
		return slices.Contains([]termenv.ANSIColor{0, 1, 4, 5, 8, 12}, number)
	}
	shown := t.shown(c)
	return contrast(shown, colorful.Color{}) < contrast(shown, colorful.Color{R: 1, G: 1, B: 1})
}

func (t *Theme) onTerminal(c lipgloss.CompleteColor) termenv.Color {
	return t.Profile.Color([...]string{termenv.TrueColor: c.TrueColor, termenv.ANSI256: c.ANSI256, termenv.ANSI: c.ANSI, termenv.Ascii: ""}[t.Profile])
}

// shown returns the colour that this terminal shows for c.
func (t *Theme) shown(c lipgloss.CompleteColor) colorful.Color {
	return termenv.ConvertToRGB(t.onTerminal(c))
}

// readable moves c away from the background until, as shown, it has enough contrast.
func (t *Theme) readable(c colorful.Color, least float64) colorful.Color {
	background := t.rgb(0)
	opposite := colorful.Color{R: 1 - background.R, G: 1 - background.G, B: 1 - background.B}
	for range 30 {
		if hex := c.Hex(); contrast(t.shown(shade(hex, hex, hex)), background) >= least {
			break
		}
		c = c.BlendRgb(opposite, 0.08)
	}
	return c
}

func contrast(a, b colorful.Color) float64 {
	_, la, _ := a.Xyz()
	_, lb, _ := b.Xyz()
	return (max(la, lb) + 0.05) / (min(la, lb) + 0.05)
}
