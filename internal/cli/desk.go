package cli

import (
	"jadewar/internal/layouts"
	"jadewar/internal/settings"
	"jadewar/tui"
)

// A desk serves the screens of this program's own terminal.
type desk struct {
	*run
	sittings []*sitting
}

func (d *desk) options() tui.Options {
	saved, warning := settings.Load(d.home.Settings())
	return tui.Options{Settings: saved, Warning: warning, Desk: tui.Desk{
		Start: d.start, Join: d.dial, Find: find, Saved: d.saved, Layouts: layouts.Drawer{Path: d.home.Layouts()},
		SaveSettings: func(s tui.Settings) error { return settings.Save(d.home.Settings(), s) },
	}}
}

// ownName returns the name in the settings. A fault in them is told on the first screen.
func (r *run) ownName() string {
	saved, _ := settings.Load(r.home.Settings())
	return saved.Name
}

func (d *desk) start(plan tui.Plan) (*tui.Sitting, error) {
	o := order{setup: plan.Setup, players: plan.Players, clock: &plan.Clock, noDeductions: plan.NoDeductions}
	if plan.SSH {
		o.hosting.SSH = anyAddress
	}
	return d.sit(o)
}

// sit opens a sitting, and takes the seats that are played here.
func (d *desk) sit(o order) (*tui.Sitting, error) {
	s, err := d.open(o)
	if err != nil {
		return nil, err
	}
	d.sittings = append(d.sittings, s)
	here := &tui.Sitting{Seats: s.table.Here(), Hold: s.table.Hold, Hint: hint, Warning: s.warning}
	here.Close = func() {
		if s.hosting == nil || !s.table.ServesOthers() {
			s.close()
		}
	}
	if s.hosting != nil {
		here.Invitation = s.hosting.invitation
	}
	if len(here.Seats) != 1 {
		here.Onlooker = s.table.Watch()
	}
	return here, nil
}

// serveOthers keeps the tables going that a defeated host has left.
func (d *desk) serveOthers() error {
	for _, s := range d.sittings {
		if s.table.ServesOthers() {
			if err := d.print("The others are still playing, and this program serves their table. Ctrl-C stops it.\n"); err != nil {
				return err
			}
			s.wait(d.ctx)
		}
	}
	return nil
}

func (d *desk) close() {
	for _, s := range d.sittings {
		s.close()
	}
}
