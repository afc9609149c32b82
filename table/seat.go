package table

import (
	"slices"
	"time"

	"jadewar/internal/base/queue"
)

// maxQueuedUpdates is how many updates may wait for a seat. Beyond that they are replaced by one snapshot, so that a
// slow reader cannot make the table use more memory or wait.
const maxQueuedUpdates = 256

// A seat is the table's implementation of [RemoteSeat]. Its fields are guarded by the table's mu.
type seat struct {
	table     *Table
	number    int
	updates   *queue.Queue[Update]
	dismissed bool      // The last update has been queued.
	lastHeard time.Time // when the network connection was last known to work, or zero for a local player
}

// newSeat connects a player or an onlooker. It dismisses any earlier connection to the same player's seat.
func (t *Table) newSeat(number int) *seat {
	s := &seat{table: t, number: number, updates: queue.New[Update]()}
	if number == Onlooker {
		t.onlookers[s] = struct{}{}
	} else {
		if old := t.presence[number].seat; old != nil {
			t.dismiss(old, ErrReplaced)
		}
		t.presence[number].seat = s
	}
	return s
}

func (s *seat) Ready() <-chan struct{} { return s.updates.Ready() }

func (s *seat) Take() []Update {
	s.table.mu.Lock()
	defer s.table.mu.Unlock()
	return s.updates.Take()
}

func (s *seat) Close() {
	t := s.table
	t.mu.Lock()
	defer t.mu.Unlock()
	if s.dismissed {
		return
	}
	t.dismiss(s, ErrClosed)
	if s.number != Onlooker {
		t.publish(Update{})
	}
}

// push queues an update. If the queue is full, it replaces the queue with a snapshot and the latest answer.
func (s *seat) push(u Update) {
	if s.updates.Len() < maxQueuedUpdates {
		s.updates.Push(u)
		return
	}
	snapshot := s.table.snapshot(s.number)
	for _, dropped := range append(s.updates.Take(), u) {
		if dropped.Answer != nil {
			snapshot.Answer = dropped.Answer
		}
	}
	snapshot.End = u.End
	s.updates.Push(snapshot)
}

// dismiss sends a seat its last update, and disconnects it from the table.
func (t *Table) dismiss(s *seat, reason *Refusal) {
	s.push(Update{End: reason})
	s.dismissed = true
	if s.number == Onlooker {
		delete(t.onlookers, s)
		return
	}
	if s == t.remoteOnTurn() {
		t.refundSilence(s.number)
	}
	t.presence[s.number].seat = nil
	t.presence[s.number].leftAt = time.Now()
}

// everyone yields the players who are present, and then the onlookers.
func (t *Table) everyone(yield func(*seat) bool) {
	for i := range t.presence {
		if s := t.presence[i].seat; s != nil && !yield(s) {
			return
		}
	}
	for s := range t.onlookers {
		if !yield(s) {
			return
		}
	}
}

// maxAnswers is how many of a player's latest actions can be sent again and get the same answer.
const maxAnswers = 32

// A presence is a player's connection to their seat. Unlike a Place, it is not saved.
type presence struct {
	seat    *seat // nil while the player is away
	leftAt  time.Time
	session string
	answers []Answer // the latest answers in that session, oldest first
}

// findAnswer reports whether an action has been sent before, and if so returns its answer.
// For a new action it returns an answer that has only the ID. An old action whose answer is forgotten gets ErrStale.
func (p *presence) findAnswer(id uint64) (answer Answer, repeated bool) {
	if id == 0 || len(p.answers) == 0 || id > p.answers[len(p.answers)-1].ID {
		return Answer{ID: id}, false
	}
	if i := slices.IndexFunc(p.answers, func(a Answer) bool { return a.ID == id }); i >= 0 {
		return p.answers[i], true
	}
	return Answer{ID: id, Refusal: ErrStale}, true
}

func (p *presence) addAnswer(answer Answer) {
	if answer.ID != 0 {
		p.answers = append(p.answers[max(len(p.answers)+1-maxAnswers, 0):], answer)
	}
}
