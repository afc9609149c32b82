package club

import (
	"slices"
	"strconv"
	"time"

	"jadewar/internal/refusal"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

var (
	errNotHere     = refusal.New("not-here", "%s is not at the club now")
	errAlreadyHere = refusal.New("already-here", "%s has a seat at this table already")
	errReserved    = refusal.New("reserved", "that seat is reserved for %s")
)

// A reservation keeps a free seat for a member. It is not stored: an invitation is lost when the club stops, and a
// tournament makes its reservations again.
type reservation struct {
	store.Member
	// seat is [table.AnySeat] for an invitation, which only makes sure that some seat stays free.
	seat int
	// These are set only for an invitation.
	sender  store.Member
	expires time.Time
}

// invite asks a member to the sender's table. If the sender plays there, a free seat is reserved for that member.
func (c *Club) invite(m *member, name string) error {
	stored, err := c.findMember(name)
	if err != nil {
		return err
	}
	r, invitee := c.rooms[m.location.Table], c.connected(stored.ID)
	switch {
	case r == nil:
		return errInHall
	case invitee == nil:
		return errNotHere.With(stored.Name)
	case c.roomOf(stored) == r:
		return errAlreadyHere.With(stored.Name)
	}
	if err := countRequest(m.talkLimiter); err != nil {
		return err
	}
	if !m.isOnlooker() && r.pairing == 0 {
		r.releaseReservation(stored.ID)
		if r.unreservedSeats() > 0 {
			expires := time.Now().Add(hall.InvitationLifetime)
			invitation := reservation{Member: stored, seat: table.AnySeat, sender: m.Member, expires: expires}
			r.reservations = append(r.reservations, invitation)
			c.markHallDirty()
		}
	}
	// The sender is not told that they have been muted.
	invitee.conn.pushFrom(m.Name, hall.News{Invited: &hall.Invitation{By: m.Name, Table: r.number}}.Update())
	return nil
}

func (r *room) releaseReservation(memberID int) {
	r.reservations = slices.DeleteFunc(
		r.reservations,
		func(reserved reservation) bool { return reserved.ID == memberID },
	)
}

// expireReservations ends the invitations whose time is up, or whose sender has left the table.
func (c *Club) expireReservations(r *room) {
	for _, reserved := range slices.Clone(r.reservations) {
		if r.pairing == 0 && (time.Now().After(reserved.expires) || c.roomOf(reserved.sender) != r) {
			r.releaseReservation(reserved.ID)
			c.markHallDirty()
		}
	}
}

// unreservedSeats returns how many of a room's free seats anyone may take.
func (r *room) unreservedSeats() int {
	if r.pairing != 0 {
		return 0
	}
	return max(r.freeSeats()-len(r.reservations), 0)
}

// seatFor returns the seat that a member may ask the table for, given the one that they want.
func (r *room) seatFor(m *member, wanted int) (int, error) {
	i := slices.IndexFunc(r.reservations, func(reserved reservation) bool { return reserved.ID == m.ID })
	shown := r.reservedSeats()
	switch {
	case i >= 0 && r.pairing != 0:
		return r.reservations[i].seat, nil
	case i >= 0, r.pairing == 0 && (len(shown) == 0 || r.unreservedSeats() > 0):
		return wanted, nil
	case len(shown) == 0:
		return 0, errTableFull.With(strconv.Itoa(r.number))
	}
	return 0, errReserved.With(shown[0].Name)
}

// reservedSeats returns the free seats that are reserved. Invitations are shown in the last of them.
func (r *room) reservedSeats() (reserved []hall.Reservation) {
	var free []int
	for _, place := range r.saved().Places {
		if place.Open {
			free = append(free, place.Seat)
		}
	}
	for i, each := range r.reservations {
		seat := each.seat
		if seat == table.AnySeat && i < len(free) {
			seat = free[len(free)-1-i]
		}
		if slices.Contains(free, seat) {
			reserved = append(reserved, hall.Reservation{Seat: seat, Name: each.Name})
		}
	}
	return reserved
}
