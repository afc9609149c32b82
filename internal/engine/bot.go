package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/table"
	"jadewar/table/games"
)

const (
	// minMoveTime is the shortest time that a bot takes over a move, so that a person can follow the game.
	minMoveTime = 600 * time.Millisecond
	// swapSearchTime is the time that a bot spends on deciding whether to swap roles.
	swapSearchTime = minMoveTime / 3
	// retryDelay is the wait after the table has refused an action. Only a failing disk should cause a refusal.
	retryDelay = 2 * time.Second
	// peaceOfferInterval is the number of steps after anyone's offer of a draw before a bot makes its own.
	peaceOfferInterval = 80
	// lowTimeThreshold is the time for a move below which a bot shortens its search, so as not to lose on time.
	lowTimeThreshold = 4 * time.Second
	// With a long clock, a search may take this fraction of the time for the move, up to maxLongSearch.
	longClockDivisor = 15
	maxLongSearch    = 5 * time.Second
)

// A bot plays one seat at a table.
type bot struct {
	table.Mirror // everything that the table has told the seat

	seat           table.Seat
	engine         engine
	limits         Limits
	chat           allyChat
	lastPeaceOffer table.Moment // when any player last offered a draw
	wasRefused     bool         // The table has refused an action, so the bot must wait before it tries again.
}

// RunBot runs a bot in the given seat until the sitting ends, and then closes the seat. The bot plays at the level that
// the table has set for that seat. A panic is returned as an error.
func RunBot(seat table.Seat, seed uint64, limits Limits) error {
	defer seat.Close()
	removeEngine := processBudget.addEngine()
	defer removeEngine()
	b := &bot{seat: seat, limits: limits}
	return crash.Run(func() error { return b.run(seed) })
}

func (b *bot) run(seed uint64) error {
	b.applyUpdates()
	b.engine = newEngine(b.Setup.Game, b.Player(b.Seat).Display, seed)
	for b.End == nil {
		if err := b.act(); err != nil {
			return err
		}
		b.applyUpdates()
	}
	return nil
}

// applyUpdates applies the updates that the table has queued for the seat. It does not block.
func (b *bot) applyUpdates() {
	for _, u := range b.seat.Take() {
		b.Apply(u)
		b.readOrders(u)
		if u.Answer != nil && u.Answer.Refusal != nil {
			b.wasRefused = true
		}
		if b.Question != nil && b.Question.Verb == table.Peace {
			b.lastPeaceOffer = b.Moment
		}
	}
}

func (b *bot) waitForUpdate() { <-b.seat.Ready() }

func (b *bot) send(verb table.Verb, text string) {
	b.seat.Send(table.Action{Verb: verb, Text: text, Seen: b.Moment})
}

// canMove reports whether it is the bot's turn and play is not paused.
func (b *bot) canMove() bool {
	paused := b.Clock != nil && b.Clock.Paused
	return b.End == nil && b.View != nil && b.View.OnTurn(b.Seat) && !b.Held() && !paused
}

// act does the next thing that the table needs from the bot. If there is nothing to do, it waits for an update.
func (b *bot) act() error {
	b.reportToAlly()
	question := b.Question
	switch {
	case b.wasRefused:
		b.wasRefused = false
		b.waitBeforeRetry()
	case question != nil && slices.Contains(question.Waiting, b.Seat):
		b.answer(question.Verb)
	case b.Stalled() && question.By == b.Seat: // Stalled implies that there is a question.
		// The bot's own question is waiting only for absent players, so the bot withdraws it.
		b.send(table.No, "")
	case b.View == nil && !b.Player(b.Seat).Ready: // There is no view until the game begins.
		return b.deploy()
	case !b.canMove():
		b.waitForUpdate()
	case b.shouldSwap():
		b.send(table.Swap, "")
	case question == nil && b.mayOfferPeace() && b.engine.offersPeace(&b.Mirror):
		b.lastPeaceOffer = b.Moment
		b.send(table.Peace, "")
	default:
		return b.move()
	}
	return nil
}

// waitBeforeRetry waits for retryDelay, or until the sitting ends.
func (b *bot) waitBeforeRetry() {
	retry := time.After(retryDelay)
	for b.End == nil {
		select {
		case <-retry:
			return
		case <-b.seat.Ready():
			b.applyUpdates()
		}
	}
}

// answer replies to another player's question. A bot agrees to everything except a draw that it does not want.
func (b *bot) answer(question table.Verb) {
	if question == table.Peace && !b.engine.acceptsPeace(&b.Mirror) {
		b.send(table.No, "")
		return
	}
	b.send(table.Yes, "")
}

// shouldSwap reports whether the bot may swap roles after the opponent's first move (the pie rule), and would gain by
// doing so.
func (b *bot) shouldSwap() bool {
	game, err := games.Open(b.Setup)
	if err != nil || b.Allows(game, table.Swap) != nil {
		return false
	}
	ctx := context.Background()
	a, err := withBudget(ctx, b.engine, Limits{Time: swapSearchTime}, func(limits Limits) (Analysis, error) {
		return b.engine.analyse(ctx, &b.Mirror, limits, nil)
	})
	return err == nil && a.Chance < evenChance
}

// mayOfferPeace reports whether the last offer of a draw was long enough ago, and every player is there to answer.
func (b *bot) mayOfferPeace() bool {
	isAbsent := func(p table.Player) bool { return (p.Away || p.Open) && !b.View.Defeated(p.Seat) }
	return !b.isRecent(b.lastPeaceOffer, peaceOfferInterval) && !slices.ContainsFunc(b.Players, isAbsent)
}

// deploy sends the bot's layout, and declares that the bot is ready. In a game without layouts it only waits.
func (b *bot) deploy() error {
	layout, err := b.engine.chooseLayout(&b.Mirror)
	if layout == "" || err != nil {
		b.waitForUpdate()
		return err
	}
	b.send(table.Deploy, layout)
	b.send(table.Start, "")
	return nil
}

// timeForMove returns the time that the clock allows for this move. There must be a clock. If the clock covers the
// whole game, the move gets a share of what is left.
func (b *bot) timeForMove() time.Duration {
	if b.Terms.GameMillis <= 0 {
		return b.Clock.Left()
	}
	const expectedMovesLeft = 15
	increment := time.Duration(b.Terms.IncrementMillis) * time.Millisecond
	return min(b.Clock.Left()/expectedMovesLeft+increment, b.Clock.Left())
}

// allHumansDefeated reports whether the game has human players, and all of them are defeated.
func (b *bot) allHumansDefeated() bool {
	humans := slices.DeleteFunc(slices.Clone(b.Players), func(p table.Player) bool { return p.Display.IsBot() })
	isUndefeated := func(p table.Player) bool { return !b.View.Defeated(p.Seat) }
	return len(humans) > 0 && !slices.ContainsFunc(humans, isUndefeated)
}

// moveTiming returns the limits of the search for this move, and the shortest time before the move may be sent.
func (b *bot) moveTiming() (limits Limits, minTime time.Duration) {
	limits = b.limits
	minTime = minMoveTime
	if b.allHumansDefeated() {
		// The humans are only waiting for the game to end, so even the top level hurries.
		minTime /= 4
		limits.Time = min(cmp.Or(limits.Time, minTime), minTime)
	}
	if b.Clock == nil {
		return limits, minTime
	}
	available := b.timeForMove()
	longSearch := min(available/longClockDivisor, maxLongSearch)
	switch {
	case available < lowTimeThreshold:
		minTime = min(minTime, available/4)
		limits.Time = max(minTime, time.Millisecond)
	case longSearch > defaultSearchTime && limits == Limits{}:
		// Only the top level uses this time. The others do a fixed amount of work.
		limits.Time = longSearch
	}
	return limits, minTime
}

// move searches for a move and sends it. It abandons the search if the position changes, if play is paused or ends, or
// if the ally gives a new order.
func (b *bot) move() error {
	limits, minTime := b.moveTiming()
	position := b.Mirror // The search reads this copy, because updates go on changing b.Mirror.
	order := b.activeOrder()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	var move string
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		minTimePassed := time.After(minTime)
		move, err = withBudget(ctx, b.engine, limits, func(limits Limits) (string, error) {
			return b.engine.chooseMove(ctx, &position, limits, order)
		})
		select {
		case <-minTimePassed:
		case <-ctx.Done():
		}
	}()

	for {
		select {
		case <-done:
			if err != nil {
				return err
			}
			b.send(table.Move, move)
			return nil
		case <-b.seat.Ready():
			b.applyUpdates()
			if b.Moment != position.Moment || !b.canMove() || b.chat.mustAcknowledge {
				cancel()
				<-done
				return nil
			}
		}
	}
}
