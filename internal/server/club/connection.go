package club

import (
	"sync"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/queue"
	"jadewar/internal/refusal"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

// maxQueuedUpdates is how many updates may wait for a member.
// A member who falls further behind is disconnected, and their program reconnects and gets the current state.
const maxQueuedUpdates = 2048

var errDisconnected = refusal.New("disconnected", "the link to the club was cut")

// A connection is the [table.Seat] that a member holds from their arrival until their network connection ends.
// It merges the club's news with the updates of the table that the member is at.
type connection struct {
	club    *Club
	member  *member
	updates *queue.Queue[table.Update]
	// handledBelow is the ID of the latest request that the member's session had recorded when this connection began.
	// Every request with a lower ID was handled on an earlier connection, possibly before the club was restarted.
	handledBelow uint64
	// isOutdated says that the member's program knows nothing of tournaments, or of the verbs that came with them.
	isOutdated bool

	mu           sync.Mutex
	pendingHall  table.Update // This is the latest view of the hall, until it is moved to the queue.
	seat         table.Seat   // This is the member's seat at a table, or nil.
	playing      bool         // The seat is a player's, and not an onlooker's.
	inTournament bool         // The seat is at one of a tournament's tables.
	muted        []string     // These are the names of the members whose talk is left out.
	stopWaking   func()
	remote       bool // The network has reported a heartbeat, so the connection is one that can die unnoticed.
	ended        bool
}

func newConnection(c *Club, m *member, isOutdated bool) *connection {
	return &connection{
		club: c, member: m, updates: queue.New[table.Update](),
		handledBelow: uint64(m.session.Request), isOutdated: isOutdated,
	}
}

// Ready implements [table.Seat].
func (conn *connection) Ready() <-chan struct{} { return conn.updates.Ready() }

// Take implements [table.Seat].
func (conn *connection) Take() []table.Update {
	conn.mu.Lock()
	defer conn.mu.Unlock()
	conn.collect()
	return conn.updates.Take()
}

// collect moves the waiting view of the hall and the table's updates into the queue.
// It drops a table's last update, because the member's connection goes on after their table has closed.
func (conn *connection) collect() {
	if conn.ended {
		return
	}
	if conn.pendingHall.Club != nil {
		conn.updates.Append(conn.pendingHall)
		conn.pendingHall = table.Update{}
	}
	if conn.seat == nil {
		return
	}
	for _, u := range conn.seat.Take() {
		if u.End == nil {
			u.Talk = withoutMuted(u.Talk, conn.muted)
			conn.updates.Append(u)
		}
	}
}

func (conn *connection) push(updates ...table.Update) {
	conn.mu.Lock()
	defer conn.mu.Unlock()
	conn.pushLocked(updates...)
}

func (conn *connection) pushLocked(updates ...table.Update) {
	if conn.ended {
		return
	}
	conn.collect()
	for i := range updates {
		updates[i].Talk = withoutMuted(updates[i].Talk, conn.muted)
	}
	length := conn.updates.Push(updates...)
	if length > maxQueuedUpdates {
		conn.updates.Take()
		conn.updates.Push(table.Update{End: table.ErrClosed})
		conn.ended = true
	}
}

func (conn *connection) sendNews(news hall.News) { conn.push(news.Update()) }

// sendTournament sends the news of a tournament, unless the member's program would not understand it.
func (conn *connection) sendTournament(news table.Update) {
	if !conn.isOutdated {
		conn.push(news)
	}
}

// sendHall replaces any view of the hall that has not been taken yet, so that a slow reader costs no memory.
func (conn *connection) sendHall(view table.Update) {
	conn.mu.Lock()
	defer conn.mu.Unlock()
	if !conn.ended {
		conn.pendingHall = view
		conn.updates.Wake()
	}
}

// moveTo tells the member of their new location, and closes their seat at the previous one.
// The seat is nil unless the new location is a table. If playing is false, it is an onlooker's seat.
func (conn *connection) moveTo(location hall.Location, seat table.Seat, playing bool) {
	conn.mu.Lock()
	defer conn.mu.Unlock()
	conn.pushLocked(hall.News{At: &location}.Update())
	conn.closeSeat()
	conn.inTournament = location.Tournament != 0
	if seat == nil {
		return
	}
	conn.seat = seat
	conn.playing = playing
	if remote, ok := seat.(table.RemoteSeat); ok && conn.remote {
		// The table protects a player from a dead connection only after it has had one heartbeat.
		remote.Heard(table.Moment{})
	}
	conn.stopWaking = conn.updates.WakeOn(seat.Ready())
}

func (conn *connection) closeSeat() {
	if conn.seat != nil {
		conn.stopWaking()
		conn.seat.Close()
		conn.seat = nil
		conn.playing = false
	}
}

// end sends the connection's last update.
func (conn *connection) end(reason *table.Refusal) {
	conn.mu.Lock()
	defer conn.mu.Unlock()
	conn.pushLocked(table.Update{End: reason})
	conn.ended = true
	conn.closeSeat()
}

func (conn *connection) tableSeat() (seat table.Seat, playing bool) {
	conn.mu.Lock()
	defer conn.mu.Unlock()
	return conn.seat, conn.playing
}

// Send implements [table.Seat].
func (conn *connection) Send(a table.Action) {
	// An outdated program sends a line with a verb that it does not know as a move.
	if conn.isOutdated && a.Verb == table.Move {
		if parsed := hall.ParseAction(a.Text); hall.IsVerb(parsed.Verb) {
			a.Verb, a.Text = parsed.Verb, parsed.Text
		}
	}
	// An old request must not be carried out at a location that the member has reached since.
	if a.ID != 0 && a.ID < conn.handledBelow && !isQuery(a.Verb) {
		conn.push(table.Update{Answer: &table.Answer{ID: a.ID}})
		return
	}
	seat, playing := conn.tableSeat()
	// A player's action goes straight to their table, unless it is one that the club must handle.
	if playing && !hall.IsVerb(a.Verb) && a.Verb != table.Quit && !conn.isResentSit(a) && !conn.isBarred(a.Verb) {
		seat.Send(a)
		return
	}
	// A panic costs only the request that caused it.
	err := crash.Run(func() error { return conn.club.act(conn, a) })
	switch {
	case err != nil:
		conn.push(table.Update{Answer: &table.Answer{ID: a.ID, Refusal: refusal.From(err)}})
	case a.ID != 0:
		conn.push(table.Update{Answer: &table.Answer{ID: a.ID}})
	}
}

// isBarred reports whether the member is at a tournament's table, and may not use a verb there.
func (conn *connection) isBarred(verb table.Verb) bool {
	conn.mu.Lock()
	defer conn.mu.Unlock()
	return conn.inTournament && hall.IsBarredInTournament(verb)
}

// isResentSit reports whether an action is the one with which the member, as an onlooker, took their present seat.
func (conn *connection) isResentSit(a table.Action) bool {
	return a.Verb == table.Sit && a.ID != 0 && a.ID == conn.handledBelow
}

// Heard implements [table.RemoteSeat].
func (conn *connection) Heard(seen table.Moment) {
	conn.mu.Lock()
	conn.remote = true
	seat := conn.seat
	conn.mu.Unlock()
	if remote, ok := seat.(table.RemoteSeat); ok {
		remote.Heard(seen)
	}
}

// Close implements [table.Seat]. The member keeps any seat that they have at a table.
func (conn *connection) Close() {
	conn.club.mu.Lock()
	defer conn.club.mu.Unlock()
	conn.club.disconnect(conn, errDisconnected)
}
