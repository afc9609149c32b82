// Package queue has the queue in which a seat's updates wait for its player.
//
// A channel would not do, because a writer must never wait for a slow reader. Each kind of seat decides for itself what
// happens when its queue gets too long.
package queue

import "sync"

// A Queue is an unbounded first-in, first-out queue, with a channel that a reader can wait on.
// Its methods may be called from any goroutine.
type Queue[T any] struct {
	ready chan struct{}

	mu    sync.Mutex
	items []T
}

// New returns an empty queue.
func New[T any]() *Queue[T] { return &Queue[T]{ready: make(chan struct{}, 1)} }

// Push adds items to the end of the queue, wakes the reader, and returns the queue's new length.
func (q *Queue[T]) Push(items ...T) int {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.items = append(q.items, items...)
	q.Wake()
	return len(q.items)
}

// Append adds items without waking the reader. It is for a reader that is about to take them anyway.
func (q *Queue[T]) Append(items ...T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.items = append(q.items, items...)
}

// Take removes and returns all the items, oldest first. It does not wait.
func (q *Queue[T]) Take() []T {
	q.mu.Lock()
	defer q.mu.Unlock()
	items := q.items
	q.items = nil
	return items
}

// Len returns the number of items that are waiting.
func (q *Queue[T]) Len() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.items)
}

// Ready returns a channel that receives a value whenever there may be items to take.
func (q *Queue[T]) Ready() <-chan struct{} { return q.ready }

// Wake makes Ready receive a value, without adding an item.
func (q *Queue[T]) Wake() {
	select {
	case q.ready <- struct{}{}:
	default:
	}
}

// WakeOn wakes the reader now, and again whenever source receives a value, until stop is called.
// It is for a seat that wraps another seat, and takes that seat's updates only when its own are taken.
func (q *Queue[T]) WakeOn(source <-chan struct{}) (stop func()) {
	stopped := make(chan struct{})
	go func() {
		for {
			q.Wake()
			select {
			case <-source:
			case <-stopped:
				return
			}
		}
	}()
	return func() { close(stopped) }
}
