package fourstate

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"jadewar/internal/base/text"
)

// maxLayoutBytes limits the text of a layout. It leaves room for any spacing.
const maxLayoutBytes = 4096

// ParseLayout parses a layout such as 73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13, in any
// letter case. A dot is an empty point. Use [Rules.CheckLayout] to check that it is legal.
//
// The pieces may also have their Chinese names, in full or by one character,
// simplified or traditional. A safe-depot may be written as any character that is not a piece, or be left out.
// Rows may end in slashes or line breaks, or not be separated at all, and may all be numbered.
func ParseLayout(s string) (Layout, error) {
	if len(s) > maxLayoutBytes {
		return Layout{}, errLayoutWithExample()
	}
	s = chineseRowLabel.ReplaceAllString(text.Fold(lineBreaksToSlashes.Replace(s)), " $1$2 ")
	l, err := parseRows(splitSymbols(nameShortener.Replace(s)))
	usesFullNames := strings.ContainsAny(s, "长長")
	if err == nil || !strings.Contains(s, "旗") || usesFullNames {
		return l, err
	}
	// 军旗 was read above as one piece, the COLOURS. In a layout of one-character names it may be two pieces,
	// 军 (GENERAL) and 旗 (COLOURS), so try that.
	if l, errApart := parseRows(splitSymbols(s)); errApart == nil {
		return l, nil
	}
	return l, err
}

// chineseRowLabel matches a label such as 第一排 ("row one").
// Its last character would otherwise be read as a LIEUTENANT.
var chineseRowLabel = regexp.MustCompile(`第 ?([1-6一二三四五六]) ?[排行]|([1-6一二三四五六])[排行]:`)

// numberings are the ways in which people number the six rows, from the top down.
var numberings = [...]string{"123456", "012345", "654321", "543210", "一二三四五六"}

// parseRows makes a layout from rows that may each start with a number. Numbered and plain rows cannot be
// confused, since six numbers and the pieces of a whole army are more symbols than a field has points.
func parseRows(symbols []symbol) (Layout, error) {
	l, err := parseSymbols(symbols)
	if err == nil {
		return l, nil
	}
	for _, numbers := range numberings {
		pieces, numbered := dropRowNumbers(symbols, numbers)
		if numbered {
			return parseSymbols(pieces)
		}
	}
	return l, err
}

// dropRowNumbers returns the pieces of a finished layout, if each of its rows starts with the next of numbers.
func dropRowNumbers(symbols []symbol, numbers string) (pieces []symbol, numbered bool) {
	symbols = slices.DeleteFunc(slices.Clone(symbols), func(s symbol) bool {
		return s.kind == None && !strings.ContainsRune(numbers, s.char)
	})
	for row, number := range []rune(numbers) {
		if len(symbols) == 0 || symbols[0].char != number {
			return nil, false
		}
		symbols = symbols[1:]
		for col := range FieldCols {
			if isSafeSlot(row*FieldCols + col) {
				continue
			}
			// A 0 is a row's number only at the start of the row. Elsewhere it marks a safe-depot.
			symbols = dropWhile(symbols, func(s symbol) bool { return s.char == '0' })
			if len(symbols) == 0 {
				return nil, false
			}
			pieces = append(pieces, symbols[0])
			symbols = symbols[1:]
		}
	}
	return pieces, len(symbols) == 0
}

func isSafeSlot(slot int) bool { return Seat(0).Home(slot).Terrain() == SafeDepot }

func dropWhile(symbols []symbol, drop func(symbol) bool) []symbol {
	for len(symbols) > 0 && drop(symbols[0]) {
		symbols = symbols[1:]
	}
	return symbols
}

// nameShortener shortens each Chinese name to one character.
var nameShortener = strings.NewReplacer(
	"工兵", "兵", "司令", "司", "地雷", "雷", "炸弹", "炸", "炸彈", "炸", "军旗", "旗", "軍旗", "旗",
	"行营", ".", "行營", ".", "长", "", "長", "",
)

var lineBreaksToSlashes = strings.NewReplacer("\r", "/", "\n", "/")

// kindByChar holds the kind that each character stands for, after [text.Fold].
var kindByChar = func() map[rune]Kind {
	all := map[rune]Kind{}
	for kind, chars := range map[Kind]string{
		Sapper: "兵工", Lieutenant: "排", Captain: "连連", Major: "营營", Colonel: "团團", Brigadier: "旅",
		MajorGeneral: "师師", General: "军軍", Marshal: "司令", Mine: "雷", Bomb: "炸弹彈", Colours: "旗",
	} {
		for _, char := range chars + text.Fold(kind.Code()) {
			all[char] = kind
		}
	}
	return all
}()

// A symbol is one character of a written layout.
type symbol struct {
	char      rune
	kind      Kind // It is None if the character does not stand for a piece.
	startsRow bool
}

func splitSymbols(folded string) []symbol {
	symbols := make([]symbol, 0, len(folded))
	for row := range strings.SplitSeq(folded, "/") {
		startsRow := true
		for _, char := range row {
			if kind := kindByChar[char]; kind != None || !isSpacing(char) {
				symbols = append(symbols, symbol{char: char, kind: kind, startsRow: startsRow})
				startsRow = false
			}
		}
	}
	return symbols
}

func isSpacing(char rune) bool {
	return strings.ContainsRune(" \t,;|│┃\"()[]{}", char) ||
		char > unicode.MaxASCII && unicode.In(char, unicode.Cf, unicode.Ps, unicode.Pe)
}

// parseSymbols makes a layout from symbols. If there are exactly thirty, each stands for one point, and the layout
// may be unfinished. Otherwise every point except the safe-depots must have a piece, and any
// number of other characters may stand for a safe-depot.
func parseSymbols(symbols []symbol) (Layout, error) {
	var l Layout
	onePerPoint := len(symbols) == len(l)
	for slot := range l {
		safe := isSafeSlot(slot)
		if safe && !onePerPoint {
			symbols = dropWhile(symbols, func(s symbol) bool { return s.kind == None })
			continue
		}
		if len(symbols) == 0 {
			return Layout{}, errLayoutWithExample()
		}
		next := symbols[0]
		symbols = symbols[1:]
		switch {
		case next.kind == None && next.char != '.' && !safe:
			return Layout{}, ErrPieceCode.With(text.Quote(string(next.char)))
		case next.kind == None && !onePerPoint, next.startsRow && slot%FieldCols != 0:
			// Either a depot is empty in a layout that must be finished, or a row has the wrong length.
			return Layout{}, errLayoutWithExample()
		}
		l[slot] = next.kind
	}
	if len(symbols) > 0 {
		return Layout{}, errLayoutWithExample()
	}
	return l, nil
}

// errLayoutWithExample returns the error for a text that is not a layout. Its message shows a correct one.
func errLayoutWithExample() error { return ErrLayout.With(defaultLayout) }
