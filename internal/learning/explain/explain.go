// Package explain says what a move does, in the terms that the lessons teach. Hints, puzzles and reviews all use it.
//
// Every sentence is made from a [Fact], which is a structured claim that the tests check against the rules. A fact is
// found from a [table.Mirror], which holds only what one seat has been told, so it cannot give away a hidden rank. If
// there is nothing definite to say about a move, it has no fact.
//
// Start reading at [NewPosition]. The files that start with jade and war find and word the facts of each game.
package explain

import (
	"jadewar/table"
	"jadewar/table/games"
)

// A Fact is the most important thing that a move does. It is a [JadeFact] or a [WarFact].
type Fact interface {
	// Describe returns a phrase that completes a sentence whose subject is the move, such as "wins at once".
	Describe(Voice) string
	// Points returns the cells or the points that the fact is about, in the game's notation.
	Points() []string
	// Lesson returns the title of the lesson that teaches the idea.
	Lesson() string
	// IsDrawback reports whether the fact is a reason against the move.
	IsDrawback() bool
}

// A Position explains the moves of the seat that is on turn. It is a [*JadePosition] or a [*WarPosition].
type Position interface {
	// Explain returns the most important fact about a legal move. It returns nil if there is none.
	Explain(move string) Fact
	// Name returns the words for a legal move.
	Name(v Voice, move string) string
	// Refute says what is wrong with a legal move, given the engine's line after it. The result may be "".
	Refute(v Voice, move string, line []string) string
}

// NewPosition returns the position that a mirror shows, as its seat knows it.
func NewPosition(m *table.Mirror) (Position, error) {
	if m.Setup.Game == games.JadeName {
		game, err := games.JadeOf(&m.State)
		return &JadePosition{game: game}, err
	}
	return NewWarPosition(m)
}

// Reason says why the engine suggests a move, as a phrase whose subject is the move. The outlook is the engine's own
// untranslated phrase, such as "is proved to win", or "". The result is "" if there is nothing to say.
func Reason(v Voice, p Position, move, outlook string) string {
	fact := p.Explain(move)
	switch {
	case fact == nil || fact.IsDrawback():
		return v.Translate(outlook)
	case outlook == "" || endsGame(fact):
		return fact.Describe(v)
	}
	return v.T("%s, and %s", fact.Describe(v), v.Translate(outlook))
}

func endsGame(fact Fact) bool {
	jadeFact, isJade := fact.(JadeFact)
	return isJade && jadeFact.Idea == Wins
}

func formatPoints[Point interface{ String() string }](points []Point) []string {
	names := make([]string, len(points))
	for i, p := range points {
		names[i] = p.String()
	}
	return names
}
