// Package club runs a server with many tables, remembers its members, and rates their games.
//
// Start reading at [Open] and [Club.Admit]. Admit gives a member one [table.Seat] for their whole visit
// (connection.go). That seat passes moves straight to the member's table, and other requests to the club (act.go).
//
// A room is the club's own state for one open table. A board is a numbered correspondence game, which needs no table.
// A tournament opens a room for each of its games (tournament_rounds.go).
//
// The database is the authority on what exists: members, tables, boards, finished games and deadlines. The game files
// hold only the moves, and the private file beside a game holds its seats. When a file is missing or cannot be written,
// the club logs that, deletes nothing, and tries again later (housekeeping.go).
//
// The locks are taken in this order: the club's, then a table's, then a room's. A move never takes the club's lock.
package club

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/disk"
	"jadewar/internal/game/record"
	"jadewar/internal/server/club/store"
	"jadewar/net"
	"jadewar/table"
)

const defaultName = "jadewar club"

// Config holds what a club needs from the program that runs it.
type Config struct {
	Dir Dir
	// Name replaces the club's stored name, unless it is empty.
	Name string
	// PlayBot plays a bot's seat until its table closes.
	PlayBot func(table.Seat) error
	// Print returns a position as plain text.
	Print func(*table.State) (string, error)
	// ImportProfile stores the settings, layouts or progress that a member's program has sent, in the member's
	// directory.
	ImportProfile func(dir, uploaded string) error
	// Log may be nil.
	Log *slog.Logger
}

// A Club is a running club. Its methods may be called from any goroutine.
type Club struct {
	config   Config
	log      *slog.Logger
	name     string
	openedAt time.Time
	dirLock  *disk.Lock
	store    *store.Store
	boards   *boardSet
	botIDs   map[table.Display]int
	// seatHolders maps the digest of a seat token, which is all that a table keeps, to its [store.Member].
	seatHolders sync.Map

	tasks     sync.WaitGroup
	stop      chan struct{}
	hallDirty chan struct{}
	failed    chan error

	// Only housekeeping uses these three.
	lastNotice int               // This is the ID of the administrator's latest notice that has been dealt with.
	cleanedUp  map[int]bool      // These removed members have had their seats and boards released.
	reported   map[string]string // This has the fault that was last logged for each table or board.

	mu          sync.Mutex
	closed      bool
	rooms       map[int]*room            // The key is the table's number.
	members     map[int]*member          // These have connected since Open, and may have left. The key is the ID.
	tournaments map[int]*shownTournament // These are the ones that the hall shows. The key is the number.
	hallLog     hallLog
	hallCache   table.Update // This is the latest view of the hall. It is empty when it is out of date.
}

// Open starts the club that is stored in a directory, or a new club if there is none, and reopens its tables.
func Open(config Config) (*Club, error) {
	if err := disk.MakeDir(string(config.Dir)); err != nil {
		return nil, err
	}
	lock, err := disk.TryLock(config.Dir.database(), disk.PrivateFile)
	if errors.Is(err, disk.ErrLocked) {
		return nil, fmt.Errorf("%s: this club is running already", config.Dir)
	}
	if err != nil {
		return nil, err
	}
	db, err := config.Dir.openDatabase()
	if err != nil {
		lock.Unlock()
		return nil, err
	}
	c := &Club{
		config:      config,
		log:         cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		openedAt:    time.Now(),
		dirLock:     lock,
		store:       db,
		boards:      newBoardSet(config.Dir, db),
		botIDs:      map[table.Display]int{},
		stop:        make(chan struct{}),
		hallDirty:   make(chan struct{}, 1),
		failed:      make(chan error, 1),
		cleanedUp:   map[int]bool{},
		reported:    map[string]string{},
		rooms:       map[int]*room{},
		members:     map[int]*member{},
		tournaments: map[int]*shownTournament{},
	}
	if err := c.load(); err != nil {
		db.Close()
		lock.Unlock()
		return nil, disk.WithPath(config.Dir.database(), err)
	}
	c.reopenTables()
	c.whileOpen(c.loadFinishedTournaments)
	c.whileOpen(c.updateTournaments)
	c.sweepBoards()
	c.background(c.broadcastHall)
	c.background(c.reportMissingGames)
	c.background(c.runHousekeeping)
	return c, nil
}

// load prepares the database for this run. The club does not start unless it can write there.
func (c *Club) load() error {
	if err := c.loadSettings(); err != nil {
		return err
	}
	if err := c.config.Dir.reserveUsedNumbers(c.store); err != nil {
		return err
	}
	// No gap since the last heartbeat is allowed here, so all the time since then counts as downtime.
	if err := c.recordHeartbeat(0); err != nil {
		return err
	}
	// A message that was left for an earlier run is out of date.
	if err := c.store.ClearNotices(); err != nil {
		return err
	}
	if err := c.loadBots(); err != nil {
		return err
	}
	members, err := c.store.AllMembers()
	if err != nil {
		return err
	}
	for _, m := range members {
		c.seatHolders.Store(table.Digest(m.SeatToken), m)
	}
	hasHadPeople := len(members) > len(c.botIDs) // The bots are members too.
	if hasHadPeople && !exists(c.config.Dir.tlsKeyFile()) {
		c.log.Error("missing", "file", tlsKeyName, "effect", "members' programs will take this for another club")
	}
	return nil
}

func (c *Club) loadSettings() error {
	settings, err := c.store.Settings()
	if err != nil {
		return err
	}
	if settings.ID == "" {
		secret := net.NewSecret()
		settings.ID = secret.ID
		settings.Code = cmp.Or(settings.Code, secret.Code)
	}
	settings.Name = cmp.Or(table.CleanName(c.config.Name), settings.Name, defaultName)
	c.name = settings.Name
	return c.store.SetSettings(settings)
}

// background runs some of the club's own work. A panic in it is reported through [Club.Failed].
// Stopping the club is then safe, because all its state is already stored.
func (c *Club) background(work func()) {
	c.tasks.Go(func() {
		if err := crash.Catch(work); err != nil {
			c.Fail(err)
		}
	})
}

// Fail implements [net.Club].
func (c *Club) Fail(err error) {
	select {
	case c.failed <- err:
	default:
	}
}

// Failed returns a channel that receives an error if the club cannot go on.
func (c *Club) Failed() <-chan error { return c.failed }

// Settings returns the club's name, join code and addresses.
func (c *Club) Settings() (store.Settings, error) { return c.store.Settings() }

// SetAddresses stores the addresses on which the club listens, so that it can use them again after a restart.
func (c *Club) SetAddresses(listen, ssh string) error {
	settings, err := c.store.Settings()
	if err != nil {
		return err
	}
	if settings.Listen == listen && settings.SSH == ssh {
		return nil
	}
	settings.Listen = listen
	settings.SSH = ssh
	return c.store.SetSettings(settings)
}

// Close stops the club. Every table stays stored, and members' programs keep trying to reconnect.
func (c *Club) Close() {
	c.mu.Lock()
	c.closed = true
	for _, m := range c.members {
		if m.conn != nil {
			c.disconnect(m.conn, table.ErrClosed)
		}
	}
	for _, r := range c.rooms {
		r.suspend()
	}
	c.mu.Unlock()
	close(c.stop)
	c.tasks.Wait()
	c.logFailure(c.recordHeartbeat(maxRunningGap))
	c.store.Close()
	c.dirLock.Unlock()
}

// isRefusal reports whether an error is an answer to a bad request, as opposed to a failure of the club's storage.
func isRefusal(err error) bool {
	// A refusal inside a LineError comes from replaying a damaged game file, so it is a failure of storage.
	_, inFile := errors.AsType[*record.LineError](err)
	_, refused := errors.AsType[*table.Refusal](err)
	return refused && !inFile
}

// logFailure logs an error of the club's storage. It ignores nil and refusals.
func (c *Club) logFailure(err error) {
	if err != nil && !isRefusal(err) {
		c.log.Error("not saved", "reason", redact(err))
	}
}

// forMember returns an error in a form that a member may see. It logs a failure of the club's storage.
func (c *Club) forMember(err error) error {
	if err == nil || isRefusal(err) {
		return err
	}
	c.logFailure(err)
	return table.ErrNotSaved.With(redact(err))
}

// redact returns the root cause of an error, which names no path.
// For a fault in a game file it gives only the line number, because the description may quote a hidden rank.
func redact(err error) string {
	if fault, inFile := errors.AsType[*record.LineError](err); inFile {
		return fmt.Sprint("a fault on line ", fault.Line)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err.Error()
}
