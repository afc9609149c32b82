package table

import "time"

// backlog is how many updates may wait for a seat. Past that they are dropped
// for one that says everything, so a slow reader costs no memory and no time.
const backlog = 256

// seat is the table's own Seat. The table's mu guards it.
type seat struct {
	table  *Table
	number int
	ready  chan struct{}
	queue  []Update
	gone   bool
	heard  time.Time // when its link was last known to work; zero if it has none
}

func (t *Table) newSeat(number int) *seat {
	s := &seat{table: t, number: number, ready: make(chan struct{}, 1)}
	if number == Onlooker {
		t.onlookers[s] = struct{}{}
	} else {
		if old := t.chairs[number].seat; old != nil {
			t.dismiss(old, ErrReplaced)
		}
		t.chairs[number].seat = s
	}
	return s
}

func (s *seat) Ready() <-chan struct{} { return s.ready }

func (s *seat) Take() []Update {
	s.table.mu.Lock()
	defer s.table.mu.Unlock()
	taken := s.queue
	s.queue = nil
	return taken
}

func (s *seat) Close() {
	t := s.table
	t.mu.Lock()
	defer t.mu.Unlock()
	if s.gone {
		return
	}
	t.dismiss(s, ErrClosed)
	if s.number != Onlooker {
		t.publish(Update{})
	}
}

func (s *seat) push(u Update) {
	if len(s.queue) >= backlog {
		all := s.table.everything(s.number)
		for _, old := range append(s.queue, u) {
			if old.Answer != nil {
				all.Answer = old.Answer
			}
		}
		all.End = u.End
		s.queue, u = nil, all
	}
	s.queue = append(s.queue, u)
	select {
	case s.ready <- struct{}{}:
	default:
	}
}

func (t *Table) dismiss(s *seat, why *Refusal) {
	s.push(Update{End: why})
	s.gone = true
	if s.number == Onlooker {
		delete(t.onlookers, s)
		return
	}
	if s == t.remoteOnTurn() {
		t.clock.giveBack()
	}
	t.chairs[s.number].seat, t.chairs[s.number].left = nil, time.Now()
}

// everyone yields the players who are present, and then the onlookers.
func (t *Table) everyone(yield func(*seat) bool) {
	for i := range t.chairs {
		if s := t.chairs[i].seat; s != nil && !yield(s) {
			return
		}
	}
	for s := range t.onlookers {
		if !yield(s) {
			return
		}
	}
}
