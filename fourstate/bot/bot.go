// Package bot is the computer player of the four-state war.
//
// A [Player] is given a [Situation], which holds only what its seat may see, and
// remembers nothing of the war between moves. It has learned odds on the hidden
// pieces and the moves that people make from real games, and better moves and its
// chances from self-play. At the Hard level it tries its best moves against armies drawn from those odds.
package bot

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"time"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/model"
)

// Limits bound the thought that goes into one move. The zero value is the level's default.
type Limits struct {
	Time time.Duration
	// Sims, if above zero, replaces Time with a fixed number of playouts, on one core.
	// The same seed and situation then give the same move on any machine.
	Sims int
}

const defaultTime = 600 * time.Millisecond

// A Situation is all that a bot is ever given.
type Situation struct {
	View    *fourstate.View
	History *fourstate.History
	// Layouts holds the starting layouts that the viewer may see, and the zero Layout for the others.
	Layouts [4]fourstate.Layout
}

// atWar reports whether the viewer is still fighting.
func (s Situation) atWar() bool {
	me := s.View.Viewer()
	return !s.View.Over() && s.View.Rules().Plays(me) && s.View.Defeat(me) == fourstate.NoCause
}

// A Level is how well a Player plays.
type Level int

// The levels.
const (
	Easy   Level = iota // moves as people do, on impulse, and remembers nothing of the fights
	Normal              // moves as people do
	Hard                // has learned from self-play, and searches
)

// How firmly each level keeps to its favourite move, for [model.Choose].
const (
	easyFirmness   = 5
	normalFirmness = 13
)

// A Player plays any seat of any war. Only Deploy, SetCores and Aim change it, so
// its other methods may be called from several goroutines at once.
type Player struct {
	level     Level
	seed      uint64
	cores     int
	aim       fourstate.Seat
	deploying *rand.Rand
}

// New returns a player whose every choice follows from seed.
func New(level Level, seed uint64) *Player {
	return &Player{level: min(max(level, Easy), Hard), seed: seed, aim: fourstate.Onlooker, deploying: rand.New(rand.NewPCG(seed, 0))}
}

// SetCores limits the threads that a search uses, which by default are all. Each takes about a megabyte.
func (p *Player) SetCores(cores int) { p.cores = max(cores, 0) }

// Aim asks the player to favour a seat's field in its moves: to attack an enemy's, to defend
// its own, or to help in its ally's. The Onlooker stands for no request.
func (p *Player) Aim(field fourstate.Seat) { p.aim = field }

var errNoMove = errors.New("the viewer has no move to make")

// Move chooses a move for the viewer, who must be on turn and have one. It
// returns ctx.Err() as soon as ctx is cancelled.
func (p *Player) Move(ctx context.Context, s Situation, limits Limits) (fourstate.Move, error) {
	if err := ctx.Err(); err != nil {
		return fourstate.Move{}, err
	}
	if len(s.View.Legal()) == 0 || !s.atWar() {
		return fourstate.Move{}, errNoMove
	}
	if p.level == Hard {
		search := p.newSearch(s, limits, p.aim)
		err := search.run(ctx, nil)
		return search.ranked()[0].move, err
	}
	firmness, mind := int32(normalFirmness), newMind()
	if p.level == Easy {
		firmness, s.History = easyFirmness, nil
	}
	position := mind.Read(s.View, s.History, s.Layouts)
	moves := mind.Look(&position.Board, &position.Belief)
	logits := mind.Steer(mind.Logits(mind.People), p.aim)
	return moves[model.Choose(moves, logits, firmness, p.luck(s.View))], nil
}

func newMind() *model.Mind { return &model.Mind{Nets: model.Trained()} }

func (p *Player) threads() int { return cmp.Or(p.cores, runtime.GOMAXPROCS(0)) }

// luck differs with the position, so that the bot is repeatable and yet does not go round in circles.
func (p *Player) luck(v *fourstate.View) uint64 {
	sum := model.Mix(model.Mix(p.seed) + uint64(v.Quiet()))
	for at := range fourstate.Point(fourstate.Points) {
		piece := v.At(at)
		sum = model.Mix(sum ^ uint64(piece.Seat)<<4 ^ uint64(piece.Kind))
	}
	return sum
}
