package club

import (
	"cmp"
	"slices"
	"time"

	"jadewar/internal/refusal"
	"jadewar/table"
)

const (
	// keeperEvery is how often the database is read for what the keeper has asked.
	keeperEvery = 500 * time.Millisecond
	// Every sweepRounds of those the tables are swept, and every boardRounds the boards.
	sweepRounds, boardRounds = 4, 120
	// seatHeld is how long a seat waits for a member who is away, between games.
	seatHeld = 2 * time.Minute
	// gameHeld is how long a game waits when all its players are away, if no clock ends it.
	gameHeld = 24 * time.Hour
)

var errRemoved = refusal.New("removed", "the club's keeper has ended your membership")

// keepHouse does all that is due to time or to the keeper.
func (c *Club) keepHouse() {
	for round := 0; c.wait(keeperEvery); round++ {
		c.mu.Lock()
		if !c.closed {
			c.obeyKeeper()
			if round%sweepRounds == 0 {
				c.sweepTables()
			}
			if round%boardRounds == 0 {
				c.sweepBoards()
			}
		}
		c.mu.Unlock()
	}
}

func (c *Club) obeyKeeper() {
	removed, _ := c.store.Removed()
	for _, id := range removed {
		if !c.shownOut[id] {
			c.shownOut[id] = c.showOut(id) == nil
		}
	}
	tables, _ := c.store.Tables()
	for _, t := range tables {
		if r := c.rooms[t.Number]; t.Closing && r != nil {
			c.closeRoom(r, errTableClosed)
		} else if t.Closing {
			_ = c.notSaved(c.store.DropTable(t.ID))
		}
	}
}

// showOut ends a removed member's visit, and gives up their seat and their boards.
func (c *Club) showOut(member int) (err error) {
	if m := c.members[member]; m != nil && m.visit != nil {
		c.end(m.visit, errRemoved)
	}
	if r := c.seatOf(member); r != nil {
		err = c.vacate(r, member)
	}
	return cmp.Or(err, c.notSaved(c.resignBoards(member)))
}

// sweepTables frees the seats of those who have stayed away, closes the tables that nobody
// wants, and tries again to list a result. Whoever has not come since the club opened has been away since then.
func (c *Club) sweepTables() {
	for _, r := range c.rooms {
		if r.shown.Over {
			_ = c.notSaved(r.settle())
		}
		going := r.shown.Begun && !r.shown.Over
		if going && time.Since(r.stirred) < sweepRounds*keeperEvery {
			c.touch()
		}
		if r.deserted() || going && r.shown.Clock == "" && time.Since(r.stirred) > gameHeld && !c.attended(r) {
			c.closeRoom(r, errDeserted)
			continue
		}
		away := func(p table.Player) bool { return p.Away }
		if going || !slices.ContainsFunc(r.shown.Players, away) {
			continue
		}
		for _, place := range r.sitting.Load().Places {
			id, _ := c.holderOf(place)
			m := cmp.Or(c.members[id], &member{left: c.opened})
			if id != 0 && !place.Left && m.visit == nil && time.Since(m.left) > seatHeld && c.rooms[r.Number] == r {
				_ = c.vacate(r, id)
			}
		}
	}
}
