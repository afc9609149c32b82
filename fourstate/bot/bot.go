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

// A Level is how well a Player plays.
type Level int

// The levels.
const (
	Easy   Level = iota // misses most moves, and is careless of its pieces and its COLOURS
	Normal              // plays soundly, but misses some moves
	Hard                // weighs every move, and plays out the best
)

// A skill is what sets one level apart from another.
type skill struct {
	overlooks float64 // the share of its moves that it fails to think of
	whim      float64 // the most that chance adds to a move's score
	care      float64 // the share of threats to its pieces that it heeds
	guards    bool    // it watches the ways to its side's COLOURS
	searches  bool
}

var skills = [...]skill{
	Easy:   {overlooks: 0.8, whim: 14, care: 0.1},
	Normal: {overlooks: 0.55, whim: 5, care: 0.7, guards: true},
	Hard:   {whim: 0.3, care: 1, guards: true, searches: true},
}

// notice returns the moves that the player thinks of, which is at least one.
func (s skill) notice(legal []fourstate.Move, rng *rand.Rand) []fourstate.Move {
	rng.Shuffle(len(legal), func(i, j int) { legal[i], legal[j] = legal[j], legal[i] })
	return legal[int(s.overlooks*float64(len(legal))):]
}

const (
	losingLead  = -0.25 // a side this far behind is glad of a draw
	winningLead = 0.25  // a side this far ahead wants more
	deadMoves   = 60    // in a row with no fight, after which a war has gone dead
	frozenMoves = 200   // after which even a lead is plainly no use
)

// AcceptsPeace reports whether the viewer agrees to PEACE: when its side is
// well behind, or the war has gone dead.
func (p *Player) AcceptsPeace(s Situation) bool {
	return !s.atWar() || survey(s).lead < losingLead || p.OffersPeace(s)
}

// OffersPeace reports whether the war has gone dead: nobody has fought for a
// long time, and the viewer's side has no lead that it still hopes to use.
func (p *Player) OffersPeace(s Situation) bool {
	if !s.atWar() || s.View.Quiet() < deadMoves {
		return false
	}
	return s.View.Quiet() >= frozenMoves || survey(s).lead < winningLead
}

// atWar reports whether the viewer is still fighting.
func (s Situation) atWar() bool {
	me := s.View.Viewer()
	return !s.View.Over() && s.View.Rules().Plays(me) && s.View.Defeat(me) == fourstate.NoCause
}
