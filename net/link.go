package net

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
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
	audience *audience
	hangUp   func()
}

// run serves the guest until either side is done. The player is then away.
func (l link) run() {
	defer l.seat.Close()
	readerDone := make(chan struct{})
	go func() {
		defer close(readerDone)
		defer l.hangUp()
		// A bug that one guest's line sets off costs only that guest their link.
		_ = crash.Catch(l.readLoop)
	}()
	ended := l.writeLoop(readerDone)
	if ended {
		// Hanging up on unread input could make the guest's system throw away the last update.
		select {
		case <-readerDone:
		case <-time.After(time.Second):
		}
	}
	l.hangUp()
	<-readerDone
}

func (l link) readLoop() {
	heard := func(table.Moment) {}
	if remote, ok := l.seat.(table.RemoteSeat); ok {
		heard = remote.Heard
	}
	heard(table.Moment{})
	for allowance := rate.NewLimiter(linesASecond, 2*linesASecond); ; {
		action, err := receive[table.Action](l.wire)
		allowed := allowance.Allow()
		switch {
		case err != nil || !allowed:
			return
		case action.Verb == "":
			heard(action.Seen)
		default:
			heard(table.Moment{})
			l.seat.Send(action)
		}
	}
}

// writeLoop sends updates, and reports whether it has sent the last one.
func (l link) writeLoop(readerDone <-chan struct{}) (ended bool) {
	beat := time.NewTimer(heartbeat)
	defer beat.Stop()
	for {
		select {
		case <-readerDone:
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
		beat.Reset(heartbeat)
		if l.watching {
			l.audience.rest()
		}
	}
}

// mayComeBack reports whether a table has ended in such a way that its host
// may be started again. Its guests are then not told, and so keep trying.
func mayComeBack(end error) bool {
	return errors.Is(end, table.ErrClosed) || errors.Is(end, table.ErrBroken)
}

// restTime is about how long an onlooker's news is saved up, so that many
// onlookers take little from the players.
const restTime = 200 * time.Millisecond

// An audience counts a host's onlookers.
type audience struct{ count atomic.Int32 }

func (a *audience) admit(t *table.Table) (table.Seat, error) {
	count := a.count.Add(1)
	if count > mostOnlookers {
		a.count.Add(-1)
		return nil, ErrCrowd
	}
	return &onlooker{Seat: t.Watch(), audience: a}, nil
}

// crowded reports whether there are too many onlookers to show each of them every position.
func (a *audience) crowded() bool { return a.count.Load() > 8 }

// rest delays an onlooker in a crowd, for a random time so that they are not all served at once.
func (a *audience) rest() {
	if a.crowded() {
		time.Sleep(restTime/2 + rand.N(restTime))
	}
}

type onlooker struct {
	table.Seat
	audience *audience
	leaving  sync.Once
}

// Take gives one of a crowd every event, but only the latest of the positions that have piled up.
func (o *onlooker) Take() []table.Update {
	updates := o.Seat.Take()
	if !o.audience.crowded() {
		return updates
	}
	var merged []table.Update
	for _, u := range updates {
		last := len(merged) - 1
		if last < 0 || u.Reset || u.Answer != nil || u.Notice != nil || u.End != nil {
			u.Events, u.Talk = slices.Clip(u.Events), slices.Clip(u.Talk)
			merged = append(merged, u)
			continue
		}
		m := &merged[last]
		m.Events, m.Talk = append(m.Events, u.Events...), append(m.Talk, u.Talk...)
		if u.State != nil {
			m.State = u.State
		}
	}
	return merged
}

func (o *onlooker) Close() {
	o.leaving.Do(func() { o.audience.count.Add(-1) })
	o.Seat.Close()
}
