package hosting

import (
	"errors"
	"slices"
	"time"

	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/profile/home"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// fileCheckInterval is how often the files of an open game are checked for edits.
const fileCheckInterval = time.Second

var (
	errUnsaved = refusal.New("unsaved", "this game is not being saved: %s")
	errEdited  = refusal.New("edited",
		"the game's file was changed while it was open, so the game was put back, and the change is in %s")
)

// A keeper is the [table.Keeper] of a hosted table. It is a store that also records where its games are, so that
// [LatestResumable] can find those outside the folder of saved games.
type keeper struct {
	*storage.Store
	home home.Home
	// autoNamed is set if the program chose the file's name. Such a file may be removed if nothing was played in it.
	autoNamed bool
	// lastPath is the latest path that has been recorded. Only Keep uses it, and a table never calls that concurrently.
	lastPath string
}

// openStorage sets t.keeper, and returns the game to continue, or nil for a new game. It uses the request's file if
// that can be written, and otherwise creates one among the saved games. If that fails, it only sets t.Warning.
func (t *Table) openStorage(req Request, h home.Home) (*record.Record, error) {
	// This is nil unless the file is of a kind to which moves cannot be added, such as a study.
	saved, err := record.ReadIfReadOnly(req.Path)
	if err != nil {
		return nil, err
	}
	if saved == nil && req.Path != "" {
		store, saved, err := storage.Open(req.Path)
		if err != nil {
			return nil, err
		}
		t.keeper = &keeper{Store: store, home: h, autoNamed: isInDir(h.GamesDir(), req.Path) && store.HasSitting()}
		t.Warning = saved.TruncationWarning(req.Path)
		return saved, nil
	}
	if saved == nil {
		saved = req.Source
	}
	store, err := createStore(h.GamesDir(), req.Setup.Game, saved)
	if err != nil {
		t.Warning = errUnsaved.With(err.Error())
		return saved, nil
	}
	t.keeper = &keeper{Store: store, home: h, autoNamed: true}
	return saved, nil
}

// createStore creates a file in dir. It holds a copy of source, or is for a new game if source is nil.
func createStore(dir, gameName string, source *record.Record) (*storage.Store, error) {
	if source == nil {
		return storage.Create(dir, gameName)
	}
	store, err := storage.Create(dir, source.Sitting.Setup.Game)
	if err != nil {
		return nil, err
	}
	if err := store.Import(source); err != nil {
		store.CloseOrDelete()
		return nil, err
	}
	return store, nil
}

// Keep implements [table.Keeper].
func (k *keeper) Keep(sitting table.Sitting) error {
	if err := k.Store.Keep(sitting); err != nil {
		return err
	}
	if path := k.Path(); path != k.lastPath {
		k.lastPath = path
		rememberExternalGame(k.home, path)
	}
	return nil
}

// finish closes the files after the table has ended for the given reason. A sitting that was only stopped is left so
// that it can be resumed, unless nothing at all was done in it.
func (k *keeper) finish(reason error) (warning error) {
	quit := errors.Is(reason, table.ErrQuit)
	sitting := k.Sitting()
	hasOwnLayout := func(p table.Place) bool { return p.Layout != "" && !p.Display.IsBot() }
	// A sitting is untouched if it was never open to guests, is in its first game, and no person has a layout.
	untouched := k.Hosting() == nil && sitting.Number <= 1 && !slices.ContainsFunc(sitting.Places, hasOwnLayout)
	if k.autoNamed && !k.IsWorthKeeping() && (quit || untouched) {
		k.CloseOrDelete()
		return nil
	}
	defer k.Close()
	if err := k.Repair(); err != nil {
		return err
	}
	if quit {
		if err := k.End(); err != nil {
			return err
		}
	}
	if copies := k.EditedCopies(); len(copies) > 0 {
		return errEdited.With(copies[len(copies)-1])
	}
	return nil
}
