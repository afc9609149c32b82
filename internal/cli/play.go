package cli

import (
	"cmp"
	"os"
	"os/user"
	"slices"

	"golang.org/x/term"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/catalog"
	"jadewar/internal/game/record"
	"jadewar/internal/server/hosting"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui"
)

var errNoTerminal = i18n.Errorf("there is no terminal to play in: run jadewar in one, or use show, hint, join -pipe or host -headless")

func (r *run) checkTerminal() error {
	if !isTerminal(r.in) || !isTerminal(r.out) {
		return errNoTerminal
	}
	return nil
}

// isTerminal takes a reader or a writer.
func isTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// screens runs the terminal, with what open puts in its options.
func (r *run) screens(open func(*backend, *tui.Options) error) (err error) {
	if err := r.checkTerminal(); err != nil {
		return err
	}
	defer r.catchSignals()()
	b := &backend{run: r}
	defer func() { err = cmp.Or(err, b.closeAll()) }()
	options := b.options()
	if err := open(b, &options); err != nil {
		return err
	}
	terminal := tui.Terminal{In: r.in, Out: r.out, Env: append(loginName(), environ()...)}
	if err := tui.Run(r.ctx, terminal, options); err != nil {
		return err
	}
	return b.serveOthers()
}

func (r *run) menu([]string) error {
	if r.flags.count == 0 {
		return r.screens(func(*backend, *tui.Options) error { return nil })
	}
	if rec, err := record.Read(r.flags.record); err == nil && len(r.flags.options) == 0 {
		return r.play(rec.Game.Setup().Game, false)
	}
	return r.play(x4warGame.Name, false)
}

func (r *run) play(game string, guests bool) error {
	o, err := r.order(game, guests)
	if err != nil {
		return err
	}
	return r.playOrServe(o)
}

// playOrServe opens a sitting, and plays or serves it.
func (r *run) playOrServe(o hosting.Order) error {
	if o.Hosting.Headless {
		return r.headless(o)
	}
	if err := r.checkTerminal(); err != nil {
		// A bad file is reported first, since a terminal would not help.
		if info, missing := os.Stat(o.Record); missing == nil && info.Size() > 0 {
			_, bad := record.Read(o.Record)
			return cmp.Or(bad, err)
		}
		return err
	}
	return r.screens(func(b *backend, options *tui.Options) (err error) {
		options.Sitting, err = b.openHere(o)
		return err
	})
}

// order turns the flags into a sitting to open.
func (r *run) order(game string, guests bool) (hosting.Order, error) {
	f := &r.flags
	o := hosting.Order{
		Setup: table.Setup{Game: game, Options: f.options}, Clock: f.clock, Fair: f.fair, Record: f.record,
		NoDeductions: f.noDeductions, Guests: guests, Hosting: f.hosting,
	}
	chosen, err := games.Open(o.Setup)
	if err != nil {
		return o, usageError{err}
	}
	if f.debug {
		o.Layout = catalog.Find(game).DefaultLayout
	}
	seats := chosen.Traits().Seats
	o.OwnName = r.ownName()
	for seat, p := range f.players {
		plays := slices.Contains(seats, seat)
		switch {
		case !plays && p != table.Player{}:
			return o, usageError{i18n.Errorf("seat %d does not play in this game: its seats are %d and %d", seat, seats[0], seats[1])}
		case p.Display == table.Here && f.hosting.Headless:
			return o, usagef("-d%d: with -headless there is no screen to play here on", seat)
		case plays:
			p.Seat = seat
			o.Players = append(o.Players, p)
		}
	}
	return o, nil
}

// loginName is the variable that names the user, for an environment that lacks it.
func loginName() []string {
	current, err := user.Current()
	if err != nil || os.Getenv("USERNAME") != "" {
		return nil
	}
	return []string{"USER=" + current.Username}
}
