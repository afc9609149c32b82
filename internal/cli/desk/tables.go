package desk

import (
	"log/slog"
	"math/rand/v2"
	stdnet "net"

	"jadewar/internal/engine"
	"jadewar/internal/game/record"
	"jadewar/internal/profile/home"
	"jadewar/internal/server/hosting"
	"jadewar/internal/server/ssh"
	"jadewar/net"
	"jadewar/table"
	"jadewar/tui"
)

// This file opens tables on this machine.

// PlayBot plays a bot's seat, with a random seed, until the sitting ends.
func PlayBot(seat table.Seat) error { return engine.RunBot(seat, rand.Uint64(), engine.Limits{}) }

// OpenTable opens a table with its bots, and with listeners for any guests. The logger may be nil.
func OpenTable(h home.Home, request hosting.Request, logger *slog.Logger) (*hosting.Table, error) {
	serveSSH := func(listener stdnet.Listener, t *hosting.Table) (stop func(), err error) {
		server, err := ssh.Serve(listener, ssh.TableKey(h), t.Table, t.Guests.CheckCode, logger)
		if err != nil {
			return nil, err
		}
		return server.Close, nil
	}
	host := hosting.Host{Home: h, Listen: net.Listen, PlayBot: PlayBot, ServeSSH: serveSSH, Log: logger}
	return host.Open(request)
}

// OpenSitting opens a table, and returns the seats that are played at this terminal.
func (l *Local) OpenSitting(request hosting.Request) (*tui.Sitting, error) {
	t, err := OpenTable(l.config.Home, request, nil)
	if err != nil {
		return nil, err
	}
	l.tables = append(l.tables, t)
	sitting := &tui.Sitting{
		Seats:      t.Here(),
		FaceDown:   t.OwnerUnverified,
		Hold:       t.Hold,
		Advise:     engine.DefaultHint,
		Warning:    t.Warning,
		Invitation: t.Invitation(),
		Reinvite:   t.Invitation,
		Close:      func() { l.closeUnlessNeeded(t) },
	}
	// The screens show the onlooker's view whenever they must not show any one player's pieces.
	if len(sitting.Seats) != 1 || sitting.FaceDown {
		sitting.Onlooker = t.Watch()
	}
	return sitting, nil
}

// Tables returns every table that the desk has opened, including those that are already closed.
func (l *Local) Tables() []*hosting.Table { return l.tables }

// closeUnlessNeeded closes a table that the user has left, unless guests are still playing after the user's defeat.
func (l *Local) closeUnlessNeeded(t *hosting.Table) {
	if t.Guests != nil && t.ServesOthers() {
		return
	}
	if warning := t.Close(); warning != nil {
		l.warn(warning)
	}
}

// startPlan opens the sitting that the user has chosen on the set-up screen.
func (l *Local) startPlan(plan tui.Plan) (*tui.Sitting, error) {
	request := hosting.Request{
		Setup:        plan.Setup,
		Players:      plan.Players,
		Clock:        record.FormatClock(plan.Clock, plan.Terms),
		Terms:        record.FormatTerms(plan.Terms),
		NoDeductions: plan.NoDeductions,
	}
	if plan.SSH {
		request.Hosting.SSH = hosting.AnyAddress
	}
	l.savePlan(plan)
	return l.OpenSitting(request)
}
