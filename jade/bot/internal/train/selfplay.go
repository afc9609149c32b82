package main

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"jadewar/internal/base/parallel"
	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
	"jadewar/jade/bot/internal/search"
)

const (
	gamesPerRound = 240
	// maxBufferedGames is the largest size of the replay buffer.
	maxBufferedGames = 2000

	// Each position is searched with selfPlaySims simulations, among numCandidates moves drawn from the policy.
	selfPlaySims  = 64
	numCandidates = 14

	// A game starts with fewer than openingMovesLimit moves that are drawn from the policy, without a search.
	openingMovesLimit = 20
	// A searched move among the first exploratoryMoves is drawn in proportion to its visits (a temperature of 1).
	// After that, the most visited move is played.
	exploratoryMoves = 10

	// To save time, a game stops once the loser's value has been at most resignThreshold for resignMoves moves in a
	// row. A share of the games, noResignShare, is played to the end, so that the network also sees endings.
	resignThreshold = 0.05
	resignMoves     = 4
	noResignShare   = 0.1
)

// A game is the training data from one game of self-play. The names of its fields are part of the checkpoint's format.
type game struct {
	Rules jade.Rules
	Moves []playout.Move
	// Lessons holds one sample for the position before each searched move. Those are the last moves of the game.
	Lessons []sample
}

// addSelfPlayGames plays one round of games, adds them to the replay buffer, and drops the oldest.
func (c *checkpoint) addSelfPlayGames(rng *rand.Rand) error {
	net := network.New(quantise(&c.Models))
	seed := rng.Uint64()
	games := make([]game, gamesPerRound)
	errs := make([]error, gamesPerRound)
	parallel.For(len(games), func(_, i int) {
		games[i], errs[i] = selfPlay(net, rand.New(rand.NewPCG(seed, uint64(i))))
	})
	c.Games = append(c.Games, games...)
	// The earliest games are badly played, so the buffer grows at only half the rate at which games are added.
	capacity := min((c.Round/2+2)*gamesPerRound, maxBufferedGames)
	c.Games = c.Games[max(len(c.Games)-capacity, 0):]
	return errors.Join(errs...)
}

// randomRules returns the default board three times in four. Otherwise it returns a board of 5 to 13 rows, which is up
// to one and a half times as wide as it is high.
func randomRules(rng *rand.Rand) jade.Rules {
	const minRows, maxRows = 5, 13
	rules := jade.Rules{Size: jade.DefaultSize(), First: jade.Role(rng.IntN(2))}
	if rng.IntN(4) == 0 {
		rows := minRows + rng.IntN(maxRows-minRows+1)
		rules.Size = jade.Size{Rows: rows, Cols: rows + rng.IntN(rows/2+1)}
	}
	return rules
}

// selfPlay plays one game of the network against itself.
func selfPlay(net *network.Network, rng *rand.Rand) (game, error) {
	data := game{Rules: randomRules(rng)}
	g, err := jade.New(data.Rules)
	if err != nil {
		return data, err
	}
	config := search.Config{
		Network: net, Threads: 1, MaxBytes: math.MaxInt64, FixedPlayoutSeed: true, TryAllRootMoves: true,
	}
	grid := playout.NewGrid(data.Rules.Size)
	openingMoves := rng.IntN(openingMovesLimit)
	mayResign := rng.Float64() > noResignShare

	var outcome float32 // the value for the role that moved last
	decidedMoves := 0   // how many moves in a row have had a value beyond resignThreshold
	for decidedMoves < resignMoves || !mayResign {
		mover := g.Turn()
		s := search.New(g, g.Legal(), nil, config, rng)
		candidates := drawCandidates(s, rng)
		// During the opening, the first move that was drawn is played without a search.
		move := grid.Pack(candidates[0])
		if g.Played() >= openingMoves {
			s = search.New(g, candidates, s.Root, config, rng)
			s.Run(context.Background(), selfPlaySims, time.Now().Add(time.Hour))
			move = chooseMove(s.Root, g.Played(), rng)
			latest := newSample(s.Root)
			data.Lessons = append(data.Lessons, latest)
			outcome = latest.Value
			decidedMoves++
			if min(outcome, 1-outcome) > resignThreshold {
				decidedMoves = 0
			}
		}
		data.Moves = append(data.Moves, move)
		if err := g.Play(grid.Unpack(move)); err != nil {
			panic("the search chose an illegal move")
		}
		if winner, over := g.Winner(); over {
			outcome = 0
			if winner == mover {
				outcome = 1
			}
			break
		}
	}
	applyLambdaReturns(data.Lessons, outcome)
	return data, nil
}

// chooseMove returns the move to play after a search, given the number of moves that have been played so far.
func chooseMove(root *search.Node, movesPlayed int, rng *rand.Rand) playout.Move {
	edges := root.RankedEdges()
	visit := rng.Int64N(selfPlaySims) // One simulation is drawn, and the loop finds the edge that it visited.
	if movesPlayed < exploratoryMoves {
		for _, edge := range edges {
			visit -= edge.Visits
			if visit < 0 {
				return edge.Move
			}
		}
	}
	return edges[0].Move
}

// drawCandidates samples up to numCandidates moves from the root's policy, without replacement. It ranks the moves by
// their priors divided by exponential noise, which is equivalent to the Gumbel-top-k trick.
func drawCandidates(s *search.Search, rng *rand.Rand) (moves []jade.Move) {
	type keyedMove struct {
		move playout.Move
		key  float32
	}
	var all []keyedMove
	for move, prior := range s.Root.Untried {
		all = append(all, keyedMove{move: move, key: float32(prior) / float32(rng.ExpFloat64())})
	}
	slices.SortFunc(all, func(a, b keyedMove) int { return cmp.Compare(b.key, a.key) })
	for _, drawn := range all[:min(len(all), numCandidates)] {
		moves = append(moves, s.Unpack(drawn.move))
	}
	return moves
}
