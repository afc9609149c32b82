package table

import "time"

// retryDelay is how long a turn goes on when its skip could not be kept.
const retryDelay = 5 * time.Second

// A clock times the move in hand.
type clock struct {
	left    time.Duration // when it was last started or stopped
	started time.Time
	timer   *time.Timer // nil while stopped
	paused  bool        // by agreement
	held    bool        // while the keyboard is passed
}

func (c *clock) remaining() time.Duration {
	if c.timer == nil {
		return c.left
	}
	return max(c.left-time.Since(c.started), 0)
}

func (c *clock) stop() {
	if c.timer != nil {
		c.left = c.remaining()
		c.timer.Stop()
		c.timer = nil
	}
}

func (c *clock) restart(limit time.Duration) {
	c.stop()
	c.left, c.paused = limit, false
}

// Hold stops the clock, or lets it run again, while the host's keyboard is passed on.
func (t *Table) Hold(held bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.clock.held != held && t.sitting.Clock > 0 {
		t.clock.held = held
		t.publish(Update{})
	}
}

// runClock starts or stops the clock to suit the table as it now is.
func (t *Table) runClock() {
	c := &t.clock
	runs := t.sitting.Clock > 0 && t.end == nil && t.playing() && t.question == nil && !c.paused && !c.held
	for _, p := range t.sitting.Places {
		runs = runs && (t.chairs[p.Seat].seat != nil || t.match.Defeated(p.Seat))
	}
	switch {
	case !runs:
		c.stop()
	case c.timer == nil:
		c.started, c.timer = time.Now(), time.AfterFunc(c.left, t.timeOut)
	}
}

func (t *Table) timeOut() {
	defer t.enter()()
	if t.clock.timer == nil || t.clock.remaining() > 0 {
		return
	}
	if err := t.step(t.skip()); err != nil {
		t.clock.restart(retryDelay)
		t.publish(Update{})
	}
}

func (t *Table) clockFace() *Clock {
	if t.sitting.Clock == 0 || !t.playing() {
		return nil
	}
	c := &t.clock
	return &Clock{LeftMillis: c.remaining().Milliseconds(), Running: c.timer != nil, Paused: c.paused}
}
