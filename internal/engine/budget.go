package engine

import (
	"runtime"
	"sync"
)

// A budget shares out cores and memory. Nobody waits for it, since a bot may be on the
// clock: when the cores are all lent, a thinker gets one thread and takes turns with the others.
type budget struct {
	memory int64

	lock          sync.Mutex
	engines, lent int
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
	if repeatable {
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
