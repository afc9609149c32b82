package net

import (
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"jadewar/table"
)

// restTime is about how long an onlooker's news is saved up, so that many
// onlookers take little from the players.
const restTime = 200 * time.Millisecond

// A gallery counts a host's onlookers.
type gallery struct{ count atomic.Int32 }

func (g *gallery) admit(t *table.Table) (table.Seat, error) {
	if g.count.Add(1) > mostOnlookers {
		g.count.Add(-1)
		return nil, ErrCrowd
	}
	return &onlooker{Seat: t.Watch(), gallery: g}, nil
}

// crowded reports whether there are too many onlookers to show each of them every position.
func (g *gallery) crowded() bool { return g.count.Load() > 8 }

// rest keeps one of a crowd waiting, and not for just as long as the others.
func (g *gallery) rest() {
	if g.crowded() {
		time.Sleep(restTime/2 + rand.N(restTime))
	}
}

type onlooker struct {
	table.Seat
	gallery *gallery
	leaving sync.Once
}

// Take gives one of a crowd every event, but only the latest of the positions that have piled up.
func (o *onlooker) Take() []table.Update {
	updates := o.Seat.Take()
	if !o.gallery.crowded() {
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
	o.leaving.Do(func() { o.gallery.count.Add(-1) })
	o.Seat.Close()
}
