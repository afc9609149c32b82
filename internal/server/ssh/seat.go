package ssh

import (
	"sync"

	"jadewar/internal/base/queue"
	"jadewar/table"
)

// maxUnsentActions is how many of a guest's actions are held back during a stall.
const maxUnsentActions = 32

// A seat is the [table.Seat] that an ssh guest's screens use. It wraps a seat of the table, which it closes during a
// stall so that the player is shown as away, and joins again afterwards.
// A stall is a time in which the guest's client does not respond (see stall.go).
type seat struct {
	session *session
	word    string                     // the word that the guest needs in order to come back, or ""
	rejoin  func() (table.Seat, error) // This is nil for an onlooker.
	updates *queue.Queue[table.Update]

	mu         sync.Mutex
	inner      table.Seat // This is nil during a stall, and after Close.
	stopWaking func()
	closed     bool
	unsent     []table.Action
	endReason  *table.Refusal
}

// newSeat wraps a seat of the table, and makes the result this session's seat.
func (sess *session) newSeat(inner table.Seat, word string, rejoin func() (table.Seat, error)) *seat {
	s := &seat{session: sess, word: word, rejoin: rejoin, updates: queue.New[table.Update]()}
	s.attach(inner)
	sess.seat.Store(s)
	return s
}

func (s *seat) attach(inner table.Seat) {
	s.inner = inner
	s.reportAliveLocked()
	s.stopWaking = s.updates.WakeOn(inner.Ready())
}

// detach removes and returns the inner seat, after collecting its updates.
func (s *seat) detach() table.Seat {
	s.collect()
	inner := s.inner
	s.inner = nil
	s.stopWaking()
	return inner
}

// collect moves the inner seat's updates to this seat's queue. The table's last update ends the session.
func (s *seat) collect() {
	for _, u := range s.inner.Take() {
		s.updates.Append(u)
		if u.End != nil {
			s.endReason = u.End
			s.session.server.dismiss(s.session, u.End)
		}
	}
}

func (s *seat) Ready() <-chan struct{} { return s.updates.Ready() }

func (s *seat) Take() []table.Update {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inner != nil {
		s.collect()
	}
	return s.updates.Take()
}

func (s *seat) Send(a table.Action) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inner != nil {
		s.reportAliveLocked()
		s.inner.Send(a)
	} else if len(s.unsent) < maxUnsentActions && a.Verb != table.Type {
		s.unsent = append(s.unsent, a)
	}
}

func (s *seat) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	if s.inner != nil {
		s.detach().Close()
	}
}

// end returns the reason that the table gave in its last update, or nil if there has been none.
func (s *seat) end() *table.Refusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.endReason
}

// reportAlive tells the table's clock that the guest's connection works.
func (s *seat) reportAlive() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reportAliveLocked()
}

func (s *seat) reportAliveLocked() {
	if remote, ok := s.inner.(table.RemoteSeat); ok {
		remote.Heard(table.Moment{})
	}
}

// suspend closes a player's inner seat, so that the table shows them as away.
func (s *seat) suspend() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inner != nil && s.rejoin != nil {
		s.detach().Close()
	}
}

// resume joins the table again after suspend, and sends the actions that were held back.
// The table refuses any of them that are out of date.
func (s *seat) resume() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inner != nil || s.closed {
		return
	}
	inner, err := s.session.rejoin(s.rejoin)
	if err != nil {
		s.session.server.dismiss(s.session, err)
		return
	}
	s.attach(inner)
	for _, a := range s.unsent {
		inner.Send(a)
	}
	s.unsent = nil
}
