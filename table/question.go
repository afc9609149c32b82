package table

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// longGone is how long a player must have been away before another abandoned
// seat can be given away without their answer.
const longGone = 2 * time.Minute

func (t *Table) ask(seat int, a Action) error {
	if q := t.question; q != nil {
		if q.Verb == a.Verb && a.Text == "" && slices.Contains(q.Waiting, seat) && q.Verb != Undo {
			return t.reply(seat, Yes)
		}
		return ErrAsking
	}
	q := &Question{Verb: a.Verb, By: seat}
	if err := t.checkQuestion(q, a); err != nil {
		return err
	}
	for _, p := range t.sitting.Places {
		if t.votes(q, p) {
			q.Waiting = append(q.Waiting, p.Seat)
		}
	}
	return t.pose(q)
}

// checkQuestion returns the reason why q may not be asked, or fills in its subject.
func (t *Table) checkQuestion(q *Question, a Action) error {
	switch q.Verb {
	case Undo:
		if t.match == nil {
			return ErrNotBegun
		}
		if slices.ContainsFunc(t.since(a), func(e Event) bool { return e.Verb == Undo }) {
			return ErrStale
		}
		_, err := t.match.Clone().Apply(Step{Verb: Undo, Seat: q.By})
		return err
	case Release, SeatBot:
		return t.checkHandOver(q, a.Text)
	case Pause:
		if t.sitting.Clock == 0 {
			return ErrNoClock
		}
	}
	return t.checkActive(q.By)
}

func (t *Table) checkHandOver(q *Question, text string) (err error) {
	number, level, _ := strings.Cut(text, " ")
	if q.About, err = t.namedSeat(number); err != nil {
		return err
	}
	if q.Verb == SeatBot {
		if t.summon == nil {
			return ErrVerb.With(strconv.Quote(string(SeatBot)))
		}
		if q.Bot, err = ParseDisplay(strings.TrimSuffix("bot:"+strings.TrimSpace(level), ":")); err != nil {
			return err
		}
	}
	place := t.sitting.Place(q.About)
	abandoned := t.away(q.About) && place.Display == LAN && (!t.playing() || !t.match.Defeated(q.About))
	if !abandoned && (q.Verb == Release || !place.Open) {
		return ErrNotAway.With(number)
	}
	return nil
}

// votes reports whether q needs p's yes.
func (t *Table) votes(q *Question, p Place) bool {
	if p.Seat == q.By {
		return false
	}
	if q.Verb != Release && q.Verb != SeatBot {
		return !t.match.Defeated(p.Seat) || q.Verb == Undo
	}
	hostFillsSeat := t.match == nil && t.sitting.Place(q.About).Open && t.sitting.Place(q.By).Display == Here
	gone := t.away(p.Seat) && (p.Left || time.Since(t.chairs[p.Seat].left) >= longGone)
	return !hostFillsSeat && p.Seat != q.About && !p.Open && !gone
}

func (t *Table) reply(seat int, verb Verb) error {
	q := t.question
	if q == nil || !slices.Contains(q.Waiting, seat) && (verb == Yes || seat != q.By) {
		return ErrNotAsked
	}
	if verb == No {
		t.question = nil
		t.publish(Update{Notice: &Notice{No, seat}})
		return nil
	}
	return t.pose(q.without(func(s int) bool { return s == seat }))
}

// without returns a copy of q that no longer waits for some seats. A question
// is never changed in place, since states share it.
func (q *Question) without(drop func(seat int) bool) *Question {
	next := *q
	next.Waiting = slices.DeleteFunc(slices.Clone(q.Waiting), drop)
	return &next
}

// pose puts q to those who have yet to answer, or carries it out if all have.
func (t *Table) pose(q *Question) error {
	if len(q.Waiting) == 0 {
		return t.carryOut(q)
	}
	t.question = q
	t.publish(Update{})
	return nil
}

// reviewQuestion keeps the open question true to the game after a step.
func (t *Table) reviewQuestion(taken Verb) {
	switch q := t.question; {
	case q == nil:
	case taken != Surrender, !t.playing(), t.match.Defeated(q.By), q.Verb == Release, q.Verb == SeatBot:
		t.question = nil
	default:
		t.question = q.without(t.match.Defeated)
	}
}

// settleQuestion ends a question whose last voter has surrendered.
func (t *Table) settleQuestion() error {
	q := t.question
	if q == nil || len(q.Waiting) > 0 {
		return nil
	}
	err := t.carryOut(q)
	if err != nil {
		t.question = nil
		t.publish(Update{})
	}
	return err
}

func (t *Table) carryOut(q *Question) error {
	switch q.Verb {
	case Peace:
		return t.step(Step{Verb: Peace})
	case Undo:
		return t.step(Step{Verb: Undo, Seat: q.By})
	case Pause:
		t.clock.paused = true
	default:
		if err := t.handOver(q); err != nil {
			return err
		}
	}
	t.question = nil
	t.publish(Update{})
	return nil
}

// handOver opens an abandoned seat, or gives it to a bot. An army in the field stays.
func (t *Table) handOver(q *Question) error {
	err := t.amend(q.About, func(p *Place) {
		layout := p.Layout
		if p.vacate(); t.match != nil {
			p.Layout, p.Ready = layout, layout != ""
		}
		if q.Verb == SeatBot {
			p.Display, p.Open, p.Name = q.Bot, false, BotName(q.About)
		}
	})
	if err == nil {
		t.summonIfBot(q.About)
	}
	return err
}
