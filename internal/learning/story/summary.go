package story

import (
	"cmp"
	"slices"

	"jadewar/internal/engine"
	"jadewar/internal/learning/explain"
)

const (
	// leadChance is the chance from which a side has a clear lead.
	leadChance = 0.55
	// dangerChance is the chance below which a winner nearly lost.
	dangerChance = 0.35
)

// Course says how a game went for a side.
type Course struct {
	Side
	Result Result
	// Number is the first move of a winner's final lead, or else the last move after which the side had the lead. It is
	// NoLead if a winner had the lead only at the very end, or another side never had it.
	Number int
	// Chance is the chance after the last move.
	Chance float64
}

// NoLead is the [Course.Number] of a side that had no lead.
const NoLead = -1

// Sentence implements [Claim].
func (c Course) Sentence(v explain.Voice) string {
	switch side := c.subject(v); {
	case c.Result == Unfinished:
		return v.T("The game is not finished. %s had a chance of %s at the end.", side, engine.FormatPercent(c.Chance))
	case c.Result == Won && c.Number == NoLead:
		return v.T("%s won, but had no clear lead just before the end.", side)
	case c.Result == Won && c.Number == 0:
		return v.T("%s had the lead from the start, and won.", side)
	case c.Result == Won:
		return v.T("%s had the lead from move %d on, and won.", side, c.Number)
	case c.Result == Drawn && c.Number == NoLead:
		return v.T("%s never had a clear lead, and drew.", side)
	case c.Result == Drawn:
		return v.T("%s still had the lead before move %d, and drew.", side, c.Number+1)
	case c.Number == NoLead:
		return v.T("%s never had a clear lead, and lost.", side)
	default:
		return v.T("%s still had the lead before move %d, but lost.", side, c.Number+1)
	}
}

// Danger says how low a winner's chance once was.
type Danger struct {
	Number int
	Chance float64
}

// Sentence implements [Claim].
func (c Danger) Sentence(v explain.Voice) string {
	return v.T("It nearly went the other way: after move %d the chance was %s.", c.Number,
		engine.FormatPercent(c.Chance))
}

// TurningPoint names the moment that did most to decide a game.
type TurningPoint struct{ Moment }

// Sentence implements [Claim].
func (c TurningPoint) Sentence(v explain.Voice) string {
	switch {
	case c.IsForfeit:
		return v.T("What mattered most was that %s did not play on.", v.Player(c.Seat))
	case c.Cause == Mistake:
		return v.T("What mattered most was %s at move %d.", v.Owned(c.Seat, v.T("mistake")), c.Key)
	case c.Cause == Luck:
		return v.T("What mattered most was the luck of the fight at move %d.", c.Key)
	case c.From == c.To:
		return v.T("What mattered most happened at move %d.", c.From)
	}
	return v.T("What mattered most happened in moves %d to %d.", c.From, c.To)
}

// summarise returns the one or two claims that open a story.
func (t *teller) summarise(s *Story) []Claim {
	c := s.Chances
	course := Course{Side: t.side(s.Seat), Result: s.Result, Number: NoLead, Chance: c.After(c.LastMove())}
	if s.Result == Won {
		for number := c.LastMove() - 1; number >= c.Start && c.After(number) >= leadChance; number-- {
			course.Number = number
		}
	} else {
		held := t.newCurve(true /* isOwn */).held
		for number := c.Start; number < c.LastMove(); number++ {
			if held.After(number) >= leadChance {
				course.Number = number
			}
		}
	}
	// A low chance at the start is not danger, because the side had done nothing yet.
	lowest := c.Start + slices.Index(c.Values, slices.Min(c.Values))
	if s.Result == Won && c.After(lowest) < min(dangerChance, c.Values[0]-minFall) {
		return []Claim{course, Danger{Number: lowest, Chance: c.After(lowest)}}
	}
	if len(s.Moments) == 0 || s.Result == Unfinished || s.Result == Drawn {
		return []Claim{course}
	}
	// A side that was ahead all along may have no moment that helped it to win.
	if decisive := t.mostDecisive(s); decisive.IsGain() == (s.Result == Won) {
		return []Claim{course, TurningPoint{Moment: decisive}}
	}
	return []Claim{course}
}

// mostDecisive returns the moment with the greatest change towards the result that was never undone.
func (t *teller) mostDecisive(s *Story) Moment {
	c := t.newCurve(s.Result != Won)
	lasting := func(m Moment) float64 { return c.lastingFall(span{start: m.From - 1, end: m.To}) }
	candidates := s.Moments
	// The blow that ends a game is its result and not its cause, unless it came from a mistake or from luck.
	last := len(candidates) - 1
	if last > 0 && candidates[last].To == c.LastMove() && candidates[last].Cause == Outplayed {
		candidates = candidates[:last]
	}
	return slices.MaxFunc(candidates, func(a, b Moment) int { return cmp.Compare(lasting(a), lasting(b)) })
}

// Heading returns the moves of a moment, such as "move 15".
func (m Moment) Heading(v explain.Voice) string {
	if m.From == m.To {
		return v.T("move %d", m.From)
	}
	return v.T("moves %d–%d", m.From, m.To)
}

// Label returns the cause of a moment in a few words.
func (m Moment) Label(v explain.Voice) string {
	switch {
	case m.IsForfeit:
		return v.T("%s stopped", v.Player(m.Seat))
	case m.Cause == Mistake:
		return v.Owned(m.Seat, v.T("mistake"))
	case m.Cause == Luck && m.IsGain():
		return v.T("good luck")
	case m.Cause == Luck:
		return v.T("bad luck")
	case m.IsGain():
		return v.T("better play")
	}
	return v.T("outplayed")
}

// Change returns the chances before and after a moment.
func (m Moment) Change() string {
	return engine.FormatPercent(m.Before) + " → " + engine.FormatPercent(m.After)
}
