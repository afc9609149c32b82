package table

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"jadewar/internal/base/text"
)

// A Player is the public information about the person or bot in a seat.
type Player struct {
	Seat    int     `json:"seat"`
	Name    string  `json:"name"`
	Colour  string  `json:"colour,omitempty"`
	Display Display `json:"display"`
	Wins    int     `json:"wins"`
	Ready   bool    `json:"ready,omitempty"` // has pressed START WAR
	Open    bool    `json:"open,omitempty"`  // the seat is free for a guest
	Away    bool    `json:"away,omitempty"`
	StandIn bool    `json:"standIn,omitempty"` // a bot plays until this person comes back
	Claimed bool    `json:"claimed,omitempty"` // took over this army in mid-game, without its owner's token
}

// DefaultName returns the name of a player who has given none.
func DefaultName(seat int) string { return "PLAYER " + strconv.Itoa(seat) }

// BotName returns the name of a bot that has been given none.
func BotName(seat int) string { return "BOT " + strconv.Itoa(seat) }

// CleanName returns a name as it is shown and saved: on one line, without control characters, and cut to MaxName.
func CleanName(name string) string {
	words := strings.Fields(text.Clean(name, len(name)))
	return strings.TrimSpace(text.Clean(strings.Join(words, " "), MaxName))
}

// A Place is what is saved about one seat: its player, together with their secrets.
type Place struct {
	Player
	Layout string `json:"layout,omitempty"`
	Notes  string `json:"notes,omitempty"`
	Token  string `json:"token,omitempty"` // the [Digest] of the guest's token
	// Left is set when the player has quit after a defeat or after the game. The seat opens for the next game.
	Left bool `json:"left,omitempty"`
	// Released is set on a seat that was opened to anyone during a game. Its Token is valid until someone takes it.
	Released bool `json:"released,omitempty"`
	// Blind is set on a seat that was claimed after its defeat. It sees no more than an onlooker.
	Blind bool `json:"blind,omitempty"`
}

// A Sitting is everything that a table saves, apart from the steps of its game.
// It holds secrets, so it is never sent to a player.
type Sitting struct {
	Number       int           `json:"number"` // the number of the current game, from 1
	Setup        Setup         `json:"setup"`
	Places       []Place       `json:"places"` // in seat order; Wins counts earlier games only
	Begun        bool          `json:"begun"`
	Clock        time.Duration `json:"clock,omitempty"` // the time for each move, or 0
	NoDeductions bool          `json:"noDeductions,omitempty"`
	// PausedAt is the moment at which the players agreed to stop the clock. The next step starts it again.
	PausedAt Moment `json:"pausedAt,omitzero"`
	Terms    Terms  `json:"terms,omitzero"`
	// Turn is the value that a [TurnKeeper] last saved.
	Turn Turn `json:"-"`
	// Swapped is set if the players changed sides after the first move.
	Swapped bool `json:"swapped,omitempty"`
	// SwapperLeft is the time that the player who chose to swap had on the clock when they did so.
	SwapperLeft time.Duration `json:"swapperLeft,omitempty"`
}

// A Turn is the saved state of the clock in one turn. A table that is opened again continues from it.
type Turn struct {
	Began   Moment        `json:"began"`
	Swapped bool          `json:"swapped,omitempty"` // a swap starts another turn at the same moment
	Left    time.Duration `json:"left"`
}

func (s *Sitting) timed() bool { return s.Clock > 0 || s.Terms.GameMillis > 0 }

func (s Sitting) clone() Sitting {
	s.Places = slices.Clone(s.Places)
	return s
}

// Place returns the place at a seat, or nil.
func (s *Sitting) Place(seat int) *Place {
	for i := range s.Places {
		if s.Places[i].Seat == seat {
			return &s.Places[i]
		}
	}
	return nil
}

// Layouts returns each seat's layout.
func (s *Sitting) Layouts() (layouts [MaxSeats]string) {
	for _, p := range s.Places {
		layouts[p.Seat] = p.Layout
	}
	return layouts
}

// swap exchanges the places in two seats.
func (s *Sitting) swap(a, b int) {
	p, q := s.Place(a), s.Place(b)
	*p, *q = *q, *p
	p.Seat, q.Seat = a, b
}

// vacate removes the player from a place, and opens it to guests.
func (p *Place) vacate() {
	*p = Place{Player: Player{Seat: p.Seat, Name: DefaultName(p.Seat), Colour: p.Colour, Display: LAN, Open: true}}
}

// occupy marks a place as taken by a guest, whether it was open or a bot stood in for them.
func (p *Place) occupy() {
	p.Display = LAN
	p.Open = false
	p.Released = false
	p.StandIn = false
}

func (p *Place) hasName(name string) bool { return text.Fold(p.Name) == text.Fold(name) }

// A Keeper saves a table's sitting and its steps. No player hears of a change until the call that saves it has
// returned nil. A call that fails must leave the previously saved data as it was.
type Keeper interface {
	// Keep saves the sitting. A new Number starts a new record.
	Keep(Sitting) error
	// Append adds steps to the record of the game in progress.
	Append([]Step) error
}

// A TurnKeeper is a Keeper that also saves the clock. The table calls KeepTurn about once a second during a turn.
// The value need not survive a loss of power, and KeepTurn must not wait for the disk.
type TurnKeeper interface{ KeepTurn(Turn) }
