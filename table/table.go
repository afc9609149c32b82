package table

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"jadewar/internal/base/crash"
)

// Config holds the arguments of [Open].
type Config struct {
	Game Game
	// Sitting says who plays. A seat for which it has no place is played Here, under the default name.
	// If the game has Begun, the places must have their layouts.
	Sitting Sitting
	// Steps are the steps already taken in a game that has Begun.
	Steps []Step
	// Keeper saves the sitting. If it is nil, nothing is saved.
	Keeper Keeper
	// Summon is called with the seat of each bot, and should start that bot. It must not block.
	Summon func(Seat)
	// WaitForBots keeps a bot from running out of time. It is for a server, where a bot may wait for a processor.
	WaitForBots bool
	// DefeatNoShows defeats a player whose first turn runs out, instead of skipping that turn.
	DefeatNoShows bool
	// CountsAsWin reports whether a finished game adds to the Wins of its winners. It is given the game's steps, and
	// whether the players have swapped sides. It must not call the table. If it is nil, every game counts.
	CountsAsWin func(game Game, swapped bool, steps []Step) bool
}

// A Table referees one sitting. Its methods may be called from any goroutine.
type Table struct {
	keeper        Keeper
	startBot      func(Seat)
	waitForBots   bool
	defeatNoShows bool
	countsAsWin   func(Game, bool, []Step) bool
	ended         chan struct{}

	// actionLock is a channel that is used as a mutex. It is held for the whole of an action, and is taken before mu.
	actionLock chan struct{}
	// mu guards the fields below. It is released while an action is being saved, so talk never waits for the disk.
	mu sync.Mutex

	game    Game
	sitting Sitting
	match   Match // This is nil until the game begins.
	events  []Event
	// effectiveSteps holds the steps of the events, without the undos and the steps that they took back.
	effectiveSteps []Step

	question      *Question // the open question, or nil
	questionCount int
	peaceOffers   [MaxSeats]Moment // when each seat last asked for Peace

	talk      Conversation
	clock     clock
	presence  [MaxSeats]presence
	onlookers map[*seat]struct{}
	hostLeft  bool     // A player at the host's own terminal has quit.
	end       *Refusal // why the sitting ended, or nil
}

// Open starts a new sitting, or resumes one that was saved.
func Open(config Config) (*Table, error) {
	t := &Table{
		keeper:        config.Keeper,
		startBot:      config.Summon,
		game:          config.Game,
		waitForBots:   config.WaitForBots,
		defeatNoShows: config.DefeatNoShows,
		countsAsWin:   config.CountsAsWin,
		ended:         make(chan struct{}),
		actionLock:    make(chan struct{}, 1),
		onlookers:     map[*seat]struct{}{},
	}
	sitting := withDefaults(config.Sitting, config.Game)
	if sitting.Begun {
		if err := t.replay(sitting, config.Steps); err != nil {
			return nil, err
		}
	}
	unlock := t.lockAll()
	defer unlock()
	if err := t.commit(sitting, t.game, t.match); err != nil {
		return nil, err
	}
	t.initClock()
	if t.match != nil && t.match.Stuck() {
		if err := t.takeStep(skipStep(t.match)); err != nil {
			return nil, err
		}
	}
	for _, p := range t.sitting.Places {
		// Nobody is connected yet, so the grace period of every player starts now.
		t.presence[p.Seat].leftAt = time.Now()
		t.startIfBot(p.Seat)
	}
	t.publish(Update{})
	return t, nil
}

// withDefaults returns a copy of a sitting with a place for every seat of the game, and defaults in its empty fields.
func withDefaults(given Sitting, game Game) Sitting {
	s := given
	s.Number = max(s.Number, 1)
	s.Setup = game.Setup()
	s.Places = nil
	for _, seat := range game.Traits().Seats {
		place := Place{Player: Player{Seat: seat}}
		if p := given.Place(seat); p != nil {
			place = *p
		}
		place.Name = CleanName(place.Name)
		if place.Name == "" {
			place.Name = DefaultName(seat)
			if place.Display.IsBot() {
				place.Name = BotName(seat)
			}
		}
		if place.Display == "" {
			place.Display = Here
		}
		place.Open = place.Display == LAN && (place.Token == "" || place.Released)
		s.Places = append(s.Places, place)
	}
	return s
}

// replay rebuilds the match and its events from saved steps.
func (t *Table) replay(sitting Sitting, steps []Step) (err error) {
	t.match, err = t.game.Begin(sitting.Layouts())
	if err != nil {
		return err
	}
	for i, step := range steps {
		event, err := t.match.Apply(step)
		if err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
		event.LeftMillis = step.LeftMillis
		t.addEvent(event)
	}
	return nil
}

// addEvent adds an event to the game's history. An undo takes back its seat's last move and everything after that.
func (t *Table) addEvent(event Event) {
	t.events = append(t.events, event)
	if event.Verb != Undo {
		t.effectiveSteps = append(t.effectiveSteps, event.Step)
		return
	}
	for i, step := range slices.Backward(t.effectiveSteps) {
		if step.Verb == Move && step.Seat == event.Seat {
			t.effectiveSteps = t.effectiveSteps[:i]
			return
		}
	}
}

// lockAll takes both locks, and returns a function that releases them.
func (t *Table) lockAll() (unlock func()) {
	t.actionLock <- struct{}{}
	t.mu.Lock()
	return func() {
		t.mu.Unlock()
		<-t.actionLock
	}
}

// write saves something with the keeper. The clock does not run between a write that fails and one that succeeds.
func (t *Table) write(save func(Keeper) error) error {
	if t.keeper == nil {
		return nil
	}
	if err := t.withoutLock(save); err != nil {
		t.stopClockForDisk()
		return ErrNotSaved.With(err.Error())
	}
	if t.clock.diskRetry != nil {
		t.clock.cancelDiskRetry()
		t.publish(Update{})
	}
	return nil
}

// withoutLock releases mu while the keeper works, so that talk never waits for the disk.
func (t *Table) withoutLock(save func(Keeper) error) error {
	t.mu.Unlock()
	defer t.mu.Lock()
	return save(t.keeper)
}

// commit saves a new sitting and then makes it current. If match is nil and every player is seated and ready, the game
// begins as part of the same change.
func (t *Table) commit(next Sitting, game Game, match Match) error {
	deploys := game.Traits().Deploys
	notReady := func(p Place) bool { return p.Open || deploys && !p.Ready }
	if match == nil && !slices.ContainsFunc(next.Places, notReady) {
		var err error
		match, err = game.Begin(next.Layouts())
		if err != nil {
			return err
		}
	}
	next.Begun = match != nil
	if err := t.write(func(k Keeper) error { return k.Keep(next.clone()) }); err != nil {
		return err
	}
	matchChanged := match != t.match
	t.sitting = next
	t.game = game
	t.match = match
	if matchChanged {
		t.events = nil
		t.effectiveSteps = nil
		t.question = nil
		t.initClock()
	}
	return nil
}

// updatePlace changes one place of the sitting, and saves the result.
func (t *Table) updatePlace(seat int, edit func(*Place)) error {
	next := t.sitting.clone()
	edit(next.Place(seat))
	return t.commit(next, t.game, t.match)
}

// takeStep applies a step and any skips that it forces, saves them, and sends them to everyone.
// It works on a copy of the match, so that nothing changes if the steps cannot be saved.
func (t *Table) takeStep(step Step) error {
	match := t.match.Clone()
	turnBefore, _ := match.Turn()
	var events []Event
	var steps []Step
	for {
		event, err := match.Apply(step)
		if err != nil {
			return err
		}
		// Only the first step has used any time. The skips that it forces follow at once.
		if len(events) == 0 && t.sitting.Terms.GameMillis > 0 && event.Verb != Peace {
			event.LeftMillis = t.bankAfter(event.Step, turnBefore)
		}
		events = append(events, event)
		steps = append(steps, event.Step)
		if !match.Stuck() {
			break
		}
		step = skipStep(match)
	}
	if err := t.write(func(k Keeper) error { return k.Append(steps) }); err != nil {
		return err
	}
	t.match = match
	for _, event := range events {
		t.addEvent(event)
	}
	if turnAfter, _ := match.Turn(); turnAfter != turnBefore || steps[0].Verb != Surrender {
		t.restartClock()
	} else {
		// Another seat has surrendered, and the same turn continues. A saved clock is valid only for the number of
		// steps at which it was saved, so it must be saved again now.
		t.saveTurn(0)
	}
	t.reviewQuestion(steps[0].Verb)
	t.publish(Update{Events: events})
	return nil
}

// skipStep returns the step that skips the current turn.
func skipStep(match Match) Step {
	seat, _ := match.Turn()
	return Step{Verb: Skip, Seat: seat}
}

func (t *Table) playing() bool {
	if t.match == nil {
		return false
	}
	_, playing := t.match.Turn()
	return playing
}

func (t *Table) moment() Moment { return Moment{Number: t.sitting.Number, Steps: len(t.events)} }

// endOnPanic calls do. If that panics, it ends this table, so that the rest of the program can go on.
// The caller must hold mu.
func (t *Table) endOnPanic(do func()) {
	if err := crash.Catch(do); err != nil {
		t.finish(ErrBroken.With(err.Error()))
	}
}

// Terms returns the table's fair-play terms.
func (t *Table) Terms() Terms {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.sitting.Terms
}

// ServesOthers reports whether everyone at the host's terminal has quit, while the sitting goes on for the guests.
func (t *Table) ServesOthers() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	stayed := func(p Place) bool { return p.Display == Here && !p.Left }
	return t.end == nil && t.hostLeft && !slices.ContainsFunc(t.sitting.Places, stayed)
}

// Ended returns a channel that is closed when the sitting ends, whether by a Quit action, Close or Fail.
func (t *Table) Ended() <-chan struct{} { return t.ended }

// Err returns why the sitting is over, or nil while it goes on.
func (t *Table) Err() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.end == nil {
		return nil
	}
	return t.end
}

// Fail ends the sitting with [ErrBroken]. Every seat receives the text of the cause, so it must hold no secret.
func (t *Table) Fail(cause error) {
	unlock := t.lockAll()
	defer unlock()
	t.finish(ErrBroken.With(cause.Error()))
}

// Draw ends the game in progress as if its players had agreed to PEACE.
func (t *Table) Draw() error {
	unlock := t.lockAll()
	defer unlock()
	switch {
	case t.end != nil:
		return t.end
	case t.match == nil:
		return ErrNotBegun
	}
	return t.takeStep(Step{Verb: Peace})
}

// Close ends the sitting. The game stays as it was last saved, and can be resumed.
func (t *Table) Close() {
	unlock := t.lockAll()
	defer unlock()
	t.saveTurn(0)
	t.finish(ErrClosed)
}

// finish ends the sitting, and sends everyone the reason. It does nothing if the sitting has already ended.
func (t *Table) finish(reason *Refusal) {
	if t.end != nil {
		return
	}
	t.end = reason
	t.clock.stopAll()
	t.clock.cancelDiskRetry()
	for s := range t.everyone {
		t.dismiss(s, reason)
	}
	close(t.ended)
}
