package table

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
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

// Terms returns the table's.
func (t *Table) Terms() Terms {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.sitting.Terms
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
	s.push(t.snapshot(Onlooker))
	if t.end != nil {
		t.dismiss(s, t.end)
	}
	return s
}

// Here returns the seats that are played at the host's own terminal, in order.
func (t *Table) Here() []Seat {
	defer t.lockAll()()
	var seats []Seat
	for _, p := range t.sitting.Places {
		if p.Display == Here && t.end == nil {
			seats = append(seats, t.admit(p.Seat, "", nil))
		}
	}
	return seats
}

// Join seats a guest: back where their token belongs, or else in a free seat,
// which is the one that has their name on it if they ask for none. An army whose
// owner the table does not know goes only to a guest who asks for it by seat or by name.
func (t *Table) Join(g Guest) (Seat, error) {
	defer t.lockAll()()
	if t.end != nil {
		return nil, t.end
	}
	token := Digest(g.Token)
	for _, p := range t.sitting.Places {
		if p.Token == token && g.Token != "" {
			return t.rejoin(p, g.Session)
		}
	}
	if g.Returning {
		return nil, ErrSeatLost
	}
	name := CleanName(g.Name)
	seat, err := t.seatFor(name, g.Seat)
	if err != nil {
		return nil, err
	}
	if err := t.amend(seat, func(p *Place) { t.give(p, name, token) }); err != nil {
		return nil, err
	}
	var notice *Notice
	if t.sitting.Place(seat).Claimed {
		notice = &Notice{Claim, seat}
	}
	return t.admit(seat, g.Session, notice), nil
}

func (t *Table) rejoin(p Place, session string) (Seat, error) {
	if p.Left && !t.playing() {
		// The player left after the game and has changed their mind, so the seat is theirs for the next game.
		if err := t.amend(p.Seat, func(p *Place) { p.Left = false }); err != nil {
			return nil, err
		}
	}
	if !p.StandIn && !p.Released {
		return t.admit(p.Seat, session, nil), nil
	}
	if err := t.amend(p.Seat, (*Place).occupy); err != nil {
		return nil, err
	}
	return t.admit(p.Seat, session, &Notice{Return, p.Seat}), nil
}

// give makes a place a newcomer's.
func (t *Table) give(p *Place, name, token string) {
	isNamesake := func(o Place) bool { return o.Seat != p.Seat && !o.Open && !o.Left && o.Name == name }
	if slices.ContainsFunc(t.sitting.Places, isNamesake) {
		name = CleanName(strconv.Itoa(p.Seat) + " " + name)
	}
	if p.Released {
		name = cmp.Or(name, DefaultName(p.Seat))
	}
	if name != "" && !p.named(name) {
		p.Name, p.Wins, p.Notes = name, 0, ""
	}
	p.occupy()
	p.Token, p.Claimed, p.Blind = token, t.armiesInField(), t.defeated(p.Seat)
}

// unclaimed reports whether p has an army in the field, and the table no way to know its owner.
func (t *Table) unclaimed(p Place) bool {
	return t.armiesInField() && p.Token == "" && !p.Released && (p.Open || p.StandIn)
}

// seatFor chooses the seat of a guest whose token holds none.
func (t *Table) seatFor(name string, wanted int) (int, error) {
	var named, free []int
	var unclaimed []string
	for _, p := range t.sitting.Places {
		if t.unclaimed(p) {
			unclaimed = append(unclaimed, strconv.Itoa(p.Seat)+": "+p.Name)
		} else if p.Open {
			free = append(free, p.Seat)
		}
		if (p.Open || t.unclaimed(p)) && p.named(name) {
			named = append(named, p.Seat)
		}
	}
	switch {
	case slices.Contains(named, wanted):
		return wanted, nil
	case wanted != AnySeat:
		return wanted, t.checkFree(wanted)
	case len(named) == 1, len(named) > 1 && unclaimed == nil:
		return named[0], nil
	case free != nil && named == nil:
		return free[0], nil
	case unclaimed != nil:
		return 0, ErrWhose.With(strings.Join(unclaimed, ", "))
	}
	return 0, ErrFull
}

func (t *Table) checkFree(seat int) error {
	switch p := t.sitting.Place(seat); {
	case p == nil:
		return ErrNoSeat.With(strconv.Itoa(seat))
	case !p.Open:
		return ErrSeatTaken.With(strconv.Itoa(seat), p.Name)
	}
	return nil
}

func (t *Table) admit(number int, session string, notice *Notice) *seat {
	s := t.newSeat(number)
	if p := &t.presence[number]; p.session != session || session == "" {
		p.session, p.answers = session, nil
	}
	if q := t.question; q != nil && handsOver(q.Verb) && q.About == number {
		t.question = nil
	}
	t.publish(Update{Notice: notice})
	// The snapshot replaces the update that publish has just queued for this seat.
	s.updates.Take()
	s.updates.Push(t.snapshot(number))
	return s
}

func (t *Table) summonIfBot(number int) {
	if t.sitting.Place(number).Display.IsBot() && t.summon != nil {
		t.summon(t.admit(number, "", nil))
	}
}
