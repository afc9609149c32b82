package view_test

import (
	"testing"

	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/tui/internal/app"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

func TestWhatPlayersAreCalled(t *testing.T) {
	person := func(seat int) table.Player { return table.Player{Seat: seat, Name: table.DefaultName(seat)} }
	bot := func(seat int, level table.Display) table.Player {
		return table.Player{Seat: seat, Name: table.BotName(seat), Display: level}
	}
	for _, c := range []struct {
		chosen  settings.Settings
		players []table.Player
		want    string
	}{
		{settings.Settings{}, []table.Player{person(0), person(1)}, "ann and Player 1"},
		{settings.Settings{}, []table.Player{person(0), {Seat: 1, Name: "Bo", Display: table.LAN}}, "Player 0 and Bo"},
		{
			settings.Settings{Name: "Me"},
			[]table.Player{person(0), {Seat: 1, Name: "Bo", Display: table.BotHard}},
			"Me and Bo",
		},
		{
			settings.Settings{},
			[]table.Player{{Name: "Al"}, bot(1, table.BotEasy), bot(2, table.BotHard), bot(3, table.BotEasy)},
			"Al, Easy 1, Hard bot and Easy 3",
		},
		{
			settings.Settings{Language: "zh"},
			[]table.Player{person(0), bot(1, table.BotNormal), bot(2, table.BotNormal)},
			"ann、中级电脑1和中级电脑2",
		},
	} {
		r := rig.New(t, ui.MinWidth, ui.MinHeight, c.chosen, func(*app.Model) {}, "USER=ann")
		named := &table.State{Players: view.Named(r.Board, c.players, 0)}
		if got := view.Names(r.Env.Language, named, []int{0, 1, 2, 3}[:len(c.players)]); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
