package table

import "jadewar/internal/base/text"

// A seatStatus holds the facts that decide whether a seat may use a verb. The table fills it in from its own data, and
// a screen fills it in from its [State], so both apply the same rules.
type seatStatus struct {
	seat   int
	layout string
	terms  Terms
	moves  int // the number of moves by all seats, which may be capped at minMovesBeforeSurrender

	begun        bool
	over         bool
	ready        bool
	defeated     bool
	onTurn       bool
	questionOpen bool // A proposal, such as an undo, awaits the answer of a player who is present.
	timed        bool // The table has a clock.
	swapped      bool // The players changed sides after the first move.
}

func (t *Table) seatStatus(seat int) seatStatus {
	place := t.sitting.Place(seat)
	s := seatStatus{
		seat:         seat,
		layout:       place.Layout,
		terms:        t.sitting.Terms,
		begun:        t.match != nil,
		ready:        place.Ready,
		defeated:     t.isDefeated(seat),
		questionOpen: t.question != nil && !t.isStalled(),
		timed:        t.sitting.timed(),
		swapped:      t.sitting.Swapped,
	}
	// The rules ask only whether there have been no moves, or enough to surrender, so the count stops there.
	for i := 0; i < len(t.effectiveSteps) && s.moves < minMovesBeforeSurrender; i++ {
		if t.effectiveSteps[i].Verb == Move {
			s.moves++
		}
	}
	if s.begun {
		turn, playing := t.match.Turn()
		s.over = !playing
		s.onTurn = playing && turn == seat
	}
	return s
}

// Allows returns nil if the viewer may now use a verb. Otherwise it returns the reason why the table would refuse
// every action with that verb.
// The game must be the one that s.Setup names.
func (s *State) Allows(game Game, verb Verb) error {
	if s.Seat == Onlooker {
		return ErrOnlooker
	}
	status := seatStatus{
		seat:         s.Seat,
		layout:       s.Layout,
		terms:        s.Terms,
		begun:        s.View != nil,
		over:         s.Over(),
		ready:        s.Player(s.Seat).Ready,
		defeated:     s.Playing() && s.View.Defeated(s.Seat),
		onTurn:       s.Playing() && s.View.OnTurn(s.Seat),
		questionOpen: s.Question != nil && !s.Stalled(),
		timed:        s.ClockMillis > 0 || s.Terms.GameMillis > 0,
		swapped:      s.Swapped,
	}
	if s.View != nil {
		status.moves = s.View.Moves
	}
	return status.checkVerb(game, verb)
}

// checkVerb returns the reason why the seat may not use a verb, or nil.
func (s seatStatus) checkVerb(game Game, verb Verb) error {
	traits := game.Traits()
	if err := s.terms.checkVerb(s, traits, verb); err != nil {
		return err
	}
	isDeployment := verb == Deploy || verb == Start || verb == Redeploy
	isQuestion := verb == Peace || verb == Pause || verb == Undo || verb == Trade || isSeatTransfer(verb)
	switch {
	case isDeployment && !traits.Deploys, verb == Peace && !traits.Peace, verb == Undo && !traits.Undo:
		return ErrVerb.With(text.Quote(string(verb)))
	case (isDeployment || verb == Sit || verb == Trade) && s.begun:
		return ErrBegun
	case isDeployment:
		return s.checkDeployment(game, verb)
	case isQuestion && s.questionOpen:
		return ErrAsking
	}
	return s.checkPlay(traits, verb)
}

// checkDeployment checks Deploy, Start or Redeploy, before the game has begun.
func (s seatStatus) checkDeployment(game Game, verb Verb) error {
	switch {
	case verb == Redeploy && !s.ready:
		return ErrNotReady
	case verb != Redeploy && s.ready:
		return ErrReady
	case verb != Start:
		return nil
	case s.layout == "":
		return ErrNoLayout
	}
	_, err := game.CheckLayout(s.seat, s.layout, true /* finished */)
	return err
}

// checkPlay checks the verbs that depend on how far the game has got.
func (s seatStatus) checkPlay(traits Traits, verb Verb) error {
	needsActivePlayer := verb == Move || verb == Pass || verb == Surrender || verb == Peace || verb == Pause
	isActive := s.begun && !s.over && !s.defeated
	switch {
	case verb == Pause && !s.timed:
		return ErrNoClock
	case (needsActivePlayer || verb == Undo) && !s.begun:
		return ErrNotBegun
	case needsActivePlayer && s.over:
		return ErrOver
	case needsActivePlayer && s.defeated:
		return ErrDefeated
	case verb == Undo && s.moves == 0:
		return ErrNoUndo
	case verb == NewGame && !s.over:
		return ErrNotOver
	case verb == Quit && traits.QuitOnTurn && !s.terms.Forfeit && isActive && !s.onTurn:
		// With Terms.Forfeit a quit is only a surrender, so it is allowed at any time.
		return ErrQuitOnTurn
	}
	return nil
}
