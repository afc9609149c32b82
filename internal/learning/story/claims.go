package story

import (
	"jadewar/internal/learning/explain"
	"jadewar/jade"
)

// This file has the claims about moves, and those that only Jade uses. A number is always the number of a move.

// A Side is a seat, together with its ally if it has one.
type Side struct {
	Seat    int
	HasAlly bool
}

// subject returns the words for the side at the start of a sentence.
func (s Side) subject(v explain.Voice) string {
	if s.HasAlly {
		return v.OwnedSubject(s.Seat, v.T("side|two allies"))
	}
	return v.Subject(s.Seat)
}

// A Move is a move that was or could have been made, with the most important fact about it.
type Move struct {
	Number, Seat int
	Move         string
	Fact         explain.Fact // It may be nil.
	position     explain.Position
}

// words returns the name of the move, followed by its fact.
func (m Move) words(v explain.Voice) string {
	name := m.position.Name(v, m.Move)
	if m.Fact == nil {
		return name
	}
	return v.T("%s, which %s", name, m.Fact.Describe(v))
}

// Played says that a move was played.
type Played struct{ Move }

// Sentence implements [Claim].
func (c Played) Sentence(v explain.Voice) string {
	return v.T("At move %d, %s played %s.", c.Number, v.Player(c.Seat), c.words(v))
}

// Better says that the engine prefers a move to the one that was played.
type Better struct {
	Move
	// IsNumbered is true if no earlier claim has said which move this one replaces.
	IsNumbered bool
}

// Sentence implements [Claim].
func (c Better) Sentence(v explain.Voice) string {
	if c.IsNumbered {
		return v.T("Better for %s at move %d: %s.", v.Player(c.Seat), c.Number, c.words(v))
	}
	return v.T("Better: %s.", c.words(v))
}

// Allowed says which reply a mistake made possible, and whether the opponent found it.
type Allowed struct {
	Move
	WasPlayed bool
}

// Sentence implements [Claim].
func (c Allowed) Sentence(v explain.Voice) string {
	if c.WasPlayed {
		return v.T("%s answered with %s.", v.Subject(c.Seat), c.words(v))
	}
	return v.T("%s could have answered with %s.", v.Subject(c.Seat), c.words(v))
}

// NoMistake says that the review found no move of a side that was clearly worse than the best.
type NoMistake struct {
	Side
	From, To int
}

// Sentence implements [Claim].
func (c NoMistake) Sentence(v explain.Voice) string {
	return v.T("%s made no clear mistake here.", c.subject(v))
}

// Comeback says that an opponent's mistake had raised the chances again.
type Comeback struct{ Seat, Number int }

// Sentence implements [Claim].
func (c Comeback) Sentence(v explain.Voice) string {
	return v.T("%s had given the chance back at move %d.", v.Subject(c.Seat), c.Number)
}

// Slide says that no one move was the main cause of a fall.
type Slide struct{}

// Sentence implements [Claim].
func (Slide) Sentence(v explain.Voice) string {
	return v.T("The game slipped away over several moves.")
}

// Chain says which sides a group of Jade had before a move, and what a role needed.
type Chain struct {
	Group  explain.Group
	Role   jade.Role
	Number int
}

// Sentence implements [Claim].
func (c Chain) Sentence(v explain.Voice) string { return c.Group.Sentence(v, c.Role) }

// Proof says that the solver proved the game lost for a seat after its move, and perhaps won before it.
type Proof struct {
	Seat, Number int
	WasWon       bool
}

// Sentence implements [Claim].
func (c Proof) Sentence(v explain.Voice) string {
	if c.WasWon {
		return v.T("Against perfect play, the game was won before move %d, and lost after it.", c.Number)
	}
	return v.T("Against perfect play, the game was lost after move %d.", c.Number)
}

// Resignation says that a player of Jade resigned or ran out of time.
type Resignation struct {
	Seat, Number int
	IsOnTime     bool
}

// Sentence implements [Claim].
func (c Resignation) Sentence(v explain.Voice) string {
	if c.IsOnTime {
		return v.T("%s ran out of time after move %d.", v.Subject(c.Seat), c.Number)
	}
	return v.T("%s resigned after move %d.", v.Subject(c.Seat), c.Number)
}
