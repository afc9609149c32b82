package ssh

import (
	"sync"

	"jadewar/internal/base/queue"
	"jadewar/table"
)

// mostUnsent is how many actions are kept while a seat is let go of.
const mostUnsent = 32

// A seat is a guest's [table.Seat]. During a stall the table's own seat is closed, and afterwards it is joined again.
type seat struct {
	visit   *visit
	word    string                     // that the guest must keep, if any
	again   func() (table.Seat, error) // nil for an onlooker
	updates *queue.Queue[table.Update]

	mu         sync.Mutex
	held       table.Seat // nil during a stall, and after Close
	stopWaking func()
	closed     bool
	unsent     []table.Action
	whyEnded   *table.Refusal
}

func (v *visit) hold(held table.Seat, word string, again func() (table.Seat, error)) *seat {
	s := &seat{visit: v, word: word, again: again, updates: queue.New[table.Update]()}
	s.attach(held)
	v.seat.Store(s)
	return s
}

func (s *seat) attach(held table.Seat) {
	s.held = held
	s.heardLocked()
	s.stopWaking = s.updates.WakeOn(held.Ready())
}

// detach returns the table's seat, with no news left in it.
func (s *seat) detach() table.Seat {
	s.collect()
	held := s.held
	s.held = nil
	s.stopWaking()
	return held
}

func (s *seat) collect() {
	for _, u := range s.held.Take() {
		s.updates.Append(u)
		if u.End != nil {
			s.whyEnded = u.End
			s.visit.server.dismiss(s.visit, u.End)
		}
	}
}

func (s *seat) Ready() <-chan struct{} { return s.updates.Ready() }

func (s *seat) Take() []table.Update {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held != nil {
		s.collect()
	}
	return s.updates.Take()
}

func (s *seat) Send(a table.Action) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held != nil {
		s.heardLocked()
		s.held.Send(a)
	} else if len(s.unsent) < mostUnsent && a.Verb != table.Type {
		s.unsent = append(s.unsent, a)
	}
}

func (s *seat) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	if s.held != nil {
		s.detach().Close()
	}
}

func (s *seat) ending() *table.Refusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.whyEnded
}

// heard tells the table's clock that the guest's link works.
func (s *seat) heard() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.heardLocked()
}

func (s *seat) heardLocked() {
	if remote, ok := s.held.(table.RemoteSeat); ok {
		remote.Heard(table.Moment{})
	}
}

// letGo shows the player as away.
func (s *seat) letGo() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held != nil && s.again != nil {
		s.detach().Close()
	}
}

// takeUp undoes letGo, and sends what the player did meanwhile. The table refuses whatever of it is stale.
func (s *seat) takeUp() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held != nil || s.closed {
		return
	}
	held, err := s.visit.sitAgain(s.again)
	if err != nil {
		s.visit.server.dismiss(s.visit, err)
		return
	}
	s.attach(held)
	for _, a := range s.unsent {
		held.Send(a)
	}
	s.unsent = nil
}
