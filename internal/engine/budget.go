package engine

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"
)

const (
	// totalMemory is the number of bytes that all the engines in the process share.
	totalMemory = 128 << 20

	// When the cores are limited, searches are shortened so that every search in the queue has run within queueTime.
	// No search is shortened to less than minSearchTime.
	queueTime     = 2 * time.Second
	minSearchTime = 5 * time.Millisecond
	// defaultSearchTime is how long a search without a time limit is assumed to take.
	defaultSearchTime = time.Second
)

// processBudget is shared by every search in the process.
var processBudget = &budget{memory: totalMemory}

// A budget divides cores and memory among searches.
//
// By default a search never waits, because its bot's clock may be running. If every core is in use, the search gets one
// thread and competes with the others. After a call of [LimitCores], searches instead queue for a fixed number of
// slots.
type budget struct {
	memory int64

	mu         sync.Mutex
	engines    int           // the number of engines that share the memory
	coresInUse int           // the cores that are allocated to running searches
	slots      chan struct{} // a semaphore with one value for each running search, or nil if there is no limit
	searches   int           // the number of searches that are running or waiting for a slot
}

// An allocation is the resources that one search may use. The engine may hold the memory until its next search.
type allocation struct {
	cores  int
	memory int64
}

// LimitCores limits all the searches in the process to the given number of cores, with one core for each search. A
// server uses it to leave the other cores free for its players' moves.
func LimitCores(cores int) {
	processBudget.mu.Lock()
	defer processBudget.mu.Unlock()
	processBudget.slots = make(chan struct{}, cores)
}

// acquireSlot waits until a search may start, or until ctx is cancelled. It returns the limits for the search, with a
// shorter time if many others are waiting. The caller must call release when the search ends.
func (b *budget) acquireSlot(ctx context.Context, limits Limits) (_ Limits, release func()) {
	b.mu.Lock()
	b.searches++
	slots := b.slots
	b.mu.Unlock()
	leaveQueue := func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.searches--
	}
	if slots == nil {
		return limits, leaveQueue
	}
	select {
	case slots <- struct{}{}:
	case <-ctx.Done():
		return limits, leaveQueue
	}
	if maxTime := b.timePerSearch(cap(slots)); maxTime < cmp.Or(limits.Time, defaultSearchTime) {
		limits.Time = maxTime
	}
	return limits, func() {
		<-slots
		leaveQueue()
	}
}

// timePerSearch returns the time that each search may take, if all the present searches are to run within queueTime.
func (b *budget) timePerSearch(slots int) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return max(queueTime*time.Duration(slots)/time.Duration(max(b.searches, slots)), minSearchTime)
}

// addEngine counts one more engine among those that share the memory, until the caller calls remove.
func (b *budget) addEngine() (remove func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.engines++
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.engines--
	}
}

// allocate gives a search all the free cores, or one if none is free, and an equal share of the memory. A reproducible
// search runs on one thread, so it gets only one core. The caller must pass the result to release.
func (b *budget) allocate(reproducible bool) allocation {
	b.mu.Lock()
	defer b.mu.Unlock()
	cores := max(runtime.GOMAXPROCS(0)-b.coresInUse, 1)
	if reproducible || b.slots != nil {
		cores = 1
	}
	b.coresInUse += cores
	return allocation{cores: cores, memory: b.memory / int64(max(b.engines, 1))}
}

func (b *budget) release(a allocation) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.coresInUse -= a.cores
}
