package main

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
	"jadewar/jade/bot/internal/search"
)

const (
	selfPlaySims = 64
	// Up to twice variedMoves are drawn by their priors, unsearched, and any left of the first variedMoves by their visits.
	variedMoves = 10
	// Most games stop once a role has had a chance below hopeless for four moves.
	hopeless, playedOut = 0.05, 0.1
	// candidates is how many moves of a position are searched.
	candidates = 14
	// sharpness is how many doublings likelier a move should be rated for a whole win more.
	sharpness = 60
	// memory is the power of its prior that a move keeps, which adds small gains up over many rounds.
	memory = 0.7
	// hindsight is how much of a position's value comes from what happened after it.
	hindsight = 0.8
)

// A game is what one game of self-play teaches. Its lessons are about the positions before its last moves.
type game struct {
	Rules   jade.Rules
	Moves   []playout.Move
	Lessons []lesson
}

// A lesson is what the network should have said about a position.
type lesson struct {
	Value float32
	Moves []target
}

// A target is a move's share among those that were searched.
type target struct {
	Move  playout.Move
	Share float32
}

// randomRules are mostly the default board's.
func randomRules(rng *rand.Rand) jade.Rules {
	rules := jade.Rules{Size: jade.DefaultSize(), First: jade.Role(rng.IntN(2))}
	if rng.IntN(4) == 0 {
		rows := 5 + rng.IntN(9)
		rules.Size = jade.Size{Rows: rows, Cols: rows + rng.IntN(rows/2+1)}
	}
	return rules
}

func selfPlay(n *network.Network, rng *rand.Rand) (game, error) {
	played := game{Rules: randomRules(rng)}
	g, err := jade.New(played.Rules)
	if err != nil {
		return played, err
	}
	setup := search.Setup{Style: search.Style{Exploration: 160, Caution: 25, Steady: true, Thorough: true}, Network: n, Threads: 1, Bytes: math.MaxInt64}
	grid, opening, mayStop := playout.NewGrid(played.Rules.Size), rng.IntN(2*variedMoves), rng.Float64() > playedOut
	var outcome float32 // for the role that moved last
	for lopsided := 0; lopsided < 4 || !mayStop; {
		s, mover := search.New(g, g.Legal(), nil, setup, rng), g.Turn()
		drawn := draw(s, rng)
		m := grid.Pack(drawn[0])
		if g.Played() >= opening {
			s = search.New(g, drawn, s.Root, setup, rng)
			s.Run(context.Background(), selfPlaySims, time.Now().Add(time.Hour))
			l := newLesson(s.Root)
			m, outcome, played.Lessons = pick(s.Root, g.Played() < variedMoves, rng), l.Value, append(played.Lessons, l)
			if lopsided++; min(outcome, 1-outcome) > hopeless {
				lopsided = 0
			}
		}
		if played.Moves = append(played.Moves, m); g.Play(grid.Unpack(m)) != nil {
			panic("the search chose an illegal move")
		}
		if winner, over := g.Winner(); over {
			if outcome = 0; winner == mover {
				outcome = 1
			}
			break
		}
	}
	for i := range slices.Backward(played.Lessons) {
		value := &played.Lessons[i].Value
		*value += hindsight * (outcome - *value)
		outcome = 1 - *value
	}
	return played, nil
}

func pick(root *search.Node, varied bool, rng *rand.Rand) playout.Move {
	favourites := root.Favourites()
	for left, i := rng.Int64N(selfPlaySims), 0; varied; i++ {
		if left -= favourites[i].Visits; left < 0 {
			return favourites[i].Move
		}
	}
	return favourites[0].Move
}

// draw returns some moves at random, each as likely to come next as its prior says.
func draw(s *search.Search, rng *rand.Rand) (moves []jade.Move) {
	var all []target
	for m, prior := range s.Root.Untried {
		all = append(all, target{m, float32(prior) / float32(rng.ExpFloat64())})
	}
	slices.SortFunc(all, func(a, b target) int { return cmp.Compare(b.Share, a.Share) })
	for _, t := range all[:min(len(all), candidates)] {
		moves = append(moves, s.Unpack(t.Move))
	}
	return moves
}

func newLesson(root *search.Node) lesson {
	favourites := root.Favourites()
	l := lesson{Value: float32(favourites[0].Mean) / network.Certain}
	// The same gain means more in a game that is nearly decided.
	stakes := 2 * math.Sqrt(float64(l.Value*(1-l.Value))+0.02)
	var total float32
	for _, b := range favourites {
		gain := float64(b.Mean-favourites[0].Mean) / network.Certain
		share := float32(math.Pow(float64(b.Prior), memory) * math.Exp2(min(max(sharpness*gain/stakes, -30), 30)))
		l.Moves, total = append(l.Moves, target{b.Move, share}), total+share
	}
	for i := range l.Moves {
		l.Moves[i].Share /= total
	}
	return l
}
