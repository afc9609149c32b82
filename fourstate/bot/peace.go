package bot

import (
	"math/rand/v2"

	"jadewar/fourstate/bot/internal/nn"
)

const (
	losingValue  = 0.25 // A side whose expected score is lower accepts a draw.
	winningValue = 0.7  // A side whose expected score is at least this wants to play on.

	stalledMoves  = 60  // After this many moves without a fight, only a side that is winning plays on.
	maxQuietMoves = 200 // After this many, even a side that is winning wants a draw.
)

// AcceptsPeace reports whether the viewer agrees to PEACE. It does so when it is defeated, when its side is far behind,
// and when it would offer PEACE itself.
func (p *Player) AcceptsPeace(s Situation) bool {
	return !s.isPlaying() || p.staticValue(s) < losingValue || p.OffersPeace(s)
}

// OffersPeace reports whether the viewer wants to offer PEACE. It does so when nobody has fought for a long time,
// unless its side has a lead that may still win.
func (p *Player) OffersPeace(s Situation) bool {
	if !s.isPlaying() || s.View.Quiet() < stalledMoves {
		return false
	}
	return s.View.Quiet() >= maxQuietMoves || p.staticValue(s) < winningValue
}

// staticValue returns the expected score of the viewer's side, from 0 to 1, according to the value net alone.
func (p *Player) staticValue(s Situation) float64 {
	const samples = 16
	evaluator := newEvaluator()
	position := evaluator.NewPosition(s.View, s.History, s.Layouts)
	sampler := position.NewSampler(rand.New(rand.NewPCG(p.seedFor(s.View), 0)))
	var sum int32
	for range samples {
		sum += evaluator.Evaluate(sampler.Sample(), s.View.Viewer()).ExpectedScore()
	}
	return float64(sum) / (samples * nn.ExpScale)
}
