package hosting

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"time"

	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// patrolEvery is how often the files of an open game are checked for edits.
const patrolEvery = time.Second

var (
	errUnsaved = refusal.New("unsaved", "this game is not being saved: %s")
	errEdited  = refusal.New("edited", "the game's file was changed while it was open, so the game was put back, and the change is in %s")
)

// A keeper is a table's store, shared between the table and the patrol of its files.
type keeper struct {
	mu    sync.Mutex
	store *storage.Store
	// automatic is set if nobody named the files, so that they may go if nothing was done in them.
	automatic bool
	// moved is told of each file that the sitting is kept in, once it is.
	moved func(path string)
	path  string
}

// openKeeper opens the order's file, or makes one in dir. A game for which no
// file was named goes on with no keeper, and a warning, if none can be made.
func openKeeper(o Order, dir string) (k *keeper, kept *record.Record, warning, err error) {
	if kept, err = record.ReadIfReadOnly(o.Record); err != nil {
		return nil, nil, nil, err
	}
	if kept == nil && o.Record != "" {
		store, kept, err := storage.Open(o.Record)
		if err != nil {
			return nil, nil, nil, err
		}
		return &keeper{store: store, automatic: isIn(dir, o.Record) && store.KnowsSeats()}, kept, kept.TornNotice(o.Record), nil
	}
	game := o.Setup.Game
	kept = cmp.Or(kept, o.From)
	if kept != nil {
		game = kept.Sitting.Setup.Game
	}
	store, err := storage.Create(dir, game)
	if err == nil && kept != nil {
		if err = store.Import(kept); err != nil {
			store.Discard()
		}
	}
	if err != nil {
		return nil, kept, errUnsaved.With(err.Error()), nil
	}
	return &keeper{store: store, automatic: true}, kept, nil, nil
}

func (k *keeper) Keep(s table.Sitting) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := k.store.Keep(s); err != nil {
		return err
	}
	if k.path != k.store.Path() {
		k.path = k.store.Path()
		k.moved(k.path)
	}
	return nil
}

func (k *keeper) Append(steps []table.Step) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.store.Append(steps)
}

func (k *keeper) KeepTurn(turn table.Turn) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.store.KeepTurn(turn)
}

func (k *keeper) patrol() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.store.Patrol()
}

// close lets go of the files, once the table has ended for a reason. A sitting that
// was only stopped is left to be resumed, unless nothing at all was done at it.
func (k *keeper) close(reason error) (warning error) {
	s, quit := k.store, errors.Is(reason, table.ErrQuit)
	sitting := s.Sitting()
	deployed := slices.ContainsFunc(sitting.Places, func(p table.Place) bool { return p.Layout != "" && !p.Display.IsBot() })
	untouched := s.Hosting() == nil && sitting.Number <= 1 && !deployed
	if k.automatic && !s.Played() && (quit || untouched) {
		s.Discard()
		return nil
	}
	defer s.Close()
	warning = s.Mend()
	if warning == nil && quit {
		warning = s.End()
	}
	if edits := s.Edits(); warning == nil && edits != nil {
		return errEdited.With(edits[len(edits)-1])
	}
	return warning
}
