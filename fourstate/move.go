package fourstate

import (
	"strings"

	"jadewar/internal/base/text"
)

// A Move takes a piece from one point to another.
type Move struct{ From, To Point }

func (m Move) String() string { return m.From.String() + " " + m.To.String() }

// ParseMove reads two points such as (0,0,2) (4,2,1). It allows spaces inside
// them, full-width characters, and an arrow or a dash between them.
func ParseMove(s string) (Move, error) {
	from, rest, errFrom := cutPoint(text.Fold(s))
	if !strings.HasPrefix(rest, " (") {
		rest = strings.TrimLeft(rest, " \t-–—>→=,")
	}
	to, rest, errTo := cutPoint(rest)
	for _, err := range [...]error{errFrom, errTo} {
		if ErrPoint.Is(err) {
			return Move{}, err
		}
	}
	if errFrom != nil || errTo != nil || strings.TrimSpace(rest) != "" {
		return Move{}, ErrNotation.With(text.Quote(s))
	}
	return Move{from, to}, nil
}

// ParsePoint reads a point such as (0,0,2).
func ParsePoint(s string) (Point, error) {
	p, rest, err := cutPoint(text.Fold(s))
	if err != nil || strings.TrimSpace(rest) != "" {
		return 0, ErrPoint.With(text.Quote(s))
	}
	return p, nil
}

// cutPoint reads the point with which s starts.
func cutPoint(s string) (p Point, rest string, err error) {
	const shape = "(0,0,0)"
	var n [3]int
	for i := range len(shape) {
		for s != "" && (s[0] == ' ' || s[0] == '\t') {
			s = s[1:]
		}
		switch {
		case s != "" && shape[i] == '0' && s[0] >= '0' && s[0] <= '9':
			n[i/2] = int(s[0] - '0')
		case s == "" || s[0] != shape[i]:
			return 0, "", ErrNotation
		}
		s = s[1:]
	}
	w, x, y := n[0], n[1], n[2]
	if w > Middle || x >= FieldRows || y >= FieldCols || w == Middle && max(x, y) > 2 {
		return 0, "", ErrPoint.With(string([]byte{'(', '0' + byte(w), ',', '0' + byte(x), ',', '0' + byte(y), ')'}))
	}
	return At(w, x, y), s, nil
}
