package jade

import (
	"strconv"
	"strings"

	"jadewar/internal/base/text"
)

// ParseSize parses a size such as 9x11, rows first.
func ParseSize(s string) (Size, error) {
	rowsText, colsText, _ := strings.Cut(text.Fold(s), "x")
	rows, errRows := strconv.Atoi(strings.TrimSpace(rowsText))
	cols, errCols := strconv.Atoi(strings.TrimSpace(colsText))
	size := Size{Rows: rows, Cols: cols}
	if errRows != nil || errCols != nil || !size.valid() {
		return Size{}, ErrSize.With(text.Quote(s))
	}
	return size, nil
}

// ParseRole parses cross or parallel in any letter case, or the seat's number.
func ParseRole(s string) (Role, error) {
	switch text.Fold(s) {
	case "cross", "0":
		return Cross, nil
	case "parallel", "1":
		return Parallel, nil
	}
	return Cross, ErrRole.With(text.Quote(s))
}

// ParseMove parses a move such as F6o, in any letter case.
func ParseMove(s string) (Move, error) {
	folded := strings.TrimSpace(text.Fold(s))
	if len(folded) != len("a1x") && len(folded) != len("a10x") {
		return Move{}, ErrNotation.With(text.Quote(s))
	}
	last := len(folded) - 1
	col := int(folded[0]) - 'a'
	row, err := strconv.ParseUint(folded[1:last], 10, 8)
	stone := parseStone(folded[last])
	if err != nil || col < 0 || col >= MaxSide || stone == Empty {
		return Move{}, ErrNotation.With(text.Quote(s))
	}
	return Move{Cell: Cell{Row: int(row) - 1, Col: col}, Stone: stone}, nil
}

// parseStone returns the stone that a lower-case letter names, or Empty if it names none.
func parseStone(letter byte) Stone {
	switch letter {
	case 'x':
		return X
	case 'o':
		return O
	}
	return Empty
}
