package net

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/queue"
	"jadewar/internal/refusal"
	"jadewar/internal/server/sanitise"
	"jadewar/table"
)

const (
	firstRetry, slowestRetry = 100 * time.Millisecond, 2 * time.Second
	// mostUntaken is how many updates wait for Take before the client stops reading.
	mostUntaken = 1024
	// timeUpMargin makes sure that the host's clock has run out when the heartbeat for that arrives.
	timeUpMargin = 50 * time.Millisecond
)

var errTooLong = refusal.New("too-long", "that line is too long to send")

// client is a seat at the far end of a network.
type client struct {
	dialer  *dialer
	stop    context.CancelFunc
	done    chan struct{}
	updates *queue.Queue[table.Update]
	taken   chan struct{} // there is room for more
	posted  chan struct{} // there are actions

	mu      sync.Mutex
	outbox  []table.Action // not yet written on this connection
	pending []table.Action // not yet answered
	seen    table.Moment   // of the latest state
	timeUp  time.Time      // when this seat's running clock runs out, or zero
}

// Dial takes a seat at a table, whose first update is waiting when it returns.
// From then on the seat mends a broken connection by itself, and sends again
// every action with an ID that has had no answer. Only Dial itself heeds ctx.
func Dial(ctx context.Context, guest Guest) (table.Seat, error) {
	d, err := newDialer(guest)
	if err != nil {
		return nil, err
	}
	conn, err := d.dial(ctx)
	if err != nil {
		return nil, err
	}
	signal := func() chan struct{} { return make(chan struct{}, 1) }
	c := &client{dialer: d, done: make(chan struct{}), updates: queue.New[table.Update](), taken: signal(), posted: signal()}
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.deliver(conn.first)
	go func() {
		defer close(c.done)
		if err := crash.Catch(func() { c.run(ctx, conn) }); err != nil {
			c.deliver(table.Update{End: refusal.From(err)})
		}
	}()
	return c, nil
}

func notify(signal chan struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

func (c *client) Ready() <-chan struct{} { return c.updates.Ready() }

func (c *client) Take() []table.Update {
	taken := c.updates.Take()
	notify(c.taken)
	return taken
}

func (c *client) Send(a table.Action) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if line, err := json.Marshal(a); err != nil || len(line) >= longestAction {
		c.updates.Push(table.Update{Answer: &table.Answer{ID: a.ID, Refusal: errTooLong}})
		return
	}
	if last := len(c.outbox) - 1; last >= 0 && a.Verb == table.Type && c.outbox[last].Verb == table.Type {
		c.outbox = c.outbox[:last]
	}
	c.outbox = append(c.outbox, a)
	if a.ID != 0 {
		c.pending = append(c.pending, a)
	}
	notify(c.posted)
}

func (c *client) Close() {
	c.stop()
	<-c.done
}

// deliver queues an update, and reports whether there is room for another.
func (c *client) deliver(u table.Update) (room bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if u.Answer != nil {
		c.pending = slices.DeleteFunc(c.pending, func(a table.Action) bool { return a.ID <= u.Answer.ID })
	}
	if s := u.State; s != nil {
		c.seen, c.timeUp = s.Moment, time.Time{}
		if s.Clock != nil && s.Clock.Running && s.View != nil && s.View.OnTurn(s.Seat) {
			c.timeUp = time.Now().Add(s.Clock.Left() + timeUpMargin)
			notify(c.posted)
		}
	}
	return c.updates.Push(u) < mostUntaken
}

func (c *client) run(ctx context.Context, conn *connection) {
	for {
		ended := c.useConnection(ctx, conn)
		if ended || ctx.Err() != nil {
			return
		}
		c.deliver(table.Update{Lost: true})
		next, err := c.redial(ctx)
		if err != nil {
			c.deliver(table.Update{End: refusal.From(err)})
			return
		}
		c.deliver(next.first)
		c.resend(next.run != conn.run)
		conn = next
	}
}

// redial tries until it is let in, or is refused for good.
func (c *client) redial(ctx context.Context) (*connection, error) {
	for wait := firstRetry; ; wait = min(2*wait, slowestRetry) {
		select {
		case <-ctx.Done():
			return nil, table.ErrClosed
		case <-time.After(wait):
		}
		conn, err := c.dialer.dial(ctx)
		passing := []error{ErrUnreachable, ErrNotATable, ErrBusy, ErrCrowd, table.ErrNotSaved}
		if !slices.ContainsFunc(passing, func(target error) bool { return errors.Is(err, target) }) {
			return conn, err
		}
	}
}

// resend lines up the unanswered actions again. A host that has been restarted
// has forgotten its question, so a yes or no could be taken for the answer to another.
func (c *client) resend(restarted bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pending = slices.DeleteFunc(c.pending, func(a table.Action) bool {
		stale := restarted && (a.Verb == table.Yes || a.Verb == table.No)
		if stale {
			c.updates.Push(table.Update{Answer: &table.Answer{ID: a.ID, Refusal: table.ErrStale}})
		}
		return stale
	})
	c.outbox = slices.Clone(c.pending)
	notify(c.posted)
}

// useConnection uses one connection until it breaks, and reports whether the table sent its last update.
func (c *client) useConnection(ctx context.Context, conn *connection) (ended bool) {
	ctx, stop := context.WithCancel(ctx)
	var writer sync.WaitGroup
	defer writer.Wait()
	defer stop()
	context.AfterFunc(ctx, conn.hangUp)
	writer.Go(func() {
		if err := crash.Catch(func() { c.writeLoop(ctx, conn.wire) }); err != nil {
			conn.hangUp()
		}
	})
	for {
		u, err := receiveUpdate(conn.wire)
		if err != nil {
			return false
		}
		if isHeartbeat := reflect.ValueOf(u).IsZero(); isHeartbeat {
			continue
		}
		room := c.deliver(u)
		if u.End != nil {
			return true
		}
		if !room {
			select {
			case <-c.taken:
			case <-ctx.Done():
			}
		}
	}
}

func receiveUpdate(w *wire) (table.Update, error) {
	u, err := receive[table.Update](w)
	sound := sanitise.Update(&u)
	if err == nil && !sound {
		err = errMalformed
	}
	return u, err
}

// writeLoop sends actions, at a pace well inside the host's limit, and heartbeats.
func (c *client) writeLoop(ctx context.Context, w *wire) {
	pace := rate.NewLimiter(linesASecond*0.8, linesASecond)
	for wrote := time.Now(); ; {
		var actions []table.Action
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Until(c.nextBeat(wrote))):
			actions = c.takeOutbox(true)
		case <-c.posted:
			actions = c.takeOutbox(false)
		}
		for _, a := range actions {
			if err := pace.Wait(ctx); err != nil {
				return
			}
			if err := send(w, a); err != nil {
				return
			}
			wrote = time.Now()
		}
	}
}

// nextBeat returns when a heartbeat is due. One goes just as this seat's time
// runs out, since the host waits for a sign of life before it takes the turn away.
func (c *client) nextBeat(wrote time.Time) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	due := wrote.Add(heartbeat)
	if c.timeUp.After(wrote) && c.timeUp.Before(due) {
		return c.timeUp
	}
	return due
}

// takeOutbox returns the actions to send. A heartbeat is one with no verb.
func (c *client) takeOutbox(withHeartbeat bool) []table.Action {
	c.mu.Lock()
	defer c.mu.Unlock()
	actions := c.outbox
	c.outbox = nil
	if withHeartbeat {
		actions = append(actions, table.Action{Seen: c.seen})
	}
	return actions
}
