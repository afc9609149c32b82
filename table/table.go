package table

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"jadewar/internal/base/crash"
)

// Config is what a table is opened with.
type Config struct {
	Game Game
	// Sitting says who plays. Places that it leaves out are played Here, under
	// the default names. A game that has Begun needs its layouts there.
	Sitting Sitting
	// Steps are those already taken in a game that has Begun.
	Steps []Step
	// Keeper is where the table writes. With nil, nothing is kept.
	Keeper Keeper
	// Summon is given the seat of each bot, and must not block.
	Summon func(Seat)
	// WaitForBots keeps a bot from running out of time. It is for a server, where a bot may wait for a processor.
	WaitForBots bool
	// DefeatNoShows defeats a player whose first turn runs out, instead of skipping that turn.
	DefeatNoShows bool
}

// A Table referees one sitting. Its methods may be called from any goroutine.
type Table struct {
	keeper Keeper
	summon func(Seat)
	ended  chan struct{}

	waitForBots, defeatNoShows bool

	// actionLock is held for the whole of an action. mu is released while the
	// action is being saved. So talk never waits for the disk.
	actionLock chan struct{}
	mu         sync.Mutex

	game      Game
	sitting   Sitting
	match     Match
	events    []Event
	line      []Step // The steps of the events, without the undos and the moves that they took back.
	question  *Question
	questions int              // how many have been asked
	offered   [MaxSeats]Moment // when each seat last asked for PEACE
	talk      Conversation
	clock     clock
	presence  [MaxSeats]presence
	onlookers map[*seat]struct{}
	hostLeft  bool
	end       *Refusal
}

// Open starts a sitting, or takes up one that was kept.
func Open(config Config) (*Table, error) {
	t := &Table{
		keeper: config.Keeper, summon: config.Summon, game: config.Game,
		waitForBots: config.WaitForBots, defeatNoShows: config.DefeatNoShows,
		ended: make(chan struct{}), actionLock: make(chan struct{}, 1), onlookers: map[*seat]struct{}{},
	}
	sitting := completed(config.Sitting, config.Game)
	if sitting.Begun {
		if err := t.replay(sitting, config.Steps); err != nil {
			return nil, err
		}
	}
	defer t.lockAll()()
	if err := t.change(sitting, t.game, t.match); err != nil {
		return nil, err
	}
	t.resumeClock()
	if t.match != nil && t.match.Stuck() {
		if err := t.step(skip(t.match)); err != nil {
			return nil, err
		}
	}
	for _, p := range t.sitting.Places {
		t.presence[p.Seat].left = time.Now()
		t.summonIfBot(p.Seat)
	}
	t.publish(Update{})
	return t, nil
}

// completed fills in what a Config's sitting leaves unsaid.
func completed(given Sitting, game Game) Sitting {
	s := given
	s.Number, s.Setup, s.Places = max(s.Number, 1), game.Setup(), nil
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

func (t *Table) replay(sitting Sitting, steps []Step) (err error) {
	if t.match, err = t.game.Begin(sitting.Layouts()); err != nil {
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
		t.line = append(t.line, event.Step)
		return
	}
	for i, step := range slices.Backward(t.line) {
		if step.Verb == Move && step.Seat == event.Seat {
			t.line = t.line[:i]
			return
		}
	}
}

// lockAll takes both locks, and returns the function that lets them go.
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

// change saves a new sitting and then makes it the table's. The game begins
// with it if everyone is there and ready.
func (t *Table) change(next Sitting, game Game, match Match) (err error) {
	deploys := game.Traits().Deploys
	waits := func(p Place) bool { return p.Open || deploys && !p.Ready }
	if match == nil && !slices.ContainsFunc(next.Places, waits) {
		if match, err = game.Begin(next.Layouts()); err != nil {
			return err
		}
	}
	next.Begun = match != nil
	if err := t.write(func(k Keeper) error { return k.Keep(next.clone()) }); err != nil {
		return err
	}
	isAnother := match != t.match
	t.sitting, t.game, t.match = next, game, match
	if isAnother {
		t.events, t.line, t.question = nil, nil, nil
		t.resumeClock()
	}
	return nil
}

// amend changes one place of the sitting.
func (t *Table) amend(seat int, edit func(*Place)) error {
	next := t.sitting.clone()
	edit(next.Place(seat))
	return t.change(next, t.game, t.match)
}

// step takes a step and any skips that it forces, saves them, and tells everyone.
func (t *Table) step(step Step) error {
	match := t.match.Clone()
	before, _ := match.Turn()
	var events []Event
	var steps []Step
	for {
		event, err := match.Apply(step)
		if err != nil {
			return err
		}
		if events == nil && t.sitting.Terms.GameMillis > 0 && event.Verb != Peace {
			event.LeftMillis = t.bankAfter(event.Step, before)
		}
		events, steps = append(events, event), append(steps, event.Step)
		if !match.Stuck() {
			break
		}
		step = skip(match)
	}
	if err := t.write(func(k Keeper) error { return k.Append(steps) }); err != nil {
		return err
	}
	t.match = match
	for _, event := range events {
		t.addEvent(event)
	}
	if after, _ := match.Turn(); after != before || steps[0].Verb != Surrender {
		t.restartClock()
	} else {
		// The turn goes on at a new moment, under which its clock must be found after a crash.
		t.saveTurn(0)
	}
	t.reviewQuestion(steps[0].Verb)
	t.publish(Update{Events: events})
	return nil
}

func skip(match Match) Step {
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

func (t *Table) moment() Moment { return Moment{t.sitting.Number, len(t.events)} }

// guard runs do with the locks held. A panic in it ends this table, and nothing else.
func (t *Table) guard(do func()) {
	if err := crash.Catch(do); err != nil {
		t.finish(ErrBroken.With(err.Error()))
	}
}

// Ended is closed when the sitting is over, through QUIT, Close or Fail.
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

// Fail is Close with ErrBroken. Every seat is told the cause, so it must hold no secret.
func (t *Table) Fail(cause error) {
	defer t.lockAll()()
	t.finish(ErrBroken.With(cause.Error()))
}

// Draw ends the game in progress as if its players had agreed to PEACE.
func (t *Table) Draw() error {
	defer t.lockAll()()
	switch {
	case t.end != nil:
		return t.end
	case t.match == nil:
		return ErrNotBegun
	}
	return t.step(Step{Verb: Peace})
}

// Close ends the sitting. The game stays as it was kept.
func (t *Table) Close() {
	defer t.lockAll()()
	t.saveTurn(0)
	t.finish(ErrClosed)
}

func (t *Table) finish(why *Refusal) {
	if t.end != nil {
		return
	}
	t.end = why
	t.clock.stopAll()
	t.clock.cancelDiskRetry()
	for s := range t.everyone {
		t.dismiss(s, why)
	}
	close(t.ended)
}
