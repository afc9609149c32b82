package warview

import (
	"strings"

	"jadewar/fourstate"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
)

// Names is a way of writing the pieces.
type Names uint8

// The ways of writing the pieces.
const (
	English Names = iota
	Chinese
	Numbers
)

// namesFor returns the way that the player's settings ask for.
func namesFor(c *ui.Context) Names {
	_, onlyASCII := c.Charset()
	switch pieces := c.Settings().Pieces; {
	case pieces == "numbers":
		return Numbers
	case pieces == "chinese" && !onlyASCII, pieces == "" && c.Chinese():
		return Chinese
	}
	return English
}

func (b *board) kindName(kind fourstate.Kind) string { return b.Phrase(kind.String()) }

// Each list runs from SAPPER to COLOURS, as the kinds do.
var (
	threeLetters = strings.Fields("SAP LT CPT MAJ COL BRG MGN GEN MAR MIN BMB FLG")
	twoLetters   = strings.Fields("Sa Lt Cp Mj Co Br MG Ge Ma Mi Bm Fl")
	twoHanzi     = strings.Fields("工兵 排长 连长 营长 团长 旅长 师长 军长 司令 地雷 炸弹 军旗")
	oneHanzi     = strings.Fields("兵 排 连 营 团 旅 师 军 司 雷 炸 旗")
)

// Of returns the longest name for a face-up kind that fits in width, which is at least 2.
func (n Names) Of(kind fourstate.Kind, width int) string {
	i := kind - fourstate.Sapper
	switch {
	case n == Numbers:
		return kind.Code()
	case n == Chinese && width >= 4:
		return twoHanzi[i]
	case n == Chinese:
		return oneHanzi[i]
	case width >= 3:
		return threeLetters[i]
	}
	return twoLetters[i]
}

// Sign returns the mark of a seat's pieces: an arrowhead that points away from
// their owner, hollow for the bottom player's side and solid for the enemy.
func Sign(rules fourstate.Rules, bottom, seat fourstate.Seat) string {
	if rules.Two && seat != bottom {
		return "▼"
	}
	return [...]string{"△", "◀", "▽", "▶"}[(seat-bottom)&3]
}

// Face returns what a piece shows, exactly as wide as a piece is.
func (l Layout) Face(s *Scene, piece fourstate.Piece, note string) string {
	width, sign := l.FaceWidth(), Sign(s.View.Rules(), l.bottom, piece.Seat)
	var face string
	switch {
	case piece.Kind == fourstate.Hidden:
		face = sign + note
	case piece.Seat == l.bottom:
		face = s.Names.Of(piece.Kind, width)
	default:
		face = sign + s.Names.Of(piece.Kind, width-1)
	}
	return Centred(face, width)
}

// Centred pads a name to a width, leaning left.
func Centred(name string, width int) string {
	return canvas.Pad(strings.Repeat(" ", max(width-canvas.Width(name), 0)/2)+name, width)
}
