package table

import (
	"strings"

	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
)

// Send implements [Seat].
func (s *seat) Send(a Action) {
	t := s.table
	if isTalk(a.Verb) {
		// Talk is not saved, so it need not wait for an action that is being written to the disk.
		t.mu.Lock()
		defer t.mu.Unlock()
	} else {
		unlock := t.lockAll()
		defer unlock()
	}
	switch {
	case s.dismissed:
		return
	case s.number == Onlooker && a.Verb == Quit:
		t.dismiss(s, ErrLeft)
	case s.number == Onlooker:
		s.push(Update{Answer: &Answer{ID: a.ID, Refusal: ErrOnlooker}})
	default:
		t.endOnPanic(func() { t.handleAction(s, a) })
	}
}

func isTalk(verb Verb) bool { return verb == Say || verb == Type }

// handleAction performs an action and queues the answer. An action that was sent before gets its earlier answer.
func (t *Table) handleAction(s *seat, a Action) {
	answer, repeated := t.presence[s.number].findAnswer(a.ID)
	if !repeated {
		if err := t.perform(s, a); err != nil {
			answer.Refusal = refusal.From(err)
		}
		t.presence[s.number].addAnswer(answer)
	}
	// The answer is empty if the action had no ID and was not refused. Its sender then expects none.
	if !s.dismissed && answer != (Answer{}) {
		s.push(Update{Answer: &answer})
	}
}

// perform checks that an action is allowed, and passes it to the method for its verb.
func (t *Table) perform(s *seat, a Action) error {
	if isTalk(a.Verb) {
		return t.sendTalk(s.number, a)
	}
	// Seen.Number is the number of the game that the sender was looking at, or 0 if the sender did not say.
	if a.Seen.Number != 0 && a.Seen.Number != t.sitting.Number {
		return ErrStale
	}
	if isResent, err := t.checkSeen(s.number, a); isResent || err != nil {
		return err
	}
	// Proposing what another player has already proposed counts as agreeing to it.
	if t.repeatsQuestion(s.number, a) {
		a = Action{Verb: Yes}
	}
	if err := t.seatStatus(s.number).checkVerb(t.game, a.Verb); err != nil {
		return err
	}
	switch a.Verb {
	case Move:
		return t.move(s.number, a.Text)
	case Surrender:
		return t.surrender(Step{Verb: Surrender, Seat: s.number})
	case Pass:
		return t.pass(s.number)
	case Swap:
		return t.swapRoles(s.number)
	case Deploy:
		return t.deploy(s, a.Text)
	case Start, Redeploy:
		return t.setReady(s.number, a.Verb == Start)
	case Peace, Undo, Pause, Trade, Release, SeatBot, Forfeit:
		return t.ask(s.number, a)
	case Yes, No:
		return t.reply(s.number, a)
	case Resume:
		return t.pauseAt(Moment{}) // The zero Moment means that the game is not paused.
	case Sit:
		return t.changeSeat(s, a.Text)
	case Note:
		return t.updatePlacePrivately(s, func(p *Place) { p.Notes = text.Clean(a.Text, MaxNotes) })
	case NewGame:
		return t.newGame()
	case Quit:
		return t.quit(s)
	}
	return ErrVerb.With(text.Quote(string(a.Verb)))
}

// sendTalk passes a finished or unfinished line of talk to everyone at the table.
func (t *Table) sendTalk(seat int, a Action) error {
	// An empty line only clears what the player was typing, so it is allowed even where talk is not.
	if terms := t.sitting.Terms; terms.NoTalk && a.Text != "" {
		if err := terms.checkVerb(t.seatStatus(seat), t.game.Traits(), a.Verb); err != nil {
			return err
		}
	}
	line := Talk{Seat: seat, Name: t.sitting.Place(seat).Name, Text: text.Clean(a.Text, MaxTalk)}
	line.Done = a.Verb == Say
	if line.Done && strings.TrimSpace(line.Text) == "" {
		// A blank line is not added to the conversation. It only clears what the player was typing.
		line.Text = ""
		line.Done = false
	}
	t.talk.add(line)
	u := Update{Talk: []Talk{line}}
	for s := range t.everyone {
		s.push(u)
	}
	return nil
}

// checkSeen compares an action with the steps that its sender had not yet seen. It reports whether the action is a move
// that has already been made, and returns ErrStale if one of those steps has changed what the action would mean.
func (t *Table) checkSeen(seat int, a Action) (isResent bool, err error) {
	if a.Seen.Number == 0 {
		return false, nil
	}
	firstUnseen := min(max(a.Seen.Steps, 0), len(t.events))
	for _, unseen := range t.events[firstUnseen:] {
		isOwn := unseen.Seat == seat
		switch {
		case a.Verb == Move && unseen.Verb == Move && isOwn && unseen.Move == a.Text:
			return true, nil
		case isOwn && (a.Verb == Move || a.Verb == Pass):
			// The action was meant for a turn that has already been used, perhaps because its time ran out.
			return false, ErrStale
		case unseen.Verb == Undo && (a.Verb == Move || a.Verb == Undo):
			// The position that the sender was looking at has been taken back.
			return false, ErrStale
		}
	}
	return false, nil
}

// checkTurn returns an error unless it is the seat's turn and no question is blocking play.
// A question that waits only for absent players does not block it.
func (t *Table) checkTurn(seat int) error {
	if turn, _ := t.match.Turn(); turn != seat {
		return ErrNotYourTurn.With(t.sitting.Place(turn).Name)
	}
	if t.sitting.Terms.stopsPlay(t.question) && !t.isStalled() {
		return ErrAsking
	}
	return nil
}

func (t *Table) move(seat int, move string) error {
	if err := t.checkTurn(seat); err != nil {
		return err
	}
	return t.takeStep(Step{Verb: Move, Seat: seat, Move: move})
}

// surrender takes a Surrender step, and then resolves a question that was waiting only for the defeated seat.
func (t *Table) surrender(step Step) error {
	if err := t.takeStep(step); err != nil {
		return err
	}
	t.settleQuestion()
	return nil
}

// deploy saves a player's layout, which may be unfinished.
func (t *Table) deploy(s *seat, draft string) error {
	layout, err := t.game.CheckLayout(s.number, draft, false /* finished */)
	if err != nil {
		return err
	}
	return t.updatePlacePrivately(s, func(p *Place) { p.Layout = layout })
}

func (t *Table) setReady(seat int, ready bool) error {
	if err := t.updatePlace(seat, func(p *Place) { p.Ready = ready }); err != nil {
		return err
	}
	t.publish(Update{})
	return nil
}

// updatePlacePrivately changes a player's own place and sends the new state to that player alone.
// The others do not even learn that something has changed.
func (t *Table) updatePlacePrivately(s *seat, edit func(*Place)) error {
	if err := t.updatePlace(s.number, edit); err != nil {
		return err
	}
	if !s.dismissed {
		s.push(Update{State: t.state(s.number)})
	}
	return nil
}
