package theme

import (
	"math"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"

	"jadewar/tui/internal/canvas"
)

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

// rgb takes the terminal's own colour for its background.
func (t *Theme) rgb(c canvas.Colour) colorful.Color {
	if n, numbered := c.Number(); numbered {
		return termenv.ConvertToRGB(termenv.ANSI256Color(n))
	}
	if c == 0 {
		return termenv.ConvertToRGB(termenv.RGBColor(t.palette.ground.TrueColor))
	}
	r, g, b := c.Parts()
	return colorful.Color{R: float64(r) / 255, G: float64(g) / 255, B: float64(b) / 255}
}

// Blend returns the colour a share of the way from one to another, as nearly as
// the terminal can show it. The zero colour stands for the background.
func (t *Theme) Blend(from, to canvas.Colour, share float64) canvas.Colour {
	mixed := t.rgb(from).BlendRgb(t.rgb(to), share).Clamped()
	chroma := max(mixed.R, mixed.G, mixed.B) - min(mixed.R, mixed.G, mixed.B)
	switch {
	case t.Profile == termenv.TrueColor:
		return canvas.RGB(mixed.RGB255())
	case t.Profile == termenv.ANSI256 && chroma > 0.15:
		// The nearest of the 256 is too often a grey, which would lose what the colour stands for.
		level := func(part float64) uint8 {
			return uint8(min(max((part*255-35)/40, min(math.Round(part*255/120), 1)), 5))
		}
		return canvas.Numbered(16 + 36*level(mixed.R) + 6*level(mixed.G) + level(mixed.B))
	case t.Profile == termenv.ANSI256:
		return canvas.Numbered(uint8(ansi.Convert256(mixed)))
	case share < 0.5:
		return from
	}
	return to
}
