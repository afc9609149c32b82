// Package bot is the computer player of the four-state war.
//
// A [Player] is given a [Situation], which holds only what its seat may see, and
// remembers nothing of the war between moves. It turns what can be deduced of
// each hidden piece into odds, scores every move by them, and at the Hard level
// plays out the best few against armies drawn from those odds.
package bot

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"jadewar/fourstate"
	"jadewar/fourstate/internal/bitset"
)

type (
	point  = fourstate.Point
	points = bitset.Set[point]
	kind   = fourstate.Kind
)

// Limits bound the thought that goes into one move. The zero value is the level's default.
type Limits struct {
	Time time.Duration
	// Sims, if above zero, replaces Time with a fixed number of playouts. The
	// same seed and situation then give the same move on any machine.
	Sims int
}

const defaultTime = 300 * time.Millisecond

// allowance starts the clock, and returns a test of whether to go on after some playouts.
func (l Limits) allowance() func(playouts int) bool {
	if l.Sims > 0 {
		return func(playouts int) bool { return playouts < l.Sims }
	}
	deadline := time.Now().Add(cmp.Or(l.Time, defaultTime))
	return func(int) bool { return time.Now().Before(deadline) }
}

// A Situation is all that a bot is ever given.
type Situation struct {
	View    *fourstate.View
	History *fourstate.History
	// Layouts holds the starting layouts that the viewer may see, and the zero Layout for the others.
	Layouts [4]fourstate.Layout
}

// A Player plays any seat of any war. Only Deploy changes it, so its other
// methods may be called from several goroutines at once.
type Player struct {
	skill     skill
	seed      uint64
	deploying *rand.Rand
}

// New returns a player whose every choice follows from seed.
func New(level Level, seed uint64) *Player {
	return &Player{skill: skills[min(max(level, Easy), Hard)], seed: seed, deploying: rand.New(rand.NewPCG(seed, 0))}
}

var errNoMove = errors.New("the viewer has no move to make")

// Move chooses a move for the viewer, who must be on turn and have one. It
// returns ctx.Err() as soon as ctx is cancelled.
func (p *Player) Move(ctx context.Context, s Situation, limits Limits) (fourstate.Move, error) {
	if err := ctx.Err(); err != nil {
		return fourstate.Move{}, err
	}
	legal := s.View.Legal()
	if len(legal) == 0 || !s.atWar() {
		return fourstate.Move{}, errNoMove
	}
	more, rng := limits.allowance(), rand.New(rand.NewPCG(p.seed, fingerprint(s.View)))
	f := survey(s)
	choices := f.judge(p.skill.notice(legal, rng), p.skill, rng)
	if !p.skill.searches {
		return choices[0].move, nil
	}
	return f.search(ctx, choices, rng, more)
}

// fingerprint gives each position its own luck, so that the bot is repeatable and yet does not go round in circles.
func fingerprint(v *fourstate.View) uint64 {
	const prime = 1099511628211
	sum := uint64(v.Quiet())
	for p := range point(fourstate.Points) {
		piece := v.At(p)
		sum = (sum ^ uint64(piece.Seat)<<4 ^ uint64(piece.Kind)) * prime
	}
	return sum
}
