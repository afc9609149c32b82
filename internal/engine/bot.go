package engine

import (
	"context"
	"slices"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/table"
	"jadewar/table/games"
)

const (
	// pace is the least time that a move takes, so that a person can follow the game.
	pace = 600 * time.Millisecond
	// retryDelay is the wait after a refusal, which only a failing disk should cause.
	retryDelay = 2 * time.Second
	// offerEvery is how many steps must pass between a bot's offers of PEACE.
	offerEvery = 80
	// hurry is the time on the clock below which a bot thinks for a part of what is left.
	hurry = 4 * time.Second
)

type bot struct {
	table.Mirror
	partner
	seat    table.Seat
	engine  engine
	limits  Limits
	offered table.Moment // when anyone last asked for PEACE
	refused bool
}

// Play plays a seat, at the level that the table has for it, until the sitting ends. A panic is returned as an error.
func Play(seat table.Seat, seed uint64, limits Limits) error {
	defer seat.Close()
	defer process.join()()
	b := &bot{seat: seat, limits: limits}
	return crash.Run(func() error { return b.play(seed) })
}

func (b *bot) play(seed uint64) error {
	b.catchUp()
	b.engine = newEngine(b.Setup.Game, b.Player(b.Seat).Display, seed)
	for ; b.End == nil; b.catchUp() {
		if err := b.act(); err != nil {
			return err
		}
	}
	return nil
}

func (b *bot) catchUp() {
	for _, u := range b.seat.Take() {
		b.Apply(u)
		b.listen(u)
		b.refused = b.refused || u.Answer != nil && u.Answer.Refusal != nil
		if b.Question != nil && b.Question.Verb == table.Peace {
			b.offered = b.Moment
		}
	}
}

func (b *bot) send(verb table.Verb, text string) {
	b.seat.Send(table.Action{Verb: verb, Text: text, Seen: b.Moment})
}

func (b *bot) toMove() bool {
	paused := b.Clock != nil && b.Clock.Paused
	return b.End == nil && b.View != nil && b.View.OnTurn(b.Seat) && !b.Held() && !paused
}

// act does the next thing that the table is waiting for, or waits for news.
func (b *bot) act() error {
	b.speak()
	switch q := b.Question; {
	case b.refused:
		b.refused = false
		for again := time.After(retryDelay); b.End == nil; b.catchUp() {
			select {
			case <-again:
				return nil
			case <-b.seat.Ready():
			}
		}
	case q != nil && slices.Contains(q.Waiting, b.Seat):
		if q.Verb == table.Peace && !b.engine.wantsPeace(&b.Mirror, false) {
			b.send(table.No, "")
		} else {
			b.send(table.Yes, "")
		}
	case b.Stalled() && q.By == b.Seat:
		b.send(table.No, "")
	case b.View == nil && !b.Player(b.Seat).Ready:
		return b.deploy()
	case !b.toMove():
		<-b.seat.Ready()
	case b.wantsSwap():
		b.send(table.Swap, "")
	case b.Question == nil && b.mayOffer() && b.engine.wantsPeace(&b.Mirror, true):
		b.offered = b.Moment
		b.send(table.Peace, "")
	default:
		return b.move()
	}
	return nil
}

// wantsSwap reports whether the bot may take over the first move, and thinks that it should.
func (b *bot) wantsSwap() bool {
	game, err := games.Open(b.Setup)
	if err != nil || b.Allows(game, table.Swap) != nil {
		return false
	}
	a, err := think(context.Background(), b.engine, Limits{Time: pace / 3}, func(limits Limits) (Analysis, error) {
		return b.engine.analyse(context.Background(), &b.Mirror, limits, nil)
	})
	return err == nil && a.Chance < 0.5
}

// mayOffer reports whether it is long enough since the last offer, and everyone is there to answer.
func (b *bot) mayOffer() bool {
	absent := func(p table.Player) bool { return (p.Away || p.Open) && !b.View.Defeated(p.Seat) }
	return (b.offered.Number != b.Moment.Number || b.Moment.Steps >= b.offered.Steps+offerEvery) && !slices.ContainsFunc(b.Players, absent)
}

func (b *bot) deploy() error {
	layout, err := b.engine.deploy(&b.Mirror)
	if layout == "" || err != nil {
		<-b.seat.Ready()
		return err
	}
	b.send(table.Deploy, layout)
	b.send(table.Start, "")
	return nil
}

// timeForMove returns what the clock allows this move: with one time for the whole game, a share of it.
func (b *bot) timeForMove() time.Duration {
	const movesToCome = 15
	switch {
	case b.Clock == nil:
		return hurry
	case b.Terms.GameMillis > 0:
		return min(b.Clock.Left()/movesToCome+time.Duration(b.Terms.IncrementMillis)*time.Millisecond, b.Clock.Left())
	}
	return b.Clock.Left()
}

// peopleAreOut reports whether people played, and all are defeated, so that they only wait for the end.
func (b *bot) peopleAreOut() bool {
	people := slices.DeleteFunc(slices.Clone(b.Players), func(p table.Player) bool { return p.Display.IsBot() })
	return len(people) > 0 && !slices.ContainsFunc(people, func(p table.Player) bool { return !b.View.Defeated(p.Seat) })
}

// move thinks, and gives up at once if the game moves on, is undone or ends, or its ally asks something of it.
func (b *bot) move() error {
	limits, least := b.limits, pace
	if b.peopleAreOut() {
		least /= 4
	}
	if left := b.timeForMove(); left < hurry {
		least = min(least, left/4)
		limits.Time = max(least, time.Millisecond)
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	var move string
	var err error
	thought, position, order := make(chan struct{}), b.Mirror, b.standingOrder()
	go func() {
		defer close(thought)
		paced := time.After(least)
		move, err = think(ctx, b.engine, limits, func(limits Limits) (string, error) { return b.engine.move(ctx, &position, limits, order) })
		select {
		case <-paced:
		case <-ctx.Done():
		}
	}()
	for {
		select {
		case <-thought:
			if err == nil {
				b.send(table.Move, move)
			}
			return err
		case <-b.seat.Ready():
			b.catchUp()
			if b.Moment != position.Moment || !b.toMove() || b.owesAnswer {
				stop()
				<-thought
				return nil
			}
		}
	}
}
