package play

import (
	"slices"
	"testing"

	"jadewar/fourstate"
	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
)

const testLayout = "73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13"

// openWar opens a table whose armies are deployed but not ready. Every seat is played from the test.
func openWar(t *testing.T) *table.Table {
	config := table.Config{Game: games.War(fourstate.Rules{})}
	for seat, name := range []string{"Ann", "Bo", "Chen", "Dee"} {
		place := table.Place{Player: table.Player{Seat: seat, Name: name}, Layout: testLayout}
		config.Sitting.Places = append(config.Sitting.Places, place)
	}
	tab, err := table.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	return tab
}

func show(t *testing.T, sitting *backend.Sitting) (*rig.Alone, *Screen) {
	var p *Screen
	r := rig.NewAlone(t, settings.Settings{NoMotion: true}, func(c screen.Context) { p = Open(c, sitting, nil, nil) })
	return r, p
}

func sendAll(seats []table.Seat, action string) {
	for _, seat := range seats {
		seat.Send(table.ParseAction(action))
	}
}

func TestAButtonShowsOnlyInItsPhase(t *testing.T) {
	tab := openWar(t)
	seats := tab.Here()
	player, playerScreen := show(t, &backend.Sitting{Seats: seats[:1]})
	onlooker, onlookerScreen := show(t, &backend.Sitting{Onlooker: tab.Watch()})
	check := func(phase string, r *rig.Alone, p *Screen, want ...string) {
		t.Helper()
		r.Shows(want...)
		var labels []string
		for _, b := range p.phaseButtons() {
			labels = append(labels, b.label)
		}
		if !slices.Equal(labels, want) {
			t.Errorf("%s: the buttons are %q, want %q", phase, labels, want)
		}
	}
	for _, phase := range []struct {
		name    string
		actors  []table.Seat
		action  string
		buttons []string
	}{
		{name: "deploying", buttons: []string{"START WAR", "QUIT"}},
		{name: "ready", actors: seats[:1], action: "start", buttons: []string{"REDEPLOY", "QUIT"}},
		{name: "deploying again", actors: seats[:1], action: "redeploy", buttons: []string{"START WAR", "QUIT"}},
		{name: "at war", actors: seats, action: "start", buttons: []string{"PEACE", "SURRENDER", "QUIT"}},
		{name: "defeated", actors: seats[:1], action: "surrender", buttons: []string{"QUIT"}},
		{name: "over", actors: seats[2:3], action: "surrender", buttons: []string{"NEW GAME", "QUIT"}},
	} {
		sendAll(phase.actors, phase.action)
		check(phase.name, player, playerScreen, phase.buttons...)
		check(phase.name+", looking on", onlooker, onlookerScreen, "QUIT")
	}
}

func TestWhichSeatsGetTalkBoxes(t *testing.T) {
	const here, guest, bot = table.Here, table.LAN, table.BotEasy
	type displays = [table.MaxSeats]table.Display
	type boxes = [table.MaxSeats]bool
	for _, c := range []struct {
		name       string
		displays   displays
		speakers   []int
		freeSeat   int
		isOnlooker bool
		want       boxes
	}{
		{name: "four people", displays: displays{here, guest, guest, guest}, want: boxes{true, true, true, true}},
		{name: "one free", displays: displays{here, guest, guest, guest}, freeSeat: 3, want: boxes{true, true, true}},
		{name: "silent bots", displays: displays{here, guest, bot, bot}, want: boxes{true, true}},
		{
			name: "only the allied bot", displays: displays{here, guest, bot, bot}, speakers: []int{2, 3},
			want: boxes{true, true, true},
		},
		{name: "alone with bots", displays: displays{here, bot, bot, bot}},
		{name: "an onlooker", displays: displays{here, guest, guest, guest}, isOnlooker: true},
		{
			name: "an onlooker who hears talk", displays: displays{here, guest, bot, guest}, speakers: []int{1, 2},
			isOnlooker: true, want: boxes{1: true},
		},
	} {
		tab := openWar(t)
		seats := tab.Here()
		sitting := &backend.Sitting{Seats: seats[:1]}
		if c.isOnlooker {
			sitting = &backend.Sitting{Onlooker: tab.Watch()}
		}
		r, p := show(t, sitting)
		for _, seat := range c.speakers {
			seats[seat].Send(table.ParseAction("say hello"))
		}
		r.Send(nil)
		// The seats are really the test's own, so only the screen's copy of the players says who has them.
		p.public.Players = slices.Clone(p.public.Players)
		for seat, display := range c.displays {
			p.public.Players[seat].Display = display
			p.public.Players[seat].Open = seat > 0 && seat == c.freeSeat
		}
		if got := p.talkBoxesNeeded(); got != c.want {
			t.Errorf("%s: the talk boxes are %v, want %v", c.name, got, c.want)
		}
	}
}
