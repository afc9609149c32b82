package bot

import (
	"context"
	"math/rand/v2"

	"jadewar/fourstate"
)

// search corrects the scores of the best choices by playing out the fights that
// follow each, over imagined armies, for as long as more allows. It returns the best move.
func (f *front) search(ctx context.Context, choices []choice, rng *rand.Rand, more func(playouts int) bool) (fourstate.Move, error) {
	n := 1
	for n < min(len(choices), searchWidth) && choices[n].score > choices[0].score-searchMargin {
		n++
	}
	choices = choices[:n]
	gains, armies := make([]float64, n), 0
	for ; n > 1 && more(armies*n); armies++ {
		if err := ctx.Err(); err != nil {
			return fourstate.Move{}, err
		}
		// Every choice meets the same army in the same mood, so that luck cancels out.
		war, nerve := f.imagine(rng), rng.Float64()
		for i, c := range choices {
			gains[i] += f.skirmish(war, c.move, nerve)
		}
	}
	for i := range choices {
		choices[i].score += searchTrust * gains[i] / (float64(armies) + searchDoubt)
	}
	rank(choices)
	return choices[0].move, nil
}

// skirmish returns what the bot's side gains if, after a first move, everyone
// only attacks or waits. Each chooses by what their own side knows, not by the imagined ranks.
func (f *front) skirmish(war fourstate.War, first fourstate.Move, nerve float64) (total float64) {
	f.trial = f.position
	if foe := f.on[first.To]; foe != nil {
		total = foe.yields[f.on[first.From].kind]
	}
	f.play(&f.trial, first, war.PlayListed(first).Outcome)
	weight := 1.0
	for range skirmishRounds*len(f.rules.Seats()) - 1 {
		if war.Over() {
			break
		}
		weight *= skirmishKeep
		m, found := f.boldest(&war, nerve)
		if !found {
			_, _ = war.Skip() // It fails only once the war is over.
			continue
		}
		target := f.trial.on[m.To]
		gain := weight * f.gain(war.At(m.From), target, war.At(m.To).Kind, m.To)
		if target.friend {
			gain = -gain
		}
		total += gain
		f.play(&f.trial, m, war.PlayListed(m).Outcome)
	}
	return total
}

// boldest returns the attack that the seat on turn likes best, if it likes any.
func (f *front) boldest(war *fourstate.War, nerve float64) (best fourstate.Move, found bool) {
	var room [4 * fourstate.Points]fourstate.Move
	var top float64
	for _, m := range war.AppendLegal(room[:0]) {
		if war.At(m.To).Kind == fourstate.None {
			continue
		}
		k, target := war.At(m.From).Kind, f.trial.on[m.To]
		appeal := target.yields[k] - worthAttacking
		if target.friend {
			appeal = target.tempts[k] - nerve
		}
		if appeal > top {
			best, top = m, appeal
		}
	}
	return best, top > 0
}

// imagine returns a war that fits the view, with each hidden piece drawn by its
// odds from what the pieces drawn before it have left of the army.
func (f *front) imagine(rng *rand.Rand) fourstate.War {
	var spare [4]byKind
	for p := range f.occupied().All {
		if u := f.on[p]; u.kind == fourstate.Hidden {
			spare[u.seat].add(&u.odds)
		}
	}
	undrawn := spare
	return f.View.Suppose(func(p point) kind {
		u := f.on[p]
		var odds byKind
		for k, chance := range u.odds {
			odds[k] = chance * max(spare[u.seat][k], unlikely) / max(undrawn[u.seat][k], unlikely)
			undrawn[u.seat][k] -= chance
		}
		k := odds.draw(rng)
		spare[u.seat][k]--
		return k
	})
}
