package table

import (
	"strings"

	"jadewar/internal/base/refusal"
	"jadewar/internal/base/text"
)

func (s *seat) Send(a Action) {
	t := s.table
	if a.Verb == Say || a.Verb == Type {
		t.mu.Lock()
		defer t.mu.Unlock()
	} else {
		defer t.enter()()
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
	answer, repeated := t.chairs[s.number].recall(a.ID)
	if !repeated {
		if err := t.act(s, a); err != nil {
			answer.Refusal = refusal.From(err)
		}
		t.chairs[s.number].remember(answer)
	}
	if !s.gone && answer != (Answer{}) {
		s.push(Update{Answer: &answer})
	}
}

func (t *Table) act(s *seat, a Action) error {
	if a.Verb == Say || a.Verb == Type {
		t.speak(s.number, a)
		return nil
	}
	if a.Seen.Number != 0 && a.Seen.Number != t.sitting.Number {
		return ErrStale
	}
	switch traits := t.game.Traits(); {
	case a.Verb == Move:
		return t.move(s.number, a)
	case a.Verb == Surrender:
		return t.surrender(s.number)
	case traits.Deploys && (a.Verb == Deploy || a.Verb == Start || a.Verb == Redeploy):
		return t.deploy(s, a)
	case a.Verb == Peace && traits.Peace, a.Verb == Undo && traits.Undo,
		a.Verb == Pause, handsOver(a.Verb):
		return t.ask(s.number, a)
	case a.Verb == Yes, a.Verb == No:
		return t.reply(s.number, a)
	case a.Verb == Resume:
		return t.pauseAt(Moment{})
	case a.Verb == Sit:
		return t.changeSeat(s, a.Text)
	case a.Verb == Note:
		return t.amendPrivately(s, func(p *Place) { p.Notes = text.Clean(a.Text, MaxNotes) })
	case a.Verb == NewGame:
		return t.newGame()
	case a.Verb == Quit:
		return t.quit(s)
	}
	return ErrVerb.With(text.Quote(string(a.Verb)))
}

func (t *Table) speak(seat int, a Action) {
	line := Talk{Seat: seat, Name: t.sitting.Place(seat).Name, Text: text.Clean(a.Text, MaxTalk)}
	if line.Done = a.Verb == Say; line.Done && strings.TrimSpace(line.Text) == "" {
		line.Text, line.Done = "", false
	}
	t.talk.add(line)
	u := Update{Talk: []Talk{line}}
	for s := range t.everyone {
		s.push(u)
	}
}

func (t *Table) checkPlaying() error {
	switch {
	case t.match == nil:
		return ErrNotBegun
	case !t.playing():
		return ErrOver
	}
	return nil
}

// checkActive returns the reason why a seat has no part in a game in progress, or nil.
func (t *Table) checkActive(seat int) error {
	if t.defeated(seat) {
		return ErrDefeated
	}
	return t.checkPlaying()
}

// since returns the events that the sender of a had not seen.
func (t *Table) since(a Action) []Event {
	if a.Seen.Number == 0 {
		return nil
	}
	return t.events[min(max(a.Seen.Steps, 0), len(t.events)):]
}

func (t *Table) move(seat int, a Action) error {
	for _, unseen := range t.since(a) {
		switch {
		case unseen.Verb == Move && unseen.Seat == seat && unseen.Move == a.Text:
			return nil
		case unseen.Seat == seat, unseen.Verb == Undo:
			return ErrStale
		}
	}
	if err := t.checkActive(seat); err != nil {
		return err
	}
	if turn, _ := t.match.Turn(); turn != seat {
		return ErrNotYourTurn.With(t.sitting.Place(turn).Name)
	}
	if t.question != nil && !t.stalled() {
		return ErrAsking
	}
	return t.step(Step{Verb: Move, Seat: seat, Move: a.Text})
}

func (t *Table) surrender(seat int) error {
	if err := t.checkActive(seat); err != nil {
		return err
	}
	if err := t.step(Step{Verb: Surrender, Seat: seat}); err != nil {
		return err
	}
	// The surrender stands even if what it leaves agreed cannot be kept.
	_ = t.settleQuestion()
	return nil
}
