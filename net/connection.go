package net

import (
	"errors"
	"time"

	"golang.org/x/time/rate"

	"jadewar/internal/base/crash"
	"jadewar/table"
)

// A guestConnection is the host's end of the connection of a guest who has a seat.
type guestConnection struct {
	wire     *wire
	seat     table.Seat
	watching bool
	audience *audience
	close    func()
}

// run serves the guest until either side ends the connection. The player is then away.
func (c guestConnection) run() {
	defer c.seat.Close()
	readerDone := make(chan struct{})
	go func() {
		defer close(readerDone)
		defer c.close()
		// A panic that is caused by one guest's message closes only that guest's connection.
		_ = crash.Catch(c.readLoop)
	}()
	ended := c.writeLoop(readerDone)
	if ended {
		// Closing a socket that has unread input resets it, and the guest could then lose the last update.
		select {
		case <-readerDone:
		case <-time.After(closeTimeout):
		}
	}
	c.close()
	<-readerDone
}

// readLoop passes the guest's actions and heartbeats to their seat, until a read fails or the guest sends too fast.
func (c guestConnection) readLoop() {
	heard := func(table.Moment) {}
	if remote, ok := c.seat.(table.RemoteSeat); ok {
		heard = remote.Heard
	}
	// The zero Moment reports that the connection works, without saying what the guest has been shown.
	heard(table.Moment{})
	limiter := rate.NewLimiter(maxLinesPerSecond, 2*maxLinesPerSecond)
	for {
		action, err := receive[table.Action](c.wire)
		allowed := limiter.Allow()
		if err != nil || !allowed {
			return
		}
		isHeartbeat := action.Verb == ""
		if isHeartbeat {
			heard(action.Seen)
			continue
		}
		heard(table.Moment{})
		c.seat.Send(action)
	}
}

// writeLoop sends updates and heartbeats, and reports whether it has sent the seat's last update.
func (c guestConnection) writeLoop(readerDone <-chan struct{}) (ended bool) {
	beat := time.NewTimer(heartbeatInterval)
	defer beat.Stop()
	for {
		select {
		case <-readerDone:
			return false
		case <-beat.C:
		case <-c.seat.Ready():
		}
		updates := c.seat.Take()
		if last := len(updates) - 1; last >= 0 && updates[last].End != nil {
			ended = true
			if mayRestart(updates[last].End) {
				_ = send(c.wire, updates[:last]...)
				return false
			}
		}
		// With no updates, this sends a heartbeat.
		if err := send(c.wire, updates...); err != nil || ended {
			return err == nil
		}
		beat.Reset(heartbeatInterval)
		if c.watching {
			c.audience.delayIfCrowded()
		}
	}
}

// mayRestart reports whether a table has ended in such a way that its host may be started again.
// The guests are not sent such a reason, so they keep trying to reconnect.
func mayRestart(end error) bool {
	return errors.Is(end, table.ErrClosed) || errors.Is(end, table.ErrBroken)
}
