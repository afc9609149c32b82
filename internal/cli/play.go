package cli

import (
	"cmp"
	"errors"
	"os"

	"golang.org/x/term"

	"jadewar/internal/hosting"
	"jadewar/internal/record"
	"jadewar/table/games"
	"jadewar/tui"
)

var errNoTerminal = errors.New("there is no terminal to play in: run jadewar in one, or use show, hint, join -pipe or host -headless")

func (r *run) checkTerminal() error {
	in, inIsFile := r.in.(*os.File)
	out, outIsFile := r.out.(*os.File)
	if !inIsFile || !outIsFile || !term.IsTerminal(int(in.Fd())) || !term.IsTerminal(int(out.Fd())) {
		return errNoTerminal
	}
	return nil
}

// screens runs the terminal, with what open puts in its options.
func (r *run) screens(open func(*desk, *tui.Options) error) (err error) {
	if err := r.checkTerminal(); err != nil {
		return err
	}
	defer r.catchSignals()()
	d := &desk{run: r}
	defer func() { err = cmp.Or(err, d.closeAll()) }()
	options := d.options()
	if err := open(d, &options); err != nil {
		return err
	}
	terminal := tui.Terminal{In: r.in, Out: r.out, Env: environ()}
	if err := tui.Run(r.ctx, terminal, options); err != nil {
		return err
	}
	return d.serveOthers()
}

func (r *run) menu([]string) error {
	if r.flags.count == 0 {
		return r.screens(func(*desk, *tui.Options) error { return nil })
	}
	if rec, err := record.Read(r.flags.record); err == nil && len(r.flags.options) == 0 {
		return r.play(rec.Game.Setup().Game)
	}
	return r.play(games.WarName)
}

func (r *run) play(game string) error {
	o, err := r.order(game, false)
	if err != nil {
		return err
	}
	return r.sitDown(o)
}

// sitDown opens a sitting, and plays or serves it.
func (r *run) sitDown(o hosting.Order) error {
	if o.Hosting.Headless {
		return r.headless(o)
	}
	if err := r.checkTerminal(); err != nil {
		// A bad file is named first: it would be the next complaint.
		if info, missing := os.Stat(o.Record); missing == nil && info.Size() > 0 {
			_, bad := record.Read(o.Record)
			return cmp.Or(bad, err)
		}
		return err
	}
	return r.screens(func(d *desk, options *tui.Options) (err error) {
		options.Sitting, err = d.sit(o)
		return err
	})
}
