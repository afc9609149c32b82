package table

import (
	"cmp"
	"time"
)

const (
	// retryDelay is how long a turn goes on when its skip could not be kept.
	retryDelay = 5 * time.Second
	// tickTime is the most that the clock counts between two of its ticks. So
	// it counts next to nothing while the program is stopped or the machine sleeps.
	tickTime = 250 * time.Millisecond
	// lateBeat is the silence from which a link is taken to have been dead. See [RemoteSeat].
	lateBeat = 3 * time.Second
)

// A clock times the current turn.
type clock struct {
	left   time.Duration // at the last tick
	ticked time.Time
	timer  *time.Timer // nil while stopped
	held   bool        // while the keyboard is passed

	turn          Moment        // when the turn began
	leftWhenHeard time.Duration // when the link of the player on turn was last known to work
}

func (c *clock) remaining() time.Duration {
	if c.timer == nil {
		return c.left
	}
	return max(c.left-min(time.Since(c.ticked), tickTime), 0)
}

func (c *clock) stop() {
	if c.timer != nil {
		c.left = c.remaining()
		c.timer.Stop()
		c.timer = nil
	}
}

func (c *clock) restart(limit time.Duration, turn Moment) {
	c.stop()
	c.left, c.leftWhenHeard, c.turn = limit, limit, turn
}

// giveBack refunds the time since the link of the player on turn was last known to work.
func (c *clock) giveBack() { c.restart(c.leftWhenHeard, c.turn) }

// Hold stops the clock, or lets it run again, while the host's keyboard is passed on.
func (t *Table) Hold(held bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.clock.held != held && t.sitting.Clock > 0 {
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

func (t *Table) clockRuns() bool {
	runs := t.sitting.Clock > 0 && t.end == nil && t.playing() && t.question == nil && !t.paused() && !t.clock.held
	for _, p := range t.sitting.Places {
		runs = runs && (t.presence[p.Seat].seat != nil || t.match.Defeated(p.Seat))
	}
	return runs
}

// runClock starts or stops the clock to suit the table as it now is.
func (t *Table) runClock() {
	switch c := &t.clock; {
	case !t.clockRuns():
		c.stop()
	case c.timer == nil:
		c.ticked, c.timer = time.Now(), time.AfterFunc(min(c.left, tickTime), t.tick)
	}
}

// tick counts the time since the last tick, and skips the turn once that has run out.
func (t *Table) tick() {
	defer t.lockAll()()
	t.guard(func() {
		t.clock.stop()
		switch linkInDoubt := t.remoteOnTurn() != nil && t.clock.leftWhenHeard > 0; {
		case t.clock.left > 0:
			t.runClock()
		case t.clockRuns() && !linkInDoubt:
			t.timeOut()
		}
	})
}

func (t *Table) timeOut() {
	if err := t.step(skip(t.match)); err != nil {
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
	if t.sitting.Clock == 0 || s != t.remoteOnTurn() {
		s.heard = time.Now()
		return false
	}
	if turnUnseen := seen != (Moment{}) && (seen.Number != c.turn.Number || seen.Steps < c.turn.Steps); turnUnseen {
		return false
	}
	if time.Since(s.heard) >= lateBeat && c.remaining() < c.leftWhenHeard {
		c.giveBack()
		t.publish(Update{})
	}
	s.heard, c.leftWhenHeard = time.Now(), c.remaining()
	return c.leftWhenHeard == 0
}

func (t *Table) clockState() *Clock {
	if t.sitting.Clock == 0 || !t.playing() {
		return nil
	}
	return &Clock{LeftMillis: t.clock.remaining().Milliseconds(), Running: t.clockRuns(), Paused: t.paused()}
}
