package cli

import (
	"flag"
	"math/rand/v2"
	"strconv"
	"strings"

	"jadewar/internal/base/colour"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/engine"
	"jadewar/internal/game/catalog"
	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/table"
)

// flags holds the value of every flag of every command.
type flags struct {
	count         int // of the flags given
	help, version bool

	options     map[string]string // the game's, as a table.Setup names them
	players     [table.MaxSeats]table.Player
	debug       bool
	clock, fair string
	record      string

	noDeductions bool
	hosting      storage.Hosting

	name, word  string
	dir         string
	seat        int
	watch, pipe bool

	level  table.Display
	limits engine.Limits
	seed   uint64

	as   string
	json bool
}

// A flagGroup defines some flags. In a flag's usage, the word in back quotes names its value.
type flagGroup func(*flag.FlagSet, *flags)

func commonFlags(set *flag.FlagSet, f *flags) {
	set.BoolVar(&f.help, "help", false, i18n.N("print this help"))
	set.BoolVar(&f.help, "usage", false, i18n.N("print this help"))
	set.BoolVar(&f.version, "version", false, i18n.N("print the version"))
}

// gameFlags returns a flag for each of a game's options, and two more if it has hidden layouts.
func gameFlags(game *catalog.Entry) flagGroup {
	return func(set *flag.FlagSet, f *flags) {
		game.DefineFlags(set, f.options)
		set.BoolVar(&f.noDeductions, "no-deductions", false, i18n.N("show nobody what a face-down piece can be, or Jade's counts and warnings"))
		if game.DefaultLayout != "" {
			set.BoolVar(&f.debug, "debug", false, i18n.N("start every army in the default layout"))
		}
	}
}

func seatFlags(set *flag.FlagSet, f *flags) {
	for seat := range f.players {
		p, n := &f.players[seat], strconv.Itoa(seat)
		set.Func("p"+n, i18n.N("the `NAME` of the player in that seat"), func(value string) error {
			p.Name = table.CleanName(value)
			return record.CheckName(value)
		})
		set.Func("c"+n, i18n.N("the `COLOUR` of that seat: an X11 name, #rrggbb, or 0 to 255"), func(value string) error {
			p.Colour = strings.Join(strings.Fields(value), " ")
			_, err := colour.Parse(value)
			return err
		})
		set.Func("d"+n, i18n.N("that seat's `DISPLAY`: here, lan, bot, bot:easy, bot:normal or bot:hard"), func(value string) (err error) {
			p.Display, err = table.ParseDisplay(value)
			return err
		})
	}
}

func playFlags(set *flag.FlagSet, f *flags) {
	tableFlags(set, f)
	set.StringVar(&f.record, "record", "", i18n.N("keep the game in `FILE`, and go on from it if it holds one"))
}

func tableFlags(set *flag.FlagSet, f *flags) {
	set.Func("clock", i18n.N("the `TIME` for each move, such as 60s; or for the game and after each move, such as 5m+3s (none)"), func(value string) error {
		f.clock = value
		return record.SetClock(new(table.Sitting), value)
	})
	set.Func("fair", i18n.N("terms for strangers, as `A,B`: forfeit, no-talk, etiquette, swap, strict, or all (none)"), func(value string) error {
		f.fair = value
		return record.SetFair(new(table.Terms), value)
	})
	set.StringVar(&f.hosting.Listen, "listen", "", i18n.N("the `ADDRESS` at which guests join; port 0 picks a free one (:1992)"))
	set.StringVar(&f.hosting.SSH, "ssh", "", i18n.N("also let guests in by ssh, at `ADDRESS` (off)"))
}

func hostFlags(set *flag.FlagSet, f *flags) {
	set.BoolVar(&f.hosting.Headless, "headless", false, i18n.N("open every seat, show no screen, and print the line that joins"))
}

func joinFlags(set *flag.FlagSet, f *flags) {
	f.seat = table.AnySeat
	set.Func("name", i18n.N("your `NAME`"), func(value string) error {
		f.name = value
		return record.CheckName(value)
	})
	set.Func("seat", i18n.N("the `SEAT` to take, 0 to 3 (the first free one)"), func(value string) (err error) {
		f.seat, err = parseSeat(value)
		return err
	})
	set.StringVar(&f.word, "word", "", i18n.N("at a club, the `WORD` from your other machine that adds this one"))
	set.BoolVar(&f.watch, "watch", false, i18n.N("join as an onlooker"))
	set.BoolVar(&f.pipe, "pipe", false, i18n.N("read actions as lines, and print JSON"))
}

func dirFlag(set *flag.FlagSet, f *flags) {
	set.StringVar(&f.dir, "dir", "", i18n.N("the `DIR` that holds the club (club, in the data directory)"))
}

func clubFlags(set *flag.FlagSet, f *flags) {
	set.StringVar(&f.hosting.Listen, "listen", "", i18n.N("the `ADDRESS` at which members join; port 0 picks a free one (:1992)"))
	set.StringVar(&f.hosting.SSH, "ssh", "", i18n.N("the `ADDRESS` at which members come by ssh, or off (port 2292)"))
	set.Func("name", i18n.N("the club's `NAME`"), func(value string) error {
		f.name = value
		return record.CheckName(value)
	})
}

func parseSeat(s string) (int, error) {
	seat, err := strconv.Atoi(s)
	if err != nil || seat < 0 || seat >= table.MaxSeats {
		return 0, i18n.Errorf("%s is not a seat: give 0 to 3", text.Quote(s))
	}
	return seat, nil
}

func showFlags(set *flag.FlagSet, f *flags) {
	set.StringVar(&f.as, "as", "", i18n.N("see the war as `SEAT` does, or all for every piece (as an onlooker)"))
	set.BoolVar(&f.json, "json", false, i18n.N("print one JSON object"))
}

func (c *command) flagSet(f *flags) *flag.FlagSet {
	set := flag.NewFlagSet(c.name, flag.ContinueOnError)
	f.options = map[string]string{}
	commonFlags(set, f)
	for _, group := range c.flags {
		group(set, f)
	}
	return set
}

func analyseFlags(set *flag.FlagSet, f *flags) {
	set.StringVar(&f.as, "as", "", i18n.N("judge by what `SEAT` knows, which an unfinished war needs (the seat on turn)"))
	set.BoolVar(&f.json, "json", false, i18n.N("print one JSON object"))
}

func reviewFlags(set *flag.FlagSet, f *flags) {
	set.StringVar(&f.as, "as", "", i18n.N("judge only the moves of `SEAT`, which an unfinished war needs (every seat)"))
	set.BoolVar(&f.json, "json", false, i18n.N("print one JSON object"))
}

func levelFlag(set *flag.FlagSet, f *flags) {
	f.level = table.BotHard
	set.Func("level", i18n.N("the bot's `LEVEL`: easy, normal or hard (hard)"), func(value string) (err error) {
		if f.level, err = table.ParseDisplay("bot:" + strings.TrimPrefix(value, "bot:")); err != nil {
			return i18n.Errorf("%s is not a level: give easy, normal or hard", text.Quote(value))
		}
		return nil
	})
}

func thinkFlags(set *flag.FlagSet, f *flags) {
	set.DurationVar(&f.limits.Time, "time", 0, i18n.N("think for this `TIME` about each position, however long; without it, the bot chooses"))
	set.IntVar(&f.limits.Sims, "sims", 0, i18n.N("think for `N` simulations, which with -seed gives the same answer every time"))
	set.Uint64Var(&f.seed, "seed", rand.Uint64(), i18n.N("the `SEED` of the bot's randomness (a random one)"))
}
