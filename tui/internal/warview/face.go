package warview

import (
	"cmp"
	"slices"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/engine"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
)

// Names is a way of writing the pieces.
type Names uint8

// The ways of writing the pieces.
const (
	English Names = iota
	Chinese
	Numbers
	letters // with no digits, as a printed board has them
)

// namesFor returns the way that the player's settings ask for.
func namesFor(c *boardui.Context) Names {
	onlyASCII := c.ASCIIOnly
	switch pieces := c.Settings().Pieces; {
	case pieces == "numbers":
		return Numbers
	case pieces == "chinese" && !onlyASCII, pieces == "" && c.InChinese:
		return Chinese
	}
	return English
}

func (b *board) kindName(kind fourstate.Kind) string { return b.Translate(kind.String()) }

// shortKindName is for a narrow column, which has no room for all of F_LIEUTENANT.
func (b *board) shortKindName(kind fourstate.Kind) string {
	return strings.TrimPrefix(b.kindName(kind), "F_")
}

// Each list runs from SAPPER to COLOURS, as the kinds do.
var (
	threeLetters = strings.Fields("SAP LT CPT MAJ COL BRG MGN GEN MAR MIN BMB FLG")
	twoLetters   = strings.Fields("Sa Lt Cp Mj Co Br MG Ge Ma Mi Bm Fl")
	fourLetters  = strings.Fields("MINE BOMB FLAG")
	twoHanzi     = strings.Fields("工兵 排长 连长 营长 团长 旅长 师长 军长 司令 地雷 炸弹 军旗")
	oneHanzi     = strings.Fields("兵 排 连 营 团 旅 师 军 司 雷 炸 旗")
)

// Of returns the fullest name for a kind that fits in width, which is at least 2. A rank's starts with its number, if
// that fits.
func (n Names) Of(kind fourstate.Kind, width int) string {
	i, code, ranked := kind-fourstate.Sapper, kind.Code(), kind <= fourstate.Marshal
	var names []string
	switch {
	case n == letters:
		names = []string{boardui.Pick(width > 2, threeLetters, twoLetters)[i]}
	case n == Chinese && ranked:
		names = []string{code + twoHanzi[i], code + " " + oneHanzi[i], code + oneHanzi[i], oneHanzi[i]}
	case n == Chinese && width%2 == 1:
		// Two characters cannot be centred in an odd width by themselves.
		names = []string{string([]rune(twoHanzi[i])[0]) + " " + string([]rune(twoHanzi[i])[1]), code + oneHanzi[i]}
	case n == Chinese:
		names = []string{twoHanzi[i], oneHanzi[i]}
	case n == English && ranked && width > 3:
		names = []string{code + " " + threeLetters[i], code + threeLetters[i]}
	case n == English && !ranked && width%2 == 0:
		names = []string{fourLetters[kind-fourstate.Mine]}
	case n == English && !ranked:
		names = []string{threeLetters[i]}
	}
	if at := slices.IndexFunc(names, func(name string) bool { return canvas.Width(name) <= width }); at >= 0 {
		return names[at]
	}
	return code
}

// Guess writes what a face-down piece can be, if that is worth saying and can be said in width.
func (n Names) Guess(possible fourstate.Kinds, width int, ascii bool) string {
	kinds := possible.List()
	switch {
	case len(kinds) == 1:
		return n.Of(kinds[0], width)
	case len(kinds) == 0 || kinds[0] <= fourstate.Lieutenant || kinds[0] > fourstate.Marshal || possible.Has(fourstate.Bomb) || possible.Has(fourstate.Colours):
		return ""
	}
	least, mine := n.Of(kinds[0], 2), n.Of(fourstate.Mine, 2)
	if width < boardui.Pick(possible.Has(fourstate.Mine), 4, 3) {
		least = kinds[0].Code()
	}
	if possible.Has(fourstate.Mine) {
		return least + boardui.Pick(width < 3, fourstate.Mine.Code(), mine)
	}
	return boardui.Pick(ascii, least+"+", "≥"+least)
}

// Sign returns the mark of a seat's pieces: an arrowhead that points away from
// their owner, hollow for the bottom player's side and solid for the enemy.
func Sign(rules fourstate.Rules, bottom, seat fourstate.Seat) string {
	if rules.Two && seat != bottom {
		return "▼"
	}
	return [...]string{"△", "◀", "▽", "▶"}[(seat-bottom)&3]
}

// Centred pads a name to a width, leaning left.
func Centred(name string, width int) string {
	return canvas.Pad(strings.Repeat(" ", max(width-canvas.Width(name), 0)/2)+name, width)
}

// label returns what a piece shows. It has its owner's sign if it has nothing
// else to say, and always where colours cannot be relied on.
func (s *scene) label(f *boardui.Frame, l Layout, piece fourstate.Piece, n note) string {
	text := func(width int) string {
		if piece.Kind != fourstate.Hidden {
			return s.names.Of(piece.Kind, width)
		}
		if n.likeliest != fourstate.None && n.chance < 1 {
			name, chance := s.names.Of(n.likeliest, 2), engine.FormatPercent(n.chance)
			return canvas.Head(
				name+boardui.Pick(width < 5, "?", canvas.Tail(" "+chance, width-canvas.Width(name))),
				width,
			)
		}
		if kindMarks[n.mark] {
			// A guess must not pass for a rank that is known.
			return canvas.Head(n.mark+"?", width)
		}
		return cmp.Or(n.mark, s.names.Guess(n.possible, width, f.ASCII))
	}
	sign, needed := Sign(s.view.Rules(), l.bottom, piece.Seat), !f.Coloured() || f.ColourBlind || f.ASCII
	switch {
	case piece.Kind != fourstate.Hidden && piece.Seat == l.bottom:
		return text(l.tile)
	case needed:
		return sign + text(l.tile-1)
	case text(l.tile) == "":
		return sign
	}
	return text(l.tile)
}

// kindMarks are the marks that are a piece's name, in whichever language they were made.
var kindMarks = func() map[string]bool {
	marks := map[string]bool{}
	for _, kind := range kindsByRank {
		marks[kind.Code()], marks[English.Of(kind, markWidth)], marks[Chinese.Of(kind, markWidth)] = true, true, true
	}
	return marks
}()
