package cli

import (
	"cmp"
	"errors"
	"time"

	"jadewar/internal/record"
	"jadewar/table"
	"jadewar/tui"
)

func (r *run) resume(args []string) error {
	if len(args) == 0 {
		latest, err := r.latestUnfinished()
		if err != nil {
			return err
		}
		args = []string{latest}
	}
	rec, err := record.Read(args[0])
	if err != nil {
		return err
	}
	f := &r.flags
	o := order{record: args[0], clock: f.clock, hosting: f.hosting}
	o.hosting.Headless = o.hosting.Headless || rec.WasHeadless(args[0])
	o.hosted = o.hosting != record.Hosting{}
	for seat, p := range f.players {
		p.Seat = seat
		o.players = append(o.players, p)
	}
	return r.sitDown(o)
}

func (r *run) latestUnfinished() (string, error) {
	entries, err := record.List(r.home.Games())
	for _, e := range entries {
		if e.Err == nil && !e.State.Over() {
			return e.Path, nil
		}
	}
	return "", cmp.Or(err, errors.New("there is no unfinished game to resume: name a file, or start a new game"))
}

func (r *run) replay(args []string) error {
	rec, err := begun(args[0])
	if err != nil {
		return err
	}
	return r.screens(func(d *desk, options *tui.Options) (err error) {
		options.Replay, err = d.film(rec)
		options.Warning = cmp.Or(tornNotice(args[0], rec), options.Warning)
		return err
	})
}

func (d *desk) saved() ([]tui.Saved, error) {
	entries, err := record.List(d.home.Games())
	list := make([]tui.Saved, len(entries))
	for i, e := range entries {
		list[i] = tui.Saved{
			Date: e.Changed, State: e.State, Err: e.Err,
			Resume: func() (*tui.Sitting, error) { return d.sit(order{record: e.Path}) },
			Replay: func() (*tui.Replay, error) {
				rec, err := begun(e.Path)
				if err != nil {
					return nil, err
				}
				return d.film(rec)
			},
		}
	}
	return list, err
}

func (d *desk) film(rec *record.Record) (*tui.Replay, error) {
	film, err := rec.Film()
	if err != nil {
		return nil, err
	}
	replay := &tui.Replay{Events: film.Events(), At: film.At}
	if !film.Secret() {
		replay.PlayOn = func(steps int, players []table.Player) (*tui.Sitting, error) {
			from := film.Until(steps)
			from.Date = time.Now()
			return d.sit(order{from: from, players: players})
		}
	}
	return replay, nil
}
