package bot

import "jadewar/fourstate"

const (
	losingLead  = -0.25 // a side this far behind is glad of a draw
	winningLead = 0.25  // a side this far ahead wants more
	deadMoves   = 60    // in a row with no fight, after which a war has gone dead
	frozenMoves = 200   // after which even a lead is plainly no use
)

// AcceptsPeace reports whether the viewer agrees to PEACE: when its side is
// well behind, or the war has gone dead.
func (p *Player) AcceptsPeace(s Situation) bool {
	return !s.atWar() || survey(s).lead < losingLead || p.OffersPeace(s)
}

// OffersPeace reports whether the war has gone dead: nobody has fought for a
// long time, and the viewer's side has no lead that it still hopes to use.
func (p *Player) OffersPeace(s Situation) bool {
	if !s.atWar() || s.View.Quiet() < deadMoves {
		return false
	}
	return s.View.Quiet() >= frozenMoves || survey(s).lead < winningLead
}

// atWar reports whether the viewer is still fighting.
func (s Situation) atWar() bool {
	me := s.View.Viewer()
	return !s.View.Over() && s.View.Rules().Plays(me) && s.View.Defeat(me) == fourstate.NoCause
}
