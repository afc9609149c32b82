package bot

import (
	"cmp"
	"time"
)

// wholeBudget is the fixed-point form of the share 1 of a budget.
const wholeBudget = 1 << 10

// A budget is the limit of one search: a number of playouts, or else a time.
type budget struct {
	playouts int // If it is above zero, the time is ignored.
	start    time.Time
	time     time.Duration
}

// newBudget returns a budget whose time starts now.
func newBudget(limits Limits) budget {
	return budget{playouts: limits.Sims, start: time.Now(), time: cmp.Or(limits.Time, defaultTime)}
}

// used returns the share of the budget that a search has used, in units of wholeBudget.
func (b budget) used(playoutsSoFar int) int {
	if b.playouts > 0 {
		return min(playoutsSoFar*wholeBudget/b.playouts, wholeBudget)
	}
	elapsed := time.Since(b.start)
	if elapsed >= b.time {
		return wholeBudget
	}
	return int(elapsed * wholeBudget / b.time)
}

// expectedPlayouts returns how many playouts the whole budget allows. For a time, it assumes that the search goes on at
// the speed that it has had so far.
func (b budget) expectedPlayouts(playoutsSoFar int) int {
	if b.playouts > 0 {
		return b.playouts
	}
	return playoutsSoFar * wholeBudget / max(b.used(playoutsSoFar), 1)
}
