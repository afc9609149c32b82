package arena

import (
	"fmt"
	"math/rand/v2"

	"jadewar/internal/arena/protocol"
	"jadewar/jade"
	"jadewar/jade/bot"
)

// Jade is the [Game] of Jade, in which Cross moves first.
type Jade struct {
	Size jade.Size
	// OpeningMoves is the number of random moves that are made before the players take over. They are the same in both
	// games of a pair.
	OpeningMoves int
}

// String describes the board and the opening.
func (j Jade) String() string { return fmt.Sprintf("jade %v, %d random moves", j.Size, j.OpeningMoves) }

// Baseline returns the name of the player that makes random legal moves.
func (Jade) Baseline() string { return "random" }

// Roles returns the names of Jade's roles.
func (Jade) Roles() [2]string { return [2]string{jade.Cross: "Cross", jade.Parallel: "Parallel"} }

// Play plays one game, and returns the result for Cross.
func (j Jade) Play(contestants [2]Contestant, seeds Seeds) (Result, error) {
	game, err := jade.New(jade.Rules{Size: j.Size, First: jade.Cross})
	if err != nil {
		return Loss, err
	}
	opening := randomJadeMover(seeds.Match<<32 | seeds.Pair)
	// Inverting the match's seed keeps the players' random numbers apart from those of the opening.
	rng := rand.New(rand.NewPCG(^seeds.Match, seeds.Game))
	var movers [2]jadeMover
	for role, contestant := range contestants {
		movers[role] = newJadeMover(contestant, rng.Uint64())
	}
	for {
		if winner, isOver := game.Winner(); isOver {
			if winner == jade.Cross {
				return Win, nil
			}
			return Loss, nil
		}
		mover := movers[game.Turn()]
		if game.Played() < j.OpeningMoves {
			mover = opening
		}
		move, err := mover(game)
		if err != nil {
			return Loss, err
		}
		if err := game.Play(move); err != nil {
			return Loss, err
		}
	}
}

// A jadeMover chooses a move for the role on turn.
type jadeMover func(*jade.Game) (jade.Move, error)

func newJadeMover(c Contestant, seed uint64) jadeMover {
	if c.isBaseline() {
		return randomJadeMover(seed)
	}
	return func(game *jade.Game) (jade.Move, error) {
		response, err := c.Engine.Handle(protocol.Request{JadeMove: &protocol.JadeMove{
			Level:  bot.Level(c.level()),
			Seed:   seed,
			Limits: bot.Limits{Time: c.Limits.Time, Sims: c.Limits.Sims},
			Rules:  game.Rules(),
			Moves:  game.Moves(),
		}})
		return response.JadeMove, err
	}
}

func randomJadeMover(seed uint64) jadeMover {
	rng := rand.New(rand.NewPCG(seed, 0))
	return func(game *jade.Game) (jade.Move, error) {
		legal := game.Legal()
		return legal[rng.IntN(len(legal))], nil
	}
}
