package jade

import (
	"strconv"
	"strings"

	"jadewar/internal/base/text"
)

// ParseSize reads a size such as 9x11, rows first.
func ParseSize(s string) (Size, error) {
	rows, cols, _ := strings.Cut(text.Fold(s), "x")
	r, errRows := strconv.Atoi(strings.TrimSpace(rows))
	c, errCols := strconv.Atoi(strings.TrimSpace(cols))
	if size := (Size{Rows: r, Cols: c}); errRows == nil && errCols == nil && size.valid() {
		return size, nil
	}
	return Size{}, ErrSize.With(text.Quote(s))
}

// ParseRole reads cross or parallel in any letter case, or the seat's number.
func ParseRole(s string) (Role, error) {
	switch text.Fold(s) {
	case "cross", "0":
		return Cross, nil
	case "parallel", "1":
		return Parallel, nil
	}
	return Cross, ErrRole.With(text.Quote(s))
}

// ParseMove reads a move such as F6o, in any letter case.
func ParseMove(s string) (Move, error) {
	folded := strings.TrimSpace(text.Fold(s))
	if n := len(folded); n == 3 || n == 4 {
		col := int(folded[0]) - 'a'
		row, err := strconv.ParseUint(folded[1:n-1], 10, 8)
		stone := Stone(strings.IndexByte("xo", folded[n-1]) + 1)
		if err == nil && col >= 0 && col < MaxSide && stone != Empty {
			return Move{Cell{Row: int(row) - 1, Col: col}, stone}, nil
		}
	}
	return Move{}, ErrNotation.With(text.Quote(s))
}
