package bot

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"jadewar/fourstate/bot/internal/nn"
)

const (
	movesSifted  = 28
	mostSiftings = 32
	// siftTrust is how much of what the judge sees in a move alone is borne out by long playouts, in percent.
	siftTrust = 62
)

// sift asks the judge about many moves, with no playout, and reorders them. That takes
// a thirtieth of the time of a playout, and finds what the policy overlooks.
func (s *search) sift() {
	if len(s.candidates) < 2 || s.candidates[0].wins {
		return
	}
	sifted := s.candidates[:min(len(s.candidates), movesSifted)]
	dealer, until := s.position.Dealer(rand.New(rand.NewPCG(s.luck, s.luck))), time.Now().Add(time.Until(s.deadline)/6)
	var armies int64
	sums := make([]int64, len(sifted))
	for ; armies < mostSiftings && (armies < int64(s.sims)/8 || s.sims <= 0 && time.Now().Before(until)); armies++ {
		world := dealer.Deal()
		s.mind.Prepare(world)
		for i, c := range sifted {
			sums[i] += int64(s.mind.ValueAfter(world, c.move, s.side).Score())
		}
	}
	if armies == 0 {
		return
	}
	const noiseArmies = 2 // after this many, the noise in the mean is as great as what it shows
	stakes := stakes(min(sums[0]/armies, nn.ExpOne))
	for i, c := range sifted {
		c.glanced = (sums[i] - sums[0] - (c.opinion(stakes)-sifted[0].opinion(stakes))*armies) / (armies + noiseArmies) * siftTrust / 100
	}
	slices.SortStableFunc(sifted, func(a, b *candidate) int {
		return cmp.Compare(b.opinion(stakes)+b.glanced, a.opinion(stakes)+a.glanced)
	})
	// Every score is against the favourite's.
	favourite := *sifted[0]
	for _, c := range s.candidates {
		c.logit, c.glanced = c.logit-favourite.logit, c.glanced-favourite.glanced
	}
}
