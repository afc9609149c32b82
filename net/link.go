package net

import (
	"errors"
	"time"

	"golang.org/x/time/rate"

	"jadewar/table"
)

// A link is the host's end of a seated guest's connection.
type link struct {
	wire     *wire
	seat     table.Seat
	watching bool
	gallery  *gallery
	hangUp   func()
}

// run serves the guest until either side is done. The player is then away.
func (l link) run() {
	defer l.seat.Close()
	deaf := make(chan struct{})
	go func() {
		defer close(deaf)
		l.listen()
	}()
	if l.speak(deaf) {
		// Hanging up on unread input could make the guest's system throw away the last update.
		select {
		case <-deaf:
		case <-time.After(time.Second):
		}
	}
	l.hangUp()
	<-deaf
}

func (l link) listen() {
	for allowance := rate.NewLimiter(linesASecond, 2*linesASecond); ; {
		action, err := receive[table.Action](l.wire)
		if err != nil || !allowance.Allow() {
			l.hangUp()
			return
		}
		if action.Verb != "" {
			l.seat.Send(action)
		}
	}
}

// speak sends updates, and reports whether it has sent the last one.
func (l link) speak(deaf <-chan struct{}) (ended bool) {
	beat := time.NewTimer(heartbeat)
	defer beat.Stop()
	for {
		select {
		case <-deaf:
			return false
		case <-beat.C:
		case <-l.seat.Ready():
		}
		updates := l.seat.Take()
		if last := len(updates) - 1; last >= 0 && updates[last].End != nil {
			if ended = true; errors.Is(updates[last].End, table.ErrClosed) {
				// The host may be started again, so the guest is left trying.
				_ = send(l.wire, updates[:last]...)
				return false
			}
		}
		if err := send(l.wire, updates...); err != nil || ended {
			return err == nil
		}
		if beat.Reset(heartbeat); l.watching {
			l.gallery.rest()
		}
	}
}
