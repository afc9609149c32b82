package club

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"jadewar/internal/game/catalog"
	"jadewar/internal/refusal"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/net"
	"jadewar/table"
)

const (
	maxTables    = 500
	maxOnlookers = 200 // This limit is for each table.
)

var (
	errNoTable        = refusal.New("no-table", "there is no table %s")
	errSeated         = refusal.New("seated", "you have a seat at table %s: leave it first")
	errOwnTable       = refusal.New("own-table", "you cannot look on at a game of your own")
	errTableFull      = refusal.New("table-full", "table %s is full: you can still watch it")
	errStillSeated    = refusal.New("still-seated", "your leaving could not be saved, so you are still at the table")
	errAborted        = refusal.New("aborted", "%s has aborted the game, so it has no result")
	errNoGameToAbort  = refusal.New("nothing-to-abort", "you are not playing a game")
	errTooLateToAbort = refusal.New("abort-late", "a game can be aborted only until both sides have played")
	errTooManyTables  = refusal.New("most-tables",
		"the club has all the tables that it can take, which is %s: enter one of them")
)

// roomOf returns the room in which a member has a seat, or nil. A member has at most one seat.
func (c *Club) roomOf(m store.Member) *room {
	digest := table.Digest(m.SeatToken)
	for _, r := range c.rooms {
		if r.hasSeatFor(digest) {
			return r
		}
	}
	return nil
}

func (c *Club) checkUnseated(m *member) error {
	if r := c.roomOf(m.Member); r != nil {
		return errSeated.With(strconv.Itoa(r.number))
	}
	return nil
}

func (c *Club) findRoom(typedNumber string) (*room, error) {
	number, err := parseNumber(typedNumber)
	if err != nil {
		return nil, err
	}
	if c.rooms[number] == nil {
		return nil, errNoTable.With(strconv.Itoa(number))
	}
	return c.rooms[number], nil
}

// returnToLocation takes a member who has just connected to their seat, or else to where their session was.
// With leaveIfOver, they give up a seat at a table whose game is over.
func (c *Club) returnToLocation(m *member, leaveIfOver bool) {
	previous := m.location
	m.location = hall.Location{}
	if r := c.roomOf(m.Member); r != nil && r.summary.Over && leaveIfOver {
		c.logFailure(c.unseat(r, m.Member, nil))
	}
	var err error
	switch r := c.roomOf(m.Member); {
	case r != nil:
		err = c.sit(m, r, table.AnySeat)
	case previous.Table != 0:
		err = c.watch(m, strconv.Itoa(previous.Table))
	case previous.Board != 0:
		err = c.openBoard(m, strconv.Itoa(previous.Board))
	}
	if err != nil || m.inHall() {
		c.moveToHall(m, nil)
	} else {
		c.sendProfile(m)
	}
}

// openTable opens a table for the game and flags that a member has typed, and seats the member at it.
func (c *Club) openTable(m *member, typed string) error {
	wanted, err := parseTableRequest(typed)
	if err != nil {
		return err
	}
	if err := c.checkUnseated(m); err != nil {
		return err
	}
	if len(c.rooms) >= maxTables {
		return errTooManyTables.With(strconv.Itoa(maxTables))
	}
	r, err := c.openRoom(store.Table{RatingRequested: wanted.rated}, wanted.config)
	if err != nil {
		return err
	}
	if err := c.sit(m, r, table.AnySeat); err != nil {
		c.closeRoom(r, table.ErrClosed)
		return err
	}
	c.log.Info("opened", "table", r.number, "game", r.summary.Setup.Game, "rated", r.summary.Rated, "name", m.Name)
	return nil
}

// openRoom stores a new table with the RatingRequested and Pairing of wanted, and starts it.
func (c *Club) openRoom(wanted store.Table, config table.Config) (*room, error) {
	row, err := c.store.AddTable(wanted)
	if err != nil {
		return nil, err
	}
	r, err := c.startRoom(row, &roomStorage{club: c, row: row}, config)
	if err != nil {
		c.log.Error("table not opened", "table", row.Number, "reason", redact(err))
		// If this fails too, housekeeping deletes the row.
		c.logFailure(c.store.DeleteTable(row.ID))
	}
	return r, err
}

// enterTable seats a member at the table whose number they have typed, which a seat number may follow.
func (c *Club) enterTable(m *member, typed string) error {
	typedTable, typedSeat := hall.CutWord(typed)
	r, err := c.findRoom(typedTable)
	if err != nil {
		return err
	}
	seat := table.AnySeat
	if typedSeat != "" {
		seat, err = parseNumber(typedSeat)
		if err != nil {
			return err
		}
	}
	if err := c.checkUnseated(m); err != nil {
		return err
	}
	// A member who has left a game may come back to the seat that they had.
	if !r.table.Knows(table.Digest(m.SeatToken)) {
		if seat, err = r.seatFor(m, seat); err != nil {
			return err
		}
	}
	// A rated game must not start while all its other players are away.
	away := slices.IndexFunc(r.summary.Players, func(p table.Player) bool { return p.Away })
	if r.summary.Rated && away >= 0 && !r.summary.Begun && !c.isAttended(r) && r.pairing == 0 {
		return table.ErrAway.With(r.summary.Players[away].Name)
	}
	return c.sit(m, r, seat)
}

// sit gives a member a seat in a room. A member who already has a seat there gets that one.
func (c *Club) sit(m *member, r *room, wantedSeat int) error {
	isReturning := r.hasSeatFor(table.Digest(m.SeatToken))
	seat, err := r.table.Join(table.Guest{Name: m.Name, Seat: wantedSeat, Token: m.SeatToken, Session: m.session.ID})
	if errors.Is(err, table.ErrFull) {
		return errTableFull.With(strconv.Itoa(r.number))
	}
	if err != nil {
		return err
	}
	// A member who sits down has no more use for an invitation.
	for _, other := range c.rooms {
		if other.pairing == 0 && !isReturning {
			other.releaseReservation(m.ID)
		}
	}
	c.moveTo(m, hall.Location{Table: r.number}, seat, true /* playing */)
	// The hall must stop offering this seat at once.
	c.applyTableUpdates(r)
	return nil
}

func (c *Club) watch(m *member, typedNumber string) error {
	r, err := c.findRoom(typedNumber)
	if err != nil {
		return err
	}
	ownRoom := c.roomOf(m.Member)
	// The table still knows the token of a member who has left its current game.
	leftThisGame := r.table.Knows(table.Digest(m.SeatToken)) && !r.summary.Over
	switch {
	case ownRoom == r || leftThisGame:
		return errOwnTable
	case ownRoom != nil:
		return errSeated.With(strconv.Itoa(ownRoom.number))
	case len(c.onlookers(r.number)) >= maxOnlookers:
		return net.ErrCrowd
	}
	c.moveTo(m, hall.Location{Table: r.number}, r.table.Watch(), false /* playing */)
	return nil
}

// moveTo takes a member to a table or to a correspondence board. The seat is nil for a board.
// If playing is false, it is an onlooker's seat.
func (c *Club) moveTo(m *member, location hall.Location, seat table.Seat, playing bool) {
	previousTable := m.location.Table
	m.location = location
	if r := c.rooms[location.Table]; r != nil {
		location.Tournament = r.tournament.number
		location.Rated = r.saved().rated
		location.Unrated = r.saved().whyUnrated
	}
	m.conn.moveTo(location, seat, playing)
	c.saveLocation(m)
	if previousTable != location.Table {
		c.sendOnlookers(previousTable)
	}
	c.sendOnlookers(location.Table)
	c.markHallDirty()
}

// findGame seats a member at the standard rated table that is nearest to starting, or opens one if none is waiting.
func (c *Club) findGame(m *member, typedGame string) error {
	game, err := parseGameName(typedGame)
	if err != nil {
		return err
	}
	if err := c.checkUnseated(m); err != nil {
		return err
	}
	// A table that a member has opened with the default rules is accepted too.
	standardRequest := game + " -rated " + catalog.Find(game).Rated.FindFlags
	standard, standardErr := parseTableRequest(standardRequest)
	byDefault, defaultErr := parseTableRequest(game + " -rated")
	if err := errors.Join(standardErr, defaultErr); err != nil {
		return err
	}
	var waiting []*room
	for _, r := range c.rooms {
		isStandard := r.summary.Rated && (r.matches(standard) || r.matches(byDefault))
		if isStandard && r.unreservedSeats() > 0 && !r.saved().Begun && c.isAttended(r) {
			waiting = append(waiting, r)
		}
	}
	if len(waiting) == 0 {
		return c.openTable(m, standardRequest)
	}
	// Of the tables with the fewest free seats, the oldest is chosen.
	fullest := slices.MinFunc(waiting, func(a, b *room) int { return cmp.Or(a.freeSeats()-b.freeSeats(), a.id-b.id) })
	return c.sit(m, fullest, table.AnySeat)
}

// isAttended reports whether any member who has a seat in a room is connected.
func (c *Club) isAttended(r *room) bool {
	for _, m := range c.members {
		if m.conn != nil && m.location.Table == r.number && !m.isOnlooker() {
			return true
		}
	}
	return false
}

// leave takes a member back to the hall. They give up any game that they are playing.
func (c *Club) leave(m *member) error {
	r := c.rooms[m.location.Table]
	if seat, playing := m.conn.tableSeat(); playing {
		seat.Send(table.Action{Verb: table.Quit})
		if r.hasSeatFor(table.Digest(m.SeatToken)) && r.table.Err() == nil {
			return errStillSeated
		}
		if r.awaitsPlayers() {
			r.tournament.steppedOut = append(r.tournament.steppedOut, m.ID)
			// They are told at once how long they have.
			delete(r.tournament.called, m.ID)
		}
		// A member who asks for the ladder next must find the result in it.
		c.logFailure(r.storage.settle())
	}
	if r != nil && r.deserted() {
		m.location = hall.Location{}
		c.closeRoom(r, errDeserted)
	}
	c.moveToHall(m, nil)
	return nil
}

// abort cancels a member's game, as long as both sides have not played. At a table it takes everyone to the hall.
func (c *Club) abort(req request) error {
	m := req.member
	if m.location.Board != 0 {
		b, _, err := c.findOwnBoard(m, strconv.Itoa(m.location.Board))
		if err != nil {
			return err
		}
		if statusOf(store.Table{}, b.game).bothPlayed {
			return errTooLateToAbort
		}
		return c.actAtOpenBoard(req, table.Action{Verb: table.Surrender})
	}
	r := c.roomOf(m.Member)
	tableID := 0
	if r != nil {
		tableID = r.id
	}
	return c.once(req, tableID, func() error {
		switch {
		case r == nil:
			return errNoGameToAbort
		case r.pairing != 0:
			return hall.ErrTournamentTable
		case !r.saved().Begun:
			return c.leave(m)
		case r.saved().bothPlayed || r.summary.Over:
			return errTooLateToAbort
		}
		// The member who has asked needs no explanation.
		c.moveToHall(m, nil)
		c.closeRoom(r, errAborted.With(m.Name))
		return nil
	})
}

// unseat makes a member give up their seat. If they are at the table, they are taken to the hall and told the reason.
func (c *Club) unseat(r *room, holder store.Member, reason *table.Refusal) error {
	m := c.connected(holder.ID)
	atTable := m != nil && m.location.Table == r.number
	var seat table.Seat
	if atTable {
		seat, _ = m.conn.tableSeat()
	} else {
		// The member is not at the table, so the club takes their seat for a moment in order to quit for them.
		var err error
		seat, err = r.table.Join(table.Guest{Seat: table.AnySeat, Token: holder.SeatToken, Returning: true})
		if err != nil {
			return err
		}
		defer seat.Close()
	}
	seat.Send(table.Action{Verb: table.Quit})
	if r.hasSeatFor(table.Digest(holder.SeatToken)) {
		return errStillSeated
	}
	if atTable {
		c.moveToHall(m, reason)
	}
	if r.deserted() {
		c.closeRoom(r, errDeserted)
	}
	return nil
}
