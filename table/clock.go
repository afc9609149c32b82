package table

import (
	"slices"
	"time"
)

// This file has the table's clock.
//
// The clock does not compare the current time with a deadline, because a deadline would also pass while the host is
// suspended or asleep. Instead a timer ticks several times a second, and each tick subtracts the time since the
// previous one. A player is charged only for time in which they could have moved, so the clock also stops while the
// disk is failing, and it refunds time in which the player's connection was dead.

const (
	// tickInterval is the time between two ticks of a running clock.
	tickInterval = 250 * time.Millisecond
	// maxTickGap is the most time that is counted between two ticks. A busy machine delivers a tick a little late,
	// and that time counts. A longer gap means that the program was not running.
	maxTickGap = time.Second
	// saveTurnInterval is how often the clock is saved, and so is the most time that a crash gives back.
	saveTurnInterval = time.Second
	// deadConnectionSilence is the silence after which a connection is assumed to have been dead. See [RemoteSeat].
	deadConnectionSilence = 3 * time.Second
	// diskRetryDelay is the time between attempts to write after a write has failed.
	diskRetryDelay = 5 * time.Second
)

// A countdown is an amount of time that runs out while its timer is running.
type countdown struct {
	left    time.Duration // The time that was left when the timer started.
	started time.Time
	timer   *time.Timer // The timer is nil while the countdown is stopped.
}

func (c *countdown) remaining() time.Duration {
	if c.timer == nil {
		return c.left
	}
	return max(c.left-min(time.Since(c.started), maxTickGap), 0)
}

func (c *countdown) stop() {
	if c.timer != nil {
		c.left = c.remaining()
		c.timer.Stop()
		c.timer = nil
	}
}

// setRunning stops the countdown, or else runs it until it next calls tick.
func (c *countdown) setRunning(running bool, tick func()) {
	if !running {
		c.stop()
	} else if c.timer == nil {
		c.started = time.Now()
		c.timer = time.AfterFunc(min(c.left, tickInterval), tick)
	}
}

// A clock times the current turn. In this file, "under Forfeit" means at a table whose [Terms] have Forfeit set.
// At such a table quitting loses, and an absent player's clock runs once their disconnect allowance is used up.
type clock struct {
	countdown
	held      bool   // The host has stopped the clock with [Table.Hold].
	turnStart Moment // The game number and the step count at which the current turn began.

	// leftWhenHeard is the time that was left when the connection of the player on turn was last known to work.
	leftWhenHeard time.Duration
	// leftWhenSaved is the time that was left when the clock was last saved.
	leftWhenSaved time.Duration
	// disconnectAllowance is how much longer each seat may be away without its clock running. It applies under Forfeit.
	disconnectAllowance [MaxSeats]countdown

	// diskRetry is the timer for the next attempt to write. It is nil unless the latest write has failed.
	diskRetry *time.Timer
	// leftAtDiskFailure is the time that was left when a write first failed in this turn, or nil if none has.
	leftAtDiskFailure *time.Duration
}

func (c *clock) restart(limit time.Duration, turnStart Moment) {
	c.stop()
	c.left = limit
	c.leftWhenHeard = limit
	c.leftWhenSaved = limit
	c.leftAtDiskFailure = nil
	c.turnStart = turnStart
}

func (c *clock) stopAll() {
	c.stop()
	for i := range c.disconnectAllowance {
		c.disconnectAllowance[i].stop()
	}
}

func (c *clock) cancelDiskRetry() {
	if c.diskRetry != nil {
		c.diskRetry.Stop()
		c.diskRetry = nil
	}
}

// restartClock gives the seat on turn its time for the turn.
func (t *Table) restartClock() {
	limit := t.sitting.Clock
	if t.sitting.Terms.GameMillis > 0 && t.playing() {
		turn, _ := t.match.Turn()
		limit = time.Duration(t.banks()[turn]) * time.Millisecond
	}
	t.clock.restart(limit, t.moment())
}

// initClock sets the clock for a game that has just begun, or that has been loaded after a restart.
func (t *Table) initClock() {
	t.clock.stopAll()
	for i := range t.clock.disconnectAllowance {
		t.clock.disconnectAllowance[i].left = initialAllowance
	}
	t.restartClock()
	saved := t.sitting.Turn
	if saved.Began == t.moment() && saved.Swapped == t.sitting.Swapped {
		t.clock.restart(min(saved.Left, t.clock.left), t.moment())
	}
}

// saveTurn saves the clock if it has run for at least minChange since it was last saved. That is needed only under
// Forfeit, or with a time for the whole game. Otherwise a restart may simply begin the turn again.
func (t *Table) saveTurn(minChange time.Duration) {
	keeper, canSave := t.keeper.(TurnKeeper)
	needed := t.sitting.Terms.Forfeit || t.sitting.Terms.GameMillis > 0
	if !canSave || !needed || t.end != nil || !t.playing() {
		return
	}
	left := t.clock.remaining()
	if (t.clock.leftWhenSaved - left).Abs() >= minChange {
		t.clock.leftWhenSaved = left
		keeper.KeepTurn(Turn{Began: t.moment(), Swapped: t.sitting.Swapped, Left: left})
	}
}

// bankAfter returns the bank of the seat on turn after a step, including the increment. A bank is the time that a
// player has left for the whole game.
// It returns 0 for a step that does not use up that seat's turn.
func (t *Table) bankAfter(step Step, turn int) (millis int64) {
	if step.Seat != turn || step.Verb != Move && step.Verb != Skip {
		return 0
	}
	// The result is at least 1, because 0 would mean that the step has no time recorded.
	return max(t.clock.remaining().Milliseconds(), 1) + t.sitting.Terms.IncrementMillis
}

// banks returns each seat's bank, which is its time for the rest of the game, as its last move left it.
// Moves that were undone do not count, so an undo also takes back their time and their increment.
func (t *Table) banks() (millis [MaxSeats]int64) {
	if t.sitting.Terms.GameMillis == 0 {
		return millis
	}
	seats := t.game.Traits().Seats
	setIfUnknown := func(seat int, left int64) {
		if millis[seat] == 0 {
			millis[seat] = left
		}
	}
	isUnknown := func(seat int) bool { return millis[seat] == 0 }
	for i := len(t.effectiveSteps) - 1; i >= 0 && slices.ContainsFunc(seats, isUnknown); i-- {
		seat := t.effectiveSteps[i].Seat
		if i == 0 && t.sitting.Swapped {
			// After a swap, the seat of the first move belongs to the player who swapped, and has their time.
			// The time that the first move left belongs to its player, who now sits in the other seat.
			setIfUnknown(seat, t.sitting.SwapperLeft.Milliseconds())
			seat = seats[0] + seats[1] - seat // This is the other of the two seats.
		}
		setIfUnknown(seat, t.effectiveSteps[i].LeftMillis)
	}
	for _, seat := range seats {
		setIfUnknown(seat, t.sitting.Terms.GameMillis)
	}
	return millis
}

// refundSilence gives the seat on turn the time since its connection was last known to work.
// Under Forfeit the refund comes out of the seat's allowance, so that nobody can gain time by going silent.
func (t *Table) refundSilence(seat int) {
	c := &t.clock
	c.stopAll()
	refund := max(c.leftWhenHeard-c.left, 0)
	if t.sitting.Terms.Forfeit {
		refund = min(refund, c.disconnectAllowance[seat].left)
		c.disconnectAllowance[seat].left -= refund
	}
	c.left += refund
	c.leftWhenHeard = c.left
}

// stopClockForDisk stops the clock after a failed write, until a write succeeds. Some other write may succeed, and
// start the clock again, while moves still cannot be saved. So each failure also gives back the time that has passed
// since the first failure of the turn.
func (t *Table) stopClockForDisk() {
	c := &t.clock
	if !t.sitting.timed() || !t.playing() || t.end != nil {
		return
	}
	c.stopAll()
	if c.leftAtDiskFailure == nil {
		c.leftAtDiskFailure = new(c.left)
	}
	c.left = max(c.left, *c.leftAtDiskFailure)
	c.cancelDiskRetry()
	c.diskRetry = time.AfterFunc(diskRetryDelay, t.retryDisk)
	t.publish(Update{})
}

// retryDisk finds out whether the disk works again, by saving the sitting as it is.
func (t *Table) retryDisk() {
	unlock := t.lockAll()
	defer unlock()
	if t.end != nil || t.clock.diskRetry == nil {
		return
	}
	t.endOnPanic(func() {
		// A success starts the clock, and a failure schedules the next attempt.
		_ = t.write(func(k Keeper) error { return k.Keep(t.sitting.clone()) })
	})
}

// Hold stops the clock, or lets it run again. A host uses it while the keyboard is passed to the next player.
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
	if t.sitting.PausedAt != moment {
		next := t.sitting.clone()
		next.PausedAt = moment
		if err := t.commit(next, t.game, t.match); err != nil {
			return err
		}
	}
	t.publish(Update{})
	return nil
}

// timeCounts reports whether the clock would run if every player were present.
func (t *Table) timeCounts() bool {
	inProgress := t.sitting.timed() && t.end == nil && t.playing()
	stopped := t.sitting.Terms.stopsPlay(t.question) || t.paused() || t.clock.held || t.clock.diskRetry != nil
	return inProgress && !stopped
}

// waitsFor reports whether the clock is stopped because a seat's player is away. Without Forfeit it waits for
// anyone, without limit. Under Forfeit it waits only for the player on turn, and only while their allowance lasts.
func (t *Table) waitsFor(seat int) bool {
	if t.presence[seat].seat != nil || t.match.Defeated(seat) {
		return false
	}
	turn, _ := t.match.Turn()
	return !t.sitting.Terms.Forfeit || seat == turn && t.clock.disconnectAllowance[seat].left > 0
}

func (t *Table) clockRuns() bool {
	return t.timeCounts() && !slices.ContainsFunc(t.sitting.Places, func(p Place) bool { return t.waitsFor(p.Seat) })
}

// syncClock starts or stops each countdown to suit the current state of the table.
func (t *Table) syncClock() {
	for _, p := range t.sitting.Places {
		usesAllowance := t.sitting.Terms.Forfeit && t.timeCounts() && t.waitsFor(p.Seat)
		t.clock.disconnectAllowance[p.Seat].setRunning(usesAllowance, t.tick)
	}
	t.clock.setRunning(t.clockRuns(), t.tick)
}

// tick counts the time since the previous tick, and ends the turn if its time has run out.
func (t *Table) tick() {
	unlock := t.lockAll()
	defer unlock()
	t.endOnPanic(func() {
		wasRunning := t.clockRuns()
		t.clock.stopAll()
		switch {
		case t.clockRuns() && !wasRunning:
			// An absent player's allowance has just run out.
			t.publish(Update{})
		case t.clock.left > 0 || !t.clockRuns():
			t.syncClock()
			t.saveTurn(saveTurnInterval)
		default:
			t.handleZeroTime()
		}
	})
}

// handleZeroTime ends a turn whose time has run out, unless that may not be the player's fault.
func (t *Table) handleZeroTime() {
	turn, _ := t.match.Turn()
	if t.waitForBots && t.sitting.Place(turn).Display.IsBot() {
		return
	}
	// A remote player loses the turn only when their connection is known to have worked until the end of it.
	mayBeDisconnected := t.remoteOnTurn() != nil && t.clock.leftWhenHeard > 0
	allowance := &t.clock.disconnectAllowance[turn]
	switch {
	case !mayBeDisconnected, t.sitting.Terms.Forfeit && allowance.left == 0:
		t.timeOut()
	case t.sitting.Terms.Forfeit:
		// The table waits for the player's next heartbeat. Under Forfeit that wait uses up their allowance.
		allowance.setRunning(true, t.tick)
	}
}

// timeOut skips the turn, or defeats its player if the clock is for the whole game.
// If that cannot be saved, the clock stops, and it runs out again when the disk works.
func (t *Table) timeOut() {
	step := skipStep(t.match)
	hasPlayed := slices.ContainsFunc(t.effectiveSteps, func(s Step) bool { return s.Seat == step.Seat })
	// A no-show is a player whose first turn runs out. In a game without passes, the skip defeats them anyway.
	isNoShow := t.defeatNoShows && t.game.Traits().Passes && !hasPlayed
	if t.sitting.Terms.GameMillis > 0 || isNoShow {
		_ = t.surrender(Step{Verb: Surrender, Seat: step.Seat, Outcome: TimedOut})
	} else {
		_ = t.takeStep(step)
	}
}

// remoteOnTurn returns the seat on turn if it is played over a network connection, and otherwise nil.
func (t *Table) remoteOnTurn() *seat {
	if !t.playing() {
		return nil
	}
	turn, _ := t.match.Turn()
	if s := t.presence[turn].seat; s != nil && !s.lastHeard.IsZero() {
		return s
	}
	return nil
}

// Heard implements [RemoteSeat].
func (s *seat) Heard(seen Moment) {
	ranOut := s.recordHeartbeat(seen)
	if ranOut {
		s.table.tick()
	}
}

// recordHeartbeat notes that the seat's connection works, and reports whether the seat's time has run out.
func (s *seat) recordHeartbeat(seen Moment) (ranOut bool) {
	t := s.table
	c := &t.clock
	t.mu.Lock()
	defer t.mu.Unlock()
	if s.lastHeard.IsZero() {
		s.lastHeard = time.Now()
	}
	if !t.sitting.timed() || s != t.remoteOnTurn() {
		s.lastHeard = time.Now()
		return false
	}
	// If the player has not yet been shown their turn, updates are not reaching them, so the heartbeat does not count.
	if seen != (Moment{}) && (seen.Number != c.turnStart.Number || seen.Steps < c.turnStart.Steps) {
		return false
	}
	if time.Since(s.lastHeard) >= deadConnectionSilence && c.remaining() < c.leftWhenHeard {
		t.refundSilence(s.number)
		t.publish(Update{})
	}
	s.lastHeard = time.Now()
	c.leftWhenHeard = c.remaining()
	return c.leftWhenHeard == 0
}

func (t *Table) clockState() *Clock {
	if !t.sitting.timed() || !t.playing() {
		return nil
	}
	return &Clock{
		LeftMillis: t.clock.remaining().Milliseconds(),
		Running:    t.clockRuns(),
		Paused:     t.paused(),
		BankMillis: t.banks(),
	}
}
