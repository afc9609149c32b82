package table

import "slices"

// repeatsQuestion reports whether a asks for what its seat is being asked, which counts as a yes.
func (t *Table) repeatsQuestion(seat int, a Action) bool {
	q := t.question
	return q != nil && q.Verb == a.Verb && (q.Verb == Peace || q.Verb == Pause) && slices.Contains(q.Waiting, seat)
}

func (t *Table) ask(seat int, a Action) (err error) {
	q := &Question{Verb: a.Verb, By: seat, Number: t.questions + 1}
	switch {
	case q.Verb == Undo:
		_, err = t.match.Clone().Apply(Step{Verb: Undo, Seat: q.By})
	case q.Verb == Peace:
		err = t.checkPeace(seat)
	case q.Verb == Trade:
		q.About, err = t.namedSeat(a.Text)
	case handsOver(q.Verb):
		err = t.checkHandOver(q, a.Text)
	}
	if err != nil {
		return err
	}
	t.questions++
	t.dropQuestion()
	for _, p := range t.sitting.Places {
		if t.votes(q, p) {
			q.Waiting = append(q.Waiting, p.Seat)
		}
	}
	return t.putQuestion(q)
}

func (t *Table) stalled() bool { return t.question != nil && t.state(Onlooker).Stalled() }

func (t *Table) dropQuestion() {
	if t.question != nil {
		t.question = nil
		t.publish(Update{})
	}
}

// votes reports whether q needs p's yes.
func (t *Table) votes(q *Question, p Place) bool {
	switch {
	case p.Seat == q.By:
		return false
	case q.Verb == Trade:
		return p.Seat == q.About && !p.Open
	case handsOver(q.Verb):
		return t.votesOnSeat(q, p)
	}
	return !t.match.Defeated(p.Seat) || q.Verb == Undo
}

func (t *Table) reply(seat int, a Action) error {
	switch q := t.question; {
	case q == nil:
		return ErrNotAsked
	case a.Question != 0 && a.Question != q.Number:
		return ErrStale
	case a.Verb == Yes && slices.Contains(q.Waiting, seat):
		return t.putQuestion(q.without(func(s int) bool { return s == seat }))
	case a.Verb == No && (slices.Contains(q.Waiting, seat) || seat == q.By || t.stalled()):
		t.question = nil
		t.publish(Update{Notice: &Notice{No, seat}})
		return nil
	}
	return ErrNotAsked
}

// without returns a copy of q that no longer waits for some seats. A question
// is never changed in place, since states share it.
func (q *Question) without(drop func(seat int) bool) *Question {
	next := *q
	next.Waiting = slices.DeleteFunc(slices.Clone(q.Waiting), drop)
	return &next
}

// putQuestion puts q to those who have yet to answer, or carries it out if all have.
func (t *Table) putQuestion(q *Question) error {
	if len(q.Waiting) == 0 {
		return t.carryOut(q)
	}
	t.question = q
	t.publish(Update{})
	return nil
}

// reviewQuestion drops the open question after a step. One that outlasts the step stops waiting for the defeated.
func (t *Table) reviewQuestion(taken Verb) {
	q := t.question
	if q == nil {
		return
	}
	stands := !t.sitting.Terms.stopsPlay(q) && len(t.events) < t.offered[q.By].Steps+peaceLasts
	t.question = q.without(t.match.Defeated)
	if taken != Surrender && (!stands || len(t.question.Waiting) == 0) || !t.playing() || t.match.Defeated(q.By) || handsOver(q.Verb) {
		t.question = nil
	}
}

// settleQuestion ends a question whose last voter has surrendered. It is dropped if its result cannot be saved.
func (t *Table) settleQuestion() {
	q := t.question
	if q == nil || len(q.Waiting) > 0 {
		return
	}
	if err := t.carryOut(q); err != nil {
		t.dropQuestion()
	}
}

func (t *Table) carryOut(q *Question) error {
	switch q.Verb {
	case Peace:
		return t.step(Step{Verb: Peace})
	case Undo:
		return t.step(Step{Verb: Undo, Seat: q.By})
	case Trade:
		return t.trade(q.By, q.About)
	case Pause:
		if err := t.pauseAt(t.moment()); err != nil {
			return err
		}
		t.dropQuestion()
		return nil
	}
	return t.handOver(q)
}
