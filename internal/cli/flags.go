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

// flagValues holds the values of the flags of all commands. Each command defines only some of them.
type flagValues struct {
	anyGiven bool // The command line has at least one flag.
	help     bool
	version  bool

	// These flags set up a table.
	gameOptions   map[string]string // The keys are those of table.Setup.Options.
	players       [table.MaxSeats]table.Player
	defaultLayout bool
	noDeductions  bool
	clock         string
	terms         string
	recordPath    string
	hosting       storage.Hosting

	// These flags are for joining, and for running a club.
	name       string // The player's name, or the club's.
	passphrase string
	seat       int
	watch      bool
	pipe       bool
	clubDir    string

	// These flags are for showing and analysing a game file.
	viewer string // The text of -as: a seat, "all" or nothing.
	json   bool
	level  table.Display
	limits engine.Limits
	seed   uint64
}

// A flagGroup defines some related flags in a flag set, and binds them to fields of a flagValues.
//
// In a flag's usage text, the word in back quotes is the placeholder for its value, and a remark in brackets at the
// end gives the default.
type flagGroup func(*flag.FlagSet, *flagValues)

// flagSet returns the command's flags, bound to the fields of f.
func (c *command) flagSet(f *flagValues) *flag.FlagSet {
	set := flag.NewFlagSet(c.name, flag.ContinueOnError)
	f.gameOptions = map[string]string{}
	commonFlags(set, f)
	for _, group := range c.flags {
		group(set, f)
	}
	return set
}

// commonFlags defines the flags that every command has.
func commonFlags(set *flag.FlagSet, f *flagValues) {
	set.BoolVar(&f.help, "help", false, i18n.N("print this help"))
	set.BoolVar(&f.help, "usage", false, i18n.N("print this help"))
	set.BoolVar(&f.version, "version", false, i18n.N("print the version"))
}

// gameFlags returns the group of flags that set the options of one game.
func gameFlags(game *catalog.Entry) flagGroup {
	return func(set *flag.FlagSet, f *flagValues) {
		game.DefineFlags(set, f.gameOptions)
		set.BoolVar(&f.noDeductions, "no-deductions", false,
			i18n.N("show nobody what a face-down piece can be, or Jade's counts and warnings"))
		if game.DefaultLayout != "" {
			set.BoolVar(&f.defaultLayout, "debug", false, i18n.N("start every army in the default layout"))
		}
	}
}

// seatFlags defines -pN, -cN and -dN for each seat N. They set the player's name, their colour and their display,
// which says whether they play at this terminal, over the network or as a bot.
func seatFlags(set *flag.FlagSet, f *flagValues) {
	for seat := range f.players {
		player := &f.players[seat]
		digit := strconv.Itoa(seat)
		set.Func("p"+digit, i18n.N("the `NAME` of the player in that seat"), func(value string) error {
			player.Name = table.CleanName(value)
			return record.CheckName(value)
		})
		set.Func("c"+digit, i18n.N("the `COLOUR` of that seat: an X11 name, #rrggbb, or 0 to 255"),
			func(value string) error {
				player.Colour = strings.Join(strings.Fields(value), " ")
				_, err := colour.Parse(value)
				return err
			})
		set.Func("d"+digit, i18n.N("that seat's `DISPLAY`: here, lan, bot, or bot:LEVEL such as bot:3 or bot:hard"),
			func(value string) (err error) {
				player.Display, err = table.ParseDisplay(value)
				return err
			})
	}
}

// playFlags defines the flags of a command that starts a game.
func playFlags(set *flag.FlagSet, f *flagValues) {
	tableFlags(set, f)
	set.StringVar(&f.recordPath, "record", "", i18n.N("keep the game in `FILE`, and go on from it if it holds one"))
}

// tableFlags defines the flags of any command that opens a table. The clock and the terms are only validated here.
// Their text is applied later, on top of what a resumed game already has.
func tableFlags(set *flag.FlagSet, f *flagValues) {
	set.Func("clock",
		i18n.N("the `TIME` for each move, such as 60s; or for the game and after each move, such as 5m+3s (none)"),
		func(value string) error {
			f.clock = value
			return record.SetClock(new(table.Sitting), value)
		})
	set.Func("fair",
		i18n.N("terms for strangers, as `A,B`: forfeit, no-talk, etiquette, swap, strict, or all (none)"),
		func(value string) error {
			f.terms = value
			return record.SetTerms(new(table.Terms), value)
		})
	set.StringVar(&f.hosting.Listen, "listen", "",
		i18n.N("the `ADDRESS` at which guests join; port 0 picks a free one (:1992)"))
	set.StringVar(&f.hosting.SSH, "ssh", "", i18n.N("also let guests in by ssh, at `ADDRESS` (off)"))
}

func headlessFlag(set *flag.FlagSet, f *flagValues) {
	set.BoolVar(&f.hosting.Headless, "headless", false,
		i18n.N("open every seat, show no screen, and print the line that joins"))
}

func joinFlags(set *flag.FlagSet, f *flagValues) {
	f.seat = table.AnySeat
	set.Func("name", i18n.N("your `NAME`"), f.setName)
	set.Func("seat", i18n.N("the `SEAT` to take, 0 to 3 (the first free one)"), func(value string) (err error) {
		f.seat, err = parseSeat(value)
		return err
	})
	set.StringVar(&f.passphrase, "word", "", i18n.N("at a club, the `WORD` from your other machine that adds this one"))
	set.BoolVar(&f.watch, "watch", false, i18n.N("join as an onlooker"))
	set.BoolVar(&f.pipe, "pipe", false, i18n.N("read actions as lines, and print JSON"))
}

func clubFlags(set *flag.FlagSet, f *flagValues) {
	set.StringVar(&f.hosting.Listen, "listen", "",
		i18n.N("the `ADDRESS` at which members join; port 0 picks a free one (:1992)"))
	set.StringVar(&f.hosting.SSH, "ssh", "", i18n.N("the `ADDRESS` at which members come by ssh, or off (port 2292)"))
	set.Func("name", i18n.N("the club's `NAME`"), f.setName)
}

func clubDirFlag(set *flag.FlagSet, f *flagValues) {
	set.StringVar(&f.clubDir, "dir", "", i18n.N("the `DIR` that holds the club (club, in the data directory)"))
}

func showFlags(set *flag.FlagSet, f *flagValues) {
	set.StringVar(&f.viewer, "as", "", i18n.N("see the war as `SEAT` does, or all for every piece (as an onlooker)"))
	jsonFlag(set, f)
}

func analyseFlags(set *flag.FlagSet, f *flagValues) {
	set.StringVar(&f.viewer, "as", "",
		i18n.N("judge by what `SEAT` knows, which an unfinished war needs (the seat on turn)"))
	jsonFlag(set, f)
}

func reviewFlags(set *flag.FlagSet, f *flagValues) {
	set.StringVar(&f.viewer, "as", "",
		i18n.N("judge only the moves of `SEAT`, which an unfinished war needs (every seat)"))
	jsonFlag(set, f)
}

func jsonFlag(set *flag.FlagSet, f *flagValues) {
	set.BoolVar(&f.json, "json", false, i18n.N("print one JSON object"))
}

func levelFlag(set *flag.FlagSet, f *flagValues) {
	f.level = table.BotHard
	set.Func("level", i18n.N("the bot's `LEVEL`: 1 to 8, easy, normal or hard (hard)"), func(value string) error {
		level, err := table.ParseDisplay("bot:" + strings.TrimPrefix(value, "bot:"))
		if err != nil {
			return i18n.Errorf("%s is not a level: give 1 to 8, easy, normal or hard", text.Quote(value))
		}
		f.level = level
		return nil
	})
}

// searchFlags defines the flags that control the engine's search.
func searchFlags(set *flag.FlagSet, f *flagValues) {
	set.DurationVar(&f.limits.Time, "time", 0,
		i18n.N("think for this `TIME` about each position, however long; without it, the bot chooses"))
	set.IntVar(&f.limits.Sims, "sims", 0,
		i18n.N("think for `N` simulations, which with -seed gives the same answer every time"))
	set.Uint64Var(&f.seed, "seed", rand.Uint64(), i18n.N("the `SEED` of the bot's randomness (a random one)"))
}

func (f *flagValues) setName(value string) error {
	f.name = value
	return record.CheckName(value)
}

func parseSeat(s string) (int, error) {
	seat, err := strconv.Atoi(s)
	if err != nil || seat < 0 || seat >= table.MaxSeats {
		return 0, i18n.Errorf("%s is not a seat: give 0 to 3", text.Quote(s))
	}
	return seat, nil
}
