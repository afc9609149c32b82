package fourstate

import (
	"fmt"
	"strings"

	"jadewar/internal/base/text"
)

// A Move takes a piece from one point to another.
type Move struct{ From, To Point }

func (m Move) String() string { return m.From.String() + " " + m.To.String() }

// ParseMove parses two points such as (0,0,2) (4,2,1). It allows spaces inside
// them, full-width characters, and an arrow or a dash between them.
func ParseMove(s string) (Move, error) {
	from, rest, errFrom := cutPoint(text.Fold(s))
	if !strings.HasPrefix(rest, " (") { // The usual form needs no trimming.
		rest = strings.TrimLeft(rest, " \t-–—>→=,")
	}
	to, rest, errTo := cutPoint(rest)
	// A point that is well written but not on the map has a more helpful error than ErrNotation.
	if ErrPoint.Is(errFrom) {
		return Move{}, errFrom
	}
	if ErrPoint.Is(errTo) {
		return Move{}, errTo
	}
	if errFrom != nil || errTo != nil || strings.TrimSpace(rest) != "" {
		return Move{}, ErrNotation.With(text.Quote(s))
	}
	return Move{From: from, To: to}, nil
}

// ParsePoint parses a point such as (0,0,2).
func ParsePoint(s string) (Point, error) {
	p, rest, err := cutPoint(text.Fold(s))
	if err != nil || strings.TrimSpace(rest) != "" {
		return 0, ErrPoint.With(text.Quote(s))
	}
	return p, nil
}

// cutPoint parses the point at the start of s, and returns the rest of s.
func cutPoint(s string) (p Point, rest string, err error) {
	const pattern = "(0,0,0)" // Each 0 stands for any digit.
	var coords [3]int
	for i := range len(pattern) {
		for s != "" && (s[0] == ' ' || s[0] == '\t') {
			s = s[1:]
		}
		switch {
		case s != "" && pattern[i] == '0' && s[0] >= '0' && s[0] <= '9':
			coords[i/2] = int(s[0] - '0')
		case s == "" || s[0] != pattern[i]:
			return 0, "", ErrNotation
		}
		s = s[1:]
	}
	w, x, y := coords[0], coords[1], coords[2]
	if w > Middle || x >= FieldRows || y >= FieldCols || w == Middle && max(x, y) >= middleSide {
		return 0, "", ErrPoint.With(fmt.Sprintf("(%d,%d,%d)", w, x, y))
	}
	return At(w, x, y), s, nil
}
