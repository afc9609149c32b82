package club

import (
	"reflect"
	"slices"
	"time"

	"jadewar/internal/game/catalog"
	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/internal/server/supervisor"
	"jadewar/table"
)

var (
	errClosedByAdmin = refusal.New("table-closed", "the club's administrator has closed the table")
	errDeserted      = refusal.New("deserted", "all its players have left the table")
	msgNowUnrated    = refusal.New("now-unrated", "the next games at this table are not rated")
)

// A room is one of the club's tables, together with its storage and what the club tracks about it.
type room struct {
	id       int // This identifies the table in the database, and is never used again.
	number   int // This is the number that members see and type.
	pairing  int // This is the ID of the tournament's pairing that is played here, or 0.
	table    *supervisor.Table
	storage  *roomStorage
	observer table.Seat // The club follows the table through this onlooker's seat.

	// The club's lock guards these.
	summary      hall.Table // This is the table as the hall shows it.
	hasOnlookers bool       // The players were last told that somebody is watching.
	openedAt     time.Time
	lastActivity time.Time
	steps        int  // This is the number of steps in the current game.
	isHeld       bool // Play and the clock wait for the answer to a question.
	cancelled    bool // The current game gets no result. See gameStatus.
	restartHold  restartHold
	deployment   deployment
	reservations []reservation
	tournament   tournamentTable
}

func (r *room) saved() *savedState { return r.storage.saved.Load() }

// startRoom opens a table on its storage, and adds it to the club's rooms. The caller holds the club's lock.
func (c *Club) startRoom(row store.Table, storage *roomStorage, config table.Config) (*room, error) {
	r := &room{
		id: row.ID, number: row.Number, pairing: row.Pairing, storage: storage,
		openedAt: time.Now(), lastActivity: time.Now(),
	}
	r.tournament.number = row.Tournament
	config.Keeper = storage
	config.WaitForBots = true
	config.DefeatNoShows = true
	config.CountsAsWin = hall.BothSidesPlayed // Any other game is cancelled.
	var err error
	r.table, err = supervisor.Open(config, c.config.PlayBot, &c.tasks)
	if err != nil {
		storage.close()
		return nil, err
	}
	r.observer = r.table.Watch()
	c.rooms[r.number] = r
	c.applyTableUpdates(r)
	r.table.Go(func() error {
		c.observe(r)
		return nil
	})
	return r, nil
}

// observe follows a room's table until it ends.
func (c *Club) observe(r *room) {
	apply := func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.applyTableUpdates(r)
	}
	for {
		select {
		case <-r.observer.Ready():
			apply()
		case <-r.table.Ended():
			apply()
			return
		}
	}
}

// applyTableUpdates reacts to what has happened at a room's table. The caller holds the club's lock.
func (c *Club) applyTableUpdates(r *room) {
	for _, u := range r.observer.Take() {
		switch {
		case c.rooms[r.number] != r || c.closed:
			return
		case u.End != nil:
			c.closeRoom(r, u.End)
		case u.State != nil:
			c.applyTableState(r, u.State)
		}
	}
}

func (c *Club) applyTableState(r *room, s *table.State) {
	before := r.summary
	r.summary = r.summarise(s)
	r.lastActivity = time.Now()
	r.steps = s.Moment.Steps
	r.isHeld = s.Held()
	// The number of moves is left out of the comparison, so that a move alone does not redraw the hall.
	// Housekeeping does that every few seconds.
	before.Moves = r.summary.Moves
	if !reflect.DeepEqual(before, r.summary) {
		c.markHallDirty()
	}
	if before.Rated && !r.summary.Rated {
		c.sendToTable(r, hall.News{Message: msgNowUnrated})
	}
	if r.summary.Over && !before.Over {
		c.background(func() { c.logFailure(r.storage.settle()) })
	}
	wasCancelled := r.cancelled
	// The saved state may already belong to the next game, and then it says nothing about the game in s.
	r.cancelled = r.saved().cancelled && r.saved().Number == s.Moment.Number
	if !wasCancelled {
		r.endIfCancelled()
	}
	r.updateRestartHold(s)
	c.updateDeployment(r)
}

func (r *room) summarise(s *table.State) hall.Table {
	saved := r.saved()
	summary := hall.Table{
		Number:  r.number,
		Setup:   s.Setup,
		Clock:   record.FormatClock(time.Duration(s.ClockMillis)*time.Millisecond, s.Terms),
		Rated:   saved.rated,
		Unrated: saved.whyUnrated,
		Debug:   r.hasKnownLayouts(),
		Players: s.Players,
		Begun:   s.View != nil,
		Over:    s.Over(),
	}
	if s.View != nil {
		summary.Moves = s.View.Moves
	}
	return summary
}

// endIfCancelled stops a cancelled war of four, which would otherwise go on without the player who has left.
func (r *room) endIfCancelled() {
	if r.cancelled && r.inProgress() {
		// The storage logs a failure, and housekeeping tries again.
		_ = r.table.Draw()
	}
}

func (r *room) inProgress() bool { return r.summary.Begun && !r.summary.Over }

// hasSeatFor reports whether the holder of a token with this digest has a seat in the room, and has not left it.
func (r *room) hasSeatFor(digest string) bool {
	return slices.ContainsFunc(r.saved().Places, func(p table.Place) bool { return p.Token == digest && !p.Left })
}

func (r *room) freeSeats() (count int) {
	for _, p := range r.saved().Places {
		if p.Open {
			count++
		}
	}
	return count
}

// deserted reports whether no member has a seat in the room, or is expected there by a tournament.
func (r *room) deserted() bool {
	isHeld := func(p table.Place) bool { return p.Token != "" && !p.Left }
	return !r.awaitsPlayers() && !slices.ContainsFunc(r.saved().Places, isHeld)
}

// hasKnownLayouts reports whether a newcomer would start with the default layout, as at a table opened with -debug.
func (r *room) hasKnownLayouts() bool {
	return slices.ContainsFunc(r.saved().Places, func(p table.Place) bool { return p.Open && p.Layout != "" })
}

// forbidsTalk reports whether the room's players may not talk at the moment.
func (r *room) forbidsTalk() bool {
	game, err := catalog.Open(r.summary.Setup)
	return err == nil && game.Traits().HasSecrets() && r.saved().Terms.NoTalk && r.inProgress()
}

// suspend stops the table and leaves it stored, so that it opens again with the club.
func (r *room) suspend() {
	r.table.Close()
	r.storage.close()
}

// closeRoom ends a table for good, and takes those who are at it to the hall.
func (c *Club) closeRoom(r *room, reason *table.Refusal) {
	r.table.Close()
	c.logFailure(r.storage.deleteTable())
	r.storage.close()
	c.log.Info("closed", "table", r.number, "reason", reason.Code)
	delete(c.rooms, r.number)
	for _, m := range c.members {
		switch {
		case m.location.Table != r.number:
			// This member is somewhere else.
		case m.conn != nil:
			c.moveToHall(m, reason)
		default:
			m.location = hall.Location{}
		}
	}
	c.markHallDirty()
}
