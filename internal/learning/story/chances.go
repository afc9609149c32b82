package story

import (
	"slices"

	"jadewar/internal/engine"
	"jadewar/table"
)

const evenChance = 0.5

// Chances holds one side's chance of winning after each move of a game.
type Chances struct {
	// Start is the number of moves that were made before the first value. It is 0 unless the game was set up by hand.
	Start  int
	Values []float64
}

// After returns the chance after the move with a number. After(Start) is the chance before the first move.
func (c Chances) After(number int) float64 { return c.Values[number-c.Start] }

// LastMove returns the number of the last move.
func (c Chances) LastMove() int { return c.Start + len(c.Values) - 1 }

// withoutSpikes returns the chances with every peak cut down to the height that it kept for some number of moves.
func (c Chances) withoutSpikes(width int) Chances {
	held := Chances{Start: c.Start, Values: make([]float64, len(c.Values))}
	for i := range c.Values {
		// A peak at the start or the end is kept, because the window is cut short there.
		for from := i - width + 1; from <= i; from++ {
			held.Values[i] = max(held.Values[i], slices.Min(c.Values[max(from, 0):min(from+width, len(c.Values))]))
		}
	}
	return held
}

// opposite returns the chances of the other side.
func (c Chances) opposite() Chances {
	other := Chances{Start: c.Start, Values: make([]float64, len(c.Values))}
	for i, chance := range c.Values {
		other.Values[i] = 1 - chance
	}
	return other
}

// NewChances returns the chances of a seat's side, from the first of some verdicts up to a move.
func NewChances(verdicts []engine.Verdict, traits table.Traits, seat, lastMove int) Chances {
	if len(verdicts) == 0 {
		return Chances{Start: lastMove, Values: []float64{evenChance}}
	}
	forSide := func(v engine.Verdict, chance float64) float64 {
		if areAllied(traits, v.Seat, seat) {
			return chance
		}
		return 1 - chance
	}
	c := Chances{Start: verdicts[0].Number - 1}
	if !traits.HasSecrets() {
		for i, v := range verdicts {
			// The position between two moves was evaluated for both. A marked move had the longer search.
			if i == 0 || v.Mark != "" || verdicts[i-1].Mark == "" && v.Proved != "" {
				c.Values = append(c.Values[:i], forSide(v, v.Chance))
			}
			c.Values = append(c.Values, forSide(v, v.ChanceAfter))
		}
		return c
	}

	// Each seat knows different things, and gives an estimate only on its own turn. The chance is therefore the mean of
	// the latest round of estimates. One event takes a whole round to show in full.
	round := len(traits.Seats)
	chance := evenChance
	first := 0
	for number := c.Start; number <= lastMove; number++ {
		nextMove := max(number+1, c.Start+round)
		for first < len(verdicts) && verdicts[first].Number <= nextMove-round {
			first++
		}
		sum, count := 0.0, 0
		for i := first; i < len(verdicts) && verdicts[i].Number <= nextMove; i++ {
			sum += forSide(verdicts[i], verdicts[i].Chance)
			count++
		}
		if count > 0 {
			chance = sum / float64(count)
		}
		c.Values = append(c.Values, chance)
	}
	return c
}
