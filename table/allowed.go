package table

import "jadewar/internal/base/text"

// A standing is all that decides whether a seat may use a verb. The table
// works it out for itself, and a screen from its State, so both apply one rule.
type standing struct {
	seat                    int
	layout                  string
	begun, over             bool
	ready, defeated, onTurn bool
	asking, clock, swapped  bool
	moves                   int
	terms                   Terms
}

func (t *Table) standing(seat int) standing {
	place := t.sitting.Place(seat)
	s := standing{
		seat: seat, layout: place.Layout, begun: t.match != nil, ready: place.Ready, defeated: t.defeated(seat),
		asking: t.question != nil && !t.stalled(), clock: t.sitting.timed(), swapped: t.sitting.Swapped,
		terms: t.sitting.Terms,
	}
	// No rule needs to count further.
	for i := 0; i < len(t.line) && s.moves < earliestSurrender; i++ {
		if t.line[i].Verb == Move {
			s.moves++
		}
	}
	if s.begun {
		turn, playing := t.match.Turn()
		s.over, s.onTurn = !playing, playing && turn == seat
	}
	return s
}

// Allows returns the reason why the table would refuse a verb from the viewer
// just now, whatever its text, or nil. The game must be that of s.Setup.
func (s *State) Allows(game Game, verb Verb) error {
	if s.Seat == Onlooker {
		return ErrOnlooker
	}
	now := standing{
		seat: s.Seat, layout: s.Layout, begun: s.View != nil, over: s.Over(), ready: s.Player(s.Seat).Ready,
		defeated: s.Playing() && s.View.Defeated(s.Seat), onTurn: s.Playing() && s.View.OnTurn(s.Seat),
		asking: s.Question != nil && !s.Stalled(), clock: s.ClockMillis > 0 || s.Terms.GameMillis > 0, swapped: s.Swapped,
		terms: s.Terms,
	}
	if s.View != nil {
		now.moves = s.View.Moves
	}
	return now.allows(game, verb)
}

func (s standing) allows(game Game, verb Verb) error {
	traits := game.Traits()
	if err := s.terms.allows(s, traits, verb); err != nil {
		return err
	}
	deploying := verb == Deploy || verb == Start || verb == Redeploy
	asks := verb == Peace || verb == Pause || verb == Undo || verb == Trade || handsOver(verb)
	fighting := verb == Move || verb == Pass || verb == Surrender || verb == Peace || verb == Pause
	switch {
	case deploying && !traits.Deploys, verb == Peace && !traits.Peace, verb == Undo && !traits.Undo:
		return ErrVerb.With(text.Quote(string(verb)))
	case (deploying || verb == Sit || verb == Trade) && s.begun:
		return ErrBegun
	case verb == Redeploy && !s.ready:
		return ErrNotReady
	case (verb == Deploy || verb == Start) && s.ready:
		return ErrReady
	case verb == Start && s.layout == "":
		return ErrNoLayout
	case verb == Start:
		_, err := game.CheckLayout(s.seat, s.layout, true)
		return err
	case asks && s.asking:
		return ErrAsking
	case verb == Pause && !s.clock:
		return ErrNoClock
	case (fighting || verb == Undo) && !s.begun:
		return ErrNotBegun
	case fighting && s.over:
		return ErrOver
	case fighting && s.defeated:
		return ErrDefeated
	case verb == Undo && s.moves == 0:
		return ErrNoUndo
	case verb == NewGame && !s.over:
		return ErrNotOver
	case verb == Quit && traits.QuitOnTurn && !s.terms.Forfeit && s.begun && !s.over && !s.defeated && !s.onTurn:
		return ErrQuitOnTurn
	}
	return nil
}
