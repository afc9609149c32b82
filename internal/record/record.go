// Package record reads and writes game files, and keeps a table's game on disk.
package record

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"jadewar/table"
	"jadewar/table/games"
)

// Version is the newest format of game file that can be read, and the one written.
const Version = 1

// A Record is one game: its set-up and every step taken. Each step is legal.
type Record struct {
	Game    table.Game
	Sitting table.Sitting // names, colours, layouts and the clock
	Date    time.Time     // zero if unknown
	Steps   []table.Step
	// Match is the position after the last step, or nil for a war with no layouts yet.
	Match table.Match
	// Torn is the number of a half-written last line that was dropped, or 0.
	Torn int
	// Abandoned says that a player fled, which ended the game with no result.
	Abandoned bool
	// Unordered says that the first steps come from a printed board, which does not tell their order.
	Unordered bool
}

// A LineError is a fault on one line of a file.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// TornNotice returns a warning if r, which was read from path, has lost a half-written last line. r may be nil.
func (r *Record) TornNotice(path string) error {
	if r == nil || r.Torn == 0 {
		return nil
	}
	return fmt.Errorf("%s: line %d was only half written, and is dropped; if you typed it, finish it and end it with a line break", path, r.Torn)
}

// Players returns the players, under the default names where the file gives none.
func (r *Record) Players() []table.Player {
	var players []table.Player
	for _, p := range r.Sitting.Places {
		players = append(players, table.Player{Seat: p.Seat, Name: cmp.Or(p.Name, table.DefaultName(p.Seat)), Colour: p.Colour})
	}
	return players
}

// State returns the last position as a table would show it to a viewer.
func (r *Record) State(viewer int) *table.State {
	s := &table.State{Moment: table.Moment{Number: 1, Steps: len(r.Steps)}, Seat: viewer, Setup: r.Sitting.Setup, Players: r.Players()}
	if r.Match != nil {
		s.View = new(r.Match.View(viewer))
	}
	if r.Abandoned {
		s.View.Draw = games.Abandoned
	}
	return s
}

// Take adds a step to a game that has begun, or says why it may not be taken.
func (r *Record) Take(step table.Step) error {
	event, err := r.Match.Apply(step)
	if err == nil {
		r.Steps, r.Abandoned = append(r.Steps, event.Step), false
	}
	return err
}

const (
	abandonedComment = "# abandoned: a player fled, and the game has no result"
	unorderedComment = "# read from a printed board, so the order of its stones is made up"
)

// Text returns r as a game file.
func (r *Record) Text() string {
	var above, below string
	if r.Unordered {
		above = unorderedComment + "\n"
	}
	if r.Abandoned {
		below = abandonedComment + "\n"
	}
	return head(r.Sitting, r.Date) + above + lines(r.Sitting.Setup, r.Steps) + below
}

const dateFormat = "2006-01-02 15:04 -0700"

func head(s table.Sitting, date time.Time) string {
	var b strings.Builder
	fmt.Fprintf(&b, "jadewar %d\ngame %s\n", Version, s.Setup.Game)
	if !date.IsZero() {
		fmt.Fprintf(&b, "date %s\n", date.Format(dateFormat))
	}
	for _, name := range optionNames[s.Setup.Game] {
		// Once there are layouts, they say how many play.
		if value := s.Setup.Options[name]; value != "" && (name != "players" || !s.Begun) {
			fmt.Fprintf(&b, "%s %s\n", name, value)
		}
	}
	if s.Clock > 0 {
		fmt.Fprintf(&b, "clock %s\n", s.Clock)
	}
	for _, p := range s.Places {
		if p.Name != "" {
			fmt.Fprintf(&b, "player %d %s\n", p.Seat, p.Name)
		}
		if p.Colour != "" {
			fmt.Fprintf(&b, "colour %d %s\n", p.Seat, p.Colour)
		}
	}
	for _, p := range s.Places {
		if s.Begun && p.Layout != "" {
			fmt.Fprintf(&b, "layout %d %s\n", p.Seat, p.Layout)
		}
	}
	return b.String() + "\n"
}
