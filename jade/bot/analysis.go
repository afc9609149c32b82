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
	progressEvery = 100 * time.Millisecond
	mostChoices   = 8
	longestLine   = 8
)

// A Proof is what is certain about a position or a move, for the role on turn.
type Proof int

// The proofs.
const (
	Unproved Proof = iota
	Win
	Loss
)

// An Analysis is what a player thinks of a position.
type Analysis struct {
	// Chance is how likely the role on turn is to win between good players.
	// It is the first move's, and is 0 or 1 only with a proof.
	Chance float64
	Proof  Proof
	// Moves are the best few, best first. Their chances never rise. A finished game has none.
	Moves []Choice
}

// A Choice is a move and what comes of it for the role that makes it.
type Choice struct {
	Move   jade.Move
	Chance float64
	Proof  Proof
	Line   []jade.Move // the best play that follows it, starting with the reply
	Reason Reason
}

// Analyse judges g at full strength, whatever p's level, and does not change it. It calls progress,
// unless that is nil, about every 100 ms on the calling goroutine. It returns early once it has a
// proof, and returns ctx's error as soon as that is cancelled. With [Limits.Sims] the same seed and
// position give the same analysis on any machine.
func (p *Player) Analyse(ctx context.Context, g *jade.Game, limits Limits, progress func(Analysis)) (Analysis, error) {
	allowed := newAllowance(limits, Hard)
	if err := ctx.Err(); err != nil {
		return Analysis{}, err
	}
	if winner, over := g.Winner(); over && winner == g.Turn() {
		return Analysis{Chance: 1, Proof: Win}, nil
	} else if over {
		return Analysis{Proof: Loss}, nil
	}
	a := newAnalyst(g, progress)
	rng := p.rng(g)
	a.search = p.newSearch(g, Hard.choices(g, rng), allowed, rng)
	a.prover = newProver(allowed, p.budget, func() bool {
		a.report()
		return ctx.Err() != nil
	})
	a.think(ctx, allowed.firstLook())
	if ctx.Err() == nil && !a.prove() {
		a.think(ctx, allowed)
	}
	if err := ctx.Err(); err != nil {
		return Analysis{}, err
	}
	return a.analysis(), nil
}

// An analyst puts together what the search and the prover find about one position.
type analyst struct {
	game       *jade.Game
	search     *search.Search
	prover     *prover
	safe       []jade.Move
	threatened bool
	lost       bool
	proved     []Choice
	progress   func(Analysis)
	reportAt   time.Time
}

func newAnalyst(g *jade.Game, progress func(Analysis)) *analyst {
	t := newTactics(g)
	a := &analyst{game: g, safe: slices.Collect(t.safeMoves), threatened: t.threatened(), progress: progress, reportAt: time.Now().Add(progressEvery)}
	for _, m := range WinningMoves(g, 1) {
		a.proved = append(a.proved, Choice{Move: m, Chance: 1, Proof: Win, Reason: WinsAtOnce})
	}
	a.lost = len(a.safe)+len(a.proved) == 0
	return a
}

func (a *analyst) report() {
	if time.Until(a.reportAt) > 0 {
		return
	}
	if a.reportAt = time.Now().Add(progressEvery); a.progress != nil {
		a.progress(a.analysis())
	}
}

// think searches on, and breaks off to report.
func (a *analyst) think(ctx context.Context, allowed allowance) {
	for sims, deadline := allowed.sims, allowed.deadline(); ; {
		a.search.Run(ctx, sims, slices.MinFunc([]time.Time{deadline, a.reportAt}, time.Time.Compare))
		if ctx.Err() != nil || a.search.Sims() >= sims || time.Until(deadline) <= 0 {
			return
		}
		a.report()
	}
}

// prove reports whether it proved the position. If so it goes on to the search's favourites, while time lasts.
func (a *analyst) prove() bool {
	favourites := a.search.Root.Favourites()
	if len(a.proved) == 0 && !a.lost {
		m, proof := a.prover.prove(a.game, favourites[0].Mean)
		switch proof {
		case Unproved:
			return false
		case Win:
			a.proved = []Choice{{Move: m, Chance: 1, Proof: Win, Reason: ForcesWin}}
			a.proved[0].Line, _ = a.prover.follow(a.game, m)
		case Loss:
			a.lost = true
		}
	}
	for _, b := range favourites[:min(len(favourites), mostChoices)] {
		if m := a.search.Unpack(b.Move); !a.isProved(m) {
			switch line, proof := a.prover.follow(a.game, m); proof {
			case Win:
				a.proved = append(a.proved, Choice{m, 1, Win, line, ForcesWin})
			case Loss:
				a.proved = append(a.proved, Choice{m, 0, Loss, line, Loses})
			}
		}
	}
	return true
}

func (a *analyst) isProved(m jade.Move) bool {
	return slices.ContainsFunc(a.proved, func(c Choice) bool { return c.Move == m })
}

// analysis returns what is known so far. The search trusts the move that it followed
// most, so a move that it followed less is given no better a chance.
func (a *analyst) analysis() Analysis {
	var moves []Choice
	ceiling, favourites := 1.0, a.search.Root.Favourites()
	for _, c := range a.proved {
		c.Line = slices.Clone(c.Line)
		moves = append(moves, c)
	}
	for _, b := range favourites[:min(len(favourites), mostChoices)] {
		ceiling = min(ceiling, chance(b.Mean))
		if m := a.search.Unpack(b.Move); !a.isProved(m) {
			moves = append(moves, Choice{m, ceiling, Unproved, a.line(b), a.reason(m)})
		}
	}
	if a.lost {
		for i := range moves {
			moves[i].Chance, moves[i].Proof, moves[i].Reason = 0, Loss, HoldsOut
		}
	}
	slices.SortStableFunc(moves, func(a, b Choice) int { return cmp.Compare(b.Chance, a.Chance) })
	return Analysis{moves[0].Chance, moves[0].Proof, moves[:min(len(moves), mostChoices)]}
}

// chance turns a search's value into a chance of winning. The network learnt from hasty
// games, in which a large lead is lost more often, so such values are moved away from a half.
func chance(value int64) float64 {
	thousandths := [...]int64{1, 50, 190, 300, 400, 500, 600, 700, 810, 950, 999, 999} // for each tenth of value
	tenth, part := 10*value/network.Certain, 10*value%network.Certain
	return float64(thousandths[tenth]+(thousandths[tenth+1]-thousandths[tenth])*part/network.Certain) / 1000
}

// line follows the search's favourites from a branch of the root, for as long as they are legal.
func (a *analyst) line(b search.Branch) (line []jade.Move) {
	g := a.game.Clone()
	play(g, a.search.Unpack(b.Move))
	for b.Child != nil && b.Child.Visits() > 1 && len(line) < longestLine {
		b = b.Child.Favourites()[0]
		m := a.search.Unpack(b.Move)
		if g.Play(m) != nil {
			break
		}
		line = append(line, m)
	}
	return line
}

func (a *analyst) reason(m jade.Move) Reason {
	switch {
	case a.threatened:
		return StopsThreat
	case len(a.safe) == 1:
		return OnlySafe
	}
	return shape(a.game, m)
}
