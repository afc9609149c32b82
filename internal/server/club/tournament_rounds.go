package club

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"jadewar/internal/refusal"
	"jadewar/internal/server/club/pairing"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

// This file runs the rounds of tournaments. Housekeeping calls updateTournaments twice a second. That reads each
// unfinished tournament from the database and does whatever is due next, so every step can safely be tried again.
// The caller of each function holds the club's lock.

// maxSignUpTime is how long a tournament may wait to be begun, before it is cancelled.
const maxSignUpTime = 14 * day

var (
	errAbsent = refusal.New("absent",
		"you were not ready in time, so you have lost this round and left tournament %s: sign up again to go on")
	errWalkover  = refusal.New("walkover", "the other side did not turn up, so you have won this round")
	errNotPlayed = refusal.New("not-played", "this game of the tournament will not be played")
	msgCalled    = refusal.New("called", "your tournament game is waiting at table %s: you lose it in %s")
)

// lastCallTime is how long before the end of the wait the players who are not ready are called again.
const lastCallTime = time.Minute

// A tournamentTable is what a room tracks while it waits for a pairing's players.
type tournamentTable struct {
	number int // This is the tournament's number.
	// steppedOut holds the IDs of the players who chose to leave the table again. They come back by themselves.
	steppedOut []int
	// called has the time that was left when each player was last called to the table, by their ID.
	called map[int]time.Duration
}

func (c *Club) updateTournaments() {
	// expelRemovedMembers logs any failure of the database.
	numbers, _ := c.store.UnfinishedTournaments()
	for _, number := range numbers {
		c.updateTournament(number)
	}
}

// updateTournament does everything that is due in a tournament, and tells the members of any change.
func (c *Club) updateTournament(number int) {
	shown := c.tournaments[number]
	t, err := readTournament(c.store, number)
	if err != nil {
		c.logFailure(err)
		return
	}
	if shown == nil {
		shown = new(shownTournament)
		c.tournaments[number] = shown
	}
	for hasChanged := true; hasChanged && err == nil; {
		if hasChanged, err = c.advance(t, shown); hasChanged && err == nil {
			t.Tournament, err = c.store.Tournament(number)
		}
	}
	if err == nil {
		shown.failure = ""
		c.showTournament(t, shown)
	} else if shown.failure != redact(err) {
		shown.failure = redact(err)
		c.log.Error("tournament held up", "tournament", number, "reason", shown.failure)
	}
}

// advance takes the next step of a tournament that is due, and reports whether that has changed the database.
func (c *Club) advance(t *tournament, shown *shownTournament) (hasChanged bool, err error) {
	for _, p := range t.Pairings {
		// A pairing that is done still has a waiting table if the club crashed just after a forfeit.
		if r := c.rooms[p.Table]; r != nil && r.awaitsPlayers() && (p.Done || t.Cancelled) {
			c.closeRoom(r, errNotPlayed)
			return true, nil
		}
	}
	isUndone := func(p store.Pairing) bool { return !p.Done }
	switch {
	case t.IsOver():
		return false, nil
	case !t.HasBegun() && !t.Cancelled && time.Since(time.Unix(t.Created, 0)) < maxSignUpTime:
		return false, nil
	case slices.ContainsFunc(t.Pairings, isUndone):
		return c.runRound(t)
	}
	var next []pairing.Game
	if t.HasBegun() && !t.Cancelled {
		next = t.Event().NextRound()
	}
	if next == nil {
		shown.breakEnds = time.Time{}
		c.log.Info("tournament ended", "tournament", t.Number)
		return true, c.store.EndTournament(t.Number)
	}
	if len(t.Pairings) > 0 && shown.breakEnds.IsZero() {
		shown.breakEnds = time.Now().Add(t.wanted.breakTime)
	}
	if time.Now().Before(shown.breakEnds) {
		return false, nil
	}
	for _, p := range t.Pairings {
		if r := c.rooms[p.Table]; r != nil {
			c.closeRoom(r, table.ErrLeft)
		}
	}
	if err := c.store.AddRound(t.Number, next); err != nil {
		return false, err
	}
	shown.breakEnds = time.Time{}
	c.log.Info("round paired", "tournament", t.Number, "round", next[0].Round)
	return true, nil
}

// runRound opens the tables of the current round, and fills those that are waiting for their players.
func (c *Club) runRound(t *tournament) (hasChanged bool, err error) {
	for _, p := range t.Pairings {
		r := c.rooms[p.Table]
		switch {
		case p.Done:
		case p.Table == 0:
			_, err = c.openRoom(
				store.Table{RatingRequested: t.wanted.rated, Pairing: p.ID},
				t.wanted.configFor(p.Players),
			)
			hasChanged = true
		case r != nil:
			// There is no room while the table's files cannot be read.
			var hasTableChanged bool
			hasTableChanged, err = c.fillTable(t, p, r)
			hasChanged = hasChanged || hasTableChanged
		}
		if err != nil {
			return hasChanged, err
		}
	}
	return hasChanged, nil
}

// fillTable brings a pairing's players to their table, and deals with those who have not come when the wait is over.
// It reports whether it has changed the database.
func (c *Club) fillTable(t *tournament, p store.Pairing, r *room) (hasChanged bool, err error) {
	// A room that has just been opened, or opened again after a restart, has no reservations yet.
	if r.tournament.called == nil {
		r.tournament.called = map[int]time.Duration{}
		for i, id := range p.Players {
			if id != pairing.Bot {
				r.reservations = append(
					r.reservations,
					reservation{Member: t.Entrant(id).Member, seat: t.wanted.seats()[i]},
				)
			}
		}
		c.markHallDirty()
	}
	if r.awaitsPlayers() && len(p.Absent) > 0 {
		hasChanged, err = c.replaceAbsent(t, p, r)
	}
	if hasChanged || err != nil || !r.awaitsPlayers() {
		return hasChanged, err
	}
	return c.gatherPlayers(t, p, r)
}

// gatherPlayers summons the players who have a reservation. When the wait is over, it marks as absent those who are not
// ready, and reports that it has changed the database.
func (c *Club) gatherPlayers(t *tournament, p store.Pairing, r *room) (hasChanged bool, err error) {
	// The wait starts again if the disk has refused something, perhaps a player's layout.
	since := slices.MaxFunc([]time.Time{r.openedAt, time.Unix(r.storage.lastFailure.Load(), 0)}, time.Time.Compare)
	left := t.wanted.waitTime - time.Since(since)
	var absent []int
	for _, reserved := range r.reservations {
		if m := c.connected(reserved.ID); m != nil {
			err = errors.Join(err, c.summon(m, r, reserved.seat, left))
		}
		if !r.isReady(reserved.seat) {
			absent = append(absent, reserved.ID)
		}
	}
	if err != nil || left > 0 || len(absent) == 0 || !r.awaitsPlayers() {
		return false, err
	}
	return true, c.store.MarkAbsent(p.ID, absent)
}

// isMeantForEarlierRound reports whether an action was sent from a game that had gone further than the member's present
// one. The member must then have been taken to a tournament's table while the action was on its way.
func (c *Club) isMeantForEarlierRound(m *member, a table.Action) bool {
	r := c.rooms[m.location.Table]
	if r == nil || r.pairing == 0 {
		return false
	}
	c.applyTableUpdates(r)
	return a.Seen.Steps > r.steps
}

// awaitsPlayers reports whether a room is a tournament's, and its game has not begun.
func (r *room) awaitsPlayers() bool { return r.pairing != 0 && !r.saved().Begun }

// isReady reports whether a seat's player has sat down and, in a game with layouts, has deployed.
func (r *room) isReady(seat int) bool {
	place := r.saved().Place(seat)
	return !place.Open && (place.Ready || r.deployTime() == 0)
}

// summon seats a member at their tournament table. If they are busy with another game, or have stepped out, it only
// calls them. The argument left is how much of the wait remains.
func (c *Club) summon(m *member, r *room, seat int, left time.Duration) error {
	current := c.roomOf(m.Member)
	isBusy := current != nil && (current.inProgress() || current.awaitsPlayers())
	if current != r && !isBusy && !slices.Contains(r.tournament.steppedOut, m.ID) {
		if current != nil {
			if err := c.unseat(current, m.Member, nil); err != nil {
				return err
			}
		}
		if err := c.sit(m, r, seat); err != nil {
			return err
		}
		// They are called again only if they are slow to deploy.
		r.tournament.called[m.ID] = left
	}
	previous, wasCalled := r.tournament.called[m.ID]
	if !r.isReady(seat) && left > 0 && (!wasCalled || previous > lastCallTime && left <= lastCallTime) {
		r.tournament.called[m.ID] = left
		m.conn.sendNews(hall.News{Message: msgCalled.With(strconv.Itoa(r.number), left.Round(time.Second).String())})
	}
	return nil
}

// replaceAbsent gives the seats of a pairing's absent players to bots, so that the others can play. If that would leave
// a side with nobody but bots, the other side wins without a game. It reports whether it has changed the database.
func (c *Club) replaceAbsent(t *tournament, p store.Pairing, r *room) (hasChanged bool, err error) {
	var present [2][]int // These are the IDs of each side's members.
	var hasAbsent [2]bool
	for i, id := range p.Players {
		if slices.Contains(p.Absent, id) {
			hasAbsent[i%2] = true
		} else if id != pairing.Bot {
			present[i%2] = append(present[i%2], id)
		}
	}
	for _, reserved := range slices.Clone(r.reservations) {
		if slices.Contains(p.Absent, reserved.ID) {
			if err := c.dismissAbsent(reserved.Member, r); err != nil {
				return false, err
			}
		}
	}
	if hasAbsent[0] && present[0] == nil || hasAbsent[1] && present[1] == nil {
		if err := c.store.Forfeit(p.ID, slices.Concat(present[0], present[1])); err != nil {
			return false, err
		}
		c.closeRoom(r, errWalkover)
		return true, nil
	}
	for i, id := range p.Players {
		if seat := t.wanted.seats()[i]; slices.Contains(p.Absent, id) && r.saved().Place(seat).Open {
			err = errors.Join(err, r.table.FillWithBot(seat, t.wanted.bot))
		}
	}
	return false, err
}

// dismissAbsent takes away the seat and the reservation of a player who was not ready in time, and tells them.
func (c *Club) dismissAbsent(absent store.Member, r *room) error {
	if c.roomOf(absent) == r {
		if err := c.unseat(r, absent, nil); err != nil {
			return err
		}
	}
	r.releaseReservation(absent.ID)
	if m := c.connected(absent.ID); m != nil {
		m.conn.sendNews(hall.News{Message: errAbsent.With(strconv.Itoa(r.tournament.number))})
	}
	return nil
}
