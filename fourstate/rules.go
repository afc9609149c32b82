package fourstate

import (
	"strconv"
	"strings"

	"jadewar/internal/base/text"
)

// Rules are the choices made before a war. The zero value is the classic game for four players.
type Rules struct {
	Modern bool // the rules that are played online today, instead of the classic rules of x4war
	Two    bool // seat 0 against seat 2, with no allies
	First  Seat
	House  House
}

// House holds the house rules, which can be added to either the classic or the modern rules.
type House struct {
	NoFrontBomb   bool // no BOMB in the front row
	ThreeBombs    bool // a third BOMB; one piece other than the COLOURS is not deployed
	AlliesSee     bool // allies see each other's pieces
	DefeatedBlind bool // a defeated player sees no more than before
	Open          bool // every piece is face up
	QuietLimit    int  // this many moves in a row with no fight are a draw; 0 means the rule set's default
}

const (
	modernQuietLimit = 71
	skipsToDefeat    = 5
	quietLimitName   = "quiet-limit"
)

// A toggle is a house rule that is either on or off.
type toggle struct {
	name string
	on   *bool
}

// toggles lists h's on-or-off rules by the names that people type.
func (h *House) toggles() []toggle {
	return []toggle{
		{name: "no-front-bomb", on: &h.NoFrontBomb},
		{name: "three-bombs", on: &h.ThreeBombs},
		{name: "allies-see", on: &h.AlliesSee},
		{name: "defeated-blind", on: &h.DefeatedBlind},
		{name: "open", on: &h.Open},
	}
}

func (h House) String() string {
	var names []string
	for _, t := range h.toggles() {
		if *t.on {
			names = append(names, t.name)
		}
	}
	if h.QuietLimit > 0 {
		names = append(names, quietLimitName+"="+strconv.Itoa(h.QuietLimit))
	}
	return strings.Join(names, ",")
}

// ParseHouse parses house rules separated by commas or spaces.
func ParseHouse(s string) (House, error) {
	var h House
	s = strings.NewReplacer(",", " ", " = ", "=", " =", "=", "= ", "=").Replace(text.Fold(s))
	for name := range strings.FieldsSeq(s) {
		found := h.set(name)
		if !found {
			var known []string
			for _, t := range h.toggles() {
				known = append(known, t.name)
			}
			return House{}, ErrHouse.With(text.Quote(name), strings.Join(known, ", "))
		}
	}
	return h, nil
}

// set turns on the house rule with a name such as open or quiet-limit=50, and reports whether the name is valid.
func (h *House) set(name string) bool {
	for _, t := range h.toggles() {
		if t.name == name {
			*t.on = true
			return true
		}
	}
	digits, found := strings.CutPrefix(name, quietLimitName+"=")
	limit, err := strconv.ParseInt(digits, 10, 32)
	h.QuietLimit = int(limit)
	return found && err == nil && limit > 0
}

// Check returns the reason why no war can be fought by r, or nil.
func (r Rules) Check() error {
	if !r.Plays(r.First) {
		return ErrSeat.With(strconv.Itoa(int(r.First)))
	}
	return nil
}

// Seats lists the seats that play, in order.
func (r Rules) Seats() []Seat {
	if r.Two {
		return []Seat{0, 2}
	}
	return []Seat{0, 1, 2, 3}
}

// Plays reports whether s is one of the war's seats.
func (r Rules) Plays(s Seat) bool { return s >= 0 && s < numSeats && (!r.Two || s%2 == 0) }

// Allied reports whether two seats are on one side. A seat is allied with itself.
func (r Rules) Allied(a, b Seat) bool { return a == b || !r.Two && a == b.Ally() }

// Closed reports whether p lies in a field that no piece may enter. Fields 1 and 3 are closed in a classic war for two.
func (r Rules) Closed(p Point) bool { return r.Two && !r.Modern && p.Field()%2 == 1 }

// Army returns the pieces that each player has to deploy.
func (r Rules) Army() Army {
	army := Army{
		Marshal: 1, General: 1, MajorGeneral: 2, Brigadier: 2, Colonel: 2, Major: 2,
		Captain: 3, Lieutenant: 3, Sapper: 3, Mine: 3, Bomb: 2, Colours: 1,
	}
	if r.House.ThreeBombs {
		army[Bomb]++
	}
	return army
}

// QuietLimit returns how many moves in a row with no fight draw the war, or 0 for no limit.
func (r Rules) QuietLimit() int {
	if r.House.QuietLimit == 0 && r.Modern {
		return modernQuietLimit
	}
	return r.House.QuietLimit
}
