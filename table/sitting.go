package table

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"jadewar/internal/base/text"
)

// A Display is where a seat is played from. The word is x4war's.
type Display string

// The displays.
const (
	Here      Display = "here"
	LAN       Display = "lan"
	BotEasy   Display = "bot:easy"
	BotNormal Display = "bot:normal"
	BotHard   Display = "bot:hard"
)

// ParseDisplay reads a display. Plain bot is BotNormal, and an X display such as lab2:0 is LAN.
func ParseDisplay(s string) (Display, error) {
	switch d := Display(text.Fold(s)); d {
	case Here, LAN, BotEasy, BotNormal, BotHard:
		return d, nil
	case "bot":
		return BotNormal, nil
	default:
		colon := strings.LastIndexByte(s, ':')
		if screen := s[colon+1:]; colon >= 0 && !d.IsBot() && screen != "" && strings.Trim(screen, "0123456789.") == "" {
			return LAN, nil
		}
	}
	return "", ErrDisplay.With(text.Quote(s))
}

// IsBot reports whether the computer plays.
func (d Display) IsBot() bool { return strings.HasPrefix(string(d), "bot:") }

// A Player is what everyone knows of the person or bot in a seat.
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
	Claimed bool    `json:"claimed,omitempty"` // took over this game's army with no token for it
}

// DefaultName returns the name of a player who has given none.
func DefaultName(seat int) string { return "PLAYER " + strconv.Itoa(seat) }

// BotName returns the name of a bot that has been given none.
func BotName(seat int) string { return "BOT " + strconv.Itoa(seat) }

// CleanName returns name as it is shown and recorded.
func CleanName(name string) string {
	return strings.TrimSpace(text.Clean(strings.Join(strings.Fields(text.Clean(name, len(name))), " "), MaxName))
}

// A Place is a player together with their secrets.
type Place struct {
	Player
	Layout string `json:"layout,omitempty"`
	Notes  string `json:"notes,omitempty"`
	Token  string `json:"token,omitempty"` // a digest of what the guest proves the seat with
	Left   bool   `json:"left,omitempty"`  // has quit, defeated or after the game; the seat opens for the next game
	// Released is set on a seat that was opened to anyone during a game. Its Token still holds until someone takes it.
	Released bool `json:"released,omitempty"`
	// Blind is set on a seat that was claimed after its defeat. It sees no more than an onlooker.
	Blind bool `json:"blind,omitempty"`
}

// A Sitting is all that a table must keep, apart from the steps of its game.
// It holds secrets, and stays with the referee.
type Sitting struct {
	Number       int           `json:"number"` // of the game, from 1
	Setup        Setup         `json:"setup"`
	Places       []Place       `json:"places"` // in seat order; Wins counts earlier games only
	Begun        bool          `json:"begun"`
	Clock        time.Duration `json:"clock,omitempty"`
	NoDeductions bool          `json:"noDeductions,omitempty"`
	PausedAt     Moment        `json:"pausedAt,omitzero"` // when all agreed to stop the clock; the next step starts it
	Terms        Terms         `json:"terms,omitzero"`
	Turn         Turn          `json:"-"` // as a TurnKeeper was last given it
	// Swapped says that the players changed sides after the first move, when the one who chose to had SwapperLeft on the clock.
	Swapped     bool          `json:"swapped,omitempty"`
	SwapperLeft time.Duration `json:"swapperLeft,omitempty"`
}

// A Turn is how the clock last stood in the turn that began at a moment. A table that is taken up again goes on from it.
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

func (s *Sitting) swap(a, b int) {
	p, q := s.Place(a), s.Place(b)
	*p, *q = *q, *p
	p.Seat, q.Seat = a, b
}

func (p *Place) vacate() {
	*p = Place{Player: Player{Seat: p.Seat, Name: DefaultName(p.Seat), Colour: p.Colour, Display: LAN, Open: true}}
}

// occupy makes a place a guest's, whatever held it for them meanwhile.
func (p *Place) occupy() { p.Display, p.Open, p.Released, p.StandIn = LAN, false, false, false }

func (p *Place) named(name string) bool { return text.Fold(p.Name) == text.Fold(name) }

// A Keeper is where a table writes. Nobody is told of a change until the call
// for it has returned nil, and a call that fails must leave what was kept before.
type Keeper interface {
	// Keep stores the sitting. A new Number starts a new record.
	Keep(Sitting) error
	// Append adds steps to the record of the game in progress.
	Append([]Step) error
}

// A TurnKeeper is a Keeper that also keeps the clock, which it is given every second of a turn.
// It need not be safe from a loss of power, and must not wait for the disk.
type TurnKeeper interface{ KeepTurn(Turn) }
