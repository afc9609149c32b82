package cli

import (
	"cmp"
	"slices"
	"time"

	"jadewar/internal/hosting"
	"jadewar/internal/record"
	"jadewar/internal/storage"
	"jadewar/table"
	"jadewar/tui"
)

func (r *run) resume(args []string) error {
	if len(args) == 0 {
		latest, err := hosting.Latest(r.home)
		if err != nil {
			return err
		}
		args = []string{latest}
	}
	if _, err := record.Read(args[0]); err != nil {
		return err
	}
	f := &r.flags
	o := hosting.Order{Record: args[0], Clock: f.clock, Hosting: f.hosting}
	for seat, p := range f.players {
		p.Seat = seat
		o.Players = append(o.Players, p)
	}
	playsHere := slices.ContainsFunc(o.Players, func(p table.Player) bool { return p.Display == table.Here })
	if before := storage.Summarise(args[0]).Hosting; before != nil && before.Headless && (!playsHere || r.checkTerminal() != nil) {
		o.Hosting.Headless = true
	}
	return r.playOrServe(o)
}

func (r *run) replay(args []string) error {
	rec, err := readBegun(args[0])
	if err != nil {
		return err
	}
	return r.screens(func(b *backend, options *tui.Options) (err error) {
		options.Replay, err = b.replayOf(rec)
		options.Warning = cmp.Or(rec.TornNotice(args[0]), options.Warning)
		return err
	})
}

func (b *backend) saved() ([]tui.Saved, error) {
	entries, err := storage.List(b.home.Games())
	list := make([]tui.Saved, len(entries))
	for i, e := range entries {
		list[i] = tui.Saved{
			Date: e.Changed, State: e.State, Err: e.Err,
			Resume: func() (*tui.Sitting, error) { return b.openHere(hosting.Order{Record: e.Path}) },
			Replay: func() (*tui.Replay, error) {
				rec, err := readBegun(e.Path)
				if err != nil {
					return nil, err
				}
				return b.replayOf(rec)
			},
		}
	}
	return list, err
}

func (b *backend) replayOf(rec *record.Record) (*tui.Replay, error) {
	game, err := rec.Replay()
	if err != nil {
		return nil, err
	}
	replay := &tui.Replay{Events: game.Events(), At: game.At}
	if !rec.Secret() {
		replay.PlayOn = func(steps int, players []table.Player) (*tui.Sitting, error) {
			from := game.Until(steps)
			from.Date = time.Now()
			return b.openHere(hosting.Order{From: from, Players: players})
		}
	}
	return replay, nil
}
