package story

import (
	"jadewar/internal/engine"
	"jadewar/internal/learning/explain"
	"jadewar/jade"
	"jadewar/table"
)

// describeJade makes the claims of a moment in Jade.
func (d *draft) describeJade() error {
	var err error
	forfeits := d.defeats(d.From, d.To)
	switch {
	case d.Improvable != nil:
		if d.Cause != Mistake && d.To > d.From {
			d.say(Slide{})
		}
		err = d.describeJadeMistake(d.Improvable)
	case len(forfeits) == 0 || d.To > d.From:
		err = d.describeGoodMove()
	}
	for _, forfeit := range forfeits {
		d.say(Resignation{Seat: forfeit.Seat, Number: forfeit.Number, IsOnTime: forfeit.Cause == table.TimedOut})
	}
	return err
}

// describeJadeMistake says what was at stake, what the move allowed, and what was better.
func (d *draft) describeJadeMistake(v *engine.Verdict) error {
	d.Key = v.Number
	played, better, err := d.explainVerdict(v)
	if err != nil {
		return err
	}
	playedFact, _ := played.Fact.(explain.JadeFact)
	betterFact, _ := better.Fact.(explain.JadeFact)
	// To say the same thing of both moves would explain nothing.
	isSame := playedFact.Idea == betterFact.Idea && playedFact.Sides == betterFact.Sides
	var allowed Allowed
	if playedFact.Idea != explain.AllowsWin && playedFact.Idea != explain.CompletesLoss {
		allowed, err = d.findRefutation(v)
	}
	// To tell only the merits of a mistake would make it sound like a good move.
	hasOnlyMerits := !playedFact.IsDrawback() && allowed.Fact == nil && better.Fact == nil
	if isSame || hasOnlyMerits {
		played.Fact = nil
	}
	saidChain := d.sayChain(better.Move)
	d.say(played)
	if allowed.Fact != nil {
		if !saidChain {
			d.sayChain(allowed.Move)
		}
		d.say(allowed)
	}
	if v.ProvedAfter == engine.Loss {
		d.say(Proof{Seat: v.Seat, Number: v.Number, WasWon: v.Proved == engine.Win})
	}
	d.say(better)
	d.learnFrom(better.Fact, allowed.Fact, played.Fact)
	// A fact about the opponent's reply may name the lesson on the opponent's role.
	if role := jade.Role(v.Seat); d.Lesson == "" || d.Lesson == explain.RoleLesson(role.Other()) {
		d.Lesson = explain.RoleLesson(role)
	}
	return err
}

// sayChain says which sides the chain that a move is about had before it, and what was needed. It says nothing, and
// returns false, if there is no such chain or it had no side.
func (d *draft) sayChain(m Move) bool {
	fact, _ := m.Fact.(explain.JadeFact)
	if fact.Group.Sides == 0 || len(fact.Group.Cells) == 1 {
		return false
	}
	d.say(Chain{Group: fact.Group, Role: jade.Role(m.Seat), Number: m.Number})
	return true
}

// findRefutation returns the best reply to a move. Its fact is nil if there is nothing to say about it.
func (d *draft) findRefutation(v *engine.Verdict) (Allowed, error) {
	next := d.verdict(v.Number + 1)
	var reply string
	switch {
	case len(v.Refutation) > 0:
		reply = v.Refutation[0]
	case next != nil:
		reply = next.Best // A review that release 0.2.0 saved has no refutations.
	default:
		return Allowed{}, nil
	}
	// A reply that was played, and is as good as the best, is what really followed from the mistake.
	if next != nil && next.Cost() < minCostToImprove {
		reply = next.Move
	}
	opponent := int(jade.Role(v.Seat).Other())
	position, err := explain.NewPosition(d.mirrorAt(d.stepOf[v.Number]+1, opponent))
	if err != nil {
		return Allowed{}, err
	}
	allowed := Allowed{
		Move:      explainMove(position, v.Number+1, opponent, reply),
		WasPlayed: next != nil && next.Move == reply,
	}
	if allowed.Fact != nil && allowed.Fact.IsDrawback() {
		return Allowed{}, nil
	}
	return allowed, nil
}

// describeGoodMove describes a moment without a mistake, by the move at which the chances fell most.
func (d *draft) describeGoodMove() error {
	change := func(number int) float64 {
		return (d.chances.After(number) - d.chances.After(number-1)) * (d.After - d.Before)
	}
	for number := d.From; number <= d.To; number++ {
		if change(number) > change(d.Key) {
			d.Key = number
		}
	}
	// If the chances fell at a move of the falling side that was as good as any, the move before it had forced that.
	if d.isLoser(d.Events[d.stepOf[d.Key]].Seat) && d.Key > d.chances.Start+1 {
		d.Key--
	}
	event := d.Events[d.stepOf[d.Key]]
	position, err := explain.NewPosition(d.mirror(d.Key, event.Seat))
	if err != nil {
		return err
	}
	played := Played{Move: explainMove(position, d.Key, event.Seat, event.Move)}
	d.sayChain(played.Move)
	d.say(played, NoMistake{Side: d.side(d.loser), From: d.From, To: d.To})
	d.learnFrom(played.Fact)
	return nil
}
