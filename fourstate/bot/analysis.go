package bot

import (
	"context"
	"errors"
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// An Analysis is what the bot makes of a situation, from what its viewer may know.
type Analysis struct {
	// Chance is that of the viewer's side to win, with a draw as a half. For a viewer who has
	// no seat, it is that of the side on turn, or of seat 0's once the war is over.
	Chance float64
	Proof  Proof
	// Moves are those that were tried, best first. There are none unless the viewer is on turn.
	Moves []Choice
	// Odds has every piece that the viewer sees face down, in the order of their points.
	Odds []Odds
}

// A Proof is what is certain of the result, for the side whose chance is given.
type Proof int

// The proofs.
const (
	Unproved Proof = iota
	Win
	Loss
)

// A Choice is a move, and what would come of it.
type Choice struct {
	Move   fourstate.Move
	Chance float64
	Proof  Proof
	// Line is the likeliest few moves after it. They may rest on guessed ranks.
	Line   []fourstate.Move
	Reason Reason
}

// Odds are the chances of each kind for one piece. They are above zero for just the kinds that it can be.
type Odds struct {
	At    fourstate.Point
	Kinds [fourstate.Hidden]float64
}

// Analyse judges a situation at full strength, whatever the player's level and aim. If progress is not nil, it is
// called about ten times a second with what has been found so far. Analyse returns ctx.Err() as soon as ctx is cancelled.
func (p *Player) Analyse(ctx context.Context, s Situation, limits Limits, progress func(Analysis)) (Analysis, error) {
	if s.View.Over() {
		return result(s.View), ctx.Err()
	}
	search := p.newSearch(s, limits, fourstate.Onlooker)
	search.thorough = true
	var tell func()
	if progress != nil {
		tell = func() { progress(search.analysis(s.View)) }
	}
	if err := search.run(ctx, tell); err != nil {
		return Analysis{}, err
	}
	return search.analysis(s.View), nil
}

// Weigh is Analyse for a viewer who is on turn, and its Moves are sure to include played, which must be legal.
func (p *Player) Weigh(ctx context.Context, s Situation, played fourstate.Move, limits Limits) (Analysis, error) {
	search := p.newSearch(s, limits, fourstate.Onlooker)
	i := slices.IndexFunc(search.candidates, func(c *candidate) bool { return c.move == played })
	if i < 0 {
		return Analysis{}, errNotLegal
	}
	search.thorough, search.played = true, search.candidates[i]
	if err := search.run(ctx, nil); err != nil {
		return Analysis{}, err
	}
	return search.analysis(s.View), nil
}

var errNotLegal = errors.New("the viewer cannot make that move")

func result(v *fourstate.View) Analysis {
	war, side := v.Suppose(func(fourstate.Point) fourstate.Kind { return fourstate.Captain }), max(v.Viewer(), 0)
	switch {
	case v.Draw() != fourstate.NoCause:
		return Analysis{Chance: 0.5}
	case war.Won(side):
		return Analysis{Chance: 1, Proof: Win}
	}
	return Analysis{Proof: Loss}
}

func (s *search) analysis(v *fourstate.View) Analysis {
	s.lock.Lock()
	defer s.lock.Unlock()
	a := Analysis{Chance: unproved(s.chance())}
	for at := range fourstate.Point(fourstate.Points) {
		if v.At(at).Kind == fourstate.Hidden {
			a.Odds = append(a.Odds, s.odds(at))
		}
	}
	if len(s.candidates) == 0 {
		return a
	}
	for _, c := range s.ranked() {
		choice := Choice{Move: c.move, Chance: unproved(s.chance() + c.score), Line: c.usualLine(), Reason: c.reason}
		if c.wins {
			choice.Chance, choice.Proof = 1, Win
		}
		a.Moves = append(a.Moves, choice)
	}
	a.Chance, a.Proof = a.Moves[0].Chance, a.Moves[0].Proof
	return a
}

// unproved turns a score into a chance that is short of certain. A search flatters the
// side that makes it, so the scores of a side that is ahead are moved towards a half.
func unproved(score int64) float64 {
	thousandths := [...]int64{5, 120, 220, 320, 410, 480, 535, 595, 690, 805, 995, 995} // for each tenth of score
	score = min(max(score, 0), nn.ExpOne)
	tenth, part := 10*score/nn.ExpOne, 10*score%nn.ExpOne
	return float64(thousandths[tenth]*nn.ExpOne+(thousandths[tenth+1]-thousandths[tenth])*part) / (1000 * nn.ExpOne)
}

func (s *search) odds(at fourstate.Point) Odds {
	const floor = 8 // people do rarer things than the real games show
	id, _ := s.position.On(at)
	odds, weights := Odds{At: at}, s.position.Belief.Odds(id)
	possible, total := s.position.Belief.Possible(id).List(), 0
	for _, k := range possible {
		total += int(weights[k]) + floor
	}
	for _, k := range possible {
		odds.Kinds[k] = float64(int(weights[k])+floor) / float64(total)
	}
	return odds
}
