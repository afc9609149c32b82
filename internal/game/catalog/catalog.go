// Package catalog lists the games that jadewar can play. For each game it has an [Entry], which describes the
// game's options and notation, and the implementations of [table.Game] and [table.Match].
//
// Start with [All] and [Open]. Package games exports the part that other programs may use.
package catalog

import (
	"flag"
	"maps"
	"slices"
	"strconv"

	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// All lists every game, in the order of the help.
var All = []*Entry{&jadeEntry, &warEntry}

// An Entry describes one game to the command line, to the parser of game files and to clubs.
type Entry struct {
	Name          string
	Summary       string   // The help for "jadewar NAME".
	HostSummary   string   // The help for "jadewar host NAME".
	Options       []Option // They are in the order in which a game file lists them.
	DefaultLayout string   // It is "" for a game without layouts.
	Rated         RatedPlay
	open          func(table.Setup) (table.Game, error)

	// ResignWord is the word for a surrender in a game file.
	ResignWord string
	// DefaultOutcome is the outcome that a game file leaves out after a move.
	DefaultOutcome string
	// CutMove parses a move of several words at the start of a line that has been through [text.Fold].
	// It is nil if every move is one word.
	CutMove func(line string) (step table.Step, rest string, found bool)
	// LooksLikeMoves reports whether a folded line is meant as moves, even mistyped ones, and so is not a title.
	// It may be nil.
	LooksLikeMoves func(line string, words []string) bool
	// IsPartialMove reports whether a line is a move that was only partly written. It may be nil.
	IsPartialMove func(line string) bool
}

// An Option is a key of [table.Setup]. It is also a header of a game file, and a command-line flag.
type Option struct {
	Name   string
	Usage  string // The help for its flag. An option with no usage has no flag.
	IsList bool   // Its value may be empty, and the values of repeated headers are joined.

	// Switch, if set, names a boolean flag that replaces -Name. That flag sets the option to On or to Off.
	Switch, On, Off string
	// ImpliedBySeats, if set, makes the option On in a file that has layouts for exactly these seats.
	// Such a file needs no header for it.
	ImpliedBySeats []int
}

var (
	errUnknownGame   = refusal.New("game", "%s is not a game: give jade or war")
	errUnknownOption = refusal.New("option",
		"this game has an option %s, which this jadewar does not know: update jadewar")
	errUnknownRuleSet = refusal.New("rules", "%s is not a rule set: give classic or modern")
	errPlayerCount    = refusal.New("players", "%s is not a number of players: give 2 or 4")
	errWrongOutcome   = refusal.New("outcome", "the outcome of %s is %s, not %s")
	errSkipOutOfTurn  = refusal.New("skip", "seat %s is not on turn, so it cannot be skipped")
)

// Find returns the game with the given name, or nil.
func Find(name string) *Entry {
	return findFunc(func(e *Entry) bool { return e.Name == name })
}

// DefaultGame returns the game to assume for a file that does not name one.
// That is the first game that has layouts if the file has any, and otherwise the first game that has none.
func DefaultGame(hasLayouts bool) *Entry {
	return findFunc(func(e *Entry) bool { return (e.DefaultLayout != "") == hasLayouts })
}

func findFunc(match func(*Entry) bool) *Entry {
	if i := slices.IndexFunc(All, match); i >= 0 {
		return All[i]
	}
	return nil
}

// Open returns the game that a setup describes.
func Open(setup table.Setup) (table.Game, error) {
	if entry := Find(setup.Game); entry != nil {
		return entry.open(setup)
	}
	return nil, errUnknownGame.With(text.Quote(setup.Game))
}

// DefineFlags adds a flag for each of the game's options, and each flag stores its value in options.
func (e *Entry) DefineFlags(set *flag.FlagSet, options map[string]string) {
	for _, option := range e.Options {
		switch {
		case option.Usage == "":
			continue
		case option.Switch == "":
			set.Func(option.Name, option.Usage, func(value string) error {
				options[option.Name] = value
				return nil
			})
		default:
			set.BoolFunc(option.Switch, option.Usage, func(value string) error {
				on, err := strconv.ParseBool(value)
				options[option.Name] = option.Off
				if on {
					options[option.Name] = option.On
				}
				return err
			})
		}
	}
}

// HasOption reports whether one of the options has the given name.
func HasOption(options []Option, name string) bool {
	return slices.ContainsFunc(options, func(o Option) bool { return o.Name == name })
}

func checkOptions(setup table.Setup, known []Option) error {
	for _, name := range slices.Sorted(maps.Keys(setup.Options)) {
		if !HasOption(known, name) {
			return errUnknownOption.With(text.Quote(name))
		}
	}
	return nil
}

// basePosition returns the parts of a position that every game fills in alike.
func basePosition(game string, moves int, match table.Match) table.Position {
	turn, playing := match.Turn()
	p := table.Position{
		Game: game, Moves: moves, Over: !playing,
		// These are not nil, so that JSON has [] for them and not null.
		Winners: []int{}, Legal: []string{}, Pieces: []table.Piece{},
	}
	if playing {
		p.Turn = &turn
	}
	return p
}
