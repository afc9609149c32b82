package record

import (
	"errors"
	"strings"
)

// ErrWholeGame is the error of ParseMoves for a text that sets up a game of its own.
var ErrWholeGame = errors.New("the text is a whole game, not a list of moves")

// ParseMoves parses a typed or pasted list of steps that continues from the last position of start. It does not
// change start. The list may have comments and variations, as a game file may.
//
// If start is nil, ParseMoves always fails, but it still returns ErrWholeGame for a whole game.
func ParseMoves(source string, start *Record) (Line, error) {
	if IsPositionText(source) {
		return Line{}, ErrWholeGame
	}
	p := newParser(strings.TrimSpace(source))
	p.start = &Record{} // With no Match, this makes the first step fail.
	if start != nil {
		p.start = &Record{Game: start.Game, Sitting: start.Sitting, Match: start.Match.Clone()}
	}
	r, err := p.parse()
	if p.hasSetup() || p.diagram.isWar {
		return Line{}, ErrWholeGame
	}
	if err == nil {
		return r.Line, nil
	}
	if !strings.Contains(p.source, "\n") {
		err = withoutLineNumber(err)
	}
	// The user may have pasted a war's layout by mistake.
	return Line{}, layoutErrorOr([]byte(source), err)
}
