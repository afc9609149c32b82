package bot

import (
	"math/rand/v2"

	"jadewar/fourstate/bot/internal/nn"
)

const (
	losing      = 0.25 // a side with less chance than this is glad of a draw
	winning     = 0.7  // a side with more wants to play on
	deadMoves   = 60   // in a row with no fight, after which a war has gone dead
	frozenMoves = 200  // after which even a lead is plainly no use
)

// AcceptsPeace reports whether the viewer agrees to PEACE: when its side is
// well behind, or the war has gone dead.
func (p *Player) AcceptsPeace(s Situation) bool {
	return !s.atWar() || p.glance(s) < losing || p.OffersPeace(s)
}

// OffersPeace reports whether the war has gone dead: nobody has fought for a
// long time, and the viewer's side has no lead that it still hopes to use.
func (p *Player) OffersPeace(s Situation) bool {
	if !s.atWar() || s.View.Quiet() < deadMoves {
		return false
	}
	return s.View.Quiet() >= frozenMoves || p.glance(s) < winning
}

// glance returns the viewer's chance, with no search.
func (p *Player) glance(s Situation) float64 {
	const armies = 16
	mind := newMind()
	position := mind.Read(s.View, s.History, s.Layouts)
	dealer := position.Dealer(rand.New(rand.NewPCG(p.luck(s.View), 0)))
	var sum int32
	for range armies {
		sum += mind.Value(dealer.Deal(), s.View.Viewer()).Score()
	}
	return float64(sum) / (armies * nn.ExpOne)
}
