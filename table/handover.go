package table

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// grace is how long a player may be away before the others can decide for their army, or without their answer.
const grace = 2 * time.Minute

// handsOver reports whether a verb decides what becomes of somebody else's seat.
func handsOver(verb Verb) bool { return verb == Release || verb == SeatBot || verb == Forfeit }

// armiesInField reports whether a seat that changed hands now would give a secret away.
func (t *Table) armiesInField() bool { return t.playing() && t.game.Traits().HasSecrets() }

func (t *Table) defeated(seat int) bool { return t.playing() && t.match.Defeated(seat) }

// graceLeft returns how much longer a seat's absent owner is waited for.
func (t *Table) graceLeft(seat int) time.Duration { return grace - time.Since(t.presence[seat].left) }

// checkHandOver returns the reason why q may not be asked, or fills in its seat and its bot from text.
func (t *Table) checkHandOver(q *Question, text string) (err error) {
	number, level, _ := strings.Cut(text, " ")
	if q.About, err = t.namedSeat(number); err != nil {
		return err
	}
	place, wait := t.sitting.Place(q.About), t.graceLeft(q.About)
	abandoned := t.away(q.About) && (place.Display == LAN || wait <= 0)
	switch q.Verb {
	case Release:
		abandoned = abandoned || place.StandIn
	case SeatBot:
		abandoned = abandoned || place.Open
		q.Bot, err = t.botFor(level)
	default:
		abandoned = abandoned || place.Open
		err = t.standing(q.About).allows(t.game, Surrender)
	}
	switch {
	case !abandoned || t.defeated(q.About):
		return ErrNotAway.With(number)
	case err != nil:
		return err
	case wait > 0 && (t.armiesInField() || q.Verb == Forfeit):
		return ErrTooSoon.With(place.Name, strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	case q.Verb == Release && t.armiesInField() && !t.allyCanAnswer(q.About):
		return ErrNoAlly
	}
	return nil
}

// botFor reads a level. An army in the field gets the best, since its enemy may be the one who asks.
func (t *Table) botFor(level string) (Display, error) {
	if t.summon == nil {
		return "", ErrVerb.With(strconv.Quote(string(SeatBot)))
	}
	bot, err := ParseDisplay(strings.TrimSuffix("bot:"+strings.TrimSpace(level), ":"))
	if t.armiesInField() {
		bot = BotHard
	}
	return bot, err
}

func (t *Table) allyCanAnswer(seat int) bool {
	ally, has := t.game.Traits().Allies[seat]
	return has && t.presence[ally].seat != nil && !t.sitting.Place(ally).Display.IsBot()
}

// votesOnSeat reports whether a question about a seat needs p's yes.
func (t *Table) votesOnSeat(q *Question, p Place) bool {
	if ally, has := t.game.Traits().Allies[q.About]; has && ally == p.Seat && q.Verb == Release && t.armiesInField() {
		return true
	}
	hostFillsSeat := t.match == nil && t.sitting.Place(q.About).Open && t.sitting.Place(q.By).Display == Here
	gone := t.away(p.Seat) && (p.Left || t.graceLeft(p.Seat) <= 0)
	return !hostFillsSeat && p.Seat != q.About && !p.Open && !gone && !t.defeated(p.Seat)
}

// handOver does with a seat what all have agreed to.
func (t *Table) handOver(q *Question) error {
	var err error
	if q.Verb == Forfeit {
		err = t.step(Step{Verb: Surrender, Seat: q.About})
	} else {
		err = t.reseat(q)
	}
	if err != nil {
		return err
	}
	t.question = nil
	t.publish(Update{Notice: &Notice{q.Verb, q.About}})
	return nil
}

// reseat opens a seat, or gives it to a bot. During a game its owner can still come back.
func (t *Table) reseat(q *Question) error {
	place, left := *t.sitting.Place(q.About), t.presence[q.About].left
	hasOwner := t.playing() && place.Token != "" || t.armiesInField()
	switch {
	case hasOwner && q.Verb == Release:
		place.Display, place.Open, place.Released, place.StandIn = LAN, true, true, false
	case hasOwner:
		place.Display, place.Open, place.Released, place.StandIn = q.Bot, false, false, true
	default:
		layout := place.Layout
		place.vacate()
		if t.match != nil {
			place.Layout, place.Ready = layout, layout != ""
		}
		if q.Verb == SeatBot {
			place.Display, place.Open, place.Name = q.Bot, false, BotName(q.About)
		}
	}
	if err := t.amend(q.About, func(p *Place) { *p = place }); err != nil {
		return err
	}
	if standIn := t.presence[q.About].seat; standIn != nil {
		t.dismiss(standIn, ErrReplaced)
	}
	t.presence[q.About].left = left
	t.summonIfBot(q.About)
	return nil
}
