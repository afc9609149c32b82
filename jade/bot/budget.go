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
	unlimited     = math.MaxInt
	forever       = 1 << 60 * time.Nanosecond
)

// A budget is the part of the machine that a player may use. Zero is the default.
type budget struct {
	cores  int
	memory int64
}

func (b budget) threads() int {
	if b.cores <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return min(b.cores, runtime.GOMAXPROCS(0))
}

// treeBytes is half of the memory. The solver has the other half.
func (b budget) treeBytes() int64 {
	if b.memory <= 0 {
		return defaultMemory / 2
	}
	return min(b.memory, defaultMemory) / 2
}

// An allowance is how long one move may be thought about.
type allowance struct {
	start time.Time
	time  time.Duration
	sims  int
}

func newAllowance(limits Limits, level Level) allowance {
	if limits.Sims > 0 {
		return allowance{time.Now(), forever, limits.Sims}
	}
	return allowance{time.Now(), min(cmp.Or(limits.Time, defaultTime), forever), level.sims()}
}

func (a allowance) deadline() time.Time { return a.start.Add(a.time) }

// firstLook returns the part of the allowance that an analysis searches for before it tries proofs.
func (a allowance) firstLook() allowance {
	const sims, parts = 2000, 16
	if a.sims = min(a.sims, sims); a.time != forever {
		a.time /= parts
	}
	return a
}
