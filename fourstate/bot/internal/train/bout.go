package main

import (
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/arena"
	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
)

// An opponent is who plays against seat 0's side.
type opponent int

const (
	itself opponent = iota
	elder
	firstRelease
	alphaBeta
	opponents
)

// A bout is one war of self-play.
type bout struct {
	against            opponent
	turns              []turn
	end                chances // of seat 0's side, as are a turn's
	moves              int
	positions, choices []learn.Example
}

type turn struct {
	home     bool // seat 0's side moves
	value    chances
	position nn.Input  // for only some turns, since the next is much the same
	choice   choice    // only if the expert moved
	people   []float32 // the odds that a person would give the choice's moves
}

func drawRules(rng *rand.Rand) fourstate.Rules {
	percent := func(n int) bool { return rng.IntN(100) < n }
	rules := fourstate.Rules{Modern: percent(50), Two: percent(14)}
	rules.House = fourstate.House{AlliesSee: percent(10), Open: percent(3), ThreeBombs: percent(4), NoFrontBomb: percent(5)}
	rules.First = rules.Seats()[rng.IntN(2)]
	return rules
}

// drawLayouts gives real players' layouts and made-up ones, half and half.
func (r *run) drawLayouts(rules fourstate.Rules, rng *rand.Rand) [4]fourstate.Layout {
	layouts := arena.Layouts(rules, rng)
	for _, s := range rules.Seats() {
		actual := r.games[rng.IntN(len(r.games))].Layouts[rng.IntN(4)]
		if rng.IntN(2) == 0 {
			actual = actual.Mirror()
		}
		if rng.IntN(2) == 0 && rules.CheckLayout(s, actual) == nil {
			layouts[s] = actual
		}
	}
	return layouts
}

// drawOpponent returns an opponent, with its policy or else its mover.
func (r *run) drawOpponent(rng *rand.Rand) (opponent, *nn.Net, arena.Mover) {
	switch lot := rng.IntN(100); {
	case lot < 1:
		return alphaBeta, nil, arena.AlphaBeta(r.nets, 1, 1, rng)
	case lot < 18:
		return firstRelease, nil, r.first.Mover(rng.Uint64(), bot.Limits{Sims: 1})
	case lot < 30:
		return elder, r.nets.People, nil
	case lot < 45:
		return elder, r.Elders[rng.IntN(len(r.Elders))], nil
	}
	return itself, r.nets.Expert, nil
}

func (r *run) fight(rng *rand.Rand) (*bout, error) {
	const positionOneIn, fairFirmness = 2, 4
	rules, mind := drawRules(rng), &model.Mind{Nets: r.nets}
	layouts := r.drawLayouts(rules, rng)
	against, policy, stranger := r.drawOpponent(rng)
	b := &bout{against: against, turns: make([]turn, 0, 400)}
	game, err := arena.NewGame(rules, layouts) // kept up only for a stranger, who needs its history
	if err != nil {
		return nil, err
	}
	w, _ := mind.NewWorld(rules, layouts)
	for w.SkipStuck(); ; {
		value := mind.Value(w, 0)
		for i, chance := range value {
			b.end[i] = float64(chance) / nn.ExpOne
		}
		if w.War.Quiet() >= model.DeadWar {
			b.end = chances{model.Draw: 1}
		}
		if w.War.Over() || w.War.Quiet() >= model.DeadWar || len(b.turns) == arena.MaxMoves {
			return b, nil
		}
		seat := w.War.Turn()
		t := turn{home: rules.Allied(0, seat), value: b.end}
		if rng.IntN(positionOneIn) == 0 {
			t.position = mind.Input().Clone()
		}
		var move fourstate.Move
		switch moves := mind.Look(&w.Board, w.Belief(seat)); {
		case t.home || against == itself:
			logits := mind.Logits(r.nets.Expert)
			played := model.Choose(moves, logits, fairFirmness, rng.Uint64())
			move, t.choice = moves[played], newChoice(mind, logits, played, rng)
			t.people = t.choice.oddsBy(mind.Run(r.nets.People, &t.choice.input))
		case against == elder:
			move = moves[model.Choose(moves, mind.Logits(policy), fairFirmness*3/2, rng.Uint64())]
		}
		if stranger != nil {
			if move, err = follow(game, stranger, move); err != nil {
				return nil, err
			}
		}
		b.turns = append(b.turns, t)
		w.Play(move)
	}
}

// follow plays the next move of a game: the one given, or the stranger's if that is zero.
func follow(game *arena.Game, stranger arena.Mover, move fourstate.Move) (_ fourstate.Move, err error) {
	for before := game.Moves; game.Moves == before && err == nil; {
		err = game.Step(func(s bot.Situation) (_ fourstate.Move, err error) {
			if move == (fourstate.Move{}) {
				move, err = stranger(s)
			}
			return move, err
		})
	}
	return move, err
}
