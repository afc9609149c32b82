package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"jadewar/internal/computer"
	"jadewar/internal/record"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// A sitting is a table in this program, and all that serves it.
type sitting struct {
	table   *table.Table
	store   *record.Store // nil if the game cannot be saved
	hosting *hosting      // nil if there are no guests
	warning error
	tidy    bool // the files are of our naming, and go if nothing is played
	bots    sync.WaitGroup
	closing sync.Once
}

var errUnsaved = refusal.New("unsaved", "this game is not being saved: %s")

func (r *run) open(o order) (_ *sitting, err error) {
	s := new(sitting)
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	kept, err := s.openStore(o, r.home.Games())
	if err != nil {
		return nil, err
	}
	var before *record.Hosting
	if s.store != nil {
		before = s.store.Hosting()
	}
	config, err := o.config(kept, before != nil)
	if err != nil {
		return nil, err
	}
	s.warning = cmp.Or(s.warning, o.overruled(config.Game.Setup()))
	if o.hosted || slices.ContainsFunc(config.Sitting.Places, func(p table.Place) bool { return p.Display == table.LAN }) {
		if s.hosting, err = listen(o.hosting, before); err != nil {
			return nil, err
		}
		if s.store != nil {
			s.store.SetHosting(&s.hosting.kept)
		}
	}
	config.Summon = func(seat table.Seat) {
		s.bots.Go(func() {
			if err := computer.Play(seat, rand.Uint64(), computer.Limits{}); err != nil {
				r.fail(err)
			}
		})
	}
	if err = s.lay(config); err == nil && s.hosting != nil {
		err = s.hosting.serve(s.table, config, r.home.HostKey())
	}
	return s, err
}

func (s *sitting) openStore(o order, dir string) (kept *record.Record, err error) {
	if kept, err = record.ReadIfQQ(o.record); err != nil {
		return nil, err
	}
	if kept == nil && o.record != "" {
		s.store, kept, err = record.Open(o.record)
		s.warning = tornNotice(o.record, kept)
		return kept, err
	}
	// A QQ replay is never written to: it is played on in a new file.
	game := o.setup.Game
	if kept = cmp.Or(kept, o.from); kept != nil {
		game = kept.Sitting.Setup.Game
	}
	s.tidy = true
	if s.store, err = record.Create(dir, game); err == nil && kept != nil {
		if err = s.store.Import(kept); err != nil {
			s.store.Discard()
		}
	}
	if err != nil {
		s.store, s.warning = nil, errUnsaved.With(err.Error())
	}
	return kept, nil
}

// lay opens the table. A game for which no file was asked goes on unsaved if the disk refuses it from the start.
func (s *sitting) lay(config table.Config) (err error) {
	if s.store != nil {
		config.Keeper = s.store
	}
	s.table, err = table.Open(config)
	if !errors.Is(err, table.ErrNotSaved) {
		return err
	}
	cause := refusal.From(err).Args[0]
	if !s.tidy {
		return fmt.Errorf("the game cannot be saved: %s", cause)
	}
	s.store.Discard()
	s.store, config.Keeper, s.warning = nil, nil, errUnsaved.With(cause)
	s.table, err = table.Open(config)
	return err
}

// wait returns when the sitting has ended, or ctx has.
func (s *sitting) wait(ctx context.Context) {
	select {
	case <-s.table.Ended():
	case <-ctx.Done():
	}
}

func (s *sitting) close() {
	s.closing.Do(func() {
		if s.table != nil {
			s.table.Close()
		}
		if s.hosting != nil {
			s.hosting.close()
		}
		s.bots.Wait()
		switch {
		case s.store == nil:
		case s.tidy:
			s.store.Discard()
		default:
			s.store.Close()
		}
	})
}
