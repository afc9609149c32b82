package storage

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jadewar/internal/base/disk"
	"jadewar/internal/game/record"
	"jadewar/table"
)

func TestWhoIsStillPlayingPeople(t *testing.T) {
	const named = "player 0 Ann\nplayer 1 Bo\n"
	for text, want := range map[string]bool{
		named + "F6o": true, named + "F6o resign 1": false, "F6o": false, named + "# a study\nF6o": false,
		named + "# seat 1 is played by the easy bot\nF6o": false,
	} {
		path := fileWith(t, text)
		r, err := record.Read(path)
		if check(t, err); IsLiveHumanGame(path, r) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestARecordNamesItsBotAndItsResult(t *testing.T) {
	store, err := Create(t.TempDir(), "jade")
	check(t, err)
	r, _ := record.Parse([]byte("game jade\nplayer 0 Ann"))
	r.Sitting.Number, r.Sitting.Places[1].Display = 1, table.BotHard
	check(t, store.Keep(r.Sitting))
	check(t, store.Append([]table.Step{{Verb: table.Move, Move: "F6o"}}))
	check(t, store.Append([]table.Step{{Verb: table.Surrender, Seat: 1}}))
	text := contentsOf(t, store.Path())
	const ending = "# seat 1 is played by the hard bot\n\nF6o\nresign 1\n# result: won by seat 0 (Ann)\n"
	if !strings.HasSuffix(text, ending) {
		t.Errorf("got\n%s", text)
	}
	if err := Delete(store.Path()); !errors.Is(err, disk.ErrLocked) {
		t.Errorf("deleting an open game gave %v", err)
	}
	store.Close()
	check(t, Delete(store.Path()))
	if left, _ := os.ReadDir(filepath.Dir(store.Path())); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestAGuestsCopyIsKeptOnceAndListedBelowAFolder(t *testing.T) {
	r, _ := record.Parse([]byte("F6o resign 1"))
	replay, _ := r.Replay()
	dir := t.TempDir()
	for range 2 {
		check(t, SaveGuestCopy(filepath.Join(dir, "below"), &table.Mirror{State: *r.State(1), Events: replay.Events()}))
	}
	if entries, err := List(dir); err != nil || len(entries) != 1 || !entries[0].State.Over() {
		t.Errorf("got %+v, %v", entries, err)
	}
}
