package main

import (
	"cmp"
	"context"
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
	maxBufferedGames = 4000

	// Each position is searched with selfPlaySims simulations. Its candidates are drawn from the policy, except for a
	// few that are drawn uniformly, so that the policy can find out that it is wrong about a move.
	selfPlaySims      = 64
	policyCandidates  = 11
	uniformCandidates = 1

	// plainShare is the share of the games that start from the empty board and have no handicap. They teach the
	// network who is ahead on each size of board.
	plainShare = 0.25
	// In the other games, a role whose value is above handicapValue plays the move that leaves the game closest, with a
	// probability of handicapShare.
	handicapValue = 0.7
	handicapShare = 0.12
	// The first exploratoryMoves of a game are drawn in proportion to their visits (a temperature of 1).
	exploratoryMoves = 6

	// To save time, a game stops once the loser's value has been at most resignThreshold for resignMoves moves in a
	// row. A share of the games, noResignShare, is played to the end, so that the network also sees endings.
	resignThreshold = 0.06
	resignMoves     = 3
	noResignShare   = 0.08
)

// A game is the training data from one game of self-play. The names of its fields are part of the checkpoint's format.
type game struct {
	Rules jade.Rules
	Moves []playout.Move
	// Samples holds one sample for the position before each move after the opening.
	Samples []sample
}

// addSelfPlayGames plays one round of games, adds them to the replay buffer, and drops the oldest.
func (c *checkpoint) addSelfPlayGames(rng *rand.Rand) {
	net := network.New(quantise(&c.Models))
	seed := rng.Uint64()
	games := make([]game, gamesPerRound)
	parallel.For(len(games), func(_, i int) {
		gameRNG := rand.New(rand.NewPCG(seed, uint64(i)))
		games[i] = selfPlay(net, randomRules(gameRNG), gameRNG)
	})
	c.Games = append(c.Games, games...)
	// The earliest games are badly played, so the buffer grows at only half the rate at which games are added.
	capacity := min((c.Round/2+2)*gamesPerRound, maxBufferedGames)
	c.Games = c.Games[max(len(c.Games)-capacity, 0):]
}

// A selfPlayer plays both roles of one game.
type selfPlayer struct {
	game   *jade.Game
	grid   *playout.Grid
	config search.Config
	rng    *rand.Rand
	moves  []playout.Move
}

// selfPlay plays one game of the network against itself. The rules must be valid.
func selfPlay(net *network.Network, rules jade.Rules, rng *rand.Rand) game {
	g, err := jade.New(rules)
	if err != nil {
		panic(err)
	}
	config := search.Config{
		Network: net, Threads: 1, MaxBytes: math.MaxInt64, FixedPlayoutSeed: true, TryAllRootMoves: true,
	}
	p := &selfPlayer{game: g, grid: playout.NewGrid(rules.Size), config: config, rng: rng}
	isPlain := rng.Float64() < plainShare
	if !isPlain {
		p.playOpening()
	}
	mayResign := rng.Float64() > noResignShare

	var samples []sample
	var playedValues []float32 // the search's value of each move that was played
	decidedMoves := 0          // how many moves in a row have had a value beyond resignThreshold
	for !p.isOver() && (decidedMoves < resignMoves || !mayResign) {
		edges := p.search(policyCandidates, uniformCandidates, selfPlaySims)
		latest := newSample(edges)
		played := edges[0]
		switch {
		case !isPlain && latest.Value > handicapValue && rng.Float64() < handicapShare:
			played = closestToEven(edges)
		case g.Played() < exploratoryMoves:
			played = drawByVisits(edges, rng)
		}
		p.play(played.Move)
		samples = append(samples, latest)
		playedValues = append(playedValues, edgeValue(played))
		decidedMoves++
		if min(latest.Value, 1-latest.Value) > resignThreshold {
			decidedMoves = 0
		}
	}
	applyLambdaReturns(samples, playedValues)
	return game{Rules: rules, Moves: p.moves, Samples: samples}
}

func (p *selfPlayer) isOver() bool {
	_, over := p.game.Winner()
	return over
}

func (p *selfPlayer) play(m playout.Move) {
	if err := p.game.Play(p.grid.Unpack(m)); err != nil {
		panic("the search chose an illegal move")
	}
	p.moves = append(p.moves, m)
}

// search draws some moves from the policy and some uniformly, and searches only those. It returns the best first.
func (p *selfPlayer) search(policyMoves, uniformMoves, sims int) []search.Edge {
	s := search.New(p.game, p.game.Legal(), p.config, p.rng)
	moves := shuffleByPolicy(s, p.rng)
	if len(moves) > policyMoves+uniformMoves {
		rest := moves[policyMoves:]
		p.rng.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		moves = moves[:policyMoves+uniformMoves]
	}
	s.Restrict(moves)
	s.Run(context.Background(), search.EveryMove, sims, time.Now().Add(time.Hour))
	return s.Root.RankedEdges()
}

// shuffleByPolicy samples all the root's moves from its policy, without replacement. It ranks the moves by their priors
// divided by exponential noise, which is equivalent to the Gumbel-top-k trick.
func shuffleByPolicy(s *search.Search, rng *rand.Rand) (moves []playout.Move) {
	type keyedMove struct {
		move playout.Move
		key  float32
	}
	var all []keyedMove
	for move, prior := range s.Root.Untried {
		all = append(all, keyedMove{move: move, key: float32(prior) / float32(rng.ExpFloat64())})
	}
	slices.SortFunc(all, func(a, b keyedMove) int { return cmp.Compare(b.key, a.key) })
	for _, drawn := range all {
		moves = append(moves, drawn.move)
	}
	return moves
}

// closestToEven returns the edge whose value is nearest to one half.
func closestToEven(edges []search.Edge) search.Edge {
	lead := func(e search.Edge) int64 { return max(e.Mean, network.ValueScale-e.Mean) }
	return slices.MinFunc(edges, func(a, b search.Edge) int { return cmp.Compare(lead(a), lead(b)) })
}

// drawByVisits draws one simulation of a search, and returns the edge that it visited.
func drawByVisits(edges []search.Edge, rng *rand.Rand) search.Edge {
	var total int64
	for _, edge := range edges {
		total += edge.Visits
	}
	visit := rng.Int64N(total)
	for _, edge := range edges {
		visit -= edge.Visits
		if visit < 0 {
			return edge
		}
	}
	return edges[0]
}
