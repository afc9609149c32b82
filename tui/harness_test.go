package tui

import (
	"image"
	"testing"

	"jadewar/fourstate"
	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/app"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/warview"
)

// A program is all the screens on a rig.
type program struct {
	*rig.Rig
	rules  fourstate.Rules // of the war that the test points at
	widths map[string]int  // of the lines that the monkey has seen, which are slow to measure
}

func newProgram(t testing.TB, width, height int, options Options, env ...string) *program {
	r := &program{widths: map[string]int{}}
	r.Rig = rig.New(
		t,
		width,
		height,
		settings.Settings(options.Settings),
		func(root *app.Model) { start(root, options) },
		env...)
	return r
}

// warMap returns where the map is for seat 0.
func (r *program) warMap() warview.Layout {
	area, _ := warview.Arrange(r.Frame().Body())
	return warview.Fit(area, r.rules, 0)
}

func (r *program) at(point string) image.Point {
	p, _ := fourstate.ParsePoint(point)
	return r.warMap().Centre(p)
}

const (
	layoutA = "73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13"
	layoutB = "71638/4.5.2/31.2B/5.4.9/2B7M6/31MFM"
)

// openWar opens a table whose armies are deployed, and ready if the war is to have begun.
func openWar(t testing.TB, rules fourstate.Rules, ready bool, layouts ...string) *table.Table {
	config := table.Config{Game: games.War(rules)}
	for i, seat := range rules.Seats() {
		player := table.Player{Seat: int(seat), Name: []string{"Ann", "Bo", "Chen", "Dee"}[i], Ready: ready}
		config.Sitting.Places = append(
			config.Sitting.Places,
			table.Place{Player: player, Layout: layouts[i%len(layouts)]},
		)
	}
	tab, err := table.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	return tab
}

func hotSeat(tab *table.Table) Options {
	return Options{Sitting: &Sitting{Seats: tab.Here(), Onlooker: tab.Watch(), Hold: tab.Hold}}
}

// alone gives the screens seat 0, and returns every seat.
func alone(tab *table.Table) (Options, []table.Seat) {
	seats := tab.Here()
	return Options{Sitting: &Sitting{Seats: seats[:1]}}, seats
}

// A tapped seat keeps a copy of all that it is told.
type tapped struct {
	table.Seat
	table.Mirror
}

func (s *tapped) Take() []table.Update {
	updates := s.Seat.Take()
	for _, u := range updates {
		s.Apply(u)
	}
	return updates
}

func tap(options Options) *tapped {
	s := &tapped{Seat: options.Sitting.Seats[0]}
	options.Sitting.Seats[0] = s
	return s
}
