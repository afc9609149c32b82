// Package record reads and writes game files, and reads printed boards, layouts and QQ's files.
package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/catalog"
	"jadewar/table"
	"jadewar/table/games"
)

// Version is the newest format of game file that can be read. Only variations, a war that is set up by hand and a table's terms need it.
const Version = 2

// A Record is one game: its set-up and every step taken. Each step is legal.
type Record struct {
	Game    table.Game
	Sitting table.Sitting // names, colours, layouts and the clock
	Date    time.Time     // zero if unknown
	Line
	// Bots has the level of each seat that a bot played. It is only a note, and seats nobody.
	Bots [table.MaxSeats]table.Display
	// Match is the position after the last step, or nil for a war with no layouts yet.
	Match table.Match
	// Torn is the number of a half-written last line that was dropped, or 0.
	Torn int
	// Abandoned says that a player fled, which ended the game with no result.
	Abandoned bool
	// Given is how many of the first steps only set a position up, in an order that is made up.
	Given int
	// Study says that nobody is playing the game, so that it has nothing to hide even if it is unfinished.
	Study bool

	headerComments map[string]string // keyed by header.name
}

// New returns the record of a game that has not begun, with an empty place at each seat.
func New(game table.Game) *Record {
	r := &Record{Game: game, Sitting: table.Sitting{Setup: game.Setup()}}
	for _, seat := range game.Traits().Seats {
		r.Sitting.Places = append(r.Sitting.Places, table.Place{Player: table.Player{Seat: seat}})
	}
	return r
}

// Begin starts the match, with the layouts in the places.
func (r *Record) Begin() (err error) {
	r.Sitting.Begun = true
	r.Match, err = r.Game.Begin(r.Sitting.Layouts())
	return err
}

// Sealed reports whether the screens may show the game only as an onlooker sees it, since somebody may yet play it on.
func (r *Record) Sealed() bool { return r.Secret() && !r.Study && !r.Abandoned }

// Secret reports whether the game is in progress, and has something to hide.
func (r *Record) Secret() bool {
	if r.Match == nil {
		return false
	}
	_, playing := r.Match.Turn()
	return playing && r.Game.Traits().HasSecrets()
}

// A LineError is a fault on one line of a file.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return e.In(i18n.Language{}) }
func (e *LineError) Unwrap() error { return e.Err }

// In words the fault in a language.
func (e *LineError) In(l i18n.Language) string { return l.T("line %d: %s", e.Line, l.Error(e.Err)) }

// TornNotice returns a warning if r, which was read from path, has lost a half-written last line. r may be nil.
func (r *Record) TornNotice(path string) error {
	if r == nil || r.Torn == 0 {
		return nil
	}
	return i18n.Errorf("%s: line %d was only half written, and is dropped; if you typed it, finish it and end it with a line break", path, r.Torn)
}

// Players returns the players, under the default names where the file gives none.
func (r *Record) Players() []table.Player {
	var players []table.Player
	for _, p := range r.Sitting.Places {
		players = append(players, table.Player{Seat: p.Seat, Name: cmp.Or(p.Name, table.DefaultName(p.Seat)), Colour: p.Colour, Display: r.Bots[p.Seat]})
	}
	return players
}

// State returns the last position as a table would show it to a viewer.
func (r *Record) State(viewer int) *table.State {
	public := table.Sitting{Number: 1, Setup: r.Sitting.Setup}
	for _, player := range r.Players() {
		public.Places = append(public.Places, table.Place{Player: player})
	}
	s := public.State(viewer, r.Match, len(r.Steps))
	if r.Abandoned {
		s.View.Draw = games.Abandoned
	}
	return s
}

// Take adds a step to a game that has begun, or says why it may not be taken.
func (r *Record) Take(step table.Step) error {
	event, err := r.Match.Apply(step)
	if err == nil {
		event.LeftMillis = step.LeftMillis
		r.Steps, r.Abandoned = append(r.Steps, event.Step), false
	}
	return err
}

// Text returns r as a game file, with its steps alone.
func (r *Record) Text() string {
	given, setup := "", r.Sitting.Setup
	if r.Given > 0 {
		given = Lines(setup, r.Steps[:r.Given]) + givenComment + "\n"
	}
	return r.head(false) + given + Lines(setup, r.Steps[r.Given:]) + r.foot()
}

func (r *Record) foot() string {
	if r.Abandoned {
		return abandonedComment + "\n"
	}
	return ""
}

func (r *Record) head(branches bool) string {
	s := r.Sitting
	s.Places = slices.Clone(s.Places)
	for i := range s.Places {
		s.Places[i].Display = r.Bots[s.Places[i].Seat]
	}
	return head(s, r.Date, branches)
}

const dateFormat = "2006-01-02 15:04 -0700"

// Head writes the lines of a game file that stand above its steps.
func Head(s table.Sitting, date time.Time) string { return head(s, date, false) }

func head(s table.Sitting, date time.Time, branches bool) string {
	var b strings.Builder
	version := 1
	if branches || catalog.ByHand(s.Setup) || s.Terms != (table.Terms{}) {
		version = Version
	}
	fmt.Fprintf(&b, "jadewar %d\ngame %s\n", version, s.Setup.Game)
	if !date.IsZero() {
		fmt.Fprintf(&b, "date %s\n", date.Format(dateFormat))
	}
	for _, option := range catalog.Find(s.Setup.Game).Options {
		if value := s.Setup.Options[option.Name]; value != "" && (option.OnForLayouts == nil || !s.Begun) {
			fmt.Fprintf(&b, "%s %s\n", option.Name, value)
		}
	}
	if clock := ClockText(s.Clock, s.Terms); clock != "" {
		fmt.Fprintf(&b, "clock %s\n", clock)
	}
	if fair := FairText(s.Terms); fair != "" {
		fmt.Fprintf(&b, "fair %s\n", fair)
	}
	for _, p := range s.Places {
		if p.Name != "" {
			fmt.Fprintf(&b, "player %d %s\n", p.Seat, p.Name)
		}
		if p.Colour != "" {
			fmt.Fprintf(&b, "colour %d %s\n", p.Seat, p.Colour)
		}
		if p.Display.IsBot() && !p.StandIn {
			fmt.Fprintf(&b, botComment+"\n", p.Seat, strings.TrimPrefix(string(p.Display), "bot:"))
		}
	}
	for _, p := range s.Places {
		if s.Begun && p.Layout != "" {
			fmt.Fprintf(&b, "layout %d %s\n", p.Seat, p.Layout)
		}
	}
	return b.String() + "\n"
}
