// Package lessons holds the lessons and makes the puzzles: each a position with
// a goal, played and judged by the real rules. It also keeps the learner's progress.
package lessons

import (
	"math/rand/v2"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/jade"
	"jadewar/table/games"
)

// A Lesson is a position and something to do in it. The learner has the seat on turn. Its texts are phrases, to be translated.
type Lesson struct {
	Title, Task, Moral string

	// The position is one of these. Stones are Jade's rows from the top, joined by /, with Role on turn.
	Stones string
	Role   jade.Role
	// Armies are each seat's pieces, as words such as 9(4,1,1). They are face up unless FaceDown is set.
	Armies   [4]string
	FaceDown bool
	Position string // as record.ParsePosition reads it
	Draft    string // the learner's unfinished layout

	Goal  Goal
	Point string // for Reach, Remove and Beat
	Moves int    // how many the learner has
	// Answers are first moves that succeed, or the finished layout. The hint is the first of them.
	Answers    []string
	Deductions bool // the board shows them

	why func(i18n.Language, *Attempt) string // in place of the Moral
}

// A Goal is what a lesson asks for.
type Goal int

// The goals.
const (
	Win     Goal = iota
	Span         // Jade: a chain joins top and bottom
	Survive      // after the last move, the next player cannot win or take anyone's COLOURS
	Deploy       // the layout is finished
	Reach        // a piece of the learner's stands on Point
	Remove       // the enemy's piece on Point is gone
	Beat         // Remove, and the attacker lives
	Fight        // there has been a fight
	Answer       // the move is one of the Answers, so that a lucky guess does not count
)

// Puzzles are one game's endless puzzles, at levels from 0.
type Puzzles struct {
	Levels int
	New    func(level int, rng *rand.Rand) *Lesson
}

func (l *Lesson) record() (*record.Record, error) {
	switch {
	case l.Position != "":
		return record.ParsePosition(l.Position)
	case l.Stones != "":
		return l.jadeRecord()
	case l.Draft != "":
		return record.New(games.War(fourstate.Rules{Two: true})), nil
	}
	file := "game war\nset-by hand\n"
	if !l.FaceDown {
		file += "house open\n"
	}
	for seat, army := range l.Armies {
		if army != "" {
			file += "layout " + string(rune('0'+seat)) + " " + army + "\n"
		}
	}
	return record.Parse([]byte(file))
}

func (l *Lesson) jadeRecord() (*record.Record, error) {
	rows := strings.Split(l.Stones, "/")
	size := jade.Size{Rows: len(rows), Cols: len(rows[0])}
	var stones []jade.Move
	for c := range size.Cells() {
		if stone := map[byte]jade.Stone{'x': jade.X, 'o': jade.O}[rows[c.Row][c.Col]]; stone != jade.Empty {
			stones = append(stones, jade.Move{Cell: c, Stone: stone})
		}
	}
	return record.JadeByHand(size, stones, l.Role)
}
