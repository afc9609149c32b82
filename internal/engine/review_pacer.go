package engine

import "time"

const (
	// firstPass is the thinking time that is shared among all the moves.
	firstPass = 6 * time.Second
	// firstPassEnd is when the first pass should end. It leaves room for the work around each thought.
	firstPassEnd = 7 * time.Second
	// reviewEnd is the time after which no move gets a second look.
	reviewEnd = 11 * time.Second

	// briefest and lengthiest bound the first thought about a move.
	briefest   = 5 * time.Millisecond
	lengthiest = 200 * time.Millisecond
	// secondLook is the time for each thought about a move that may be marked.
	secondLook = 240 * time.Millisecond
	// deeper is how many times longer the second look is, when the limits are given.
	deeper = 3

	// A move is skipped when the first pass is later than this. A fight says more, so it is skipped less readily.
	allowedDelay      = 500 * time.Millisecond
	allowedFightDelay = 2 * time.Second
)

// noThought is what a pacer gives a move for which there is no time.
var noThought = Limits{}

// A pacer shares out the time of a review, so that it takes about ten seconds however long the game is.
type pacer struct {
	given   Limits // the user's own limits, which are kept however long they take
	moves   int
	elapsed func() time.Duration

	granted time.Duration // the sum of the first thoughts so far
}

// first returns the limits of the first thought about the move with an index, or noThought.
func (p *pacer) first(index int, isFight bool) Limits {
	if p.given != (Limits{}) {
		return p.given
	}
	elapsed := p.elapsed()
	affordable := (firstPassEnd - elapsed) / time.Duration(p.moves-index)
	if p.granted > 0 && elapsed > p.granted {
		// Weighing a move takes longer than its limit: Jade thinks twice, and the war first replays its history.
		affordable = time.Duration(float64(affordable) * float64(p.granted) / float64(elapsed))
	}
	allowed := allowedDelay
	if isFight {
		allowed = allowedFightDelay
	}
	due := firstPassEnd * time.Duration(index) / time.Duration(p.moves)
	if affordable < briefest && elapsed > due+allowed {
		return noThought
	}
	thought := max(min(affordable, firstPass/time.Duration(p.moves), lengthiest), briefest)
	p.granted += thought
	return Limits{Time: thought}
}

// second returns the limits of each thought in a second look at a move, or noThought.
func (p *pacer) second() Limits {
	switch {
	case p.given != (Limits{}):
		return Limits{Time: deeper * p.given.Time, Sims: deeper * p.given.Sims}
	case p.elapsed() > reviewEnd:
		return noThought
	}
	return Limits{Time: secondLook}
}
