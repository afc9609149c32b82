package model

import (
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

const (
	// trialWars is the number of sets of other armies against which a layout is evaluated.
	trialWars = 2
	// layoutSwaps is the number of swaps that are tried.
	layoutSwaps = 400
	// layoutTemperature is the gain in utility for which a layout may be e times rarer among real players. It keeps the
	// layouts varied, and therefore hard to guess.
	layoutTemperature = nn.ExpScale * 3 / 1000
)

// ChooseLayout returns a random layout that the value net rates highly and that resembles those of real players. It
// starts from such a player's layout, and swaps pairs of pieces by the Metropolis algorithm.
func (e *Evaluator) ChooseLayout(rules fourstate.Rules, rng *rand.Rand) fourstate.Layout {
	rules.First = 0
	randomLayout := func() fourstate.Layout { return rules.Fill(fourstate.Layout{}, rng) }
	layout := randomLayout()
	var trials [trialWars]*Determinization
	for i := range trials {
		// Fill returns only legal layouts, so the war always starts.
		trials[i], _ = e.StartWar(rules, [4]fourstate.Layout{layout, randomLayout(), randomLayout(), randomLayout()})
	}
	// Before the first move, what the other seats believe does not depend on seat 0's layout.
	utility := func(l *fourstate.Layout) (sum int64) {
		for _, d := range trials {
			for slot, k := range l {
				if k != fourstate.None {
					d.kinds[slot] = k
					d.beliefs[0].probs[slot] = certainly(k)
				}
			}
			sum += int64(e.Evaluate(d, 0).Utility())
		}
		return sum / trialWars
	}
	// Where the rules allow it, the net would always put every BOMB in the front row, which opponents would soon learn.
	maxFrontBombs := max(frontBombs(&layout), rng.IntN(rules.Army()[fourstate.Bomb]+1))
	current := utility(&layout)
	for range layoutSwaps {
		a, b, habitGain := proposeSwap(rules, &layout, rng)
		swapped := layout
		swapped[a], swapped[b] = layout[b], layout[a]
		if frontBombs(&swapped) > maxFrontBombs {
			continue
		}
		proposed := utility(&swapped)
		logUniform := ln(1 + rng.Uint64N(1<<lnFractionBits))
		if proposed-current > (logUniform-habitGain)*layoutTemperature>>lnFractionBits {
			layout, current = swapped, proposed
		}
	}
	return layout
}

func frontBombs(l *fourstate.Layout) (count int) {
	for _, k := range l[:fourstate.FieldCols] {
		count += b2i(k == fourstate.Bomb)
	}
	return count
}

// proposeSwap returns two slots whose pieces differ and may change places. It also returns the logarithm of how much
// more often real players deploy them in that way, with lnFractionBits bits after the point.
func proposeSwap(rules fourstate.Rules, l *fourstate.Layout, rng *rand.Rand) (a, b int, habitGain int64) {
	for {
		a, b = rng.IntN(Slots), rng.IntN(Slots)
		if l[a] == l[b] || l[a] == fourstate.None || l[b] == fourstate.None {
			continue
		}
		before := rules.Habit(l[a], a) * rules.Habit(l[b], b)
		after := rules.Habit(l[a], b) * rules.Habit(l[b], a)
		if after > 0 {
			return a, b, ln(uint64(after)) - ln(uint64(before))
		}
	}
}
