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
	"jadewar/internal/game/catalog"
	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

var errFlags = refusal.New("flags", "those flags cannot be read: %s")

// A tableRequest is a table as a member asks for it.
type tableRequest struct {
	config table.Config
	rated  bool
}

// tableFlags holds the flags of a request for a table, apart from the game's own options.
type tableFlags struct {
	rated, noDeductions, debug bool
	clock, fair                string
	displays                   [table.MaxSeats]string
	// mustEnd is not a flag. It gives even an unrated table the clock and the rules that make sure that a game ends.
	mustEnd bool
}

func (f *tableFlags) define(set *flag.FlagSet) {
	set.BoolVar(&f.rated, "rated", false, "")
	set.BoolVar(&f.noDeductions, "no-deductions", false, "")
	set.BoolVar(&f.debug, "debug", false, "")
	set.StringVar(&f.clock, "clock", "0", "")
	set.StringVar(&f.fair, "fair", "", "")
	// Seat 0 is for the member who opens the table.
	for seat := 1; seat < table.MaxSeats; seat++ {
		set.StringVar(&f.displays[seat], "d"+strconv.Itoa(seat), "", "")
	}
}

// parseFlags parses a line that must hold flags and nothing else.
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

// parseTableRequest parses the name of a game, followed by flags.
func parseTableRequest(typed string) (tableRequest, error) {
	return parseRequest(typed, tableFlags{}, func(*flag.FlagSet) {})
}

// parseRequest is like parseTableRequest, but starts from some flags, and calls defineMore to define others.
func parseRequest(typed string, flags tableFlags, defineMore func(*flag.FlagSet)) (tableRequest, error) {
	typedGame, typedFlags := hall.CutWord(typed)
	name, err := parseGameName(typedGame)
	if err != nil {
		return tableRequest{}, err
	}
	setup := table.Setup{Game: name, Options: map[string]string{}}
	set := flag.NewFlagSet(name, flag.ContinueOnError)
	catalog.Find(name).DefineFlags(set, setup.Options)
	flags.define(set)
	defineMore(set)
	if err := parseFlags(set, typedFlags); err != nil {
		return tableRequest{}, err
	}
	sitting, err := flags.sitting(name)
	if err != nil {
		return tableRequest{}, err
	}
	if addRules := catalog.Find(name).Rated.AddRules; (flags.rated || flags.mustEnd) && addRules != nil {
		addRules(setup)
	}
	game, err := catalog.Open(setup)
	if err != nil {
		return tableRequest{}, err
	}
	sitting.Places, err = flags.places(game)
	return tableRequest{config: table.Config{Game: game, Sitting: sitting}, rated: flags.rated}, err
}

// sitting returns a sitting with the requested clock and terms, and no places yet.
func (f *tableFlags) sitting(gameName string) (table.Sitting, error) {
	s := table.Sitting{NoDeductions: f.noDeductions}
	if err := record.SetClock(&s, f.clock); err != nil {
		return s, err
	}
	if err := record.SetTerms(&s.Terms, f.fair); err != nil {
		return s, err
	}
	// Without Forfeit, one player who quits would close the table for all the others.
	s.Terms.Forfeit = true
	// A pause would stop the clock without limit.
	s.Terms.Strict = s.Terms.Strict || f.mustEnd
	if f.rated {
		if err := record.SetTerms(&s.Terms, "all"); err != nil {
			return s, err
		}
	}
	// A game that needs a clock gets the standard one if none was asked for.
	if !f.rated && !f.mustEnd || record.FormatClock(s.Clock, s.Terms) != "" {
		return s, nil
	}
	err := record.SetClock(&s, catalog.Find(gameName).Rated.Clock)
	return s, err
}

// places returns a place for each seat. A seat is open to members unless its flag names a bot.
func (f *tableFlags) places(game table.Game) ([]table.Place, error) {
	var places []table.Place
	for seat, typed := range f.displays {
		display, err := table.ParseDisplay(cmp.Or(typed, string(table.LAN)))
		if err != nil || display == table.Here {
			return nil, table.ErrDisplay.With(text.Quote(typed))
		}
		if typed != "" && !slices.Contains(game.Traits().Seats, seat) {
			return nil, table.ErrNoSeat.With(strconv.Itoa(seat))
		}
		place := table.Place{Player: table.Player{Seat: seat, Display: display}}
		if f.debug && !display.IsBot() {
			place.Layout = catalog.Find(game.Setup().Game).DefaultLayout
		}
		places = append(places, place)
	}
	return places, nil
}

// matches reports whether a room has the rules and the clock of a request, and secret layouts.
// The first move of a war passes round the table from game to game, so it does not matter who has it.
func (r *room) matches(wanted tableRequest) bool {
	saved := r.saved()
	setup := wanted.config.Game.Setup()
	if wanted.config.Game.Traits().Deploys {
		setup.Options["first"] = saved.Setup.Options["first"]
	}
	sameTerms := saved.Clock == wanted.config.Sitting.Clock && saved.Terms == wanted.config.Sitting.Terms
	return sameTerms && reflect.DeepEqual(saved.Setup, setup) && !r.hasKnownLayouts()
}
