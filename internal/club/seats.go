package club

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strconv"

	"jadewar/internal/club/store"
	"jadewar/internal/hall"
	"jadewar/internal/refusal"
	"jadewar/net"
	"jadewar/table"
)

// The limits on tables.
const mostTables, mostOnlookers = 500, 200

var (
	errNoTable    = refusal.New("no-table", "there is no table %s")
	errSeated     = refusal.New("seated", "you have a seat at table %s: leave it first")
	errOwnTable   = refusal.New("own-table", "you cannot look on at a game of your own")
	errMostTables = refusal.New("most-tables", "the club has all the tables that it can take, which is %s: enter one of them")
	errTableFull  = refusal.New("table-full", "table %s is full: you can still watch it")
)

// seatOf returns the room in which a member holds a seat, or nil.
func (c *Club) seatOf(member int) *room {
	digest := seatDigest(member)
	for _, r := range c.rooms {
		if r.seats(digest) {
			return r
		}
	}
	return nil
}

func (c *Club) checkFree(m *member) error {
	if r := c.seatOf(m.ID); r != nil {
		return errSeated.With(strconv.Itoa(r.Number))
	}
	return nil
}

func (c *Club) roomTyped(typed string) (*room, error) {
	n, err := number(typed)
	if err == nil && c.rooms[n] == nil {
		err = errNoTable.With(strconv.Itoa(n))
	}
	return c.rooms[n], err
}

// putBack takes a member who has just come to their seat, or to where this run of their program was.
func (c *Club) putBack(m *member) {
	r, was := c.seatOf(m.ID), m.place
	m.place = hall.Place{}
	var err error
	switch {
	case r != nil && r.shown.Over && was.Table != r.Number && c.vacate(r, m.ID) == nil:
	case r != nil:
		err = c.enter(m, r, table.AnySeat)
	case was.Table != 0:
		err = c.watch(m, strconv.Itoa(was.Table))
	case was.Board != 0:
		err = c.visitBoard(m, strconv.Itoa(was.Board))
	}
	if err != nil || m.inHall() {
		c.toHall(m, nil)
	} else {
		c.introduce(m)
	}
}

// open opens a table, and seats the member at it.
func (c *Club) open(m *member, typed string) error {
	p, err := readPlan(typed)
	if err = cmp.Or(err, c.checkFree(m)); err != nil {
		return err
	}
	if len(c.rooms) >= mostTables {
		return errMostTables.With(strconv.Itoa(mostTables))
	}
	listed, err := c.listTable(p.rated)
	if err != nil {
		return err
	}
	r, err := c.openRoom(listed, &p.config)
	if err != nil {
		return errors.Join(err, c.store.DropTable(listed.ID))
	}
	if err := c.enter(m, r, table.AnySeat); err != nil {
		c.closeRoom(r, table.ErrClosed)
		return err
	}
	c.log.Info("opened", "table", r.Number, "game", r.shown.Setup.Game, "rated", r.Rated, "name", m.Name)
	return nil
}

// listTable lists a new table, under an ID that has no file. A backup can
// hold the files of tables that were opened after its database was copied.
func (c *Club) listTable(rated bool) (store.Table, error) {
	for {
		listed, err := c.store.AddTable(rated)
		if err != nil {
			return listed, err
		}
		if _, err := os.Lstat(c.config.Dir.path(roomFile(listed))); err != nil {
			return listed, nil
		}
		if err := c.store.DropTable(listed.ID); err != nil {
			return listed, err
		}
	}
}

func (c *Club) enterTyped(m *member, typed string) error {
	which, seatTyped := hall.CutWord(typed)
	r, err := c.roomTyped(which)
	seat := table.AnySeat
	if err == nil && seatTyped != "" {
		seat, err = number(seatTyped)
	}
	if err = cmp.Or(err, c.checkFree(m)); err != nil {
		return err
	}
	if first := slices.IndexFunc(r.shown.Players, func(p table.Player) bool { return p.Away }); r.Rated && first >= 0 && !r.shown.Begun && !c.attended(r) {
		return table.ErrAway.With(r.shown.Players[first].Name)
	}
	return c.enter(m, r, seat)
}

func (c *Club) enter(m *member, r *room, wanted int) error {
	seat, err := r.table.Join(table.Guest{Name: m.Name, Seat: wanted, Token: seatToken(m.ID), Session: m.session})
	if errors.Is(err, table.ErrFull) {
		return errTableFull.With(strconv.Itoa(r.Number))
	}
	if err == nil {
		c.moveTo(m, hall.Place{Table: r.Number}, seat, true)
		// The hall must not offer that seat for even a moment more.
		c.follow(r)
	}
	return err
}

func (c *Club) watch(m *member, typed string) error {
	r, err := c.roomTyped(typed)
	switch seated := c.seatOf(m.ID); {
	case err != nil:
		return err
	case seated == r, r.table.Knows(seatDigest(m.ID)) && !r.shown.Over:
		return errOwnTable
	case seated != nil:
		return errSeated.With(strconv.Itoa(seated.Number))
	case len(c.onlookers(r.Number)) >= mostOnlookers:
		return net.ErrCrowd
	}
	c.moveTo(m, hall.Place{Table: r.Number}, r.table.Watch(), false)
	return nil
}

// moveTo takes a member to a table or a board.
func (c *Club) moveTo(m *member, at hall.Place, seat table.Seat, playing bool) {
	from := m.place.Table
	m.place = at
	if r := c.rooms[at.Table]; r != nil {
		at.Rated = r.Rated
	}
	m.visit.sit(at, seat, playing)
	if from != at.Table {
		c.showOnlookers(from)
	}
	c.showOnlookers(at.Table)
	c.touch()
}

// findGame seats a member at the rated table with the usual rules and clock that is nearest to starting, or else opens one.
func (c *Club) findGame(m *member, typed string) error {
	game, err := gameNamed(typed)
	if err = cmp.Or(err, c.checkFree(m)); err != nil {
		return err
	}
	usual, err := readPlan(game + " -rated")
	if err != nil {
		return err
	}
	var best *room
	for _, r := range c.rooms {
		waits := r.Rated && r.follows(usual) && r.freeSeats() > 0 && !r.sitting.Load().Begun && c.attended(r)
		if waits && (best == nil || cmp.Or(r.freeSeats()-best.freeSeats(), r.ID-best.ID) < 0) {
			best = r
		}
	}
	if best == nil {
		return c.open(m, game+" -rated")
	}
	return c.enter(m, best, table.AnySeat)
}

// attended reports whether any member who holds a seat in a room is here.
func (c *Club) attended(r *room) bool {
	for _, m := range c.members {
		if m.visit != nil && m.place.Table == r.Number && !m.looksOn() {
			return true
		}
	}
	return false
}

// leave takes a member back to the hall. A game that they are playing is lost.
func (c *Club) leave(m *member) error {
	r := c.rooms[m.place.Table]
	if seat, playing := m.visit.seated(); playing {
		seat.Send(table.Action{Verb: table.Quit})
		if r.seats(seatDigest(m.ID)) && r.table.Err() == nil {
			return errStillSeated
		}
	}
	if r != nil && r.deserted() {
		m.place = hall.Place{}
		c.closeRoom(r, errDeserted)
	}
	c.toHall(m, nil)
	return nil
}

var (
	errStillSeated = refusal.New("still-seated", "your leaving could not be saved, so you are still at the table")
	errDeserted    = refusal.New("deserted", "all its players have left the table")
)

// vacate gives up the seat of a member who is not at it.
func (c *Club) vacate(r *room, member int) error {
	seat, err := r.table.Join(table.Guest{Seat: table.AnySeat, Token: seatToken(member), Returning: true})
	if err != nil {
		return err
	}
	defer seat.Close()
	seat.Send(table.Action{Verb: table.Quit})
	if r.seats(seatDigest(member)) {
		return errStillSeated
	}
	if r.deserted() {
		c.closeRoom(r, errDeserted)
	}
	return nil
}
