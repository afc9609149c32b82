// Package catalog lists the games: how each fits a table, its options, and the
// notation of its steps. Package games exports the part that other programs may use.
package catalog

import (
	"flag"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// All lists every game, in the order of the help.
var All = []*Entry{&jadeEntry, &warEntry}

// An Entry is all that game files and the command line know of a game.
type Entry struct {
	Name                 string
	Summary, HostSummary string   // the help for jadewar NAME and jadewar host NAME
	Options              []Option // in the order that a file lists them
	DefaultLayout        string   // "" unless the game deploys
	Rated                RatedPlay
	open                 func(table.Setup) (table.Game, error)

	Resign       string // the word that a file has for a surrender
	PlainOutcome string // the outcome of an uneventful move, which a file does not write after it
	// CutMove reads a move of several words from the start of a line that has been through text.Fold. It is nil if every move is one word.
	CutMove func(line string) (step table.Step, rest string, found bool)
	// LikeMoves, if set, reports whether such a line is meant as moves, even mistyped ones, and so is not a title.
	LikeMoves func(line string, words []string) bool
	// HalfMove, if set, reports whether a line is a move whose writing was cut short.
	HalfMove func(line string) bool
}

// An Option is a key of [table.Setup], and so a header of a game file and a flag.
type Option struct {
	Name, Usage string // with no usage it has no flag
	IsList      bool   // it may be empty, and several headers add up
	// Switch, if set, names a boolean flag that takes the place of -Name and chooses between On and Off.
	Switch, On, Off string
	// A file that has layouts for just the seats in OnForLayouts has the option On, so it need not say so.
	OnForLayouts []int
}

var (
	errGame    = refusal.New("game", "%s is not a game: give jade or war")
	errOption  = refusal.New("option", "this game has an option %s, which this jadewar does not know: update jadewar")
	errRules   = refusal.New("rules", "%s is not a rule set: give classic or modern")
	errPlayers = refusal.New("players", "%s is not a number of players: give 2 or 4")
	errOutcome = refusal.New("outcome", "the outcome of %s is %s, not %s")
	errSkip    = refusal.New("skip", "seat %s is not on turn, so it cannot be skipped")
)

// Find returns the game with a name, or nil.
func Find(name string) *Entry { return first(func(e *Entry) bool { return e.Name == name }) }

// Implied returns the game in a file that has no game line: the first that deploys if there are layouts, and else the first that does not.
func Implied(hasLayouts bool) *Entry {
	return first(func(e *Entry) bool { return (e.DefaultLayout != "") == hasLayouts })
}

func first(fits func(*Entry) bool) *Entry {
	if i := slices.IndexFunc(All, fits); i >= 0 {
		return All[i]
	}
	return nil
}

// Open returns the game that a setup describes.
func Open(setup table.Setup) (table.Game, error) {
	if entry := Find(setup.Game); entry != nil {
		return entry.open(setup)
	}
	return nil, errGame.With(text.Quote(setup.Game))
}

// DefineFlags adds a flag for each of the game's options, which sets it in options.
func (e *Entry) DefineFlags(set *flag.FlagSet, options map[string]string) {
	for _, option := range e.Options {
		switch {
		case option.Usage == "":
		case option.Switch == "":
			set.Func(option.Name, option.Usage, func(value string) error {
				options[option.Name] = value
				return nil
			})
		default:
			set.BoolFunc(option.Switch, option.Usage, func(value string) error {
				on, err := strconv.ParseBool(value)
				options[option.Name] = map[bool]string{true: option.On, false: option.Off}[on]
				return err
			})
		}
	}
}

// HasOption reports whether one of the options has a name.
func HasOption(options []Option, name string) bool {
	return slices.ContainsFunc(options, func(o Option) bool { return o.Name == name })
}

func checkOptions(setup table.Setup, known []Option) error {
	for _, name := range slices.Sorted(maps.Keys(setup.Options)) {
		if !HasOption(known, name) {
			return errOption.With(text.Quote(name))
		}
	}
	return nil
}

// position returns the parts of a position that every game fills in alike.
func position(game string, moves int, match table.Match) table.Position {
	turn, playing := match.Turn()
	p := table.Position{Game: game, Moves: moves, Over: !playing, Winners: []int{}, Legal: []string{}, Pieces: []table.Piece{}}
	if playing {
		p.Turn = &turn
	}
	return p
}

// Separators may stand between the steps on a line, and between a step's words.
const Separators = " \t,;"

// CutWord splits off the first word of s.
func CutWord(s string) (word, rest string) {
	if i := strings.IndexAny(s, Separators); i >= 0 {
		return s[:i], strings.TrimLeft(s[i:], Separators)
	}
	return s, ""
}

// Marks are the characters of a comment on a move, such as ?! or !!.
const Marks = "?!"

// CutMarks splits off the marks with which s starts, if there are any.
func CutMarks(s string) (marks, rest string) {
	rest = strings.TrimLeft(s, Marks)
	return s[:len(s)-len(rest)], strings.TrimLeft(rest, Separators)
}

var digit = regexp.MustCompile(`\d`)

func shape(line string) string { return digit.ReplaceAllString(line, "0") }

// IsStartOf reports whether line is the start, and only the start, of a pattern in which 0 stands for any digit.
func IsStartOf(line string, patterns ...string) bool {
	start := shape(line)
	return start != "" && slices.ContainsFunc(patterns, func(whole string) bool { return start != whole && strings.HasPrefix(whole, start) })
}
