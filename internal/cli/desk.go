package cli

import (
	"cmp"

	"jadewar/internal/hosting"
	"jadewar/internal/layouts"
	"jadewar/internal/settings"
	"jadewar/tui"
)

// A desk serves the screens of this program's own terminal.
type desk struct {
	*run
	tables   []*hosting.Table
	warnings []error // held back until the screens have gone
}

func (d *desk) options() tui.Options {
	saved, warning := settings.Load(d.home.Settings())
	return tui.Options{Settings: saved, Warning: warning, Desk: tui.Desk{
		Start: d.start, Join: d.dial, Find: find, Saved: d.saved, Layouts: layouts.File{Path: d.home.Layouts()},
		SaveSettings: func(s tui.Settings) error { return settings.Save(d.home.Settings(), s) },
	}}
}

// ownName returns the name in the settings. A fault in them is told on the first screen.
func (r *run) ownName() string {
	saved, _ := settings.Load(r.home.Settings())
	return saved.Name
}

func (d *desk) start(plan tui.Plan) (*tui.Sitting, error) {
	o := hosting.Order{Setup: plan.Setup, Players: plan.Players, Clock: &plan.Clock, NoDeductions: plan.NoDeductions}
	if plan.SSH {
		o.Hosting.SSH = hosting.AnyAddress
	}
	return d.sit(o)
}

// sit opens a sitting, and takes the seats that are played here.
func (d *desk) sit(o hosting.Order) (*tui.Sitting, error) {
	t, err := d.open(o)
	if err != nil {
		return nil, err
	}
	d.tables = append(d.tables, t)
	here := &tui.Sitting{
		Seats: t.Here(), FaceDown: t.Unproved, Hold: t.Hold, Hint: hint, Warning: t.Warning,
		Invitation: t.Invitation(), Reinvite: t.Invitation,
	}
	here.Close = func() {
		if t.Guests == nil || !t.ServesOthers() {
			d.warnings = append(d.warnings, t.Close())
		}
	}
	if len(here.Seats) != 1 || here.FaceDown {
		here.Onlooker = t.Watch()
	}
	return here, nil
}

// serveOthers keeps the tables going that a defeated host has left.
func (d *desk) serveOthers() error {
	for _, t := range d.tables {
		if t.ServesOthers() {
			if err := d.print("The others are still playing, and this program serves their table. Ctrl-C stops it.\n"); err != nil {
				return err
			}
			d.wait(t)
		}
	}
	return nil
}

func (d *desk) closeAll() (failure error) {
	for _, warning := range d.warnings {
		if warning != nil {
			d.warn(warning)
		}
	}
	for _, t := range d.tables {
		failure = cmp.Or(failure, d.close(t))
	}
	return failure
}
