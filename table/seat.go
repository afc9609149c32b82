package table

import (
	"slices"
	"time"

	"jadewar/internal/base/queue"
)

// backlog is how many updates may wait for a seat. Past that they are dropped
// for one that says everything, so a slow reader costs no memory and no time.
const backlog = 256

// seat is the table's own Seat. The table's mu guards it.
type seat struct {
	table   *Table
	number  int
	updates *queue.Queue[Update]
	gone    bool
	heard   time.Time // when its link was last known to work; zero if it has none
}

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
	if s.gone {
		return
	}
	t.dismiss(s, ErrClosed)
	if s.number != Onlooker {
		t.publish(Update{})
	}
}

func (s *seat) push(u Update) {
	if s.updates.Len() >= backlog {
		all := s.table.snapshot(s.number)
		for _, old := range append(s.updates.Take(), u) {
			if old.Answer != nil {
				all.Answer = old.Answer
			}
		}
		all.End = u.End
		u = all
	}
	s.updates.Push(u)
}

func (t *Table) dismiss(s *seat, why *Refusal) {
	s.push(Update{End: why})
	s.gone = true
	if s.number == Onlooker {
		delete(t.onlookers, s)
		return
	}
	if s == t.remoteOnTurn() {
		t.refundSilence(s.number)
	}
	t.presence[s.number].seat, t.presence[s.number].left = nil, time.Now()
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

// keptAnswers is how many of a player's latest actions can be sent again and get the same answer.
const keptAnswers = 32

// A presence is a player's connection to their seat. Unlike a Place, it is not saved.
type presence struct {
	seat    *seat // nil while the player is away
	left    time.Time
	session string
	answers []Answer // the latest given in that session, oldest first
}

// recall returns the answer to an action that has been sent before.
func (c *presence) recall(id uint64) (answer Answer, repeated bool) {
	if id == 0 || len(c.answers) == 0 || id > c.answers[len(c.answers)-1].ID {
		return Answer{ID: id}, false
	}
	if i := slices.IndexFunc(c.answers, func(a Answer) bool { return a.ID == id }); i >= 0 {
		return c.answers[i], true
	}
	return Answer{id, ErrStale}, true
}

func (c *presence) remember(answer Answer) {
	if answer.ID != 0 {
		c.answers = append(c.answers[max(len(c.answers)+1-keptAnswers, 0):], answer)
	}
}
