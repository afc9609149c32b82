// Package bot is the computer player of the four-state war.
//
// A [Player] is given a [Situation], which holds only what its seat may see, and remembers nothing between moves. It
// uses four small neural nets. Two were trained on real games: one predicts the kinds of hidden pieces, and one
// predicts the moves that people make. The other two were trained by self-play: an expert policy and a value net.
//
// The lower levels sample a move from one of the policies (level.go). The top two run a Monte Carlo search, which
// guesses the hidden pieces many times and compares the best few moves by short playouts. Start reading at
// [Player.Move], and then search.go.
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
	"jadewar/fourstate/bot/internal/nn"
)

// Limits bound the search for one move. The zero value is the default. The levels below Hard do a fixed amount of
// work, and ignore them.
type Limits struct {
	Time time.Duration
	// Sims, if above zero, replaces Time with a fixed number of playouts, on one core.
	// The same seed and situation then give the same move on any machine.
	Sims int
}

const defaultTime = 600 * time.Millisecond

// A Situation is everything that a bot is told about a war.
type Situation struct {
	View    *fourstate.View
	History *fourstate.History
	// Layouts holds the starting layouts that the viewer may see, and the zero Layout for the others.
	Layouts [4]fourstate.Layout
}

// isPlaying reports whether the viewer has an undefeated army in a war that is not over.
func (s Situation) isPlaying() bool {
	viewer := s.View.Viewer()
	return !s.View.Over() && s.View.Rules().Plays(viewer) && s.View.Defeat(viewer) == fourstate.NoCause
}

// A Player plays any seat of any war. Only Deploy, SetCores and Aim change it, so
// its other methods may be called from several goroutines at once.
type Player struct {
	style         style
	seed          uint64
	cores         int            // zero for all of them
	favouredField fourstate.Seat // set by Aim
	layoutRNG     *rand.Rand
}

// noField is the favoured field of a player that favours none.
const noField = fourstate.Onlooker

// New returns a player whose random choices are all determined by seed.
func New(level Level, seed uint64) *Player {
	return &Player{
		style:         level.style(),
		seed:          seed,
		favouredField: noField,
		layoutRNG:     rand.New(rand.NewPCG(seed, 0)),
	}
}

// SetCores limits the number of threads that a search uses. The default, zero, means one for each core. Each thread
// needs about a megabyte.
func (p *Player) SetCores(cores int) { p.cores = max(cores, 0) }

// Aim asks the player to favour a seat's field in its moves: to attack an enemy's field, to defend its own, or to help
// in its ally's. Passing [fourstate.Onlooker] cancels the request.
func (p *Player) Aim(field fourstate.Seat) { p.favouredField = field }

var errNoMove = errors.New("the viewer has no move to make")

// Move chooses a move for the viewer, who must be on turn and have a legal move. It returns ctx.Err() as soon as ctx is
// cancelled.
func (p *Player) Move(ctx context.Context, s Situation, limits Limits) (fourstate.Move, error) {
	if err := ctx.Err(); err != nil {
		return fourstate.Move{}, err
	}
	if len(s.View.Legal()) == 0 || !s.isPlaying() {
		return fourstate.Move{}, errNoMove
	}
	if !p.style.searches {
		return p.sampleMove(s), nil
	}
	if p.style.playouts > 0 {
		limits = Limits{Sims: p.style.playouts}
	}
	search := p.newSearch(s, limits)
	moves := listMoves(search.evaluator, search.position, true)
	search.setCandidates(p.applyPreferences(moves, s, search.evaluator))
	err := search.run(ctx, nil)
	return search.rankCandidates()[0].move, err
}

// sampleMove draws a move from the level's policy. It always plays a move that wins the war.
func (p *Player) sampleMove(s Situation) fourstate.Move {
	seed := p.seedFor(s.View)
	remembered := s.History
	if model.Hash(seed)%100 < p.style.lapsePercent {
		remembered = nil
	}
	e := newEvaluator()
	position := e.NewPosition(s.View, remembered, s.Layouts)
	var moves []fourstate.Move
	var logits []int32
	for _, m := range p.applyPreferences(listMoves(e, position, p.style.isExpert), s, e) {
		if m.facts.EndsWar {
			return m.move
		}
		moves = append(moves, m.move)
		logits = append(logits, m.logit+m.preference*nn.One)
	}
	return moves[model.SampleMove(moves, logits, p.style.temperature, seed)]
}

func newEvaluator() *model.Evaluator { return &model.Evaluator{Nets: model.Trained()} }

func (p *Player) threads() int { return cmp.Or(p.cores, runtime.GOMAXPROCS(0)) }

// seedFor hashes the player's seed with the position, so that the player is repeatable without keeping any state. The
// number of moves since the last fight is included so that a repeated position does not lead to an endless cycle.
func (p *Player) seedFor(v *fourstate.View) uint64 {
	const kindBits = 4
	hash := model.Hash(model.Hash(p.seed) + uint64(v.Quiet()))
	for at := range fourstate.Point(fourstate.Points) {
		piece := v.At(at)
		hash = model.Hash(hash ^ uint64(piece.Seat)<<kindBits ^ uint64(piece.Kind))
	}
	return hash
}
