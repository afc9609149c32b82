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
	// The delay between attempts to reconnect doubles from minRetryDelay up to maxRetryDelay.
	minRetryDelay = 100 * time.Millisecond
	maxRetryDelay = 2 * time.Second
	// maxQueuedUpdates is how many updates may wait for Take before the client stops reading.
	maxQueuedUpdates = 1024
	// timeUpMargin delays the heartbeat at the end of a turn, so that it arrives after the host's clock has run out.
	timeUpMargin = 50 * time.Millisecond
	// sendRate is the number of lines a second that a client sends at most. It is safely below the host's limit.
	sendRate = 0.8 * maxLinesPerSecond
)

var errTooLong = refusal.New("too-long", "that line is too long to send")

// A client is a [table.Seat] at a table on another machine.
type client struct {
	dialer     *dialer
	stop       context.CancelFunc
	done       chan struct{}
	updates    *queue.Queue[table.Update]
	spaceFreed chan struct{} // This receives a value when Take has emptied the queue.
	wakeWriter chan struct{} // This receives a value when outbox or timeUp has changed.

	mu      sync.Mutex
	outbox  []table.Action // the actions that have not been written on this connection
	pending []table.Action // the actions that have not been answered
	seen    table.Moment   // the moment of the latest state
	timeUp  time.Time      // when this seat's running clock runs out, or zero
}

// Dial takes a seat at a table. The seat's first update is ready when it returns. After that the seat reconnects by
// itself if the connection breaks, and resends every unanswered action that has an ID.
// Cancelling ctx stops only Dial itself, and has no effect on the returned seat.
func Dial(ctx context.Context, guest Guest) (table.Seat, error) {
	d, err := newDialer(guest)
	if err != nil {
		return nil, err
	}
	conn, err := d.dial(ctx)
	if err != nil {
		return nil, err
	}
	c := &client{
		dialer:     d,
		done:       make(chan struct{}),
		updates:    queue.New[table.Update](),
		spaceFreed: make(chan struct{}, 1),
		wakeWriter: make(chan struct{}, 1),
	}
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
	notify(c.spaceFreed)
	return taken
}

func (c *client) Send(a table.Action) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if line, err := json.Marshal(a); err != nil || len(line) >= maxActionBytes {
		c.updates.Push(table.Update{Answer: &table.Answer{ID: a.ID, Refusal: errTooLong}})
		return
	}
	// An unfinished line of talk replaces the previous one.
	if last := len(c.outbox) - 1; last >= 0 && a.Verb == table.Type && c.outbox[last].Verb == table.Type {
		c.outbox = c.outbox[:last]
	}
	c.outbox = append(c.outbox, a)
	if a.ID != 0 {
		c.pending = append(c.pending, a)
	}
	notify(c.wakeWriter)
}

func (c *client) Close() {
	c.stop()
	<-c.done
}

// deliver queues an update, and reports whether there is room for another.
func (c *client) deliver(u table.Update) (hasRoom bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if u.Answer != nil {
		// The table handles actions in order, so an answer also settles every earlier action.
		c.pending = slices.DeleteFunc(c.pending, func(a table.Action) bool { return a.ID <= u.Answer.ID })
	}
	if s := u.State; s != nil {
		c.seen = s.Moment
		c.timeUp = time.Time{}
		if s.Clock != nil && s.Clock.Running && s.View != nil && s.View.OnTurn(s.Seat) {
			c.timeUp = time.Now().Add(s.Clock.Left() + timeUpMargin)
			notify(c.wakeWriter)
		}
	}
	return c.updates.Push(u) < maxQueuedUpdates
}

// run uses one connection after another, until the table sends its last update or the client is closed.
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
		c.resend(next.runID != conn.runID)
		conn = next
	}
}

// redial reconnects, with exponential backoff, until it succeeds or fails for a reason that is not temporary.
func (c *client) redial(ctx context.Context) (*connection, error) {
	for wait := minRetryDelay; ; wait = min(2*wait, maxRetryDelay) {
		select {
		case <-ctx.Done():
			return nil, table.ErrClosed
		case <-time.After(wait):
		}
		conn, err := c.dialer.dial(ctx)
		temporary := []error{ErrUnreachable, ErrNotATable, ErrBusy, ErrCrowd, table.ErrNotSaved}
		if !slices.ContainsFunc(temporary, func(target error) bool { return errors.Is(err, target) }) {
			return conn, err
		}
	}
}

// resend queues the unanswered actions again. After a restart the host has forgotten its open question, so a Yes or a
// No is refused instead: it could be mistaken for the answer to a different question.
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
	notify(c.wakeWriter)
}

// useConnection uses one connection until it breaks, and reports whether the table sent its last update.
func (c *client) useConnection(ctx context.Context, conn *connection) (ended bool) {
	ctx, stop := context.WithCancel(ctx)
	var writer sync.WaitGroup
	defer writer.Wait()
	defer stop()
	context.AfterFunc(ctx, conn.close)
	writer.Go(func() {
		if err := crash.Catch(func() { c.writeLoop(ctx, conn.wire) }); err != nil {
			conn.close()
		}
	})
	for {
		u, err := receiveUpdate(conn.wire)
		if err != nil {
			return false
		}
		isHeartbeat := reflect.ValueOf(u).IsZero()
		if isHeartbeat {
			continue
		}
		hasRoom := c.deliver(u)
		if u.End != nil {
			return true
		}
		if !hasRoom {
			select {
			case <-c.spaceFreed:
			case <-ctx.Done():
			}
		}
	}
}

// receiveUpdate reads one update, and sanitises it because the host may be hostile.
func receiveUpdate(w *wire) (table.Update, error) {
	u, err := receive[table.Update](w)
	if err != nil {
		return table.Update{}, err
	}
	valid := sanitise.Update(&u)
	if !valid {
		return table.Update{}, errMalformed
	}
	return u, nil
}

// writeLoop sends actions and heartbeats until ctx is cancelled or a write fails.
func (c *client) writeLoop(ctx context.Context, w *wire) {
	limiter := rate.NewLimiter(sendRate, maxLinesPerSecond)
	lastWrite := time.Now()
	for {
		var actions []table.Action
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Until(c.nextHeartbeat(lastWrite))):
			actions = c.takeOutbox(true /* withHeartbeat */)
		case <-c.wakeWriter:
			actions = c.takeOutbox(false /* withHeartbeat */)
		}
		for _, a := range actions {
			if err := limiter.Wait(ctx); err != nil {
				return
			}
			if err := send(w, a); err != nil {
				return
			}
			lastWrite = time.Now()
		}
	}
}

// nextHeartbeat returns when a heartbeat is due. One is also sent just as this seat's time runs out, because the host
// does not end the turn until it knows that the connection works.
func (c *client) nextHeartbeat(lastWrite time.Time) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	due := lastWrite.Add(heartbeatInterval)
	if c.timeUp.After(lastWrite) && c.timeUp.Before(due) {
		return c.timeUp
	}
	return due
}

// takeOutbox removes and returns the actions to send. A heartbeat is an action with no verb.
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
