package bot

import (
	"cmp"
	"math"
	"runtime"
	"time"
)

const (
	defaultTime   = time.Second
	defaultMemory = 128 << 20
	unlimitedSims = math.MaxInt
	// unlimitedTime is about 36 years, which can still be added to the current time without overflow.
	unlimitedTime = 1 << 60 * time.Nanosecond
)

// A budget is the part of the machine that a player may use. A field that is zero selects the default.
type budget struct {
	cores  int
	memory int64 // in bytes
}

func (b budget) threads() int {
	if b.cores <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return min(b.cores, runtime.GOMAXPROCS(0))
}

// graphBytes returns the memory for the search graph, which is half of the budget.
func (b budget) graphBytes() int64 {
	if b.memory <= 0 {
		return defaultMemory / 2
	}
	return min(b.memory, defaultMemory) / 2
}

// solverBytes returns the memory for the solver, which is the other half of the budget.
func (b budget) solverBytes() int64 { return b.graphBytes() }

// searchLimits are the [Limits] of one move, with the defaults filled in and the clock started.
type searchLimits struct {
	start   time.Time
	maxTime time.Duration
	maxSims int
}

func newSearchLimits(limits Limits, level Level) searchLimits {
	maxSims := skills[level].sims
	if limits.Sims > 0 {
		maxSims = limits.Sims
	}
	if maxSims != unlimitedSims {
		return searchLimits{start: time.Now(), maxTime: unlimitedTime, maxSims: maxSims}
	}
	maxTime := min(cmp.Or(limits.Time, defaultTime), unlimitedTime)
	return searchLimits{start: time.Now(), maxTime: maxTime, maxSims: unlimitedSims}
}

func (l searchLimits) isTimed() bool { return l.maxTime != unlimitedTime }

func (l searchLimits) deadline() time.Time { return l.start.Add(l.maxTime) }

// beforeProof returns the limits of the short search that an analysis makes before it tries to prove the position.
// That search gives the prover a value and a list of moves, and gives the user an early result.
func (l searchLimits) beforeProof() searchLimits {
	const maxSims, timeDivisor = 2000, 16
	l.maxSims = min(l.maxSims, maxSims)
	if l.isTimed() {
		l.maxTime /= timeDivisor
	}
	return l
}
