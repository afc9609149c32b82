package bot

import (
	"context"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// An Analysis is the bot's evaluation of a situation. It uses only what the viewer may know.
type Analysis struct {
	// Chance is the probability that the viewer's side wins, with a draw counted as half a win. For a viewer who has no
	// seat, it refers to the side on turn, or to seat 0's side once the war is over.
	Chance float64
	Proof  Proof
	// Moves holds the moves that were searched, best first. It is empty unless the viewer is on turn.
	Moves []Choice
	// Odds has an entry for every piece that the viewer sees face down, in the order of their points.
	Odds []Odds
	// Sims is the number of playouts that the search has made.
	Sims int
}

// A Proof says whether the result is certain for the side to which a chance refers.
type Proof int

// The proofs.
const (
	Unproved Proof = iota
	Win
	Loss
)

// A Choice is a move and its evaluation.
type Choice struct {
	Move   fourstate.Move
	Chance float64
	Proof  Proof
	// Line holds the few moves that are most likely to follow. They may depend on guessed ranks.
	Line   []fourstate.Move
	Reason Reason
}

// Odds holds the probability of each kind for one piece. A probability is zero only if that kind is impossible.
type Odds struct {
	At    fourstate.Point
	Kinds [fourstate.Hidden]float64
}

// Analyse evaluates a situation at full strength, whatever the player's level and aim. If progress is not nil, it is
// called about ten times a second with the results so far. Analyse returns ctx.Err() as soon as ctx is cancelled.
func (p *Player) Analyse(ctx context.Context, s Situation, limits Limits, progress func(Analysis)) (Analysis, error) {
	if s.View.Over() {
		return analyseFinishedWar(s.View), ctx.Err()
	}
	search := p.newAnalysis(s, limits)
	var reportProgress func()
	if progress != nil {
		reportProgress = func() { progress(search.analysis(s.View)) }
	}
	if err := search.run(ctx, reportProgress); err != nil {
		return Analysis{}, err
	}
	return search.analysis(s.View), nil
}

// newAnalysis returns a search of all the viewer's moves, or of the position alone if the viewer is not on turn.
func (p *Player) newAnalysis(s Situation, limits Limits) *search {
	search := p.newSearch(s, limits)
	search.isAnalysis = true
	if s.isPlaying() && s.View.Turn() == s.View.Viewer() {
		search.setCandidates(listMoves(search.evaluator, search.position, true))
	}
	return search
}

func analyseFinishedWar(v *fourstate.View) Analysis {
	if v.Draw() != fourstate.NoCause {
		return Analysis{Chance: 0.5}
	}
	// Only a War can say who has won, and the answer does not depend on the hidden kinds.
	war := v.Suppose(func(fourstate.Point) fourstate.Kind { return fourstate.Captain })
	// A viewer with no seat has a negative number, and gets the result of seat 0.
	if war.Won(max(v.Viewer(), 0)) {
		return Analysis{Chance: 1, Proof: Win}
	}
	return Analysis{Proof: Loss}
}

// analysis returns the results of the search so far.
func (s *search) analysis(v *fourstate.View) Analysis {
	s.mu.Lock()
	defer s.mu.Unlock()
	a := Analysis{Chance: calibratedChance(s.baselineScore()), Sims: s.playouts}
	for at := range fourstate.Point(fourstate.Points) {
		if v.At(at).Kind == fourstate.Hidden {
			a.Odds = append(a.Odds, s.oddsAt(at))
		}
	}
	if len(s.candidates) == 0 {
		return a
	}
	chanceOfPrevious := 1.0
	for _, c := range s.rankCandidates() {
		// A preference affects the order of the moves, but not their chances, which must still be in order.
		score := s.baselineScore() + c.advantage - c.preferredAdvantage(valueScale(s.baselineScore()))
		choice := Choice{
			Move:   c.move,
			Chance: min(calibratedChance(score), chanceOfPrevious),
			Line:   c.principalVariation(),
			Reason: c.reason,
		}
		if c.wins {
			choice.Chance, choice.Proof = 1, Win
		}
		a.Moves = append(a.Moves, choice)
		chanceOfPrevious = choice.Chance
	}
	a.Chance, a.Proof = a.Moves[0].Chance, a.Moves[0].Proof
	return a
}

// calibration holds the chance, in thousandths, at each tenth of the range of values. It was fitted to real games. The
// last entry is repeated so that the greatest value can be interpolated too.
var calibration = [...]int64{5, 150, 255, 335, 420, 495, 560, 630, 720, 820, 995, 995}

// calibratedChance converts a search's value to a chance that is never 0 or 1. A search overestimates the side that
// chooses the best move, so high values are moved towards a half.
func calibratedChance(value int64) float64 {
	value = min(max(value, 0), nn.ExpScale)
	tenth, fraction := 10*value/nn.ExpScale, 10*value%nn.ExpScale
	low, high := calibration[tenth], calibration[tenth+1]
	return float64(low*nn.ExpScale+(high-low)*fraction) / (1000 * nn.ExpScale)
}

func (s *search) oddsAt(at fourstate.Point) Odds {
	// The smoothing keeps every possible kind above zero, since people also do things that no training game showed.
	const smoothing = 8
	id, _ := s.position.PieceAt(at)
	probs := s.position.Belief.Probs(id)
	possible := s.position.Belief.Possible(id).List()
	total := 0
	for _, k := range possible {
		total += int(probs[k]) + smoothing
	}
	odds := Odds{At: at}
	for _, k := range possible {
		odds.Kinds[k] = float64(int(probs[k])+smoothing) / float64(total)
	}
	return odds
}
