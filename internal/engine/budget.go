package engine

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"
)

// A budget shares out cores and memory. Unless it is capped nobody waits for it, since a bot may be on
// the clock: when the cores are all lent, a thinker gets one thread and takes turns with the others.
type budget struct {
	memory int64

	lock          sync.Mutex
	engines, lent int
	turns         chan struct{} // if it is capped, holds one value for each thought under way
	queued        int           // thoughts under way or waiting
}

// A capped budget gives a thought at most roundTime, shared with those that wait, so that all have had a turn by then.
const roundTime, leastThought, usualThought = 2 * time.Second, 5 * time.Millisecond, time.Second

// Cap keeps all thinking in this process to a number of cores, one for each thought, so that the rest are always free for people's moves.
func Cap(cores int) {
	process.lock.Lock()
	defer process.lock.Unlock()
	process.turns = make(chan struct{}, cores)
}

// queue waits for a turn, if the budget is capped, and shortens the thought to suit the crowd. It does not wait once ctx has ended.
func (b *budget) queue(ctx context.Context, limits Limits) (_ Limits, done func()) {
	count := func(by int) (turns chan struct{}, queued int) {
		b.lock.Lock()
		defer b.lock.Unlock()
		b.queued += by
		return b.turns, b.queued
	}
	turns, _ := count(1)
	if turns == nil {
		return limits, func() { count(-1) }
	}
	select {
	case turns <- struct{}{}:
	case <-ctx.Done():
		return limits, func() { count(-1) }
	}
	_, queued := count(0)
	if most := max(roundTime*time.Duration(cap(turns))/time.Duration(max(queued, cap(turns))), leastThought); most < cmp.Or(limits.Time, usualThought) {
		limits.Time = most
	}
	return limits, func() {
		<-turns
		count(-1)
	}
}

// A share is what one thought may use. The memory may stay in use until the engine's next thought.
type share struct {
	cores  int
	memory int64
}

var process = &budget{memory: 128 << 20}

// join counts an engine among those that share the memory, until it leaves.
func (b *budget) join() (leave func()) {
	change := func(by int) {
		b.lock.Lock()
		defer b.lock.Unlock()
		b.engines += by
	}
	change(1)
	return func() { change(-1) }
}

// lend gives the cores that are free. A thought that must be repeatable needs only one.
func (b *budget) lend(repeatable bool) share {
	b.lock.Lock()
	defer b.lock.Unlock()
	s := share{cores: max(runtime.GOMAXPROCS(0)-b.lent, 1), memory: b.memory / int64(max(b.engines, 1))}
	if repeatable || b.turns != nil {
		s.cores = 1
	}
	b.lent += s.cores
	return s
}

func (b *budget) repay(s share) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.lent -= s.cores
}
