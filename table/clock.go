package table

import (
	"cmp"
	"slices"
	"time"
)

const (
	// retryDelay is how long a turn goes on when its skip could not be kept.
	retryDelay = 5 * time.Second
	// tickTime is the most that the clock counts between two of its ticks. So
	// it counts next to nothing while the program is stopped or the machine sleeps.
	tickTime = 250 * time.Millisecond
	// keepEvery is the most time that a kill gives back, where the clock is kept.
	keepEvery = time.Second
	// lateBeat is the silence from which a link is taken to have been dead. See [RemoteSeat].
	lateBeat = 3 * time.Second
)

// A countdown is some time that runs out.
type countdown struct {
	left   time.Duration // at the last tick
	ticked time.Time
	timer  *time.Timer // nil while stopped
}

func (c *countdown) remaining() time.Duration {
	if c.timer == nil {
		return c.left
	}
	return max(c.left-min(time.Since(c.ticked), tickTime), 0)
}

func (c *countdown) stop() {
	if c.timer != nil {
		c.left = c.remaining()
		c.timer.Stop()
		c.timer = nil
	}
}

// set runs the countdown until its next tick, or stops it.
func (c *countdown) set(runs bool, tick func()) {
	if !runs {
		c.stop()
	} else if c.timer == nil {
		c.ticked, c.timer = time.Now(), time.AfterFunc(min(c.left, tickTime), tick)
	}
}

// A clock times the current turn.
type clock struct {
	countdown
	held bool // while the keyboard is passed

	turn          Moment        // when the turn began
	leftWhenHeard time.Duration // when the link of the player on turn was last known to work
	leftWhenKept  time.Duration
	// excuses are what is left of each seat's allowance for being away.
	excuses [MaxSeats]countdown
}

func (c *clock) restart(limit time.Duration, turn Moment) {
	c.stop()
	c.left, c.leftWhenHeard, c.leftWhenKept, c.turn = limit, limit, limit, turn
}

func (c *clock) stopAll() {
	c.stop()
	for i := range c.excuses {
		c.excuses[i].stop()
	}
}

// restartClock gives the seat on turn its time.
func (t *Table) restartClock() {
	limit := t.sitting.Clock
	if t.sitting.Terms.GameMillis > 0 && t.playing() {
		turn, _ := t.match.Turn()
		limit = time.Duration(t.banks()[turn]) * time.Millisecond
	}
	t.clock.restart(limit, t.moment())
}

// resumeClock sets the clock for a game that has just begun or been taken up again.
func (t *Table) resumeClock() {
	t.clock.stopAll()
	for i := range t.clock.excuses {
		t.clock.excuses[i].left = allowance
	}
	if t.restartClock(); t.sitting.Turn.Began == t.moment() && t.sitting.Turn.Swapped == t.sitting.Swapped {
		t.clock.restart(min(t.sitting.Turn.Left, t.clock.left), t.moment())
	}
}

// keepTurn saves how the clock stands, if it has moved on by some time.
func (t *Table) keepTurn(moved time.Duration) {
	left, terms := t.clock.remaining(), t.sitting.Terms
	keeper, keeps := t.keeper.(TurnKeeper)
	if keeps && t.end == nil && t.playing() && (terms.Forfeit || terms.GameMillis > 0) && t.clock.leftWhenKept-left >= moved {
		t.clock.leftWhenKept = left
		keeper.KeepTurn(Turn{t.moment(), t.sitting.Swapped, left})
	}
}

// timeAfter returns what a step leaves the seat that takes it for the rest of the game, or 0 if it is not that seat's turn.
func (t *Table) timeAfter(step Step, turn int) (millis int64) {
	if step.Seat != turn || step.Verb != Move && step.Verb != Skip {
		return 0
	}
	return max(t.clock.remaining().Milliseconds(), 1) + t.sitting.Terms.IncrementMillis
}

// giveBack refunds the time since the link of the seat on turn was last known to work. Under Forfeit it comes out of the allowance.
func (t *Table) giveBack(seat int) {
	c := &t.clock
	c.stopAll()
	refund := max(c.leftWhenHeard-c.left, 0)
	if t.sitting.Terms.Forfeit {
		refund = min(refund, c.excuses[seat].left)
		c.excuses[seat].left -= refund
	}
	c.left += refund
	c.leftWhenHeard = c.left
}

// Hold stops the clock, or lets it run again, while the host's keyboard is passed on.
func (t *Table) Hold(held bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.clock.held != held && t.sitting.timed() {
		t.clock.held = held
		t.publish(Update{})
	}
}

func (t *Table) paused() bool { return t.sitting.PausedAt == t.moment() }

// pauseAt stops the clock for as long as the game stays at a moment. The zero Moment lets it run.
func (t *Table) pauseAt(moment Moment) error {
	if next := t.sitting.clone(); next.PausedAt != moment {
		next.PausedAt = moment
		if err := t.change(next, t.game, t.match); err != nil {
			return err
		}
	}
	t.publish(Update{})
	return nil
}

// timeCounts reports whether the clock would run if everyone were there.
func (t *Table) timeCounts() bool {
	return t.sitting.timed() && t.end == nil && t.playing() && !t.sitting.Terms.stopsPlay(t.question) && !t.paused() && !t.clock.held
}

// excused reports whether the clock waits for a seat that is away.
func (t *Table) excused(seat int) bool {
	if t.presence[seat].seat != nil || t.match.Defeated(seat) {
		return false
	}
	turn, _ := t.match.Turn()
	return !t.sitting.Terms.Forfeit || seat == turn && t.clock.excuses[seat].left > 0
}

func (t *Table) clockRuns() bool {
	return t.timeCounts() && !slices.ContainsFunc(t.sitting.Places, func(p Place) bool { return t.excused(p.Seat) })
}

// runClock starts or stops the clock to suit the table as it now is.
func (t *Table) runClock() {
	for _, p := range t.sitting.Places {
		t.clock.excuses[p.Seat].set(t.sitting.Terms.Forfeit && t.timeCounts() && t.excused(p.Seat), t.tick)
	}
	t.clock.set(t.clockRuns(), t.tick)
}

// tick counts the time since the last tick, and ends the turn once that has run out.
func (t *Table) tick() {
	defer t.lockAll()()
	t.guard(func() {
		ran := t.clockRuns()
		t.clock.stopAll()
		switch remote, forfeit := t.remoteOnTurn(), t.sitting.Terms.Forfeit; {
		case t.clockRuns() && !ran:
			t.publish(Update{})
		case t.clock.left > 0 || !t.clockRuns():
			t.runClock()
			t.keepTurn(keepEvery)
		case remote == nil || t.clock.leftWhenHeard == 0 || forfeit && t.clock.excuses[remote.number].left == 0:
			t.timeOut()
		case forfeit:
			// The link is in doubt, which is waited for no longer than being away is.
			t.clock.excuses[remote.number].set(true, t.tick)
		}
	})
}

func (t *Table) timeOut() {
	step, take := skip(t.match), t.step
	if t.sitting.Terms.GameMillis > 0 {
		step.Verb, step.Outcome, take = Surrender, TimedOut, t.surrender
	}
	if err := take(step); err != nil {
		t.clock.restart(retryDelay, t.clock.turn)
		t.publish(Update{})
	}
}

// remoteOnTurn returns the seat on turn, if it is played over a link.
func (t *Table) remoteOnTurn() *seat {
	if !t.playing() {
		return nil
	}
	turn, _ := t.match.Turn()
	if s := t.presence[turn].seat; s != nil && !s.heard.IsZero() {
		return s
	}
	return nil
}

// Heard implements [RemoteSeat].
func (s *seat) Heard(seen Moment) {
	ranOut := s.noteLink(seen)
	if ranOut {
		s.table.tick()
	}
}

// noteLink reports whether the seat's time has run out over a link that worked.
func (s *seat) noteLink(seen Moment) (ranOut bool) {
	t, c := s.table, &s.table.clock
	t.mu.Lock()
	defer t.mu.Unlock()
	s.heard = cmp.Or(s.heard, time.Now())
	if !t.sitting.timed() || s != t.remoteOnTurn() {
		s.heard = time.Now()
		return false
	}
	if turnUnseen := seen != (Moment{}) && (seen.Number != c.turn.Number || seen.Steps < c.turn.Steps); turnUnseen {
		return false
	}
	if time.Since(s.heard) >= lateBeat && c.remaining() < c.leftWhenHeard {
		t.giveBack(s.number)
		t.publish(Update{})
	}
	s.heard, c.leftWhenHeard = time.Now(), c.remaining()
	return c.leftWhenHeard == 0
}

func (t *Table) clockState() *Clock {
	if !t.sitting.timed() || !t.playing() {
		return nil
	}
	return &Clock{LeftMillis: t.clock.remaining().Milliseconds(), Running: t.clockRuns(), Paused: t.paused(), BankMillis: t.banks()}
}
