// Package record reads and writes game files, whose format is described in docs/reference/files.md. It also reads
// printed Jade boards, one-line position texts, war layouts, and the replays and layouts of QQ Games.
//
// Start with [Record], [Parse] and [Record.Text]. The parser plays every step by the game's rules, so a record is
// always legal. It accepts the many ways in which people type and paste games.
//
// In this package, "folded" text has been through [jadewar/internal/base/text.Fold], so it is in lower case and
// has no full-width characters.
package record

import (
	"cmp"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/table"
	"jadewar/table/games"
)

// Version is the newest format version of game files that can be read.
// Only files with variations, a custom war position or a table's terms need it. The others are written as version 1.
const Version = 2

// A Record is one game: its set-up and every step taken. Each step is legal.
type Record struct {
	Game    table.Game
	Sitting table.Sitting // It holds the names, colours, layouts and clock.
	Date    time.Time     // It is zero if unknown.
	Line
	// Bots has the level of each seat that a bot played. It is only for display, and does not start any bot.
	Bots [table.MaxSeats]table.Display
	// Match is the position after the last step, or nil for a war with no layouts yet.
	Match table.Match
	// TruncatedLine is the number of a partly written last line that the parser dropped, or 0.
	TruncatedLine int
	// Abandoned says that a player left without finishing, so that the game has no result.
	Abandoned bool
	// SetupSteps is the number of steps at the start that only set up a position. Their order has no meaning.
	SetupSteps int
	// IsStudy says that nobody is playing the game, so that it has nothing to hide even if it is unfinished.
	IsStudy bool

	headerComments map[string]string // The keys are from [header.name].
}

// New returns the record of a game that has not begun, with an empty place at each seat.
func New(game table.Game) *Record {
	r := &Record{Game: game, Sitting: table.Sitting{Setup: game.Setup()}}
	for _, seat := range game.Traits().Seats {
		r.Sitting.Places = append(r.Sitting.Places, table.Place{Player: table.Player{Seat: seat}})
	}
	return r
}

// FromState builds a record from a state and the events that led to it. The state's viewer must see every layout.
func FromState(s *table.State, events []table.Event) (*Record, error) {
	game, err := games.Open(s.Setup)
	if err != nil {
		return nil, err
	}
	r := New(game)
	r.Sitting.Terms = s.Terms
	for i := range r.Sitting.Places {
		place := &r.Sitting.Places[i]
		player := s.Player(place.Seat)
		place.Name = table.CleanName(player.Name)
		place.Layout = s.View.Layouts[place.Seat]
		place.Ready = true
		if player.Display.IsBot() && !player.StandIn {
			r.Bots[place.Seat] = player.Display
		}
	}
	if err := r.Begin(); err != nil {
		return r, err
	}
	for _, event := range events {
		if err := r.Apply(event.Step); err != nil {
			return r, err
		}
	}
	return r, nil
}

// Begin starts the match, using the layouts in the sitting's places.
func (r *Record) Begin() (err error) {
	r.Sitting.Begun = true
	r.Match, err = r.Game.Begin(r.Sitting.Layouts())
	return err
}

// Apply plays a step and appends it to the record, or returns the reason why it is illegal. The game must have begun.
func (r *Record) Apply(step table.Step) error {
	event, err := r.Match.Apply(step)
	if err != nil {
		return err
	}
	event.LeftMillis = step.LeftMillis
	r.Steps = append(r.Steps, event.Step)
	r.Abandoned = false
	return nil
}

// HasHiddenInfo reports whether the game is unfinished and has hidden information, such as a war's ranks.
func (r *Record) HasHiddenInfo() bool {
	if r.Match == nil {
		return false
	}
	_, playing := r.Match.Turn()
	return playing && r.Game.Traits().HasSecrets()
}

// IsOnlookerOnly reports whether the game may be shown only as an onlooker sees it,
// because its players may still resume it.
func (r *Record) IsOnlookerOnly() bool { return r.HasHiddenInfo() && !r.IsStudy && !r.Abandoned }

// TruncationWarning returns a warning if the parser dropped a partly written last line from the file at path.
// r may be nil.
func (r *Record) TruncationWarning(path string) error {
	if r == nil || r.TruncatedLine == 0 {
		return nil
	}
	return i18n.Errorf("%s: line %d was only half written, and is dropped; "+
		"if you typed it, finish it and end it with a line break", path, r.TruncatedLine)
}

// Players returns the players, with default names where the file gives none.
func (r *Record) Players() []table.Player {
	var players []table.Player
	for _, p := range r.Sitting.Places {
		name := cmp.Or(p.Name, table.DefaultName(p.Seat))
		players = append(players, table.Player{Seat: p.Seat, Name: name, Colour: p.Colour, Display: r.Bots[p.Seat]})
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
