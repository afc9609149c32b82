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

// A Guest is a player who joins from another terminal.
type Guest struct {
	Name string
	Seat int // the seat that the guest asks for, or AnySeat
	// Token is a secret that the guest chooses. Whoever presents it again gets the same seat back, and nobody else can
	// have that seat.
	Token string
	// Returning makes the join fail if the token holds no seat, instead of giving the guest a new one.
	Returning bool
	// Session identifies one run of the guest's program. Action IDs are compared only within a session.
	Session string
}

// Digest returns the SHA-256 hash of a token, in hexadecimal. A table stores this instead of the token.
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

// Watch returns a new seat for an onlooker.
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
	unlock := t.lockAll()
	defer unlock()
	var seats []Seat
	for _, p := range t.sitting.Places {
		if p.Display == Here && t.end == nil {
			seats = append(seats, t.admit(p.Seat, "", nil))
		}
	}
	return seats
}

// Join seats a guest. A guest whose token holds a seat gets that seat back. Any other guest gets the free seat that
// they ask for, or else a free seat that has their name, or else the first free seat. A seat with hidden pieces and no
// known owner goes only to a guest who asks for it by number or by name.
func (t *Table) Join(g Guest) (Seat, error) {
	unlock := t.lockAll()
	defer unlock()
	if t.end != nil {
		return nil, t.end
	}
	digest := Digest(g.Token)
	for _, p := range t.sitting.Places {
		if p.Token == digest && g.Token != "" {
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
	if err := t.updatePlace(seat, func(p *Place) { t.assignPlace(p, name, digest) }); err != nil {
		return nil, err
	}
	var notice *Notice
	if t.sitting.Place(seat).Claimed {
		notice = &Notice{Verb: Claim, Seat: seat}
	}
	return t.admit(seat, g.Session, notice), nil
}

// rejoin gives a guest back the seat that their token holds, replacing any bot that stood in for them.
func (t *Table) rejoin(p Place, session string) (Seat, error) {
	if p.Left && !t.playing() {
		// The player left after the game and has changed their mind, so the seat is theirs for the next game.
		if err := t.updatePlace(p.Seat, func(p *Place) { p.Left = false }); err != nil {
			return nil, err
		}
	}
	if !p.StandIn && !p.Released {
		return t.admit(p.Seat, session, nil), nil
	}
	if err := t.updatePlace(p.Seat, (*Place).occupy); err != nil {
		return nil, err
	}
	return t.admit(p.Seat, session, &Notice{Verb: Return, Seat: p.Seat}), nil
}

// assignPlace gives a place to a newcomer. The digest is that of their token.
func (t *Table) assignPlace(p *Place, name, digest string) {
	hasSameName := func(other Place) bool {
		return other.Seat != p.Seat && !other.Open && !other.Left && other.Name == name
	}
	if slices.ContainsFunc(t.sitting.Places, hasSameName) {
		name = CleanName(strconv.Itoa(p.Seat) + " " + name)
	}
	if p.Released {
		// A newcomer who gives no name must not play under the name of the seat's previous owner.
		name = cmp.Or(name, DefaultName(p.Seat))
	}
	if name != "" && !p.hasName(name) {
		p.Name = name
		p.Wins = 0
		p.Notes = ""
	}
	p.occupy()
	p.Token = digest
	p.Claimed = t.hasHiddenPieces()
	p.Blind = t.isDefeated(p.Seat)
}

// isUnclaimed reports whether p has hidden pieces on the board, but no token by which to recognise their owner.
// This happens when a game is resumed from its game file alone.
func (t *Table) isUnclaimed(p Place) bool {
	return t.hasHiddenPieces() && p.Token == "" && !p.Released && (p.Open || p.StandIn)
}

// seatFor chooses the seat of a guest whose token holds none.
func (t *Table) seatFor(name string, wanted int) (int, error) {
	var named []int        // the open or unclaimed seats that have the guest's name
	var free []int         // the open seats that anyone may take
	var unclaimed []string // the number and name of each unclaimed seat, for the refusal
	for _, p := range t.sitting.Places {
		if t.isUnclaimed(p) {
			unclaimed = append(unclaimed, strconv.Itoa(p.Seat)+": "+p.Name)
		} else if p.Open {
			free = append(free, p.Seat)
		}
		if (p.Open || t.isUnclaimed(p)) && p.hasName(name) {
			named = append(named, p.Seat)
		}
	}
	switch {
	case slices.Contains(named, wanted):
		return wanted, nil
	case wanted != AnySeat:
		return wanted, t.checkFree(wanted)
	case len(named) == 1, len(named) > 1 && unclaimed == nil:
		// Of several seats with the same name the first will do, unless a wrong choice could reveal hidden pieces.
		return named[0], nil
	case free != nil && named == nil:
		return free[0], nil
	case unclaimed != nil:
		return 0, ErrWhose.With(strings.Join(unclaimed, ", "))
	}
	return 0, ErrFull
}

// checkFree returns an error unless a seat exists and is open to a guest.
func (t *Table) checkFree(seat int) error {
	p := t.sitting.Place(seat)
	if p == nil {
		return ErrNoSeat.With(strconv.Itoa(seat))
	}
	if !p.Open {
		return ErrSeatTaken.With(strconv.Itoa(seat), p.Name)
	}
	return nil
}

// admit connects a player to their seat, and cancels any question about handing that seat over.
func (t *Table) admit(number int, session string, notice *Notice) *seat {
	s := t.newSeat(number)
	// Action IDs start again in a new session, so the answers of the previous session no longer apply.
	if p := &t.presence[number]; p.session != session || session == "" {
		p.session = session
		p.answers = nil
	}
	if q := t.question; q != nil && isSeatTransfer(q.Verb) && q.About == number {
		t.question = nil
	}
	t.publish(Update{Notice: notice})
	// The snapshot replaces the update that publish has just queued for this seat.
	s.updates.Take()
	s.updates.Push(t.snapshot(number))
	return s
}

// startIfBot starts a bot in a seat, if the sitting says that a bot plays there.
func (t *Table) startIfBot(number int) {
	if t.sitting.Place(number).Display.IsBot() && t.startBot != nil {
		t.startBot(t.admit(number, "", nil))
	}
}
