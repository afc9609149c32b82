package fourstate

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"jadewar/internal/base/text"
)

// longestLayout is in bytes, and leaves room for any spacing.
const longestLayout = 4096

// ParseLayout reads a layout such as 73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13, in any
// letter case. A dot is an empty point. It does not apply the rules of deploying.
//
// The pieces may also have their Chinese names, in full or by one character,
// simplified or traditional. A safe-depot may be any mark, or be left out. Rows
// may end in slashes or line breaks, or run on, and may all be numbered.
func ParseLayout(s string) (Layout, error) {
	if len(s) > longestLayout {
		return Layout{}, ErrLayout.With(defaultLayout)
	}
	s = rowNames.ReplaceAllString(text.Fold(rowEnds.Replace(s)), " $1$2 ")
	l, err := arrangeRows(cellsOf(fullNames.Replace(s)))
	if err == nil || !strings.Contains(s, "旗") || strings.ContainsAny(s, "长長") {
		return l, err
	}
	// Where each piece has one character, 军旗 is the GENERAL beside the COLOURS.
	if l, errApart := arrangeRows(cellsOf(s)); errApart == nil {
		return l, nil
	}
	return l, err
}

// rowNames matches a row's number in Chinese, such as 第一排, whose last character would be read as a LIEUTENANT.
var rowNames = regexp.MustCompile(`第 ?([1-6一二三四五六]) ?[排行]|([1-6一二三四五六])[排行]:`)

// numberings are the ways in which people number the six rows, from the top down.
var numberings = [...]string{"123456", "012345", "654321", "543210", "一二三四五六"}

// arrangeRows is arrange for rows that may be numbered. The two cannot be confused, since six numbers and
// the pieces of a whole army are more cells than a field has points.
func arrangeRows(cells []cell) (Layout, error) {
	l, err := arrange(cells)
	if err == nil {
		return l, nil
	}
	for _, numbers := range numberings {
		pieces, numbered := dropRowNumbers(cells, numbers)
		if numbered {
			return arrange(pieces)
		}
	}
	return l, err
}

// dropRowNumbers returns the pieces of a finished layout in which each row starts with its number.
func dropRowNumbers(cells []cell, numbers string) (pieces []cell, numbered bool) {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c cell) bool {
		return c.kind == None && !strings.ContainsRune(numbers, c.char)
	})
	for row, number := range []rune(numbers) {
		if len(cells) == 0 || cells[0].char != number {
			return nil, false
		}
		cells = cells[1:]
		for col := range FieldCols {
			if Seat(0).Home(row*FieldCols+col).Terrain() == SafeDepot {
				continue
			}
			// A 0 is a row's number only at the start of the row. Elsewhere it marks a safe-depot.
			for len(cells) > 0 && cells[0].char == '0' {
				cells = cells[1:]
			}
			if len(cells) == 0 {
				return nil, false
			}
			pieces = append(pieces, cells[0])
			cells = cells[1:]
		}
	}
	return pieces, len(cells) == 0
}

// fullNames shortens each Chinese name to one character.
var fullNames = strings.NewReplacer(
	"工兵", "兵", "司令", "司", "地雷", "雷", "炸弹", "炸", "炸彈", "炸", "军旗", "旗", "軍旗", "旗",
	"行营", ".", "行營", ".", "长", "", "長", "",
)

var rowEnds = strings.NewReplacer("\r", "/", "\n", "/")

// kinds holds the kind for which each folded character stands.
var kinds = func() map[rune]Kind {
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

// A cell is one character of a written layout.
type cell struct {
	char      rune
	kind      Kind // None for all that is no piece
	startsRow bool
}

func cellsOf(folded string) []cell {
	cells := make([]cell, 0, len(folded))
	for row := range strings.SplitSeq(folded, "/") {
		startsRow := true
		for _, char := range row {
			if kind := kinds[char]; kind != None || !isSpacing(char) {
				cells, startsRow = append(cells, cell{char, kind, startsRow}), false
			}
		}
	}
	return cells
}

func isSpacing(char rune) bool {
	return strings.ContainsRune(" \t,;|│┃\"()[]{}", char) ||
		char > unicode.MaxASCII && unicode.In(char, unicode.Cf, unicode.Ps, unicode.Pe)
}

// arrange puts cells on a field. Thirty are one for each point, and may be a
// draft. Otherwise every depot has a piece, and a safe-depot any number of marks.
func arrange(cells []cell) (l Layout, err error) {
	oneEach := len(cells) == len(l)
	for slot := range l {
		safe := Seat(0).Home(slot).Terrain() == SafeDepot
		if safe && !oneEach {
			for len(cells) > 0 && cells[0].kind == None {
				cells = cells[1:]
			}
			continue
		}
		if len(cells) == 0 {
			return Layout{}, ErrLayout.With(defaultLayout)
		}
		switch c := cells[0]; {
		case c.kind == None && c.char != '.' && !safe:
			return Layout{}, ErrPieceCode.With(text.Quote(string(c.char)))
		case c.kind == None && !oneEach, c.startsRow && slot%FieldCols != 0:
			return Layout{}, ErrLayout.With(defaultLayout)
		}
		l[slot], cells = cells[0].kind, cells[1:]
	}
	if len(cells) > 0 {
		return Layout{}, ErrLayout.With(defaultLayout)
	}
	return l, nil
}
