// Package hosting opens a table together with everything that serves it: its files, its bots and its network listeners.
// Many tables can be open at once, and the failure of one does not affect the others.
// Start reading at [Host.Open], which takes a [Request].
package hosting

import (
	"cmp"
	"errors"
	"log/slog"
	stdnet "net"
	"os"
	"slices"
	"sync"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/periodic"
	"jadewar/internal/game/storage"
	"jadewar/internal/profile/home"
	"jadewar/internal/refusal"
	"jadewar/internal/server/supervisor"
	"jadewar/net"
	"jadewar/table"
)

// A Host holds the services that the surrounding program provides to its tables.
type Host struct {
	Home home.Home
	// Listen opens a TCP port, as net.Listen does.
	Listen func(address string) (stdnet.Listener, error)
	// PlayBot plays a bot's seat until it ends.
	PlayBot func(table.Seat) error
	// ServeSSH serves the screens of a table on a listener, until stop is called.
	ServeSSH func(stdnet.Listener, *Table) (stop func(), err error)
	// Log records who arrives, leaves and is refused over TLS. It may be nil.
	Log *slog.Logger
}

// A Table is an open table together with its files, bots and listeners.
type Table struct {
	*table.Table
	// Guests is nil if the table is not open to the network.
	Guests *net.Host
	// Warning says how the table differs from what was asked for, or is nil.
	Warning error
	// OwnerUnverified is set if the army that is played at this terminal may belong to somebody else.
	// A screen should then start with its pieces hidden.
	OwnerUnverified bool

	keeper     *keeper // This is nil if the game cannot be saved.
	ports      *ports  // This is nil if the table is not open to the network.
	supervisor *supervisor.Table
	stopSSH    func()
	tasks      sync.WaitGroup
	closeOnce  sync.Once
}

// Open opens the table that a request describes. If the request's file already holds a game, that game is resumed.
func (h Host) Open(req Request) (*Table, error) {
	t := &Table{}
	if err := h.open(t, req); err != nil {
		t.stopServices()
		switch {
		case t.keeper == nil:
			// No file was opened.
		case t.keeper.autoNamed && req.Path == "":
			// The file was created for this request, so nothing is lost with it.
			t.keeper.CloseOrDelete()
		default:
			t.keeper.Close()
		}
		return nil, err
	}
	if t.keeper != nil {
		t.supervisor.Go(func() error {
			periodic.Run(fileCheckInterval, t.Ended(), t.keeper.CheckFiles)
			return nil
		})
	}
	return t, nil
}

// open fills in t. After an error, the caller must release the parts that have been opened.
func (h Host) open(t *Table, req Request) error {
	saved, err := t.openStorage(req, h.Home)
	if err != nil {
		return err
	}
	config, err := req.config(saved)
	if err != nil {
		return err
	}
	var store *storage.Store
	var previous *storage.Hosting
	if t.keeper != nil {
		store = t.keeper.Store
		previous = store.Hosting()
	}

	// Only one warning is shown. One about the seats matters most, and one about the set-up least.
	seating := newSeating(req, &config.Sitting, saved, store)
	if warning := seating.apply(); warning != nil {
		t.Warning = warning
		t.OwnerUnverified = errors.Is(warning, errOwnerUnverified)
	}
	if t.Warning == nil {
		t.Warning = req.checkSetup(config.Game.Setup())
	}

	wantsNetwork := req.OpenToGuests || req.Hosting != (storage.Hosting{})
	wasHosted := previous != nil
	if wantsNetwork || wasHosted || slices.ContainsFunc(config.Sitting.Places, isGuestPlace) {
		t.ports, err = h.openPorts(req.Hosting, previous)
		if err != nil {
			return err
		}
	}
	if store != nil {
		store.SetRequestedPlayers(seating.mergedRequests())
		if t.ports != nil {
			store.SetHosting(&t.ports.saved)
		}
	}
	if err := h.startTable(t, config, req.Path != ""); err != nil {
		return err
	}
	if t.ports == nil {
		return nil
	}
	return h.serve(t, config)
}

// startTable opens the table and starts its bots. If the first write fails and the user did not name a file, the game
// goes on without being saved.
func (h Host) startTable(t *Table, config table.Config, fileNamed bool) error {
	if t.keeper != nil {
		config.Keeper = t.keeper
	}
	supervised, err := supervisor.Open(config, h.PlayBot, &t.tasks)
	if errors.Is(err, table.ErrNotSaved) {
		cause := refusal.From(err).Args[0]
		if fileNamed {
			return i18n.Errorf("the game cannot be saved: %s", cause)
		}
		t.keeper.CloseOrDelete()
		t.keeper = nil
		t.Warning = errUnsaved.With(cause)
		config.Keeper = nil
		supervised, err = supervisor.Open(config, h.PlayBot, &t.tasks)
	}
	if err != nil {
		return err
	}
	t.supervisor = supervised
	t.Table = supervised.Table
	return nil
}

// serve starts accepting guests on the table's ports, and announces the table on the LAN.
func (h Host) serve(t *Table, config table.Config) (err error) {
	p := t.ports
	t.Guests, err = net.ServeLogged(p.tls, t.Table, net.Secret{Code: p.saved.Code, ID: p.saved.ID}, h.Log)
	if err != nil {
		return err
	}
	if p.ssh != nil {
		stop, err := h.ServeSSH(p.ssh, t)
		if err != nil {
			return err
		}
		t.stopSSH = stop
	}
	// The table is announced under the first player's name, or under the machine's if that seat is for a guest.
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
	return Invitation(p.tls, p.ssh, p.saved.Code)
}

// Path returns the path of the current game's file, or "" if the game is not being saved.
func (t *Table) Path() string {
	if t.keeper == nil {
		return ""
	}
	return t.keeper.Path()
}

// stopServices closes the table and its listeners, and waits for its goroutines. It leaves the files open.
func (t *Table) stopServices() {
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

// Close ends the table if it is still running, and releases its files, bots and listeners.
// The first call may return a warning about the game's files.
func (t *Table) Close() (warning error) {
	t.closeOnce.Do(func() {
		t.stopServices()
		if t.keeper != nil {
			warning = t.keeper.finish(t.Err())
		}
	})
	return warning
}
