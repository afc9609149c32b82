package theme

import (
	"slices"

	"github.com/charmbracelet/lipgloss"
	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"

	"jadewar/internal/base/colour"
	"jadewar/tui/internal/canvas"
)

// An Ink holds the styles that are made from one player's colour.
type Ink struct {
	Text   canvas.Style  // words and marks on the background
	Face   canvas.Style  // a piece
	Hidden canvas.Style  // a face-down piece
	Dead   canvas.Style  // a piece that has left the board
	Shade  canvas.Style  // a piece beside another, or a captured one
	Dim    canvas.Colour // a colour between the piece's and the background
	Tint   canvas.Colour // the background of the player's field
}

// These are the lowest contrast ratios with the background, for text and for a piece.
const (
	textContrast = 4.5
	faceContrast = 1.8
)

// These say how much of a player's colour is blended into the background, or for a shade, the other way round.
const (
	dimShare    = 0.4
	hiddenShare = 0.46
	deadShare   = 0.2
	tintShare   = 0.11
	shadeShare  = 0.2
)

// Seat returns the ink of a player: the colour that they chose, or the colour of their seat if chosen is not a colour.
func (t *Theme) Seat(seat int, chosen string) Ink {
	// Unlike a remainder, the mask also gives a valid index for a negative seat.
	standard := t.seats[seat&(len(t.seats)-1)]
	if chosen == "" || !t.Coloured() {
		return standard
	}
	if ink, found := t.chosenInks[chosen]; found {
		return ink
	}
	c, err := colour.Parse(chosen)
	if err != nil {
		return standard
	}
	t.chosenInks[chosen] = t.newInk(fromRGB(t.withContrast(c, faceContrast)))
	return t.chosenInks[chosen]
}

func (t *Theme) newSeatInk(seat seatColour) Ink {
	ink := t.newInk(seat.complete())
	if t.Profile == termenv.ANSI256 {
		ink.Text.FG = canvas.Numbered(seat.ramp.text)
	}
	return ink
}

func (t *Theme) newInk(face lipgloss.CompleteColor) Ink {
	lettering := black
	if t.needsWhiteText(face) {
		lettering = white
	}
	text := face
	exact, _ := colorful.Hex(face.TrueColor)
	if readable := t.withContrast(exact, textContrast); readable != exact {
		text = fromRGB(readable)
		text.ANSI = face.ANSI
	}
	ink := Ink{Text: t.textStyle(text), Face: t.filledStyle(lettering, face), Tint: t.Panel}
	ink.Dim = t.Blend(0, ink.Face.BG, dimShare)
	ink.Shade = ink.Face
	ink.Shade.BG = t.Blend(ink.Face.BG, 0, shadeShare)
	// With too few colours for a shade, an underline separates two pieces.
	ink.Shade.Underline = !t.Shaded()
	if t.Profile == termenv.TrueColor {
		ink.Tint = t.Blend(0, ink.Face.BG, tintShare)
	}
	ink.Hidden = ink.Face
	ink.Dead = ink.Text
	if t.Shaded() {
		ink.Hidden = t.readableOn(t.Blend(0, ink.Face.BG, hiddenShare), t.cellColour(t.palette.buttonText))
		ink.Dead = t.deadStyle(ink)
	}
	return ink
}

// deadStyle returns a faint tile whose text has the owner's hue, made paler if the tile would hide it otherwise.
func (t *Theme) deadStyle(ink Ink) canvas.Style {
	const paleShare = 0.3
	fill := t.Blend(0, ink.Face.BG, deadShare)
	text := ink.Text.FG
	if contrast(t.rgb(text), t.rgb(fill)) < textContrast {
		text = t.Blend(text, t.cellColour(t.palette.buttonText), paleShare)
	}
	return t.readableOn(fill, text)
}

// readableOn returns a style with a fill. Its text has the preferred colour, unless that would be hard to read.
func (t *Theme) readableOn(fill, preferred canvas.Colour) canvas.Style {
	text := preferred
	for _, other := range []canvas.Colour{t.cellColour(white), t.cellColour(black)} {
		ratio := contrast(t.rgb(text), t.rgb(fill))
		if ratio < textContrast && contrast(t.rgb(other), t.rgb(fill)) > ratio {
			text = other
		}
	}
	return canvas.Style{FG: text, BG: fill}
}

// needsWhiteText reports whether white text is easier to read on a colour than black text.
func (t *Theme) needsWhiteText(c lipgloss.CompleteColor) bool {
	if number, isBasic := t.forTerminal(c).(termenv.ANSIColor); isBasic && t.Profile == termenv.ANSI {
		// Terminals show green, yellow and cyan far lighter than their nominal values.
		return slices.Contains([]termenv.ANSIColor{
			termenv.ANSIBlack, termenv.ANSIRed, termenv.ANSIBlue, termenv.ANSIMagenta,
			termenv.ANSIBrightBlack, termenv.ANSIBrightBlue,
		}, number)
	}
	displayed := t.displayed(c)
	return contrast(displayed, colorful.Color{}) < contrast(displayed, colorful.Color{R: 1, G: 1, B: 1})
}

// withContrast moves a colour away from the background, until the terminal displays it with a contrast ratio.
func (t *Theme) withContrast(c colorful.Color, minRatio float64) colorful.Color {
	const (
		maxSteps  = 30
		stepShare = 0.08
	)
	background := t.rgb(0)
	opposite := colorful.Color{R: 1 - background.R, G: 1 - background.G, B: 1 - background.B}
	for range maxSteps {
		if contrast(t.displayed(fromRGB(c)), background) >= minRatio {
			break
		}
		c = c.BlendRgb(opposite, stepShare)
	}
	return c
}
