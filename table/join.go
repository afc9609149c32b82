package table

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
)

// AnySeat asks for the first free seat.
const AnySeat = -1

// A Guest is someone who comes to play from elsewhere.
type Guest struct {
	Name string
	Seat int
	// Token is a secret of the guest's choosing. Whoever brings it again gets
	// the same seat back, and nobody else can have that seat.
	Token string
	// Returning refuses a new seat to a guest whose token holds none.
	Returning bool
	// Session names one run of the guest's program; see [Action].
	Session string
}

// Digest returns what a table keeps of a guest's token: its SHA-256, in hexadecimal.
func Digest(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// Knows reports whether a token with this digest holds a seat.
func (t *Table) Knows(digest string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return digest != "" && slices.ContainsFunc(t.sitting.Places, func(p Place) bool { return p.Token == digest })
}

// ServesOthers reports whether those who played Here have quit after a defeat, and the sitting goes on without them.
func (t *Table) ServesOthers() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	stayed := func(p Place) bool { return p.Display == Here && !p.Left }
	return t.end == nil && t.hostLeft && !slices.ContainsFunc(t.sitting.Places, stayed)
}

// Watch returns an onlooker's seat.
func (t *Table) Watch() Seat {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.newSeat(Onlooker)
	s.push(t.everything(Onlooker))
	if t.end != nil {
		t.dismiss(s, t.end)
	}
	return s
}

// Here returns the seats that are played at the host's own terminal, in order.
func (t *Table) Here() []Seat {
	defer t.enter()()
	var seats []Seat
	for _, p := range t.sitting.Places {
		if p.Display == Here && t.end == nil {
			seats = append(seats, t.admit(p.Seat, ""))
		}
	}
	return seats
}

// Join seats a guest: back where their token belongs, or else in a free seat,
// which is the one that has their name on it if they ask for none.
func (t *Table) Join(g Guest) (Seat, error) {
	defer t.enter()()
	if t.end != nil {
		return nil, t.end
	}
	token := Digest(g.Token)
	for _, p := range t.sitting.Places {
		if p.Token == token && g.Token != "" {
			return t.admit(p.Seat, g.Session), nil
		}
	}
	if g.Returning {
		return nil, ErrSeatLost
	}
	name := CleanName(g.Name)
	for _, p := range t.sitting.Places {
		if g.Seat == AnySeat && p.Open && p.Name == name {
			g.Seat = p.Seat
		}
	}
	seat, err := t.freeSeat(g.Seat)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(t.sitting.Places, func(p Place) bool { return !p.Open && p.Name == name }) {
		name = CleanName(strconv.Itoa(seat) + " " + name)
	}
	err = t.amend(seat, func(p *Place) {
		p.Open, p.Token = false, token
		if name != "" && name != p.Name {
			p.Name, p.Wins = name, 0
		}
	})
	if err != nil {
		return nil, err
	}
	return t.admit(seat, g.Session), nil
}

func (t *Table) freeSeat(wanted int) (int, error) {
	if wanted == AnySeat {
		for _, p := range t.sitting.Places {
			if p.Open {
				return p.Seat, nil
			}
		}
		return 0, ErrFull
	}
	switch p := t.sitting.Place(wanted); {
	case p == nil:
		return 0, ErrNoSeat.With(strconv.Itoa(wanted))
	case !p.Open:
		return 0, ErrSeatTaken.With(strconv.Itoa(wanted), p.Name)
	}
	return wanted, nil
}

func (t *Table) admit(number int, session string) *seat {
	s := t.newSeat(number)
	if chair := &t.chairs[number]; chair.session != session || session == "" {
		chair.session, chair.answers = session, nil
	}
	if q := t.question; q != nil && (q.Verb == Release || q.Verb == SeatBot) && q.About == number {
		t.question = nil
	}
	t.publish(Update{})
	s.queue = []Update{t.everything(number)}
	return s
}

func (t *Table) summonIfBot(number int) {
	if t.sitting.Place(number).Display.IsBot() && t.summon != nil {
		t.summon(t.admit(number, ""))
	}
}
