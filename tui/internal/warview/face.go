package warview

import (
	"strings"
	"sync"
	"unicode"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
)

// Names is a way of writing the pieces.
type Names uint8

// The ways of writing the pieces. The player chooses one of the first three in the settings, or gets a plain one.
const (
	English      Names = iota // 7 MGN, BOMB
	Chinese                   // 7师长, 炸弹
	Numbers                   // 7, B
	plainEnglish              // 7, BOMB
	plainChinese              // 师长, 炸弹
	letters                   // MGN, BMB, as on a printed board
)

// namesFor returns the way that the player's settings ask for.
func namesFor(c *boardui.Context) Names {
	switch pieces := c.Settings().Pieces; {
	case pieces == "numbers":
		return Numbers
	case pieces == "english":
		return English
	case pieces == "chinese" && !c.ASCIIOnly:
		return Chinese
	case pieces == "" && c.InChinese:
		return plainChinese
	}
	return plainEnglish
}

func (n Names) isChinese() bool { return n == Chinese || n == plainChinese }

// kindName returns a piece's name for use inside a sentence, such as "Major General" or "flag".
func (b *board) kindName(kind fourstate.Kind) string { return b.Translate(kind.String()) }

// kindTitle returns a piece's name for the start of a sentence.
func (b *board) kindTitle(kind fourstate.Kind) string {
	name := []rune(b.kindName(kind))
	name[0] = unicode.ToUpper(name[0])
	return string(name)
}

// shortKindName returns a piece's name for a narrow column.
func (b *board) shortKindName(kind fourstate.Kind) string {
	return strings.Replace(b.kindName(kind), "Major General", "Maj. Gen.", 1)
}

// Each list runs from the Sapper to the flag, as the kinds do. Only fourLetters starts at the mine.
var (
	threeLetters = strings.Fields("SAP LT CPT MAJ COL BRG MGN GEN MAR MIN BMB FLG")
	twoLetters   = strings.Fields("Sa Lt Cp Mj Co Br MG Ge Ma Mi Bm Fl")
	fourLetters  = strings.Fields("MINE BOMB FLAG")
	twoHanzi     = strings.Fields("工兵 排长 连长 营长 团长 旅长 师长 军长 司令 地雷 炸弹 军旗")
	oneHanzi     = strings.Fields("兵 排 连 营 团 旅 师 军 司 雷 炸 旗")
)

// firstFitting returns the first of some texts that fits in a width, or "" if none does.
func firstFitting(width int, texts ...string) string {
	for _, text := range texts {
		if canvas.Width(text) <= width {
			return text
		}
	}
	return ""
}

// Of returns the fullest name for a kind that fits in width, which is at least 2.
func (n Names) Of(kind fourstate.Kind, width int) string {
	i := kind - fourstate.Sapper
	code := kind.Code()
	isRank := kind <= fourstate.Marshal
	switch {
	case n == letters && width > 2:
		return threeLetters[i]
	case n == letters:
		return twoLetters[i]
	case n == Chinese && isRank:
		return firstFitting(width, code+twoHanzi[i], code+" "+oneHanzi[i], code+oneHanzi[i], oneHanzi[i], code)
	case n.isChinese() && width%2 == 1:
		// Two wide characters can be centred in an odd width only with a space between them.
		return firstFitting(width, strings.Join(strings.Split(twoHanzi[i], ""), " "), oneHanzi[i], code)
	case n.isChinese():
		return firstFitting(width, twoHanzi[i], oneHanzi[i], code)
	case n == English && isRank && width > 3:
		return firstFitting(width, code+" "+threeLetters[i], code+threeLetters[i])
	case n != Numbers && !isRank:
		return firstFitting(width, fourLetters[kind-fourstate.Mine], threeLetters[i], code)
	}
	return code
}

// Guess writes what a face-down piece can be, such as ≥7, ≤5, 4-6 or 7/B. It returns "" if too little is known, or if
// that cannot be written in width.
func (n Names) Guess(possible fourstate.Kinds, width int, ascii bool) string {
	key := guessKey{names: n, possible: possible, width: width, ascii: ascii}
	guessCache.Lock()
	defer guessCache.Unlock()
	text, isCached := guessCache.texts[key]
	if !isCached {
		text = n.writeGuess(possible, width, ascii)
		guessCache.texts[key] = text
	}
	return text
}

type guessKey struct {
	names    Names
	possible fourstate.Kinds
	width    int
	ascii    bool
}

// guessCache is shared by all terminals. Every frame needs a guess for each face-down piece, and few of them differ.
var guessCache = struct {
	sync.Mutex
	texts map[guessKey]string
}{texts: map[guessKey]string{}}

func (n Names) writeGuess(possible fourstate.Kinds, width int, ascii bool) string {
	kinds := possible.List()
	if len(kinds) == 1 {
		return n.Of(kinds[0], width)
	}
	return firstFitting(width, append(n.guesses(kinds, ascii), Numbers.guesses(kinds, ascii)...)...)
}

// guesses returns the ways of summing up several kinds, which are in order. The clearest way comes first.
func (n Names) guesses(kinds []fourstate.Kind, ascii bool) []string {
	if len(kinds) == 0 {
		return nil
	}
	last := kinds[len(kinds)-1]
	if len(kinds) == 2 && last > fourstate.Marshal {
		first, second := n.initial(kinds[0]), n.initial(last)
		return []string{first + "/" + second, first + second}
	}
	low, high := n.initial(kinds[0]), n.initial(last)
	atLeast, atMost := "≥"+low, "≤"+high
	if ascii {
		atLeast, atMost = low+"+", high+"-"
	}
	// Nearly every piece is above a Sapper and below a General, so such bounds are not worth showing.
	hasLowerBound := kinds[0] > fourstate.Lieutenant
	hasUpperBound := last < fourstate.General
	switch {
	case last > fourstate.Mine:
		return nil
	case hasLowerBound && last == fourstate.Mine:
		return []string{atLeast + high, low + high}
	case hasLowerBound && hasUpperBound:
		return []string{low + "-" + high, atLeast}
	case hasLowerBound:
		return []string{atLeast}
	case hasUpperBound:
		return []string{atMost}
	}
	return nil
}

// initial returns the one character that stands for a kind.
func (n Names) initial(kind fourstate.Kind) string {
	if n.isChinese() {
		return oneHanzi[kind-fourstate.Sapper]
	}
	return kind.Code()
}

// signs are the marks of the seats, counter-clockwise from the bottom of the screen.
var signs = [...]string{"△", "◀", "▽", "▶"}

// Sign returns the mark of a seat's pieces: an arrowhead that points away from their owner. It is hollow for the
// bottom player's side and solid for the enemy.
func Sign(rules fourstate.Rules, bottom, seat fourstate.Seat) string {
	if rules.Two && seat != bottom {
		return "▼"
	}
	return signs[(seat-bottom)&3]
}
