package main

import (
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/arena/wargame"
)

const (
	// The expert samples from its policy unchanged, as a policy gradient requires. Other policies play more greedily.
	expertTemperature      = 1
	otherPolicyTemperature = 1 / 1.5
	// turnsPerValueExample is above 1 because consecutive positions are nearly the same.
	turnsPerValueExample = 2
	typicalTurns         = 400
)

// An episode is the record of one training game. The expert plays seat 0's side.
type episode struct {
	opponent  opponentKind
	turns     []turn
	result    outcome // for seat 0's side; it is the value net's estimate if the war was too long to finish
	survivors [4]bool // the seats that have an army at the end

	beliefExamples []learn.Example
}

// A turn is one move of an episode, with the position before it.
type turn struct {
	seats        [4]fourstate.Seat // in the order of play, starting with the mover
	bySeat0Side  bool
	hasArmy      [4]bool
	materialLead float64  // of seat 0's side
	estimate     outcome  // of the value net, for seat 0's side
	valueInput   nn.Input // empty unless the position is to be an example

	// These are empty unless the current expert moved.
	decision     decision
	sampledMoves []sampledMove // in the order of the decision's samples
	humanProbs   []float32     // the human policy's probabilities for those moves
	luck         outcome       // how much better the played move is than the policy's average move, for seat 0's side
}

// A sampledMove is the evaluation of one move of a decision.
type sampledMove struct {
	utility    float64 // of the position after it, for the mover's side
	repetition int32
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
func (r *run) playEpisode(rng *rand.Rand) (_ *episode, err error) {
	rules := randomRules(rng)
	layouts := r.randomLayouts(rules, rng)
	g := trainingGame{
		evaluator: &model.Evaluator{Nets: r.nets},
		rng:       rng,
		opponent:  r.randomOpponent(rules, rng),
	}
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
		t := g.describePosition()
		e.result, e.survivors = t.estimate, t.hasArmy
		if war.Quiet() >= model.TrainingQuietLimit {
			e.result = outcome{wdl: [3]float64{model.Draw: 1}}
			return e, nil
		}
		if war.Over() || len(e.turns) == wargame.MaxMoves {
			return e, nil
		}
		if g.rng.IntN(turnsPerValueExample) == 0 {
			t.valueInput = g.evaluator.Input().Clone()
		}
		e.beliefExamples = append(e.beliefExamples, sampleBeliefExamples(g.war, selfPlayMovesPerExample, g.rng)...)
		move, err := g.chooseMove(&t)
		if err != nil {
			return nil, err
		}
		e.turns = append(e.turns, t)
		g.war.Play(move)
	}
}

// describePosition returns a turn that has no move yet. It leaves the value net's input in the evaluator.
func (g *trainingGame) describePosition() turn {
	mover := g.war.War.Turn()
	t := turn{
		seats:        g.war.SeatsByRole(mover),
		bySeat0Side:  g.war.War.Rules().Allied(0, mover),
		materialLead: float64(g.war.MaterialLead(0)) / nn.ExpScale,
		estimate:     toOutcome(g.evaluator.Evaluate(g.war, 0)),
	}
	for seat := range t.hasArmy {
		t.hasArmy[seat] = g.war.HasArmy(fourstate.Seat(seat))
	}
	return t
}

// chooseMove returns the move of the seat on turn.
func (g *trainingGame) chooseMove(t *turn) (fourstate.Move, error) {
	e := g.evaluator
	moves := e.PrepareMoves(&g.war.Board, g.war.Belief(g.war.War.Turn()))
	if !t.bySeat0Side && g.opponent.mover != nil {
		return playNext(g.shadow, g.opponent.mover)
	}
	if !t.bySeat0Side && g.opponent.policy != nil {
		logits := e.Policy(g.opponent.policy)
		for i, move := range moves {
			logits[i] += e.FieldBonus(g.opponent.raidedField, move) * nn.One
		}
		return moves[model.SampleMove(moves, logits, otherPolicyTemperature, g.rng.Uint64())], nil
	}
	logits := e.Policy(e.Nets.ExpertPolicy)
	played := model.SampleMove(moves, logits, expertTemperature, g.rng.Uint64())
	g.recordDecision(t, moves, logits, played)
	if g.opponent.mover != nil {
		return playNext(g.shadow, func(bot.Situation) (fourstate.Move, error) { return moves[played], nil })
	}
	return moves[played], nil
}

// recordDecision stores the expert's choice in t, and evaluates the position after each sampled move. That evaluation
// uses the true kinds. The policy does not see them, so it learns their average over all that it cannot know.
func (g *trainingGame) recordDecision(t *turn, moves []fourstate.Move, logits []int32, played int) {
	e := g.evaluator
	t.decision = newDecision(e.Input(), logits, played, g.rng)
	t.humanProbs = t.decision.probsUnder(e.Nets.HumanPolicy, &g.runner)
	for sample, i := range t.decision.sampled {
		after := toOutcome(e.EvaluateMove(g.war, moves[i], 0))
		if i == played {
			t.luck = t.luck.plus(1, after)
		}
		t.luck = t.luck.plus(-t.decision.sampleProbs[sample], after)
		t.sampledMoves = append(t.sampledMoves, sampledMove{
			utility:    after.forMover(t).utility(),
			repetition: g.war.Repetition(moves[i]),
		})
	}
}
