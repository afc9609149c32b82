// Package lessons holds the lessons for both games, generates puzzles, and saves the learner's progress.
//
// Lessons and puzzles are both a [Lesson]: a position with a goal. An [Attempt] plays one by the real rules, and
// replies with the best defence. Start with those two types. [Jade] and [War] are the two courses.
package lessons

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

// A Lesson is a position and a goal to reach in it. The learner plays the seat on turn.
// Its texts are in English, and are translated when they are shown.
type Lesson struct {
	Title       string // It also identifies the lesson in users' progress files, so it must not change.
	Task        string // The instructions.
	Explanation string // The explanation that is shown after a success.
	// Controls says which keys to use, and is shown after the Task while the learner can move. No other text may name
	// a key, because the keys do other things once the attempt is over.
	Controls string

	// Exactly one of Stones, Armies, Position and Draft gives the position.
	Stones   string                 // The rows of a Jade board from the top, joined by slashes.
	Role     jade.Role              // The role on turn, with Stones.
	Armies   [table.MaxSeats]string // Each seat's pieces in a war, as words such as 9(4,1,1).
	FaceDown bool                   // The ranks of the other seats' Armies are hidden.
	Position string                 // A position text, for [record.ParsePosition].
	Draft    string                 // An unfinished layout for the learner to finish.

	Goal  Goal
	Point string // The point that the goals Reach, Remove and Beat are about.
	Moves int    // The number of moves that the learner may make.
	// Answers are first moves that succeed, or the finished layout. The hint is the first of them.
	Answers []string
	// ShowDeductions makes the board show what each face-down piece can be.
	ShowDeductions bool

	// explain, if set, generates the explanation. A puzzle needs it, because its explanation depends on the moves.
	explain func(i18n.Language, *Attempt) string
}

// A Goal is what a lesson asks for.
type Goal int

// The goals.
const (
	Win              Goal = iota // the learner wins the game
	JoinTopAndBottom             // Jade: a chain joins top and bottom
	Survive                      // after the last move, the next player cannot win or take anyone's COLOURS
	Deploy                       // the layout is finished
	Reach                        // a piece of the learner's stands on Point
	Remove                       // the enemy's piece on Point is gone
	Beat                         // the enemy's piece on Point is gone, and the attacker lives
	Fight                        // there has been a fight
	PlayAnswer                   // the move is one of the Answers, so that a lucky guess does not count
)

// maxAnswers is the most first moves that may solve a generated puzzle.
const maxAnswers = 2

// PuzzleGenerator generates any number of puzzles for one game.
type PuzzleGenerator struct {
	Levels int // The number of levels of difficulty, which are numbered from 0.
	New    func(level int, rng *rand.Rand) *Lesson
}

// record returns the lesson's starting position.
func (l *Lesson) record() (*record.Record, error) {
	switch {
	case l.Position != "":
		return record.ParsePosition(l.Position)
	case l.Stones != "":
		return l.jadeRecord()
	case l.Draft != "":
		return record.New(games.War(fourstate.Rules{Two: true})), nil
	}
	return l.warRecord()
}

func (l *Lesson) warRecord() (*record.Record, error) {
	file := "game war\nset-by hand\n"
	if !l.FaceDown {
		file += "house open\n"
	}
	for seat, army := range l.Armies {
		if army != "" {
			file += fmt.Sprintf("layout %d %s\n", seat, army)
		}
	}
	return record.Parse([]byte(file))
}

func (l *Lesson) jadeRecord() (*record.Record, error) {
	rows := strings.Split(l.Stones, "/")
	size := jade.Size{Rows: len(rows), Cols: len(rows[0])}
	var stones []jade.Move
	for c := range size.Cells() {
		switch rows[c.Row][c.Col] {
		case 'x':
			stones = append(stones, jade.Move{Cell: c, Stone: jade.X})
		case 'o':
			stones = append(stones, jade.Move{Cell: c, Stone: jade.O})
		}
	}
	return record.NewCustomJade(size, stones, l.Role)
}
