package net

import (
	"errors"
	"time"

	"golang.org/x/time/rate"

	"jadewar/internal/base/crash"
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
		defer l.hangUp()
		// A bug that one guest's line sets off costs only that guest their link.
		_ = crash.Catch(l.listen)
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
	heard := func(table.Moment) {}
	if remote, ok := l.seat.(table.RemoteSeat); ok {
		heard = remote.Heard
	}
	heard(table.Moment{})
	for allowance := rate.NewLimiter(linesASecond, 2*linesASecond); ; {
		action, err := receive[table.Action](l.wire)
		switch {
		case err != nil || !allowance.Allow():
			return
		case action.Verb == "":
			heard(action.Seen)
		default:
			heard(table.Moment{})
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
			ended = true
			if mayComeBack(updates[last].End) {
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

// mayComeBack reports whether a table has ended in such a way that its host
// may be started again. Its guests are then not told, and so keep trying.
func mayComeBack(end error) bool {
	return errors.Is(end, table.ErrClosed) || errors.Is(end, table.ErrBroken)
}
