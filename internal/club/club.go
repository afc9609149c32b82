// Package club runs many tables behind one address, for members whom it knows, and rates their games.
//
// The club's lock is held for whatever changes who is where. A move never takes
// it: a member's seat hands that straight to their table.
package club

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/disk"
	"jadewar/internal/club/store"
	"jadewar/internal/correspondence"
	"jadewar/internal/hall"
	"jadewar/internal/record"
	"jadewar/net"
	"jadewar/table"
)

// Config is what a club is opened with.
type Config struct {
	Dir Dir
	// Name, unless it is empty, replaces the club's.
	Name string
	// PlayBot plays a bot's seat until it ends.
	PlayBot func(table.Seat) error
	// Print returns a game as text that is fit for a mail.
	Print func(*table.State) (string, error)
	// TakeIn adds what a member's program has brought to their directory.
	TakeIn func(dir, brought string) error
	Log    *slog.Logger
}

// A Dir is the directory that holds all of a club.
type Dir string

func (d Dir) path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }
func (d Dir) database() string        { return d.path("club.db") }

func (d Dir) home(member int) string { return d.path(fmt.Sprint("members/", member)) }

// HostKey returns the file of the key that members by ssh know the club by.
func (d Dir) HostKey() string { return d.path("ssh/host_ed25519") }

// A Club is open. Its methods may be called from any goroutine.
type Club struct {
	config Config
	log    *slog.Logger
	name   string
	opened time.Time
	lock   *disk.Lock
	store  *store.Store
	boards correspondence.Boards
	bots   map[table.Display]int // their IDs as members

	tasks   sync.WaitGroup
	stop    chan struct{}
	changed chan struct{} // the hall may look different
	failed  chan error

	mu       sync.Mutex
	closed   bool
	rooms    map[int]*room   // by number
	members  map[int]*member // by ID, those who have come since the club was opened
	words    map[string]word // that add a machine
	shownOut map[int]bool    // the removed members who have no seat or board left
	lines    lines
	view     table.Update // of the hall; empty if it is out of date
}

// Open opens the club in a directory, which it makes if need be, and takes up all its tables.
func Open(config Config) (_ *Club, err error) {
	c := &Club{
		config: config, opened: time.Now(), log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)), boards: correspondence.Boards{Dir: config.Dir.path("boards")},
		stop: make(chan struct{}), changed: make(chan struct{}, 1), failed: make(chan error, 1),
		bots: map[table.Display]int{}, rooms: map[int]*room{}, members: map[int]*member{}, words: map[string]word{}, shownOut: map[int]bool{},
	}
	if err := os.MkdirAll(string(config.Dir), disk.PrivateDir); err != nil {
		return nil, disk.Named(string(config.Dir), err)
	}
	if c.lock, err = disk.TryLock(config.Dir.database(), disk.PrivateFile); errors.Is(err, disk.ErrLocked) {
		return nil, fmt.Errorf("%s: this club is running already", config.Dir)
	} else if err != nil {
		return nil, err
	}
	if c.store, err = store.Open(config.Dir.database()); err != nil {
		c.lock.Unlock()
		return nil, err
	}
	if err := c.load(); err != nil {
		c.Close()
		return nil, err
	}
	c.run(c.keepHallShown)
	c.run(c.keepHouse)
	return c, nil
}

func (c *Club) load() error {
	before, err := c.store.Settings()
	if err != nil {
		return err
	}
	settings, secret := before, net.NewSecret()
	settings.Name = cmp.Or(table.CleanName(c.config.Name), settings.Name, "jadewar club")
	settings.ID, settings.Code, c.name = cmp.Or(settings.ID, secret.ID), cmp.Or(settings.Code, secret.Code), settings.Name
	if settings != before {
		if err := c.store.SetSettings(settings); err != nil {
			return err
		}
	}
	for display, name := range botNames {
		err := c.store.AddBot(name)
		bot, errFind := c.store.ByName(name)
		if c.bots[display] = bot.ID; err != nil || errFind != nil {
			return cmp.Or(err, errFind)
		}
	}
	tables, err := c.store.Tables()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, t := range tables {
		// One bad file must not shut the club. The table stays listed, for the keeper to mend or close.
		if _, err := c.openRoom(t, nil); err != nil {
			c.log.Error("table not opened", "table", t.Number, "file", roomFile(t), "reason", redacted(err))
		}
	}
	return err
}

var botNames = map[table.Display]string{table.BotEasy: "easy bot", table.BotNormal: "normal bot", table.BotHard: "hard bot"}

// run does some of the club's own work in the background. A bug in it stops the club, which loses nothing.
func (c *Club) run(work func()) {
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

// Failed receives why the club cannot go on.
func (c *Club) Failed() <-chan error { return c.failed }

// Settings returns the club's name, its code and its addresses.
func (c *Club) Settings() (store.Settings, error) { return c.store.Settings() }

// SetAddresses notes where the club listens, so that it can do so again.
func (c *Club) SetAddresses(listen, ssh string) error {
	settings, err := c.store.Settings()
	if err != nil || settings.Listen == listen && settings.SSH == ssh {
		return err
	}
	settings.Listen, settings.SSH = listen, ssh
	return c.store.SetSettings(settings)
}

// Close stops the club. Every table stays as it was kept, and members' programs keep trying to come back.
func (c *Club) Close() {
	c.mu.Lock()
	c.closed = true
	for _, m := range c.members {
		if m.visit != nil {
			c.end(m.visit, table.ErrClosed)
		}
	}
	for _, r := range c.rooms {
		r.stop()
	}
	c.mu.Unlock()
	close(c.stop)
	c.tasks.Wait()
	c.store.Close()
	c.lock.Unlock()
}

// notSaved logs a failure of the disk, and returns it without the club's paths.
func (c *Club) notSaved(err error) error {
	_, inFile := errors.AsType[*record.LineError](err)
	if _, isRefusal := errors.AsType[*table.Refusal](err); err == nil || isRefusal && !inFile {
		return err
	}
	c.log.Error("not saved", "reason", redacted(err))
	return table.ErrNotSaved.With(redacted(err))
}

// redacted returns the root of an error, which names no path. Of a fault in a game's file it gives only the line, since that may quote a rank.
func redacted(err error) string {
	if fault, inFile := errors.AsType[*record.LineError](err); inFile {
		return fmt.Sprint("a fault on line ", fault.Line)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err.Error()
}

// wait reports whether some time has passed with the club still open.
func (c *Club) wait(d time.Duration) bool {
	select {
	case <-c.stop:
		return false
	case <-time.After(d):
		return true
	}
}

// announce tells the hall of a finished game, and its players of their new ratings.
func (c *Club) announce(game *hall.Game, members []int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	c.say(hall.News{Result: game})
	for _, id := range members {
		if m := c.members[id]; m != nil && m.visit != nil {
			c.introduce(m)
		}
	}
	c.touch()
}
