// Package hosting opens a table with its record, its bots and its listeners, and
// closes it. Many tables can be open at once, and one's failure ends no other.
package hosting

import (
	"cmp"
	"errors"
	"log/slog"
	stdnet "net"
	"os"
	"slices"
	"sync"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/repeat"
	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/profile/home"
	"jadewar/internal/refusal"
	"jadewar/net"
	"jadewar/table"
)

// A Host is what tables need from the program that they are in.
type Host struct {
	Home home.Home
	// Listen opens a TCP port, as net.Listen does.
	Listen func(address string) (stdnet.Listener, error)
	// PlayBot plays a bot's seat until it ends.
	PlayBot func(table.Seat) error
	// ServeSSH serves the screens of a table on a listener, until stop is called.
	ServeSSH func(stdnet.Listener, *Table) (stop func(), err error)
	// Log is told who comes, leaves and is refused over TLS. It may be nil.
	Log *slog.Logger
}

// A Table is an open table, and all that serves it.
type Table struct {
	*table.Table
	// Guests is nil if the table is not open to the network.
	Guests *net.Host
	// Warning says what is not as it was ordered, or is nil.
	Warning error
	// Unproved is set if the army played here may not be the host's own, so that a screen should start face down.
	Unproved bool

	keeper  *keeper // nil if the game cannot be saved
	ports   *ports
	stopSSH func()
	opened  chan struct{} // closed once Table is set, or never will be
	tasks   sync.WaitGroup
	closing sync.Once
}

// Open opens the table that an order asks for, or takes up the one in its record.
func (h Host) Open(o Order) (*Table, error) {
	t := &Table{opened: make(chan struct{})}
	err := h.open(t, o)
	close(t.opened)
	if err != nil {
		t.release()
		if t.keeper != nil && t.keeper.automatic && o.Record == "" {
			t.keeper.store.Discard()
		} else if t.keeper != nil {
			t.keeper.store.Close()
		}
		return nil, err
	}
	if t.keeper != nil {
		t.run(func() error {
			repeat.Every(patrolEvery, t.Ended(), t.keeper.patrol)
			return nil
		})
	}
	return t, nil
}

func (h Host) open(t *Table, o Order) (err error) {
	var kept *record.Record
	if t.keeper, kept, t.Warning, err = openKeeper(o, h.Home.Games()); err != nil {
		return err
	}
	config, err := o.config(kept)
	if err != nil {
		return err
	}
	var store *storage.Store
	var before *storage.Hosting
	if t.keeper != nil {
		store, before = t.keeper.store, t.keeper.store.Hosting()
	}
	seating := newSeating(o, &config.Sitting, kept, store)
	seated := seating.apply()
	t.Warning, t.Unproved = cmp.Or(seated, t.Warning, o.overruled(config.Game.Setup())), errors.Is(seated, errUnproved)
	if o.Guests || o.Hosting != (storage.Hosting{}) || before != nil || slices.ContainsFunc(config.Sitting.Places, isGuests) {
		if t.ports, err = h.openPorts(o.Hosting, before); err != nil {
			return err
		}
	}
	if store != nil {
		store.SetAsked(seating.remembered())
		if t.ports != nil {
			store.SetHosting(&t.ports.kept)
		}
		t.keeper.moved = func(path string) { remember(h.Home, path) }
	}
	config.Summon = func(seat table.Seat) { t.run(func() error { return h.PlayBot(seat) }) }
	if err := t.start(config, o.Record != ""); err != nil || t.ports == nil {
		return err
	}
	return h.serve(t, config)
}

// run does a table's work in the background. If that fails or panics, the table ends.
func (t *Table) run(work func() error) {
	t.tasks.Go(func() {
		if err := crash.Run(work); err != nil {
			<-t.opened
			t.Fail(err)
		}
	})
}

// start opens the table. A game for which no file was named goes on unsaved if the disk refuses it from the start.
func (t *Table) start(config table.Config, named bool) (err error) {
	if t.keeper != nil {
		config.Keeper = t.keeper
	}
	t.Table, err = table.Open(config)
	if !errors.Is(err, table.ErrNotSaved) {
		return err
	}
	cause := refusal.From(err).Args[0]
	if named {
		return i18n.Errorf("the game cannot be saved: %s", cause)
	}
	t.keeper.store.Discard()
	t.keeper, config.Keeper, t.Warning = nil, nil, errUnsaved.With(cause)
	t.Table, err = table.Open(config)
	return err
}

func (h Host) serve(t *Table, config table.Config) (err error) {
	p := t.ports
	if t.Guests, err = net.ServeLogged(p.tls, t.Table, net.Secret{Code: p.kept.Code, ID: p.kept.ID}, h.Log); err != nil {
		return err
	}
	if p.ssh != nil {
		stop, err := h.ServeSSH(p.ssh, t)
		if err != nil {
			return err
		}
		t.stopSSH = stop
	}
	name, _ := os.Hostname()
	if first := config.Sitting.Places[0]; first.Display != table.LAN {
		name = cmp.Or(first.Name, name)
	}
	t.Guests.Announce(config.Game.Setup().Game, name)
	return nil
}

// Invitation returns the lines that others type to join, for the networks that are up now.
func (t *Table) Invitation() []string {
	p := t.ports
	if p == nil {
		return nil
	}
	return Invitation(p.tls, p.ssh, p.kept.Code)
}

// Path returns the file of the game in progress, or "" if it is not being saved.
func (t *Table) Path() string {
	if t.keeper == nil {
		return ""
	}
	t.keeper.mu.Lock()
	defer t.keeper.mu.Unlock()
	return t.keeper.store.Path()
}

// release stops everything but the keeper.
func (t *Table) release() {
	if t.Table != nil {
		t.Table.Close()
	}
	if t.Guests != nil {
		t.Guests.Close()
	}
	if t.stopSSH != nil {
		t.stopSSH()
	}
	if t.ports != nil {
		t.ports.close()
	}
	t.tasks.Wait()
}

// Close stops the table, if it has not ended, and lets go of all that serves it.
// The first call may return a warning about the game's files.
func (t *Table) Close() (warning error) {
	t.closing.Do(func() {
		t.release()
		if t.keeper != nil {
			warning = t.keeper.close(t.Err())
		}
	})
	return warning
}
