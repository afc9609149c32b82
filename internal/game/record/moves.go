package record

import (
	"errors"
	"strings"
)

// ErrWholeGame is the error of ParseMoves for a text that sets up a game of its own.
var ErrWholeGame = errors.New("the text is a whole game, not a list of moves")

// ParseMoves reads a typed or pasted list of steps that goes on from the last position of start, which it does
// not change. The list may hold all that the steps of a game file may. If start is nil, it always fails, but
// still tells a whole game from other text.
func ParseMoves(source string, start *Record) (Line, error) {
	if IsPosition(source) {
		return Line{}, ErrWholeGame
	}
	p := newParser(strings.TrimSpace(source))
	p.start = &Record{}
	if start != nil {
		p.start = &Record{Game: start.Game, Sitting: start.Sitting, Match: start.Match.Clone()}
	}
	r, err := p.parse()
	if p.hasHead() || p.diagram.ofWar {
		return Line{}, ErrWholeGame
	}
	if err == nil {
		return r.Line, nil
	}
	onLine, placed := errors.AsType[*LineError](err)
	if placed && !strings.Contains(p.source, "\n") {
		err = onLine.Err
	}
	return Line{}, explainLayout([]byte(source), err)
}
