package story

import (
	"slices"

	"jadewar/internal/engine"
	"jadewar/internal/learning/explain"
	"jadewar/table"
)

const (
	// minCostToImprove is the smallest cost of a move, in chances of winning, for which a better one is shown.
	minCostToImprove = 0.04
	// minShareOfMistake is the least share of a moment's fall that a mistake must cost, to be called its cause.
	minShareOfMistake = 1.0 / 3
	// maxHopelessChance is the chance below which giving up is not a mistake.
	maxHopelessChance = 0.3
)

// A draft is a moment that is being described.
type draft struct {
	*teller
	Moment
	// loser is a seat of the side whose chances fall.
	loser int
	fall  float64
}

// describe returns the moment of a span, with its cause and its claims.
func (t *teller) describe(s span) (Moment, error) {
	d := &draft{teller: t, loser: t.seat}
	d.Moment = Moment{
		From: s.start + 1, To: s.end, Key: s.start + 1, Cause: Outplayed, Seat: t.seat,
		Before: t.chances.After(s.start), After: t.chances.After(s.end),
	}
	d.fall = d.Before - d.After
	if d.IsGain() {
		d.loser = t.opponent()
		d.fall = -d.fall
	}
	d.findCostliestMove()
	var err error
	if t.Traits.HasSecrets() {
		err = d.describeWar()
	} else {
		err = d.describeJade()
	}
	d.blameForfeit()
	return d.Moment, err
}

func (d *draft) isLoser(seat int) bool { return areAllied(d.Traits, seat, d.loser) }

func (d *draft) say(claims ...Claim) { d.Claims = append(d.Claims, claims...) }

// findCostliestMove finds the move of the falling side that most needs improving, and decides whether it is the cause.
func (d *draft) findCostliestMove() {
	for number := d.From; number <= d.To; number++ {
		v := d.verdict(number)
		if v == nil || !d.isLoser(v.Seat) || v.Mark == "" && v.Cost() < minCostToImprove {
			continue
		}
		if d.Improvable == nil || v.Cost() > d.Improvable.Cost() {
			d.Improvable = v
		}
	}
	v := d.Improvable
	if v == nil || v.Cost() < minShareOfMistake*d.fall {
		return
	}
	// A review marks only each seat's few worst moves. In Jade even a short search is reliable about a large cost.
	if v.Mark != "" || !d.Traits.HasSecrets() && v.Cost() >= min(minFall, d.fall/2) {
		d.Cause = Mistake
		d.Seat = v.Seat
		d.Key = v.Number
	}
}

// defeats returns the defeats of the falling side's seats from one move up to another, including any that come before
// the move after that.
func (d *draft) defeats(from, to int) (defeats []Defeat) {
	number := from - 1
	for _, event := range d.Events[d.stepOf[from]:d.stepOf[to+1]] {
		if event.Verb == table.Move {
			number++
		}
		for _, defeat := range event.Defeats {
			if d.isLoser(defeat.Seat) {
				defeats = append(defeats, Defeat{Defeat: defeat, Number: number, IsByMove: event.Verb == table.Move})
			}
		}
	}
	return defeats
}

// blameForfeit makes it the cause of a moment that a player gave up or ran out of time, if there was still hope.
func (d *draft) blameForfeit() {
	forfeits := d.defeats(d.From, d.To)
	// After a defeat on the board, the chances have not yet shown how little hope there was.
	isOnBoard := func(defeat Defeat) bool { return defeat.IsByMove }
	if d.Cause == Mistake || len(forfeits) == 0 || slices.ContainsFunc(forfeits, isOnBoard) {
		return
	}
	chance := d.chances.After(max(forfeits[0].Number-1, d.chances.Start))
	if d.IsGain() {
		chance = 1 - chance
	}
	if chance > maxHopelessChance {
		d.Cause = Mistake
		d.Seat = forfeits[0].Seat
		d.IsForfeit = true
	}
}

// explainMove returns a move of the seat on turn, with what that seat could know about it.
func explainMove(p explain.Position, number, seat int, move string) Move {
	return Move{Number: number, Seat: seat, Move: move, Fact: p.Explain(move), position: p}
}

// explainVerdict explains the move that was played and the better one.
func (t *teller) explainVerdict(v *engine.Verdict) (played Played, better Better, err error) {
	position, err := explain.NewPosition(t.mirror(v.Number, v.Seat))
	if err != nil {
		return Played{}, Better{}, err
	}
	played.Move = explainMove(position, v.Number, v.Seat, v.Move)
	better.Move = explainMove(position, v.Number, v.Seat, v.Best)
	// The better move is not criticised. It can have a drawback if every move has.
	if better.Fact != nil && better.Fact.IsDrawback() {
		better.Fact = nil
	}
	return played, better, nil
}

// learnFrom takes the moment's points and lesson from the most instructive of some facts, which may be nil. That is the
// first drawback, or else the first fact.
func (d *draft) learnFrom(facts ...explain.Fact) {
	facts = slices.DeleteFunc(facts, func(f explain.Fact) bool { return f == nil })
	if len(facts) > 0 {
		fact := facts[max(slices.IndexFunc(facts, explain.Fact.IsDrawback), 0)]
		d.Lesson = fact.Lesson()
		d.Points = fact.Points()
	}
}

// explainComebacks says how the chances had come back, wherever a fall starts far above the end of the one before it.
func (t *teller) explainComebacks(moments []Moment) {
	const minComeback = 0.25
	for i := 1; i < len(moments); i++ {
		previous, m := moments[i-1], &moments[i]
		if m.IsGain() || m.Before-previous.After < minComeback {
			continue
		}
		var gift *engine.Verdict
		for number := previous.To + 1; number < m.From; number++ {
			v := t.verdict(number)
			if v != nil && !areAllied(t.Traits, v.Seat, t.seat) && v.Cost() >= minComeback &&
				(gift == nil || v.Cost() >= gift.Cost()) {
				gift = v
			}
		}
		if gift != nil {
			m.Claims = slices.Insert(m.Claims, 0, Claim(Comeback{Seat: gift.Seat, Number: gift.Number}))
		}
	}
}
