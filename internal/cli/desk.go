package cli

import (
	"jadewar/tui"
)

// A desk serves the screens of this program's own terminal.
type desk struct {
	*run
	sittings []*sitting
}

func (d *desk) options() tui.Options {
	return tui.Options{Desk: tui.Desk{Start: d.start}}
}

func (d *desk) start(plan tui.Plan) (*tui.Sitting, error) {
	return d.sit(order{setup: plan.Setup, players: plan.Players, clock: &plan.Clock, noDeductions: plan.NoDeductions})
}

// sit opens a sitting, and takes the seats that are played here.
func (d *desk) sit(o order) (*tui.Sitting, error) {
	s, err := d.open(o)
	if err != nil {
		return nil, err
	}
	d.sittings = append(d.sittings, s)
	here := &tui.Sitting{Seats: s.table.Here(), Hold: s.table.Hold, Warning: s.warning, Close: s.close}
	if len(here.Seats) != 1 {
		here.Onlooker = s.table.Watch()
	}
	return here, nil
}

func (d *desk) close() {
	for _, s := range d.sittings {
		s.close()
	}
}
