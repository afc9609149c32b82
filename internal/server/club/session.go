package club

import (
	"cmp"
	"crypto/rand"

	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

// A session is one run of a member's program. It outlasts a broken connection and a restart of the club.
//
// After either, the program sends its unanswered requests again, and each must take effect only once. A request's
// effect may be in a game file, so it cannot share a transaction with a record of the request. Instead the club stores
// the request's ID first, together with a number that the request will change, such as how many moves the member has
// made on a board. If the same ID arrives again, that number tells whether the request took effect.

// A request is one action of a member. Its ID is 0 if it cannot be sent again, as with a command over ssh.
type request struct {
	member *member
	id     uint64
}

// progressSince compares the current value of a request's number with the value that recordRequest stored for it, and
// returns the difference. That is 0 unless the request was resent and has already taken effect, at least in part.
func (req request) progressSince(current int) int {
	if req.id == 0 || req.id != uint64(req.member.session.Request) {
		return 0
	}
	return current - int(req.member.session.Progress)
}

// recordRequest stores that a request is about to change a number from its present value.
func (c *Club) recordRequest(req request, progress int) error {
	if req.id == 0 {
		return nil
	}
	m := req.member
	m.session.Request = int64(req.id)
	m.session.Progress = int64(progress)
	return c.store.SetSession(m.ID, m.session)
}

// once calls change, unless the request was resent and has already taken effect. The argument progress is the current
// value of a number that change alters.
func (c *Club) once(req request, progress int, change func() error) error {
	if req.progressSince(progress) != 0 {
		return nil
	}
	if err := c.recordRequest(req, progress); err != nil {
		return err
	}
	return change()
}

// loadSession reads a member's latest session from the database, the first time that they come after a restart.
func (c *Club) loadSession(m *member) error {
	stored, err := c.store.Session(m.ID)
	if err != nil {
		return err
	}
	m.session = stored
	m.location = hall.Location{Board: stored.Board}
	for _, r := range c.rooms {
		if r.id == stored.WatchedTable {
			m.location.Table = r.number
		}
	}
	return nil
}

// startSession begins a new session in the hall. The ID is empty if the member's program has not given one.
func (c *Club) startSession(m *member, id string) {
	m.session = store.Session{ID: cmp.Or(id, rand.Text())}
	m.location = hall.Location{}
	m.hallLinesSent = 0
	m.lastAnswer = table.Answer{}
	// A member can still come in when the database refuses writes.
	c.logFailure(c.store.SetSession(m.ID, m.session))
}

// saveLocation stores the table that a member watches or the board that they have open. Without this, a line that they
// say there would be said to the whole hall if it were resent after a restart.
func (c *Club) saveLocation(m *member) {
	session := m.session
	session.Board = m.location.Board
	session.WatchedTable = 0
	if m.isOnlooker() {
		session.WatchedTable = c.rooms[m.location.Table].id
	}
	if session != m.session {
		m.session = session
		c.logFailure(c.store.SetSession(m.ID, session))
	}
}
