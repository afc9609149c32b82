// Package lessons holds the lessons and makes the puzzles: each a position with
// a goal, played and judged by the real rules.
package lessons

import (
	"errors"
	"strings"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

// A Lesson is a position and something to do in it. Its texts are phrases, to be translated.
type Lesson struct {
	Title, Task, Moral string

	// Jade: the rows from the top, joined by /, and whose move it is.
	Stones string
	Role   jade.Role
	// The war: each side's pieces, as words such as 9(4,1,1), or the learner's unfinished layout.
	Mine, Theirs string
	FaceDown     bool
	Draft        string

	Goal     Goal
	Point    string // for Reach, Remove and Beat
	Moves    int    // how many the learner has
	Solution []string
}

// A Goal is what a lesson asks for.
type Goal int

// The goals.
const (
	Win      Goal = iota
	Span          // Jade: a chain joins top and bottom
	Survive       // Jade: the opponent has not won, and has no win in one
	Deploy        // the layout is finished
	Reach         // a piece of the learner's stands on Point
	Remove        // the enemy's piece on Point is gone
	Beat          // Remove, and the attacker lives
	AnyFight      // there has been a fight
)

func (l *Lesson) isJade() bool { return l.Stones != "" }

// begin sets the position up. A lesson in deploying has no match.
func (l *Lesson) begin() (table.Game, table.Match, error) {
	if l.isJade() {
		return l.beginJade()
	}
	seen := fourstate.Sighting{Rules: fourstate.Rules{Two: true, House: fourstate.House{Open: !l.FaceDown}}}
	if l.Draft != "" {
		return games.War(seen.Rules), nil, nil
	}
	for seat, army := range map[fourstate.Seat]string{0: l.Mine, 2: l.Theirs} {
		for word := range strings.FieldsSeq(army) {
			kind, known := fourstate.ParseKind(word[:1])
			p, err := fourstate.ParsePoint(word[1:])
			if err != nil || !known {
				return nil, nil, errors.New(word + " is not a piece on a point")
			}
			seen.Pieces[p] = fourstate.Piece{Seat: seat, Kind: kind}
		}
	}
	return games.War(seen.Rules), games.WarFrom(seen.View().Suppose(nil)), nil
}

func (l *Lesson) beginJade() (table.Game, table.Match, error) {
	rows := strings.Split(l.Stones, "/")
	size := jade.Size{Rows: len(rows), Cols: len(rows[0])}
	var moves []string
	for c := range size.Cells() {
		if stone := rows[c.Row][c.Col : c.Col+1]; stone != jade.Empty.String() {
			moves = append(moves, c.String()+stone)
		}
	}
	game := games.Jade(jade.Rules{Size: size, First: l.Role ^ jade.Role(len(moves)%2)})
	match, err := game.Begin([table.MaxSeats]string{})
	for i := 0; i < len(moves) && err == nil; i++ {
		_, err = match.Apply(table.Step{Verb: table.Move, Move: moves[i]})
	}
	return game, match, err
}
