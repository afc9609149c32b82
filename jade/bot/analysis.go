package bot

import (
	"cmp"
	"context"
	"slices"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/search"
)

const (
	progressInterval = 100 * time.Millisecond
	maxChoices       = 8 // the number of moves in an Analysis
	maxLineLength    = 8 // the number of moves in the Line of a Choice
)

// A Proof says whether a position or a move is certain to win or lose, for the role on turn.
type Proof int

// The possible results of trying to prove a position or a move.
const (
	Unproved Proof = iota
	Win
	Loss
)

// An Analysis is the evaluation of a position, with its best moves.
type Analysis struct {
	// Chance is the probability that the role on turn wins, if both play well. It equals the chance of the first move,
	// and is 0 or 1 only if there is a proof.
	Chance float64
	Proof  Proof
	// Moves are the few best moves, with the best first. No move has a higher chance than the one before it. A finished
	// game has none.
	Moves []Choice
	// Sims is the number of simulations that the search has made. The solver's work is not counted.
	Sims int
}

// A Choice is a move and its evaluation for the role that makes it.
type Choice struct {
	Move   jade.Move
	Chance float64
	Proof  Proof
	Line   []jade.Move // the principal variation: the best play after the move, starting with the reply
	Reason Reason
}

// Analyse evaluates g at full strength, whatever p's level is, and does not change g. If progress is not nil, Analyse
// calls it with the result so far about every 100 ms, on the calling goroutine.
//
// Analyse returns early if it proves the position, and returns the context's error as soon as ctx is cancelled. With
// [Limits.Sims], the same seed and position give the same analysis on any machine.
func (p *Player) Analyse(ctx context.Context, g *jade.Game, limits Limits, progress func(Analysis)) (Analysis, error) {
	bounds := newSearchLimits(limits, Hard)
	if err := ctx.Err(); err != nil {
		return Analysis{}, err
	}
	if winner, over := g.Winner(); over {
		if winner == g.Turn() {
			return Analysis{Chance: 1, Proof: Win}, nil
		}
		return Analysis{Chance: 0, Proof: Loss}, nil
	}
	a := newAnalyser(g, progress)
	rng := p.newRand(g)
	a.search = p.newSearch(g, Hard.candidateMoves(g, rng), Hard, bounds, rng)
	a.prover = newProver(bounds, p.budget, func() bool {
		// The prover polls this function, so it is also the place to report progress during a long proof.
		a.reportIfDue()
		return ctx.Err() != nil
	})

	a.runSearch(ctx, search.EveryMove, bounds.beforeProof())
	if err := ctx.Err(); err != nil {
		return Analysis{}, err
	}
	a.provePosition()
	if !a.isPositionProved() {
		a.runSearch(ctx, search.Result, bounds)
	}
	if a.isPositionProved() {
		a.proveBestMoves()
	}
	if err := ctx.Err(); err != nil {
		return Analysis{}, err
	}
	return a.analysis(), nil
}

// An analyser combines the results of the search and of the prover for one position.
type analyser struct {
	game   *jade.Game
	search *search.Search
	prover *prover

	numSafeMoves int // the number of moves that do not allow the opponent a win in one
	canWinAtOnce bool
	isThreatened bool     // The opponent could win in one if it were their turn.
	isLost       bool     // The position is proved lost.
	provedMoves  []Choice // the moves that are proved to win or to lose

	progress   func(Analysis)
	nextReport time.Time
}

// newAnalyser returns an analyser that already knows about wins and losses in one move. The caller must set its search
// and its prover.
func newAnalyser(g *jade.Game, progress func(Analysis)) *analyser {
	t := newTactics(g)
	a := &analyser{
		game:         g,
		numSafeMoves: len(slices.Collect(t.safeMoves)),
		isThreatened: t.isThreatened(),
		progress:     progress,
		nextReport:   time.Now().Add(progressInterval),
	}
	for _, m := range WinningMoves(g, 1) {
		a.provedMoves = append(a.provedMoves, Choice{Move: m, Chance: 1, Proof: Win, Reason: WinsAtOnce})
	}
	a.canWinAtOnce = len(a.provedMoves) > 0
	a.isLost = a.numSafeMoves == 0 && !a.canWinAtOnce
	return a
}

func (a *analyser) reportIfDue() {
	if time.Until(a.nextReport) > 0 {
		return
	}
	a.nextReport = time.Now().Add(progressInterval)
	if a.progress != nil {
		a.progress(a.analysis())
	}
}

// runSearch continues the search up to the limits. It pauses the search to report progress, because the graph cannot be
// read while it grows.
func (a *analyser) runSearch(ctx context.Context, goal search.Goal, limits searchLimits) {
	deadline := limits.deadline()
	for {
		pauseAt := deadline
		if a.nextReport.Before(deadline) {
			pauseAt = a.nextReport
		}
		a.search.Run(ctx, goal, limits.maxSims, pauseAt)
		isAtLimit := a.search.Sims() >= limits.maxSims || time.Until(deadline) <= 0
		if ctx.Err() != nil || a.search.HasReached(goal) || isAtLimit {
			return
		}
		a.reportIfDue()
	}
}

// bestEdges returns the search's best moves, with the best first.
func (a *analyser) bestEdges() []search.Edge {
	edges := a.search.Root.RankedEdges()
	return edges[:min(len(edges), maxChoices)]
}

func (a *analyser) isPositionProved() bool {
	return len(a.provedMoves) > 0 || a.isLost || a.search.Root.Proof() != search.Unproved
}

// provePosition tries to prove the position won or lost. It does so even if the search has found a win, because the
// prover may find a shorter one.
func (a *analyser) provePosition() {
	if len(a.provedMoves) > 0 || a.isLost || a.search.Root.Proof() == search.Loss {
		return
	}
	m, proof := a.prover.prove(a.game, a.bestEdges()[0].Mean)
	switch proof {
	case Win:
		// The win is stored before its line is searched, so that a progress report can already show it.
		a.provedMoves = []Choice{provedChoice(m, Win, nil)}
		a.provedMoves[0].Line, _ = a.prover.proveMove(a.game, m)
	case Loss:
		a.isLost = true
	}
}

// proveBestMoves proves as many of the search's best moves as the limits allow.
func (a *analyser) proveBestMoves() {
	for _, edge := range a.bestEdges() {
		m := a.search.Unpack(edge.Move)
		if a.isProved(m) {
			continue
		}
		if line, proof := a.prover.proveMove(a.game, m); proof != Unproved {
			a.provedMoves = append(a.provedMoves, provedChoice(m, proof, line))
		}
	}
}

// provedChoice describes a move that is proved to win or to lose.
func provedChoice(m jade.Move, proof Proof, line []jade.Move) Choice {
	if proof == Win {
		return Choice{Move: m, Chance: 1, Proof: Win, Line: line, Reason: ForcesWin}
	}
	return Choice{Move: m, Chance: 0, Proof: Loss, Line: line, Reason: Loses}
}

func (a *analyser) isProved(m jade.Move) bool {
	return slices.ContainsFunc(a.provedMoves, func(c Choice) bool { return c.Move == m })
}

// analysis returns the result so far.
func (a *analyser) analysis() Analysis {
	var moves []Choice
	for _, c := range a.provedMoves {
		c.Line = slices.Clone(c.Line)
		moves = append(moves, c)
	}
	// The value of a move with fewer visits is less reliable, so its chance is capped at that of the move before it.
	chance := 1.0
	for _, edge := range a.bestEdges() {
		chance = min(chance, calibratedChance(edge.Mean))
		m := a.search.Unpack(edge.Move)
		if a.isProved(m) {
			continue
		}
		line := a.principalVariation(edge)
		switch edge.Proof {
		case search.Win:
			moves = append(moves, provedChoice(m, Win, line))
		case search.Loss:
			moves = append(moves, provedChoice(m, Loss, line))
		case search.Unproved:
			moves = append(moves, Choice{Move: m, Chance: chance, Line: line, Reason: a.reason(m)})
		}
	}
	if a.isLost || a.search.Root.Proof() == search.Loss && !a.canWinAtOnce {
		for i := range moves {
			moves[i].Chance, moves[i].Proof, moves[i].Reason = 0, Loss, HoldsOut
		}
	}
	slices.SortStableFunc(moves, func(x, y Choice) int { return cmp.Compare(y.Chance, x.Chance) })
	moves = moves[:min(len(moves), maxChoices)]
	return Analysis{Chance: moves[0].Chance, Proof: moves[0].Proof, Moves: moves, Sims: int(a.search.Root.Visits())}
}

// calibration holds the chance of winning, in thousandths, at each tenth of the search's value. The last entry is
// repeated so that a value of exactly 1 can be interpolated like any other.
//
// The network was trained on quick games, in which a large lead is lost more often than it is at full strength. The
// table therefore moves such values away from one half.
var calibration = [...]int64{1, 30, 120, 230, 360, 500, 640, 770, 880, 970, 999, 999}

// calibratedChance converts a value from the search to a chance of winning, which is never exactly 0 or 1.
func calibratedChance(value int64) float64 {
	tenths, fraction := 10*value/network.ValueScale, 10*value%network.ValueScale
	below, above := calibration[tenths], calibration[tenths+1]
	return float64(below+(above-below)*fraction/network.ValueScale) / 1000
}

// principalVariation returns the best moves that follow an edge of the root.
func (a *analyser) principalVariation(edge search.Edge) (line []jade.Move) {
	g := a.game.Clone()
	mustPlay(g, a.search.Unpack(edge.Move))
	for edge.Child != nil && edge.Child.Visits() > 1 && len(line) < maxLineLength {
		edge = edge.Child.RankedEdges()[0]
		m := a.search.Unpack(edge.Move)
		mustPlay(g, m)
		line = append(line, m)
	}
	// The search stops short of the end of a proved line, as soon as the result is certain.
	if edge.Proof != search.Unproved {
		for len(line) < maxLineLength {
			m, proof := immediateResult(g)
			if proof == Unproved {
				break
			}
			mustPlay(g, m)
			line = append(line, m)
		}
	}
	return line
}

// reason explains a safe move that has not been proved.
func (a *analyser) reason(m jade.Move) Reason {
	switch {
	case a.isThreatened:
		return StopsThreat
	case a.numSafeMoves == 1:
		return OnlySafe
	}
	return positionalReason(a.game, m)
}
