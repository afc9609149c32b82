package club

import (
	"slices"
	"strconv"
	"time"

	"jadewar/internal/game/catalog"
	"jadewar/internal/refusal"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

// This file has the time limits that the club adds to a table's own clock. They all start again when the club does,
// so nobody loses time to a restart.

const (
	// idleSeatTimeout is how long a seat waits for a member who is away, between games.
	idleSeatTimeout = 2 * time.Minute
	// abandonedGameTimeout is how long a game waits when all its players are away and no clock is running.
	abandonedGameTimeout = 24 * time.Hour
	// heldTournamentGameTimeout is how long an unanswered offer of peace may keep a tournament waiting.
	heldTournamentGameTimeout = 10 * time.Minute
	// restartGrace is how long the first player to return after a restart waits for the others.
	restartGrace = 5 * time.Minute
	// deployWarning is how long before the end of deployment the players who are not ready are warned.
	deployWarning = time.Minute
)

var (
	msgDeployTime    = refusal.New("deploy-time", "the table is full, and you have %s minutes to deploy")
	msgDeployWarning = refusal.New("deploy-warning", "you have one minute left to deploy and press START WAR")
	errDeployLate    = refusal.New("deploy-late", "your time to deploy ran out, so you have lost your seat")
)

// A restartHold stops a game's clock after the club has been down, because its players cannot know when it is back.
type restartHold struct {
	active      bool
	firstReturn time.Time // This is zero until a player has come back.
}

// holdAfterRestart stops the clock of a game that has just been reopened.
func (r *room) holdAfterRestart() {
	if r.inProgress() {
		r.restartHold.active = true
		r.table.Hold(true)
		if r.pairing != 0 {
			// The rest of the tournament cannot wait for ever, so the grace starts even if nobody comes back.
			r.restartHold.firstReturn = time.Now()
		}
	}
}

// updateRestartHold starts the clock again when everyone who is still in the game is back.
func (r *room) updateRestartHold(s *table.State) {
	if !r.restartHold.active {
		return
	}
	missing := false
	for _, p := range s.Players {
		if !s.Playing() || p.Display.IsBot() || s.View.Defeated(p.Seat) {
			continue
		}
		if p.Away {
			missing = true
		} else if r.restartHold.firstReturn.IsZero() {
			r.restartHold.firstReturn = time.Now()
		}
	}
	if !missing {
		r.releaseRestartHold()
	}
}

func (r *room) releaseRestartHold() {
	r.restartHold = restartHold{}
	r.table.Hold(false)
}

// A deployment times the making of layouts at a full rated table, so that one player cannot keep the others waiting.
type deployment struct {
	startedAt time.Time // This is zero unless the players are being timed.
	warned    bool
}

func (r *room) deployTime() time.Duration { return catalog.Find(r.summary.Setup.Game).Rated.DeployTime }

// updateDeployment starts or stops the timing of deployment, to suit the table as it now is.
func (c *Club) updateDeployment(r *room) {
	hasFreeSeat := slices.ContainsFunc(r.summary.Players, func(p table.Player) bool { return p.Open })
	// A tournament's table has a wait of its own, which includes the time to deploy.
	if !r.summary.Rated || r.summary.Begun || hasFreeSeat || r.deployTime() == 0 || r.pairing != 0 {
		r.deployment = deployment{}
	} else if r.deployment.startedAt.IsZero() {
		r.deployment.startedAt = time.Now()
		minutes := strconv.Itoa(int(r.deployTime().Minutes()))
		c.sendToTable(r, hall.News{Message: msgDeployTime.With(minutes)})
	}
}

// enforceDeployTime warns the players who are not ready, and later takes their seats away. The war has not begun
// then, so nobody loses it.
func (c *Club) enforceDeployTime(r *room) {
	d := &r.deployment
	if d.startedAt.IsZero() {
		return
	}
	if failure := time.Unix(r.storage.lastFailure.Load(), 0); failure.After(d.startedAt) {
		// The disk has refused something, perhaps a layout, so the time starts again.
		*d = deployment{startedAt: failure}
	}
	left := r.deployTime() - time.Since(d.startedAt)
	isWarningDue := left <= deployWarning && !d.warned
	if left > 0 && !isWarningDue {
		return
	}
	d.warned = true
	for _, place := range r.saved().Places {
		holder, isMember := c.holderOf(place)
		// Unseating a player may close the room, so that is checked again for each place.
		if !isMember || place.Ready || r.saved().Begun || c.rooms[r.number] != r {
			continue
		}
		if left <= 0 {
			c.logFailure(c.unseat(r, holder, errDeployLate))
		} else if m := c.connected(holder.ID); m != nil {
			m.conn.sendNews(hall.News{Message: msgDeployWarning})
		}
	}
}

// applyTimeLimits does whatever has become due at a table. The caller holds the club's lock.
func (c *Club) applyTimeLimits(r *room) {
	if r.deserted() || c.isAbandoned(r) {
		c.closeRoom(r, errDeserted)
		return
	}
	if first := r.restartHold.firstReturn; !first.IsZero() && time.Since(first) > restartGrace {
		r.releaseRestartHold()
	}
	c.enforceDeployTime(r)
	if !r.inProgress() && !r.awaitsPlayers() {
		c.freeIdleSeats(r)
	}
}

// isAbandoned reports whether a game in progress has waited in vain for any of its players.
func (c *Club) isAbandoned(r *room) bool {
	if r.pairing != 0 && r.isHeld {
		return time.Since(r.lastActivity) > heldTournamentGameTimeout
	}
	clockWillEndIt := r.summary.Clock != "" && !r.restartHold.active && !r.isHeld
	return r.inProgress() && !clockWillEndIt && time.Since(r.lastActivity) > abandonedGameTimeout && !c.isAttended(r)
}

// freeIdleSeats frees the seats of the members who have been away for too long.
func (c *Club) freeIdleSeats(r *room) {
	if time.Since(r.openedAt) <= idleSeatTimeout {
		return
	}
	for _, place := range r.saved().Places {
		holder, isMember := c.holderOf(place)
		if !isMember || place.Left || c.rooms[r.number] != r {
			continue
		}
		// A member who has not come since the club was started is not in c.members.
		if m := c.members[holder.ID]; m == nil || m.conn == nil && time.Since(m.leftAt) > idleSeatTimeout {
			c.logFailure(c.unseat(r, holder, nil))
		}
	}
}
