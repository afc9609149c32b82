package cli

import (
	"cmp"

	"jadewar/internal/engine"
	"jadewar/internal/game/record"
	"jadewar/internal/profile/layouts"
	"jadewar/internal/profile/notebook"
	"jadewar/internal/profile/settings"
	"jadewar/internal/server/hosting"
	"jadewar/tui"
)

// A backend implements [tui.Desk] for this program's own terminal, and closes the tables that it opened.
type backend struct {
	*run
	tables []*hosting.Table
}

func (b *backend) options() tui.Options {
	saved, warning := settings.Load(b.home.Settings())
	return tui.Options{Settings: tui.Settings(saved), Warning: warning, Desk: tui.Desk{
		Start: b.start, LastPlan: b.lastPlan, Join: b.dial, Find: find, LastClub: b.memberships().LastAddress, Saved: b.saved, Folder: b.folder,
		Notebook: notebook.Dir(b.home.Data()), Layouts: layoutFile{layouts.File{Path: b.home.Layouts()}},
		SaveSettings: func(s tui.Settings) error { return settings.Save(b.home.Settings(), settings.Settings(s)) },
	}}
}

// ownName returns the name in the settings. A fault in them is told on the first screen.
func (r *run) ownName() string {
	saved, _ := settings.Load(r.home.Settings())
	return saved.Name
}

func (b *backend) start(plan tui.Plan) (*tui.Sitting, error) {
	o := hosting.Order{Setup: plan.Setup, Players: plan.Players, NoDeductions: plan.NoDeductions}
	o.Clock, o.Fair = record.ClockText(plan.Clock, plan.Terms), record.FairText(plan.Terms)
	if plan.SSH {
		o.Hosting.SSH = hosting.AnyAddress
	}
	b.keepPlan(plan)
	return b.openHere(o)
}

// openHere opens a sitting, and takes the seats that are played here.
func (b *backend) openHere(o hosting.Order) (*tui.Sitting, error) {
	t, err := b.open(o, nil)
	if err != nil {
		return nil, err
	}
	b.tables = append(b.tables, t)
	here := &tui.Sitting{
		Seats: t.Here(), FaceDown: t.Unproved, Hold: t.Hold, Advise: engine.Advise, Warning: t.Warning,
		Invitation: t.Invitation(), Reinvite: t.Invitation,
	}
	here.Close = func() {
		if t.Guests == nil || !t.ServesOthers() {
			b.warnings = append(b.warnings, t.Close())
		}
	}
	if len(here.Seats) != 1 || here.FaceDown {
		here.Onlooker = t.Watch()
	}
	return here, nil
}

// serveOthers keeps the tables going that a defeated host has left.
func (b *backend) serveOthers() error {
	for _, t := range b.tables {
		if t.ServesOthers() {
			if err := b.print(b.language().T("The others are still playing, and this program serves their table. Ctrl-C stops it.") + "\n"); err != nil {
				return err
			}
			b.wait(t)
		}
	}
	return nil
}

func (b *backend) closeAll() (failure error) {
	for _, t := range b.tables {
		failure = cmp.Or(failure, b.close(t))
	}
	return failure
}

// layoutFile is the saved layouts in the screens' released types.
type layoutFile struct{ layouts.File }

func (f layoutFile) Save(player string, l tui.NamedLayout) error {
	return f.File.Save(player, layouts.NamedLayout(l))
}

func (f layoutFile) List(player string) (list []tui.NamedLayout, err error) {
	all, err := f.File.List(player)
	for _, l := range all {
		list = append(list, tui.NamedLayout(l))
	}
	return list, err
}
