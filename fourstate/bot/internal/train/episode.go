package main

import (
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/arena/wargame"
)

const (
	// The expert samples from its policy unchanged, as a policy gradient requires. Past policies play more greedily.
	expertTemperature     = 1
	pastPolicyTemperature = 1 / 1.5
	// turnsPerValueExample is above 1 because consecutive positions are nearly the same.
	turnsPerValueExample = 2
	typicalTurns         = 400
)

// An episode is the record of one training game. The expert plays seat 0's side.
type episode struct {
	opponent opponentKind
	turns    []turn
	result   wdl // for seat 0's side; it is the value net's estimate if the war was too long to finish
}

// A turn is one move of an episode.
type turn struct {
	bySeat0Side bool
	estimate    wdl       // the value net's estimate before the move, for seat 0's side
	valueInput  nn.Input  // empty unless the position is to be an example
	decision    decision  // empty unless the current expert moved
	humanProbs  []float32 // the human policy's probabilities for the moves of the decision
}

// randomRules draws the rules for a training game, so that the nets learn all the variants.
func randomRules(rng *rand.Rand) fourstate.Rules {
	percent := func(n int) bool { return rng.IntN(100) < n }
	rules := fourstate.Rules{Modern: percent(50), Two: percent(14)}
	rules.House = fourstate.House{
		AlliesSee: percent(10), Open: percent(3), ThreeBombs: percent(4), NoFrontBomb: percent(5),
	}
	rules.First = rules.Seats()[rng.IntN(2)]
	return rules
}

// randomLayouts gives each seat either a real player's layout or a generated one, about equally often.
func (r *run) randomLayouts(rules fourstate.Rules, rng *rand.Rand) [4]fourstate.Layout {
	layouts := wargame.RandomLayouts(rules, rng)
	for _, seat := range rules.Seats() {
		realLayout := r.realGames[rng.IntN(len(r.realGames))].Layouts[rng.IntN(4)]
		if rng.IntN(2) == 0 {
			realLayout = realLayout.Mirror()
		}
		if rng.IntN(2) == 0 && rules.CheckLayout(seat, realLayout) == nil {
			layouts[seat] = realLayout
		}
	}
	return layouts
}

// A trainingGame is an episode that is being played.
type trainingGame struct {
	evaluator *model.Evaluator
	runner    nn.Runner
	rng       *rand.Rand
	opponent  opponent
	war       *model.Determinization
	// shadow follows the same moves if the opponent has a mover, because a mover needs a view and a history.
	shadow *wargame.Game
}

// playEpisode plays one training game with random rules, layouts and opponent.
func (r *run) playEpisode(rng *rand.Rand) (*episode, error) {
	rules := randomRules(rng)
	layouts := r.randomLayouts(rules, rng)
	opponent, err := r.randomOpponent(rng)
	if err != nil {
		return nil, err
	}
	defer opponent.close()
	g := trainingGame{evaluator: &model.Evaluator{Nets: r.nets}, rng: rng, opponent: opponent}
	g.shadow, err = wargame.New(rules, layouts)
	if err != nil {
		return nil, err
	}
	g.war, err = g.evaluator.StartWar(rules, layouts)
	if err != nil {
		return nil, err
	}
	g.war.SkipStuckSeats()
	return g.play()
}

func (g *trainingGame) play() (*episode, error) {
	e := &episode{opponent: g.opponent.kind, turns: make([]turn, 0, typicalTurns)}
	war := &g.war.War
	for {
		if war.Quiet() >= model.TrainingQuietLimit {
			e.result = wdl{model.Draw: 1}
			return e, nil
		}
		estimate := toWDL(g.evaluator.Evaluate(g.war, 0))
		if war.Over() || len(e.turns) == wargame.MaxMoves {
			e.result = estimate
			return e, nil
		}
		t := turn{bySeat0Side: war.Rules().Allied(0, war.Turn()), estimate: estimate}
		if g.rng.IntN(turnsPerValueExample) == 0 {
			t.valueInput = g.evaluator.Input().Clone()
		}
		move, err := g.chooseMove(&t)
		if err != nil {
			return nil, err
		}
		e.turns = append(e.turns, t)
		g.war.Play(move)
	}
}

// chooseMove returns the move of the seat on turn. If that is the current expert, it records the decision in t.
func (g *trainingGame) chooseMove(t *turn) (fourstate.Move, error) {
	e := g.evaluator
	moves := e.PrepareMoves(&g.war.Board, g.war.Belief(g.war.War.Turn()))
	if !t.bySeat0Side && g.opponent.mover != nil {
		return playNext(g.shadow, g.opponent.mover)
	}
	if !t.bySeat0Side && g.opponent.policy != nil {
		return moves[model.SampleMove(moves, e.Policy(g.opponent.policy), pastPolicyTemperature, g.rng.Uint64())], nil
	}
	logits := e.Policy(e.Nets.ExpertPolicy)
	played := model.SampleMove(moves, logits, expertTemperature, g.rng.Uint64())
	t.decision = newDecision(e.Input(), logits, played, g.rng)
	t.humanProbs = t.decision.probsUnder(e.Nets.HumanPolicy, &g.runner)
	if g.opponent.mover != nil {
		return playNext(g.shadow, func(bot.Situation) (fourstate.Move, error) { return moves[played], nil })
	}
	return moves[played], nil
}
