package library

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/game/record"
	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

func TestAFoldersGamesAreToldApartAndFoundByTheirFiles(t *testing.T) {
	var folder []backend.Saved
	files := [][2]string{{"final.txt", "F6o resign 1"}, {"friendly.txt", "F6o A4x resign 0"}, {"adjourned.txt", "F6o"}}
	for day, file := range files {
		r, err := record.Parse([]byte("player 0 Ann\nplayer 1 Bo\n" + file[1]))
		if err != nil {
			t.Fatal(err)
		}
		replay, _ := r.Replay()
		folder = append(folder, backend.Saved{
			Path: file[0], Date: time.Date(2026, time.Month(1+day), 9, 0, 0, 0, 0, time.UTC),
			State:  replay.StateAt(len(replay.Events()), table.Onlooker),
			Replay: func() (*backend.Replay, error) { return &backend.Replay{Text: file[1]}, nil },
		})
	}
	r := rig.NewAlone(t, settings.Settings{}, func(c screen.Context) {
		c.Desk.Folder = func(string) ([]backend.Saved, error) { return folder, nil }
		OpenFolder(c, "games")
	})
	r.Await("3 of 3")
	r.Shows("final      Ann v Bo", "friendly   Ann v Bo", "1-0", "0-1", "move 1")
	for words, want := range map[string]string{
		"FRIEND": "1 of 3", "bo >2026-01": "2 of 3", "<2026-03-09 jade": "2 of 3", ">": "3 of 3", "war": "0 of 3",
	} {
		r.Press("/" + words)
		r.Shows(want)
		r.Press("\x1b")
	}
	r.Press("/bo\r→→→r")
	if r.Shows("1 of 3"); r.Study.Replay.Text != "F6o A4x resign 0" || !r.Study.Visit.Review {
		t.Errorf("the review of Bo's win opened %+v", r.Study.Replay)
	}
}

func savedGame(t testing.TB, path, text string) backend.Saved {
	rec, err := record.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return backend.Saved{
		Path:   path,
		State:  rec.State(table.Onlooker),
		Replay: func() (*backend.Replay, error) { return &backend.Replay{Text: text}, nil },
	}
}

// openPage shows the page as the home screen would.
func openPage(t testing.TB, chosen settings.Settings, desk backend.Desk, games ...backend.Saved) *rig.Alone {
	desk.Saved = func() ([]backend.Saved, error) { return games, nil }
	return rig.NewAlone(t, chosen, func(c screen.Context) {
		c.Desk = desk
		c.Open(NewPage(c))
		c.Send(ui.ShownMsg{})
	})
}

func TestAGuestIsNeverShownTheHostsFiles(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	if err := os.WriteFile("secret.txt", []byte("F6o"), 0o600); err != nil {
		t.Fatal(err)
	}
	r := openPage(t, settings.Settings{}, backend.Desk{})
	r.Await("No games yet")
	r.Shows("!folder", "!open a file")
	r.Press("O")
	r.Shows("no folders can be opened here")
	r.Paste(dir)
	r.Paste("secret.txt")
	if len(r.Screens()) != 1 || len(r.Waiting) != 0 || r.Study.Replay != nil {
		t.Errorf("something was opened:\n%s", r.Text())
	}
}

func TestAFileOrAFolderIsPickedOrDropped(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	file := filepath.Join(dir, "my game.txt")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	r := openPage(t, settings.Settings{}, backend.Desk{Folder: func(path string) ([]backend.Saved, error) {
		return []backend.Saved{savedGame(t, path, "F6o # "+filepath.Base(path))}, nil
	}})
	r.Await("No games yet")
	r.ClickOn("O open a file")
	r.Await("my game.txt")
	r.ClickOn("my game.txt")
	if r.Study.Replay == nil || r.Study.Replay.Text != "F6o # my game.txt" {
		t.Fatalf("picking a file opened %+v", r.Study.Replay)
	}
	r.Study.Replay = nil
	r.Paste("'" + file + "' ")
	if r.Study.Replay == nil {
		t.Error("a dropped file was not opened")
	}
	r.Press("O\r")
	r.Await("1 of 1")
	r.Press("\x1b")
	r.Paste(dir)
	r.Await("1 of 1")
}

func TestTheMouseSelectsFiltersAndOpens(t *testing.T) {
	r := openPage(t, settings.Settings{}, backend.Desk{},
		savedGame(t, "a.txt", "player 0 Ann\nplayer 1 Bo\nF6o"),
		savedGame(t, "b\x1b[2J\n.txt", "player 0 Cy\nplayer 1 Di\nF6o resign 1"))
	r.Await("2 of 2")
	r.ClickOn("Cy v Di")
	if r.Shows("b .txt", "r review"); r.Study.Replay != nil {
		t.Error("the first click opened the game")
	}
	r.ClickOn("Cy v Di")
	if r.Study.Replay == nil {
		t.Error("the second click did not open the game")
	}
	r.ClickOn("drawn")
	r.Shows("0 of 2", "No game has this result.")
	r.ClickOn("all")
	r.ClickOn("a player or a date")
	r.Press("bo")
	r.Shows("1 of 2", "!Cy v Di")
}

func BenchmarkThousandsOfGames(b *testing.B) {
	games := slices.Repeat([]backend.Saved{savedGame(b, "a.txt", "player 0 Ann\nplayer 1 Bo\nF6o resign 1")}, 5000)
	r := openPage(b, settings.Settings{}, backend.Desk{}, games...)
	r.Send(tea.WindowSizeMsg{Width: 200, Height: 55})
	r.Await("5000 of 5000")
	for name, keys := range map[string]string{"move": "↓↑", "filter": "←→"} {
		b.Run(name, func(b *testing.B) {
			for i := range b.N {
				r.Send(rig.Key([]rune(keys)[i%2]))
			}
		})
	}
	b.Run("frame", func(b *testing.B) {
		for b.Loop() {
			r.Send(nil)
		}
	})
}
