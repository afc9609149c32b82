package net

import (
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"jadewar/table"
)

const (
	// maxUnbatchedOnlookers is the number of onlookers up to which each of them is sent every update at once.
	// Above it their updates are batched, so that they take little processor time from the players.
	maxUnbatchedOnlookers = 8
	// onlookerBatchDelay is the average time between two batches.
	onlookerBatchDelay = 200 * time.Millisecond
)

// An audience counts a host's onlookers.
type audience struct{ count atomic.Int32 }

// admit returns a seat for another onlooker, or ErrCrowd if there are too many.
func (a *audience) admit(t *table.Table) (table.Seat, error) {
	count := a.count.Add(1)
	if count > maxOnlookers {
		a.count.Add(-1)
		return nil, ErrCrowd
	}
	return &onlooker{Seat: t.Watch(), audience: a}, nil
}

// isCrowded reports whether there are too many onlookers to show each of them every position.
func (a *audience) isCrowded() bool { return a.count.Load() > maxUnbatchedOnlookers }

// delayIfCrowded waits before an onlooker's next batch. The time is random, so that they are not all served at once.
func (a *audience) delayIfCrowded() {
	if a.isCrowded() {
		time.Sleep(onlookerBatchDelay/2 + rand.N(onlookerBatchDelay))
	}
}

// An onlooker is a seat that is counted in an audience until it is closed.
type onlooker struct {
	table.Seat
	audience  *audience
	closeOnce sync.Once
}

// Take returns the waiting updates. In a crowded audience it merges them, keeping every event and every line of talk
// but only the latest state.
func (o *onlooker) Take() []table.Update {
	updates := o.Seat.Take()
	if !o.audience.isCrowded() {
		return updates
	}
	var merged []table.Update
	for _, u := range updates {
		last := len(merged) - 1
		// An update that has more than a state, events and talk is not merged into the one before it.
		if last < 0 || u.Reset || u.Answer != nil || u.Notice != nil || u.End != nil {
			// The slices are shared with other seats. Clipping them makes a later append copy them.
			u.Events = slices.Clip(u.Events)
			u.Talk = slices.Clip(u.Talk)
			merged = append(merged, u)
			continue
		}
		m := &merged[last]
		m.Events = append(m.Events, u.Events...)
		m.Talk = append(m.Talk, u.Talk...)
		if u.State != nil {
			m.State = u.State
		}
	}
	return merged
}

func (o *onlooker) Close() {
	o.closeOnce.Do(func() { o.audience.count.Add(-1) })
	o.Seat.Close()
}
