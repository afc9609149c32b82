package play

import (
	"context"
	"image"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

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
