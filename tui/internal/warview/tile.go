package warview

import (
	"jadewar/fourstate"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

// A tile is a piece as it is drawn in a line of text.
type tile struct {
	label string
	style canvas.Style
}

// tileOf returns the tile of a seat's piece, of which the viewer knows only that it is one of some kinds.
// Its label has exactly the width, which is at least 3. A dead piece is dimmed.
func (b *board) tileOf(t *theme.Theme, seat fourstate.Seat, possible fourstate.Kinds, width int, dead bool) tile {
	label := namesFor(b.Context).Guess(possible, width, b.ASCIISymbols)
	return tile{label: Centred(label, width), style: t.Seat(int(seat), "").Face}
}
