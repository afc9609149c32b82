// Package story turns the engine's review of a game into a short account of why it was won or lost: a summary, and at
// most five moments.
//
// The account is built in three steps. chances.go computes one side's chance after every move. spans.go chooses the
// stretches of moves that explain the result. Then moment.go finds the cause of each, and what is to be said about it.
// Every sentence comes from a [Claim], which the tests check against the rules.
//
// Start reading at [Tell].
package story

import (
	"cmp"
	"slices"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
	"jadewar/internal/learning/explain"
	"jadewar/table"
	"jadewar/table/games"
)

// MaxMoments is the most moments that a story has.
const MaxMoments = 5

// A Game is a game that has been reviewed.
type Game struct {
	Review engine.Review
	Traits table.Traits
	Events []table.Event
	// StateAt returns what a viewer knew after some number of the events.
	StateAt func(steps, viewer int) *table.State
	// Viewer is the only viewer from whom the story may learn what the pieces in a fight were. It is table.Referee if
	// the ranks may be revealed, and otherwise the seat that was reviewed.
	Viewer int
}

// A Result is how a game ended for one side.
type Result int

// These are the results. A game that is not over, or was abandoned, is unfinished.
const (
	Unfinished Result = iota
	Won
	Lost
	Drawn
)

// A Story is the account of a game for one side.
type Story struct {
	Seat    int
	Result  Result
	Chances Chances
	Summary []Claim
	Moments []Moment // in the order of play
}

// A Cause says why the chances changed in a moment.
type Cause string

// These are the causes. The review command prints them in its JSON.
const (
	Mistake   Cause = "mistake"
	Luck      Cause = "luck"
	Outplayed Cause = "outplayed"
)

// A Moment is a stretch of moves in which the chances changed much.
type Moment struct {
	From, To      int     // the numbers of its first and its last move
	Before, After float64 // the chances of the story's side
	Cause         Cause
	// Seat is the seat that made the mistake, or the attack that was decided by luck. Otherwise it is the story's seat.
	Seat int
	// IsForfeit says that the mistake was to give up, or to run out of time, while there was still hope.
	IsForfeit bool
	Claims    []Claim
	// Key is the number of the move that matters most. The position before it shows the moment best.
	Key int
	// Improvable is the verdict on a move of the moment that could have been better, or nil.
	Improvable *engine.Verdict
	// Points are the cells or points that the claims are about, in the position before the Key move.
	Points []string
	// Lesson is the title of the lesson that teaches the moment's idea, or "".
	Lesson string
}

// IsGain reports whether the chances of the story's side rose.
func (m Moment) IsGain() bool { return m.After > m.Before }

// A Claim is one statement of a story.
type Claim interface {
	Sentence(explain.Voice) string
}

// Text returns the sentences of some claims as one paragraph.
func Text(v explain.Voice, claims []Claim) string {
	sentences := make([]string, len(claims))
	for i, claim := range claims {
		sentences[i] = claim.Sentence(v)
	}
	return i18n.JoinSentences(sentences...)
}

// Tell returns the story of a game for the side of a seat.
func Tell(g Game, seat int) (*Story, error) {
	t := newTeller(g, seat)
	s := &Story{Seat: seat, Result: t.result(), Chances: t.chances}
	spans := t.chooseSpans()
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	for _, next := range spans {
		moment, err := t.describe(next)
		// One strong move can make the chances fall twice: when it is made, and when the forced answer is.
		if last := len(s.Moments) - 1; err == nil && last >= 0 && moment.Key <= s.Moments[last].To {
			next.start = s.Moments[last].From - 1
			s.Moments = s.Moments[:last]
			moment, err = t.describe(next)
		}
		if err != nil {
			return nil, err
		}
		s.Moments = append(s.Moments, moment)
	}
	t.explainComebacks(s.Moments)
	s.Summary = t.summarise(s)
	return s, nil
}

// A teller holds what is needed while one story is built.
type teller struct {
	Game
	seat    int
	end     *table.State
	chances Chances
	// stepOf has the index in Events of each move, by the move's number. Its first and last entries are not moves: they
	// are 0 and the number of events.
	stepOf []int
}

func newTeller(g Game, seat int) *teller {
	t := &teller{Game: g, seat: seat, end: g.StateAt(len(g.Events), table.Onlooker), stepOf: []int{0}}
	for step, event := range g.Events {
		if event.Verb == table.Move {
			t.stepOf = append(t.stepOf, step)
		}
	}
	lastMove := len(t.stepOf) - 1
	t.stepOf = append(t.stepOf, len(g.Events))
	t.chances = NewChances(g.Review.Moves, g.Traits, seat, lastMove)
	if score, isOver := map[Result]float64{Won: 1, Lost: 0, Drawn: evenChance}[t.result()]; isOver {
		t.chances.Values[len(t.chances.Values)-1] = score
	}
	return t
}

func (t *teller) result() Result {
	switch winners := t.end.View.Winners; {
	case slices.Contains(winners, t.seat):
		return Won
	case len(winners) > 0:
		return Lost
	case t.end.Over() && t.end.View.Draw != games.Abandoned:
		return Drawn
	}
	return Unfinished
}

// mirror returns what a viewer knew just before a move.
func (t *teller) mirror(number, viewer int) *table.Mirror {
	return t.mirrorAt(t.stepOf[number], viewer)
}

func (t *teller) mirrorAt(steps, viewer int) *table.Mirror {
	return &table.Mirror{State: *t.StateAt(steps, viewer), Events: t.Events[:steps]}
}

// verdict returns the review's verdict on a move, or nil if it has none.
func (t *teller) verdict(number int) *engine.Verdict {
	i, found := slices.BinarySearchFunc(t.Review.Moves, number, func(v engine.Verdict, number int) int {
		return cmp.Compare(v.Number, number)
	})
	if !found || t.Review.Moves[i].Skipped {
		return nil
	}
	return &t.Review.Moves[i]
}

func (t *teller) side(seat int) Side {
	_, hasAlly := t.Traits.Allies[seat]
	return Side{Seat: seat, HasAlly: hasAlly}
}

// areAllied reports whether two seats are on one side. A seat is allied with itself.
func areAllied(traits table.Traits, a, b int) bool {
	ally, hasAlly := traits.Allies[a]
	return a == b || hasAlly && ally == b
}

// opponent returns the seat that moves after the story's seat.
func (t *teller) opponent() int {
	seats := t.Traits.Seats
	return seats[(slices.Index(seats, t.seat)+1)%len(seats)]
}
