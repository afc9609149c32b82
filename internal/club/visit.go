package club

import (
	"sync"

	"jadewar/internal/base/crash"
	"jadewar/internal/hall"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// backlog is how many updates may wait for a member. One who reads no faster is dropped, and their program comes back afresh.
const backlog = 2048

var errDisconnected = refusal.New("disconnected", "the link to the club was cut")

// A visit is a member's [table.Seat], from their coming until their link ends.
type visit struct {
	club   *Club
	member *member
	ready  chan struct{}

	mu      sync.Mutex
	queue   []table.Update
	view    table.Update // the latest of the hall, until it is taken
	seat    table.Seat   // at a table, or nil
	playing bool         // the seat is not an onlooker's
	unseat  chan struct{}
	gone    bool
}

func newVisit(c *Club, m *member) *visit {
	return &visit{club: c, member: m, ready: make(chan struct{}, 1)}
}

func (v *visit) Ready() <-chan struct{} { return v.ready }

func (v *visit) signal() {
	select {
	case v.ready <- struct{}{}:
	default:
	}
}

func (v *visit) Take() []table.Update {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.collect()
	taken := v.queue
	v.queue = nil
	return taken
}

// collect moves all that waits elsewhere into the queue. A table's end is not the visit's, and the club tells of it in its own way.
func (v *visit) collect() {
	if v.gone {
		return
	}
	if v.view.Club != nil {
		v.queue, v.view = append(v.queue, v.view), table.Update{}
	}
	if v.seat == nil {
		return
	}
	for _, u := range v.seat.Take() {
		if u.End == nil {
			v.queue = append(v.queue, u)
		}
	}
}

func (v *visit) push(updates ...table.Update) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.pushLocked(updates...)
}

func (v *visit) pushLocked(updates ...table.Update) {
	if v.gone {
		return
	}
	v.collect()
	if v.queue = append(v.queue, updates...); len(v.queue) > backlog {
		v.queue, v.gone = []table.Update{{End: table.ErrClosed}}, true
	}
	v.signal()
}

func (v *visit) tell(news hall.News) { v.push(news.Update()) }

// show replaces any view of the hall that has not been taken, so that a slow reader costs nothing.
func (v *visit) show(view table.Update) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.gone {
		v.view = view
		v.signal()
	}
}

// sit takes the member to a place, letting go of their seat at the last. The seat is nil unless the place is a table.
func (v *visit) sit(at hall.Place, seat table.Seat, playing bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.pushLocked(hall.News{At: &at}.Update())
	v.release()
	if v.seat, v.playing = seat, playing; seat == nil {
		return
	}
	unseat := make(chan struct{})
	v.unseat = unseat
	go func() {
		for {
			v.signal()
			select {
			case <-seat.Ready():
			case <-unseat:
				return
			}
		}
	}()
}

func (v *visit) release() {
	if v.seat != nil {
		close(v.unseat)
		v.seat.Close()
		v.seat, v.playing = nil, false
	}
}

func (v *visit) finish(why *table.Refusal) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.pushLocked(table.Update{End: why})
	v.gone = true
	v.release()
}

func (v *visit) seated() (seat table.Seat, playing bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.seat, v.playing
}

func (v *visit) Send(a table.Action) {
	if seat, playing := v.seated(); playing && !hall.IsVerb(a.Verb) && a.Verb != table.Quit {
		seat.Send(a)
		return
	}
	// A bug that one action sets off costs only that action.
	err := crash.Run(func() error { return v.club.act(v, a) })
	if answer := (table.Answer{ID: a.ID}); err != nil || a.ID != 0 {
		if err != nil {
			answer.Refusal = refusal.From(err)
		}
		v.push(table.Update{Answer: &answer})
	}
}

// Heard implements [table.RemoteSeat].
func (v *visit) Heard(seen table.Moment) {
	seat, _ := v.seated()
	if remote, ok := seat.(table.RemoteSeat); ok {
		remote.Heard(seen)
	}
}

func (v *visit) Close() {
	v.club.mu.Lock()
	defer v.club.mu.Unlock()
	v.club.end(v, errDisconnected)
}
