package table

import (
	"strings"

	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
)

func (s *seat) Send(a Action) {
	t := s.table
	if a.Verb == Say || a.Verb == Type {
		t.mu.Lock()
		defer t.mu.Unlock()
	} else {
		defer t.lockAll()()
	}
	switch {
	case s.gone:
		return
	case s.number == Onlooker && a.Verb == Quit:
		t.dismiss(s, ErrLeft)
		return
	case s.number == Onlooker:
		s.push(Update{Answer: &Answer{a.ID, ErrOnlooker}})
		return
	}
	t.guard(func() { t.answer(s, a) })
}

// answer carries out an action, unless it has been sent before, and says how that went.
func (t *Table) answer(s *seat, a Action) {
	answer, repeated := t.presence[s.number].recall(a.ID)
	if !repeated {
		if err := t.act(s, a); err != nil {
			answer.Refusal = refusal.From(err)
		}
		t.presence[s.number].remember(answer)
	}
	if !s.gone && answer != (Answer{}) {
		s.push(Update{Answer: &answer})
	}
}

func (t *Table) act(s *seat, a Action) error {
	if a.Verb == Say || a.Verb == Type {
		return t.speak(s.number, a)
	}
	if a.Seen.Number != 0 && a.Seen.Number != t.sitting.Number {
		return ErrStale
	}
	if isResent, err := t.checkSeen(s.number, a); isResent || err != nil {
		return err
	}
	if t.repeatsQuestion(s.number, a) {
		a = Action{Verb: Yes}
	}
	if err := t.standing(s.number).allows(t.game, a.Verb); err != nil {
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
		return t.pauseAt(Moment{})
	case Sit:
		return t.changeSeat(s, a.Text)
	case Note:
		return t.amendPrivately(s, func(p *Place) { p.Notes = text.Clean(a.Text, MaxNotes) })
	case NewGame:
		return t.newGame()
	case Quit:
		return t.quit(s)
	}
	return ErrVerb.With(text.Quote(string(a.Verb)))
}

func (t *Table) speak(seat int, a Action) error {
	if terms := t.sitting.Terms; terms.NoTalk && a.Text != "" {
		if err := terms.allows(t.standing(seat), t.game.Traits(), a.Verb); err != nil {
			return err
		}
	}
	line := Talk{Seat: seat, Name: t.sitting.Place(seat).Name, Text: text.Clean(a.Text, MaxTalk)}
	line.Done = a.Verb == Say
	if line.Done && strings.TrimSpace(line.Text) == "" {
		line.Text, line.Done = "", false
	}
	t.talk.add(line)
	u := Update{Talk: []Talk{line}}
	for s := range t.everyone {
		s.push(u)
	}
	return nil
}

// checkSeen compares a move or an undo with the steps that its sender had not seen, to catch one that is repeated or stale.
func (t *Table) checkSeen(seat int, a Action) (isResent bool, err error) {
	if a.Seen.Number == 0 {
		return false, nil
	}
	for _, unseen := range t.events[min(max(a.Seen.Steps, 0), len(t.events)):] {
		switch {
		case a.Verb == Move && unseen.Verb == Move && unseen.Seat == seat && unseen.Move == a.Text:
			return true, nil
		case (a.Verb == Move || a.Verb == Pass) && unseen.Seat == seat, unseen.Verb == Undo && (a.Verb == Move || a.Verb == Undo):
			return false, ErrStale
		}
	}
	return false, nil
}

func (t *Table) checkTurn(seat int) error {
	if turn, _ := t.match.Turn(); turn != seat {
		return ErrNotYourTurn.With(t.sitting.Place(turn).Name)
	}
	if t.sitting.Terms.stopsPlay(t.question) && !t.stalled() {
		return ErrAsking
	}
	return nil
}

func (t *Table) move(seat int, move string) error {
	if err := t.checkTurn(seat); err != nil {
		return err
	}
	return t.step(Step{Verb: Move, Seat: seat, Move: move})
}

func (t *Table) surrender(step Step) error {
	if err := t.step(step); err != nil {
		return err
	}
	t.settleQuestion()
	return nil
}

func (t *Table) deploy(s *seat, draft string) error {
	layout, err := t.game.CheckLayout(s.number, draft, false)
	if err != nil {
		return err
	}
	return t.amendPrivately(s, func(p *Place) { p.Layout = layout })
}

func (t *Table) setReady(seat int, ready bool) error {
	if err := t.amend(seat, func(p *Place) { p.Ready = ready }); err != nil {
		return err
	}
	t.publish(Update{})
	return nil
}

// amendPrivately makes a change of which nobody else hears, not even that it happened.
func (t *Table) amendPrivately(s *seat, edit func(*Place)) error {
	if err := t.amend(s.number, edit); err != nil {
		return err
	}
	if !s.gone {
		s.push(Update{State: t.state(s.number)})
	}
	return nil
}
