package fourstate

import (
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
// may end in slashes or line breaks, or run on.
func ParseLayout(s string) (Layout, error) {
	if len(s) > longestLayout {
		return Layout{}, ErrLayout.With(defaultLayout)
	}
	s = text.Fold(rowEnds.Replace(s))
	l, err := arrange(cellsOf(fullNames.Replace(s)))
	if err == nil || !strings.Contains(s, "旗") || strings.ContainsAny(s, "长長") {
		return l, err
	}
	// Where each piece has one character, 军旗 is the GENERAL beside the COLOURS.
	if l, errApart := arrange(cellsOf(s)); errApart == nil {
		return l, nil
	}
	return l, err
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
	return strings.ContainsRune(" \t,;|\"()[]{}", char) || char > unicode.MaxASCII && unicode.In(char, unicode.Cf, unicode.Ps, unicode.Pe)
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
