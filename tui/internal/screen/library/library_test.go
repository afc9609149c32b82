package library

import (
	"testing"
	"time"

	"jadewar/internal/game/record"
	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
)

func TestAFoldersGamesAreToldApartAndFoundByTheirFiles(t *testing.T) {
	var folder []backend.Saved
	for day, file := range [][2]string{{"final.txt", "F6o resign 1"}, {"friendly.txt", "F6o A4x resign 0"}, {"adjourned.txt", "F6o"}} {
		r, err := record.Parse([]byte("player 0 Ann\nplayer 1 Bo\n" + file[1]))
		if err != nil {
			t.Fatal(err)
		}
		film, _ := r.Replay()
		folder = append(folder, backend.Saved{
			Path: file[0], Date: time.Date(2026, time.Month(1+day), 9, 0, 0, 0, 0, time.UTC), State: film.StateAt(len(film.Events()), table.Onlooker),
			Replay: func() (*backend.Replay, error) { return &backend.Replay{Text: file[1]}, nil },
		})
	}
	r := rig.NewAlone(t, settings.Settings{}, func(c screen.Context) {
		OpenFolder(c, func(string) ([]backend.Saved, error) { return folder, nil }, "games")
	})
	r.Await("3 of 3")
	r.Shows("final  Ann v Bo", "friendly  Ann v Bo", "1-0", "0-1", "move 1")
	for words, want := range map[string]string{"FRIEND": "1 of 3", "bo >2026-01": "2 of 3", "<2026-03-09 jade": "2 of 3", ">": "3 of 3", "war": "0 of 3"} {
		r.Press("/" + words)
		r.Shows(want)
		r.Press("\x1b")
	}
	r.Press("/bo\r\t\t\tr")
	if r.Shows("1 of 3"); r.Went.Replay.Text != "F6o A4x resign 0" || !r.Went.Visit.Review {
		t.Errorf("the review of Bo's win opened %+v", r.Went.Replay)
	}
}
