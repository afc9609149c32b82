package tui

import (
	"path/filepath"
	"testing"

	"jadewar/fourstate"
	"jadewar/internal/profile/layouts"
	"jadewar/table"
	"jadewar/table/games"
)

// layoutC stands in for layoutA, which is the default layout and so is never saved.
const layoutC = "37618/2.5.4/B2.13/9.4.5/6M7B2/MFM13"

// openEmptyFields opens a war for two at one keyboard, in which nothing is deployed. It returns both seats.
func openEmptyFields(t *testing.T, store Layouts, names ...string) (*program, []*tapped) {
	config := table.Config{Game: games.War(fourstate.Rules{Two: true})}
	for i, name := range names {
		player := table.Player{Seat: 2 * i, Name: name}
		config.Sitting.Places = append(config.Sitting.Places, table.Place{Player: player})
	}
	tab, err := table.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	options := hotSeat(tab)
	options.Desk.Layouts = store
	var seats []*tapped
	for i, seat := range options.Sitting.Seats {
		seats = append(seats, &tapped{Seat: seat})
		options.Sitting.Seats[i] = seats[i]
	}
	return newProgram(t, 80, 24, options), seats
}

func newLayoutStore(t *testing.T) Layouts {
	return fileLayouts{file: layouts.File{Path: filepath.Join(t.TempDir(), "layouts.json")}}
}

func TestEachPlayerStartsFromTheirOwnLastLayout(t *testing.T) {
	store := newLayoutStore(t)
	r, seats := openEmptyFields(t, store, "Ann", "Bo")
	r.Press("0")
	r.Shows("FLG", "C clear")
	r.Press(":layout " + layoutC + "\rs")
	r.Press("2:layout " + layoutB + "\rs")
	if saved, _ := store.List("Ann"); len(saved) > 0 {
		t.Errorf("an army that is still in play was saved: %v", saved)
	}
	seats[0].Send(table.ParseAction("surrender"))
	r.Shows("Bo wins")

	r, seats = openEmptyFields(t, store, "Bo", "Ann")
	r.Press("0l")
	r.Shows("Layouts of Bo", "!last used")
	r.Press("qs2")
	if seats[0].Layout != layoutB || seats[1].Layout != layoutC {
		t.Errorf("Bo starts from %s, and Ann from %s", seats[0].Layout, seats[1].Layout)
	}
	r.Press("C")
	r.Shows("f fill", "□")
}

func TestPlayersWhoCannotBeToldApartShareNoLayout(t *testing.T) {
	layout, _ := fourstate.ParseLayout(layoutC)
	for _, names := range [][]string{{table.DefaultName(0), table.DefaultName(2)}, {"Li", "Li"}} {
		store := newLayoutStore(t)
		if err := store.Save(names[0], NamedLayout{Name: layouts.LastUsed, Layout: layout}); err != nil {
			t.Fatal(err)
		}
		r, seats := openEmptyFields(t, store, names...)
		r.Press("0")
		first := seats[0].Layout
		r.Press(":layout " + layoutC + "\rs2")
		for _, start := range []string{first, seats[1].Layout} {
			if start == layoutC || start == "" {
				t.Errorf("one of %q starts from %q", names, start)
			}
		}
	}
}

func TestALoneScreenStartsOnlyFromItsOwnUsersLayout(t *testing.T) {
	layout, _ := fourstate.ParseLayout(layoutC)
	store := newLayoutStore(t)
	if err := store.Save("Ann", NamedLayout{Name: layouts.LastUsed, Layout: layout}); err != nil {
		t.Fatal(err)
	}
	for user, want := range map[string]bool{"Ann": true, "Bo": false} {
		options, _ := alone(openWar(t, fourstate.Rules{Two: true}, false, ""))
		options.Desk.Layouts = store
		options.Settings.Name = user
		seatNamedAnn := tap(options)
		newProgram(t, 80, 24, options).Shows("FLG")
		if got := seatNamedAnn.Layout == layoutC; got != want {
			t.Errorf("%s starts from %s", user, seatNamedAnn.Layout)
		}
	}
}
