package engine

import "time"

const (
	// firstPassSearchTime is the search time that the first pass divides among all the moves.
	firstPassSearchTime = 6 * time.Second
	// firstPassEnd is the time by which the first pass should end. It allows for the work around each search.
	firstPassEnd = 7 * time.Second
	// secondPassEnd is the time after which the second pass starts on no more moves.
	secondPassEnd = 11 * time.Second

	// minFirstPassTime and maxFirstPassTime bound the time limit for one move in the first pass.
	minFirstPassTime = 5 * time.Millisecond
	maxFirstPassTime = 200 * time.Millisecond
	// secondPassTime is the time limit for each search in the second pass.
	secondPassTime = 240 * time.Millisecond
	// secondPassFactor multiplies the user's own limits in the second pass.
	secondPassFactor = 3

	// A move is skipped if the first pass is further behind its schedule than maxDelay. A fight is more interesting
	// than a quiet move, so it is skipped only after maxFightDelay.
	maxDelay      = 500 * time.Millisecond
	maxFightDelay = 2 * time.Second
)

// noSearch is what a pacer returns in place of limits when there is no time for a move.
var noSearch = Limits{}

// A pacer divides the time of a review among its moves, so that it takes about ten seconds however long the game is.
// The first pass searches every move briefly. The second searches again, for longer, those that look like mistakes.
type pacer struct {
	userLimits Limits // If the user gave limits, they are used however long the review then takes.
	moves      int
	elapsed    func() time.Duration // returns the time since the review began

	granted time.Duration // the sum of the time limits in the first pass so far
}

// firstPassLimits returns the limits for the move with the given index, or noSearch if it must be skipped.
func (p *pacer) firstPassLimits(index int, isFight bool) Limits {
	if p.userLimits != (Limits{}) {
		return p.userLimits
	}
	elapsed := p.elapsed()
	affordable := (firstPassEnd - elapsed) / time.Duration(p.moves-index)
	if p.granted > 0 && elapsed > p.granted {
		// Evaluating a move takes longer than its limit, because Jade searches two positions and the war first replays
		// its history. Scale the limit down by the overhead that has been measured so far.
		affordable = time.Duration(float64(affordable) * float64(p.granted) / float64(elapsed))
	}
	allowedDelay := maxDelay
	if isFight {
		allowedDelay = maxFightDelay
	}
	scheduled := firstPassEnd * time.Duration(index) / time.Duration(p.moves)
	if affordable < minFirstPassTime && elapsed > scheduled+allowedDelay {
		return noSearch
	}
	equalShare := firstPassSearchTime / time.Duration(p.moves)
	limit := max(min(affordable, equalShare, maxFirstPassTime), minFirstPassTime)
	p.granted += limit
	return Limits{Time: limit}
}

// secondPassLimits returns the limits for each search of the next possible mistake, or noSearch if the time is up.
func (p *pacer) secondPassLimits() Limits {
	switch {
	case p.userLimits != (Limits{}):
		return Limits{Time: secondPassFactor * p.userLimits.Time, Sims: secondPassFactor * p.userLimits.Sims}
	case p.elapsed() > secondPassEnd:
		return noSearch
	}
	return Limits{Time: secondPassTime}
}
