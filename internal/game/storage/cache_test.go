package storage

import (
	"os"
	"path/filepath"
	"testing"

	"jadewar/table"
)

func TestACacheReadsOnlyWhatHasChanged(t *testing.T) {
	path := fileWith(t, "game jade\nF6o\n")
	var cache Cache
	state := func() *table.State {
		t.Helper()
		entries, err := cache.List(filepath.Dir(path))
		if err != nil || len(entries) != 1 {
			t.Fatalf("got %+v, %v", entries, err)
		}
		return entries[0].State
	}
	if first, second := state(), state(); first == nil || first != second {
		t.Error("an unchanged game was read again")
	}

	store, r, err := Open(path)
	check(t, err)
	r.Sitting.Number = 1
	r.Sitting.Places[1].Display = table.BotHard
	check(t, store.Keep(r.Sitting))
	if state().Player(1).Display != table.BotHard {
		t.Error("a new private file was not noticed")
	}
	check(t, store.Append([]table.Step{{Verb: table.Move, Seat: 1, Move: "A4x"}}))
	if state().View.Moves != 2 {
		t.Error("a new move was not noticed")
	}
	store.Close()

	check(t, os.WriteFile(path, []byte("game chess\n"), 0o600))
	if state() != nil {
		t.Error("a damaged game is still listed as it was")
	}
	check(t, Delete(path))
	if entries, err := cache.List(filepath.Dir(path)); err != nil || len(entries) != 0 {
		t.Errorf("after the deletion, got %+v, %v", entries, err)
	}
}
