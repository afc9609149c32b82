package club

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"jadewar/internal/base/periodic"

	"jadewar/internal/refusal"
	"jadewar/internal/server/club/store"
	"jadewar/table"
)

// Housekeeping is one goroutine that does everything that is due to time, to the administrator, or to an earlier
// failure. It reads and parses files without the club's lock, and takes that lock only to apply what it has found.

const (
	// adminPollInterval is how often the database is checked for the administrator's requests.
	adminPollInterval  = 500 * time.Millisecond
	tableSweepInterval = 2 * time.Second
	boardSweepInterval = time.Minute
	// maxRunningGap is the longest time between two sweeps of the boards that does not count as downtime.
	maxRunningGap = 2 * boardSweepInterval
	// maxMissingGamesLogged limits the log when a whole folder of finished games is missing.
	maxMissingGamesLogged = 10
)

var (
	errRemoved         = refusal.New("removed", "the club's administrator has ended your membership")
	errSeatedElsewhere = errors.New("one of its players has a seat at another table, and must leave that first")
)

func (c *Club) runHousekeeping() {
	lastTableSweep := time.Now()
	lastBoardSweep := time.Now()
	periodic.Run(adminPollInterval, c.stop, func() {
		c.expelRemovedMembers()
		c.closeRequestedTables()
		c.applyNotices()
		c.whileOpen(c.updateTournaments)
		if time.Since(lastTableSweep) >= tableSweepInterval {
			lastTableSweep = time.Now()
			c.reopenTables()
			c.sweepTables()
		}
		if time.Since(lastBoardSweep) >= boardSweepInterval {
			lastBoardSweep = time.Now()
			c.sweepBoards()
		}
	})
}

// whileOpen calls change with the club's lock held, unless the club has been closed.
func (c *Club) whileOpen(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed {
		change()
	}
}

// reportOnce logs a fault of a file when it first appears, when it changes, and when it has gone.
// A nil err means that the file has no fault now.
func (c *Club) reportOnce(message, file string, err error, attributes ...any) {
	attributes = append(attributes, "file", file)
	switch previous, wasFaulty := c.reported[file]; {
	case err == nil && wasFaulty:
		delete(c.reported, file)
		c.log.Info("recovered", attributes...)
	case err != nil && redact(err) != previous:
		c.reported[file] = redact(err)
		c.log.Error(message, append(attributes, "reason", redact(err))...)
	}
}

// recordHeartbeat notes that the club is running, and postpones the boards' deadlines if it has been down.
func (c *Club) recordHeartbeat(usualGap time.Duration) error {
	downtime, err := c.store.RecordRunning(time.Now(), usualGap)
	if err == nil && downtime > maxRunningGap {
		c.log.Info("deadlines postponed", "downtime", downtime)
	}
	return err
}

// reportMissingGames logs the finished games whose files have gone.
func (c *Club) reportMissingGames() {
	files, err := c.store.GameFiles()
	c.logFailure(err)
	missing := 0
	for _, file := range files {
		if hasContents(c.config.Dir.path(file.Path)) {
			continue
		}
		missing++
		if missing <= maxMissingGamesLogged {
			c.log.Error("missing", "file", file.Path)
		}
	}
	if missing > maxMissingGamesLogged {
		c.log.Error("missing", "finished_games", missing)
	}
}

func (c *Club) expelRemovedMembers() {
	removed, err := c.store.RemovedMembers()
	c.reportOnce("not read", "club.db", err)
	for _, m := range removed {
		if !c.cleanedUp[m.ID] {
			err := c.expel(m)
			c.cleanedUp[m.ID] = err == nil
			c.reportOnce("member not expelled", fmt.Sprint(membersFolder, "/", m.ID), err)
		}
	}
}

// expel disconnects a removed member, and gives up their seat and their boards.
func (c *Club) expel(removed store.Member) error {
	var failure error
	c.whileOpen(func() {
		if m := c.connected(removed.ID); m != nil {
			c.disconnect(m.conn, errRemoved)
		}
		if r := c.roomOf(removed); r != nil {
			failure = c.unseat(r, removed, nil)
		}
	})
	rows, err := c.store.OpenBoardsOf(removed.ID)
	if err != nil {
		return err
	}
	for _, row := range rows {
		b, err := c.boards.play(row, slices.Index(row.Members[:], removed.ID), table.Action{Verb: table.Surrender})
		if err == nil {
			err = c.finishBoard(b)
		}
		if err != nil {
			failure = err
		}
	}
	return failure
}

func (c *Club) closeRequestedTables() {
	c.whileOpen(func() {
		// expelRemovedMembers has just logged any failure of the database.
		rows, _ := c.store.Tables()
		for _, row := range rows {
			if !row.Closing {
				continue
			}
			if r := c.rooms[row.Number]; r != nil {
				c.closeRoom(r, errClosedByAdmin)
			} else {
				c.logFailure(c.store.DeleteTable(row.ID))
			}
		}
	})
}

// applyNotices shows the administrator's messages, and the effects of any results that they have voided.
func (c *Club) applyNotices() {
	// expelRemovedMembers has just logged any failure of the database.
	notices, _ := c.store.NoticesAfter(c.lastNotice)
	for _, notice := range notices {
		c.lastNotice = notice.ID
		if notice.Text == "" {
			c.whileOpen(c.refreshResults)
		} else {
			c.whileOpen(func() { c.announce(notice.Text) })
		}
	}
}

// refreshResults tells the members of their ratings and of the tournaments again.
func (c *Club) refreshResults() {
	for _, m := range c.connectedMembers() {
		c.sendProfile(m)
	}
	for number := range c.tournaments {
		c.updateTournament(number)
	}
	c.markHallDirty()
}

// reopenTables opens each table that is in the database and is not running. At the start, that is every table.
// A table that cannot be opened stays in the database with its files, until it can be or the administrator closes it.
func (c *Club) reopenTables() {
	var stopped []store.Table
	c.whileOpen(func() {
		rows, _ := c.store.Tables()
		stopped = slices.DeleteFunc(rows, func(row store.Table) bool { return c.rooms[row.Number] != nil })
	})
	// If a member has seats at two stored tables, only the first can open. Others are waiting for a tournament's game.
	slices.SortStableFunc(stopped, func(a, b store.Table) int { return b.Pairing - a.Pairing })
	for _, row := range stopped {
		err := c.reopenTable(&row)
		c.reportOnce("table not opened", gameFileName(row.ID, max(row.GameFile, 1)), err, "table", row.Number)
	}
}

// reopenTable opens one stored table. It fills in the row's GameFile if the database did not have that yet.
func (c *Club) reopenTable(row *store.Table) error {
	current, err := c.config.Dir.currentGameFile(c.store, *row)
	if err != nil {
		return err
	}
	if row.GameFile == store.NoGameFile {
		// The club stopped while it was opening this table, before any member was told of it.
		return c.store.DeleteTable(row.ID)
	}
	if current == store.NoGameFile {
		return errGameFileMissing
	}
	if current != row.GameFile {
		row.GameFile = current
		if err := c.store.SetCurrentGame(*row); err != nil {
			return err
		}
	}
	storage, err := c.loadRoomStorage(*row)
	if err != nil {
		return err
	}
	err = table.ErrClosed // This remains if the club has closed, because whileOpen then does nothing.
	c.whileOpen(func() { err = c.resumeRoom(*row, storage) })
	if err != nil {
		storage.close()
	}
	return err
}

// resumeRoom starts a table whose files have been read, and takes its connected players to their seats.
func (c *Club) resumeRoom(row store.Table, storage *roomStorage) error {
	game := storage.game
	var holders []store.Member
	for _, place := range game.Sitting.Places {
		if holder, isMember := c.holderOf(place); isMember && !place.Left {
			holders = append(holders, holder)
		}
	}
	if slices.ContainsFunc(holders, func(m store.Member) bool { return c.roomOf(m) != nil }) {
		return errSeatedElsewhere
	}
	r, err := c.startRoom(row, storage, table.Config{Game: game.Game, Sitting: game.Sitting, Steps: game.Steps})
	if err != nil {
		return err
	}
	r.holdAfterRestart()
	for _, holder := range holders {
		// A member who was removed while this table was stopped must still give up their seat.
		delete(c.cleanedUp, holder.ID)
		if m := c.connected(holder.ID); m != nil {
			c.logFailure(c.sit(m, r, table.AnySeat))
		}
	}
	return nil
}

// sweepTables applies the club's time limits to each table, and lists any result that could not be listed before.
func (c *Club) sweepTables() {
	var rooms []*room
	c.whileOpen(func() { rooms = slices.Collect(maps.Values(c.rooms)) })
	for _, r := range rooms {
		c.logFailure(r.storage.settle())
		c.whileOpen(func() {
			if c.rooms[r.number] != r {
				return
			}
			if r.inProgress() && time.Since(r.lastActivity) < tableSweepInterval {
				// The hall shows the number of moves.
				c.markHallDirty()
			}
			r.endIfCancelled()
			c.expireReservations(r)
			c.applyTimeLimits(r)
		})
	}
}

// sweepBoards ends the games by correspondence whose deadlines have passed.
func (c *Club) sweepBoards() {
	if err := c.recordHeartbeat(maxRunningGap); err != nil {
		// Nobody can move while the database refuses writes, so nobody may lose on time either.
		c.logFailure(err)
		return
	}
	rows, err := c.store.OpenBoards()
	c.logFailure(err)
	for _, row := range rows {
		finished, err := c.boards.sweep(row)
		if finished != nil {
			err = c.finishBoard(finished)
		}
		c.reportOnce("board not updated", boardFileName(row.Number), err)
	}
}

// finishBoard lists a board's finished game, and tells its players.
func (c *Club) finishBoard(b *board) error {
	if err := c.settleBoard(b); err != nil {
		return err
	}
	c.whileOpen(func() { c.sendBoard(b) })
	return nil
}
