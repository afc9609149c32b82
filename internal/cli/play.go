package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/charmbracelet/lipgloss"
	"golang.org/x/term"

	"jadewar/internal/record"
	"jadewar/table"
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
func (r *run) screens(open func(*desk, *tui.Options) error) error {
	if err := r.checkTerminal(); err != nil {
		return err
	}
	defer r.catchSignals()()
	d := &desk{run: r}
	defer d.close()
	options := d.options()
	if err := open(d, &options); err != nil {
		return err
	}
	terminal := tui.Terminal{In: r.in, Out: r.out, Env: os.Environ(), Light: !lipgloss.HasDarkBackground()}
	return tui.Run(r.ctx, terminal, options)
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
	o, err := r.order(game)
	if err != nil {
		return err
	}
	return r.screens(func(d *desk, options *tui.Options) (err error) {
		options.Sitting, err = d.sit(o)
		return err
	})
}

// order turns the flags into a sitting to open.
func (r *run) order(game string) (order, error) {
	f := &r.flags
	o := order{setup: table.Setup{Game: game, Options: f.options}, clock: f.clock, record: f.record, debug: f.debug}
	chosen, err := games.Open(o.setup)
	if err != nil {
		return o, usageError{err}
	}
	for seat, p := range f.players {
		if p == (table.Player{}) {
			continue
		}
		if seats := chosen.Traits().Seats; !slices.Contains(seats, seat) {
			return o, usageError{fmt.Errorf("seat %d does not play in this game: its seats are %d and %d", seat, seats[0], seats[1])}
		}
		p.Seat = seat
		o.players = append(o.players, p)
	}
	// A bad file is named even where there is no terminal.
	if info, err := os.Stat(f.record); err == nil && info.Size() > 0 && r.checkTerminal() != nil {
		_, err := record.Read(f.record)
		return o, err
	}
	return o, nil
}
