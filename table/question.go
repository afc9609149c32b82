package table

import "slices"

// repeatsQuestion reports whether a asks for what its seat is being asked, which counts as a yes.
func (t *Table) repeatsQuestion(seat int, a Action) bool {
	q := t.question
	return q != nil && q.Verb == a.Verb && (q.Verb == Peace || q.Verb == Pause) && slices.Contains(q.Waiting, seat)
}

// ask opens a question, which is a proposal that needs the agreement of other players.
func (t *Table) ask(seat int, a Action) (err error) {
	q := &Question{Verb: a.Verb, By: seat, Number: t.questionCount + 1}
	switch {
	case q.Verb == Undo:
		// Trying the undo on a copy finds out whether this seat has a move to take back.
		_, err = t.match.Clone().Apply(Step{Verb: Undo, Seat: q.By})
	case q.Verb == Peace:
		err = t.recordPeaceOffer(seat)
	case q.Verb == Trade:
		q.About, err = t.parseSeat(a.Text)
	case isSeatTransfer(q.Verb):
		err = t.prepareHandOver(q, a.Text)
	}
	if err != nil {
		return err
	}
	t.questionCount++
	t.dropQuestion()
	for _, p := range t.sitting.Places {
		if t.needsVote(q, p) {
			q.Waiting = append(q.Waiting, p.Seat)
		}
	}
	return t.askOrCarryOut(q)
}

// isStalled reports whether the open question waits only for players who are absent.
func (t *Table) isStalled() bool { return t.question != nil && t.state(Onlooker).Stalled() }

func (t *Table) dropQuestion() {
	if t.question != nil {
		t.question = nil
		t.publish(Update{})
	}
}

// needsVote reports whether q needs the agreement of the player in p.
func (t *Table) needsVote(q *Question, p Place) bool {
	switch {
	case p.Seat == q.By:
		return false
	case q.Verb == Trade:
		return p.Seat == q.About && !p.Open
	case isSeatTransfer(q.Verb):
		return t.needsVoteOnHandOver(q, p)
	}
	// A defeated player votes only on an undo, which may bring them back into the game.
	return !t.match.Defeated(p.Seat) || q.Verb == Undo
}

// reply handles a Yes or a No to the open question.
func (t *Table) reply(seat int, a Action) error {
	q := t.question
	switch {
	case q == nil:
		return ErrNotAsked
	case a.Question != 0 && a.Question != q.Number:
		return ErrStale
	case a.Verb == Yes && slices.Contains(q.Waiting, seat):
		return t.askOrCarryOut(q.without(func(s int) bool { return s == seat }))
	// A No may come from a voter, from the asker who withdraws the question, or from anyone if it is stalled.
	case a.Verb == No && (slices.Contains(q.Waiting, seat) || seat == q.By || t.isStalled()):
		t.question = nil
		t.publish(Update{Notice: &Notice{Verb: No, Seat: seat}})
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

// askOrCarryOut makes q the open question, or carries it out if nobody is left to answer it.
func (t *Table) askOrCarryOut(q *Question) error {
	if len(q.Waiting) == 0 {
		return t.carryOut(q)
	}
	t.question = q
	t.publish(Update{})
	return nil
}

// reviewQuestion decides whether the open question survives a step. A question that survives no longer waits for the
// seats that have been defeated.
func (t *Table) reviewQuestion(taken Verb) {
	q := t.question
	if q == nil {
		return
	}
	t.question = q.without(t.match.Defeated)
	// Under Etiquette an offer of peace stays open for some steps. Any other question survives only a surrender.
	isOpenOffer := !t.sitting.Terms.stopsPlay(q) && len(t.events) < t.peaceOffers[q.By].Steps+peaceOfferSteps
	survives := taken == Surrender || isOpenOffer && len(t.question.Waiting) > 0
	if !survives || !t.playing() || t.match.Defeated(q.By) || isSeatTransfer(q.Verb) {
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

// carryOut does what a question proposed, once everyone has agreed.
func (t *Table) carryOut(q *Question) error {
	switch q.Verb {
	case Peace:
		return t.takeStep(Step{Verb: Peace})
	case Undo:
		return t.takeStep(Step{Verb: Undo, Seat: q.By})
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
