package theme

import (
	"fmt"
	"io"
	"strconv"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"jadewar/tui/internal/canvas"
)

// Styles are the Lip Gloss styles of one terminal. Everything except the two boards is drawn with them.
// Always derive a style from one of these: Lip Gloss's default renderer describes the wrong terminal for an ssh guest.
type Styles struct {
	Plain, Faint, Strong, Accent, Warning lipgloss.Style
	Border, FocusedBorder                 lipgloss.Style
	Button, FocusedButton, DisabledButton lipgloss.Style
	Selected, Field                       lipgloss.Style
}

// newRenderer returns the renderer for one terminal.
func newRenderer(choice Choice) *lipgloss.Renderer {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetHasDarkBackground(choice.Dark)
	// The Ascii profile would also drop bold and reverse. A theme without colour simply asks for none.
	renderer.SetColorProfile(min(choice.Profile, termenv.ANSI))
	return renderer
}

func (t *Theme) newStyles() Styles {
	focusedButton := t.Focus
	if t.Shaded() {
		focusedButton = canvas.Style{FG: t.Seam, BG: t.Accent.FG, Bold: true}
	}
	focusedBorder := t.Accent
	focusedBorder.Bold = !t.Coloured()
	return Styles{
		Plain:          t.renderer.NewStyle(),
		Faint:          t.Style(t.Faint),
		Strong:         t.Style(t.Strong),
		Accent:         t.Style(t.Accent),
		Warning:        t.Style(t.Warning),
		Border:         t.Style(t.Border),
		FocusedBorder:  t.Style(focusedBorder),
		Button:         t.Style(t.Button),
		FocusedButton:  t.Style(focusedButton),
		DisabledButton: t.Style(t.Path),
		Selected:       t.Style(t.Focus),
		Field:          t.Style(t.Field),
	}
}

// Style returns the Lip Gloss form of a style that a board draws with, such as a player's [Ink].
func (t *Theme) Style(s canvas.Style) lipgloss.Style {
	style := t.renderer.NewStyle()
	if s.FG != 0 {
		style = style.Foreground(lipglossColour(s.FG))
	}
	if s.BG != 0 {
		style = style.Background(lipglossColour(s.BG))
	}
	return style.Bold(s.Bold).Faint(s.Faint).Underline(s.Underline).Reverse(s.Reverse)
}

func lipglossColour(c canvas.Colour) lipgloss.Color {
	if number, inPalette := c.Number(); inPalette {
		return lipgloss.Color(strconv.Itoa(int(number)))
	}
	r, g, b := c.Parts()
	return lipgloss.Color(fmt.Sprintf("#%02x%02x%02x", r, g, b))
}
