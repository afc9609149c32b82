package club

import (
	"cmp"
	"flag"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/base/text"
	"jadewar/internal/catalog"
	"jadewar/internal/hall"
	"jadewar/internal/record"
	"jadewar/internal/refusal"
	"jadewar/table"
)

var errFlags = refusal.New("flags", "those flags cannot be read: %s")

// A plan is a table as a member asks for it.
type plan struct {
	config table.Config
	rated  bool
}

// parseFlags reads some flags, as people type them, and nothing else.
func parseFlags(set *flag.FlagSet, typed string) error {
	set.SetOutput(io.Discard)
	if err := set.Parse(strings.Fields(text.Fold(typed))); err != nil {
		return errFlags.With(text.Clean(err.Error(), table.MaxTalk))
	}
	if set.NArg() > 0 {
		return errFlags.With(text.Quote(set.Arg(0)))
	}
	return nil
}

// follows reports whether a room has a plan's rules and clock, whoever moves first in the war, and deals nobody a layout that others know.
func (r *room) follows(p plan) bool {
	s, want := r.sitting.Load(), p.config.Game.Setup()
	if p.config.Game.Traits().Deploys {
		want.Options["first"] = s.Setup.Options["first"]
	}
	return reflect.DeepEqual(s.Setup, want) && s.Clock == p.config.Sitting.Clock && s.Terms == p.config.Sitting.Terms && !r.dealsLayout()
}

// dealsLayout reports whether a newcomer would find the default layout deployed, as -debug has it.
func (r *room) dealsLayout() bool {
	return slices.ContainsFunc(r.sitting.Load().Places, func(p table.Place) bool { return p.Open && p.Layout != "" })
}

// readPlan reads a game and its flags.
func readPlan(typed string) (p plan, err error) {
	name, flags := hall.CutWord(typed)
	if _, err := gameNamed(name); err != nil {
		return p, err
	}
	game, options, s := catalog.Find(name), map[string]string{}, &p.config.Sitting
	set := flag.NewFlagSet(name, flag.ContinueOnError)
	game.DefineFlags(set, options)
	set.BoolVar(&p.rated, "rated", false, "")
	set.BoolVar(&s.NoDeductions, "no-deductions", false, "")
	clock, fair, debug := set.String("clock", "0", ""), set.String("fair", "", ""), set.Bool("debug", false, "")
	var displays [table.MaxSeats]string
	for seat := 1; seat < table.MaxSeats; seat++ {
		set.StringVar(&displays[seat], "d"+strconv.Itoa(seat), "", "")
	}
	if err := parseFlags(set, flags); err != nil {
		return p, err
	}
	if err := cmp.Or(record.SetClock(s, *clock), record.SetFair(&s.Terms, *fair)); err != nil {
		return p, err
	}
	// Nobody may close a club's table on the others.
	s.Terms.Forfeit = true
	if p.rated {
		_ = record.SetFair(&s.Terms, "all")
		if record.ClockText(s.Clock, s.Terms) == "" {
			_ = record.SetClock(s, game.RatedClock)
		}
		if game.Blind != "" {
			options["house"] = strings.TrimPrefix(options["house"]+","+game.Blind, ",")
		}
	}
	if p.config.Game, err = catalog.Open(table.Setup{Game: name, Options: options}); err != nil {
		return p, err
	}
	seats := p.config.Game.Traits().Seats
	for seat, typed := range displays {
		place := table.Place{Player: table.Player{Seat: seat}}
		switch place.Display, err = table.ParseDisplay(cmp.Or(typed, string(table.LAN))); {
		case err != nil || place.Display == table.Here:
			return p, table.ErrDisplay.With(text.Quote(typed))
		case !slices.Contains(seats, seat) && typed != "":
			return p, table.ErrNoSeat.With(strconv.Itoa(seat))
		case *debug && !place.Display.IsBot():
			place.Layout = game.DefaultLayout
		}
		s.Places = append(s.Places, place)
	}
	return p, nil
}
