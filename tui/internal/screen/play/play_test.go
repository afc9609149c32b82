package play

import (
	"context"
	"image"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/game/record"
	"jadewar/internal/profile/settings"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
)

// sit opens a game of Jade for two at this keyboard.
func sit(t *testing.T, hint func(context.Context, *table.Mirror) (string, error)) *rig.Alone {
	tab, err := table.Open(table.Config{Game: games.Jade(jade.Rules{Size: jade.Size{Rows: 3, Cols: 4}})})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	return rig.NewAlone(t, settings.Settings{}, func(c screen.Context) {
		Open(c, &backend.Sitting{Seats: tab.Here(), Onlooker: tab.Watch(), Hint: hint}, nil, nil)
	})
}

func TestTheReviewsKeyNeverResigns(t *testing.T) {
	r := sit(t, nil)
	r.Press("xry")
	r.Shows("!resigned")
	r.Press("r")
	r.Shows("to give this one up, press R")
	r.Press("Ryr")
	if r.Shows("resigned", "!u undo"); r.Study.Replay == nil || !r.Study.Visit.Review {
		t.Errorf("the review did not open: %+v", r.Study)
	}
}

func TestAHintIsForThePositionThatItWasAskedIn(t *testing.T) {
	r := sit(t, func(ctx context.Context, m *table.Mirror) (string, error) {
		if m.View.Moves == 0 {
			<-ctx.Done()
			return "D3x", nil
		}
		return "A1o", nil
	})
	r.Press("hxh")
	r.Await("Hint: ")
	r.Point(tea.MouseActionMotion, image.Pt(30, 10))
	r.Shows("Hint: A1o", "hand [x]", "o?")
	r.Press("\r")
	r.Shows("2 A1o", "hand [x]")
}

func TestASecondWinAgainstBotsAnnouncesTheNextLevel(t *testing.T) {
	earlier, err := record.Parse([]byte("game jade\nplayer 0 Ann\n# seat 1 is played by the level 3 bot\nF6o resign 1"))
	if err != nil {
		t.Fatal(err)
	}
	win := backend.Saved{
		State:  earlier.State(table.Onlooker),
		Resume: func() (*backend.Sitting, error) { return nil, nil },
	}
	bots := make(chan table.Seat, 1)
	config := table.Config{
		Game:   games.Jade(jade.Rules{Size: jade.Size{Rows: 3, Cols: 4}}),
		Summon: func(seat table.Seat) { bots <- seat },
	}
	for seat, display := range []table.Display{table.Here, table.BotOfLevel(3)} {
		place := table.Place{Player: table.Player{Seat: seat, Display: display}}
		config.Sitting.Places = append(config.Sitting.Places, place)
	}
	tab, err := table.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	r := rig.NewAlone(t, settings.Settings{}, func(c screen.Context) {
		c.Desk.Saved = func() ([]backend.Saved, error) { return []backend.Saved{win, win}, nil }
		Open(c, &backend.Sitting{Seats: tab.Here()}, nil, nil)
	})
	r.Press("x")
	(<-bots).Send(table.Action{Verb: table.Surrender})
	r.Await("You move up to level 4.")
}
