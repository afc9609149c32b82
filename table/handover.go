package table

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// This file handles hand-overs. When a player has abandoned their seat, the others can agree to open it to a newcomer
// (Release), to give it to a bot (SeatBot), or to make it surrender (Forfeit). The rules here prevent anyone from using
// a hand-over to see an opponent's hidden pieces.

// gracePeriod is how long a player may be away before the others can hand over their seat, or vote without them.
const gracePeriod = 2 * time.Minute

// isSeatTransfer reports whether a verb decides what becomes of somebody else's seat.
func isSeatTransfer(verb Verb) bool { return verb == Release || verb == SeatBot || verb == Forfeit }

// hasHiddenPieces reports whether a game with hidden information is in progress. A new player in a seat would then see
// the pieces of its previous player.
func (t *Table) hasHiddenPieces() bool { return t.playing() && t.game.Traits().HasSecrets() }

func (t *Table) isDefeated(seat int) bool { return t.playing() && t.match.Defeated(seat) }

// graceLeft returns how much of an absent player's grace period remains.
func (t *Table) graceLeft(seat int) time.Duration {
	return gracePeriod - time.Since(t.presence[seat].leftAt)
}

// prepareHandOver fills in q.About and q.Bot from an action's text. It returns an error if q may not be asked.
func (t *Table) prepareHandOver(q *Question, text string) error {
	number, level, _ := strings.Cut(text, " ")
	seat, err := t.parseSeat(number)
	if err != nil {
		return err
	}
	q.About = seat
	if !t.isAbandoned(seat, q.Verb) || t.isDefeated(seat) {
		return ErrNotAway.With(number)
	}
	switch q.Verb {
	case SeatBot:
		q.Bot, err = t.botFor(level)
	case Forfeit:
		err = t.seatStatus(seat).checkVerb(t.game, Surrender)
	}
	if err != nil {
		return err
	}
	wait := t.graceLeft(seat)
	switch {
	case wait > 0 && (t.hasHiddenPieces() || q.Verb == Forfeit):
		seconds := int(math.Ceil(wait.Seconds()))
		return ErrTooSoon.With(t.sitting.Place(seat).Name, strconv.Itoa(seconds))
	case q.Verb == Release && t.hasHiddenPieces() && !t.allyCanAnswer(q.About):
		return ErrNoAlly
	}
	return nil
}

// isAbandoned reports whether a seat is available for the hand-over that a verb names. A guest's seat is available as
// soon as the guest is away, and any other seat after the grace period. In addition, a seat in which a bot stands in
// can be opened to a newcomer, and an open seat can be given to a bot or made to surrender.
func (t *Table) isAbandoned(seat int, verb Verb) bool {
	place := t.sitting.Place(seat)
	if t.isAway(seat) && (place.Display == LAN || t.graceLeft(seat) <= 0) {
		return true
	}
	if verb == Release {
		return place.StandIn
	}
	return place.Open
}

// botFor parses a bot's level. In a game with hidden pieces it always chooses the strongest bot, because the player who
// asks may be the absent player's opponent.
func (t *Table) botFor(level string) (Display, error) {
	if t.startBot == nil {
		return "", ErrVerb.With(strconv.Quote(string(SeatBot)))
	}
	// With no level this parses plain "bot", which means the default level.
	bot, err := ParseDisplay(strings.TrimSuffix("bot:"+strings.TrimSpace(level), ":"))
	if t.hasHiddenPieces() {
		bot = BotHard
	}
	return bot, err
}

// allyCanAnswer reports whether a seat has an ally who is a person and is present.
func (t *Table) allyCanAnswer(seat int) bool {
	ally, has := t.game.Traits().Allies[seat]
	return has && t.presence[ally].seat != nil && !t.sitting.Place(ally).Display.IsBot()
}

// needsVoteOnHandOver reports whether a hand-over needs the agreement of the player in p.
func (t *Table) needsVoteOnHandOver(q *Question, p Place) bool {
	ally, hasAlly := t.game.Traits().Allies[q.About]
	if hasAlly && ally == p.Seat && q.Verb == Release && t.hasHiddenPieces() {
		// The newcomer would see this player's side of the game, so an ally is always asked.
		return true
	}
	// Before a game, the host may fill an open seat without asking anyone.
	hostFillsSeat := t.match == nil && t.sitting.Place(q.About).Open && t.sitting.Place(q.By).Display == Here
	hasGone := t.isAway(p.Seat) && (p.Left || t.graceLeft(p.Seat) <= 0)
	return !hostFillsSeat && p.Seat != q.About && !p.Open && !hasGone && !t.isDefeated(p.Seat)
}

// FillWithBot gives a free seat to a bot without asking the players. The game must not have begun.
func (t *Table) FillWithBot(seat int, bot Display) error {
	unlock := t.lockAll()
	defer unlock()
	switch {
	case t.end != nil:
		return t.end
	case t.match != nil:
		return ErrBegun
	case !bot.IsBot() || t.startBot == nil:
		return ErrDisplay.With(strconv.Quote(string(bot)))
	}
	if err := t.checkFree(seat); err != nil {
		return err
	}
	return t.handOver(&Question{Verb: SeatBot, About: seat, Bot: bot})
}

// handOver carries out a hand-over to which everyone has agreed.
func (t *Table) handOver(q *Question) error {
	var err error
	if q.Verb == Forfeit {
		err = t.takeStep(Step{Verb: Surrender, Seat: q.About})
	} else {
		err = t.reseat(q)
	}
	if err != nil {
		return err
	}
	t.question = nil
	t.publish(Update{Notice: &Notice{Verb: q.Verb, Seat: q.About}})
	return nil
}

// reseat opens a seat, or gives it to a bot. During a game its owner can still come back.
func (t *Table) reseat(q *Question) error {
	place := *t.sitting.Place(q.About)
	leftAt := t.presence[q.About].leftAt
	// During a game the seat is held for its player if they have a token, or if it has hidden pieces. Otherwise the
	// player loses it for good.
	hasOwner := t.playing() && place.Token != "" || t.hasHiddenPieces()
	switch {
	case hasOwner && q.Verb == Release:
		place.Display = LAN
		place.Open = true
		place.Released = true
		place.StandIn = false
	case hasOwner:
		place.Display = q.Bot
		place.Open = false
		place.Released = false
		place.StandIn = true
	default:
		layout := place.Layout
		place.vacate()
		if t.match != nil {
			place.Layout = layout
			place.Ready = layout != ""
		}
		if q.Verb == SeatBot {
			place.Display = q.Bot
			place.Open = false
			place.Name = BotName(q.About)
		}
	}
	if err := t.updatePlace(q.About, func(p *Place) { *p = place }); err != nil {
		return err
	}
	if standIn := t.presence[q.About].seat; standIn != nil {
		t.dismiss(standIn, ErrReplaced)
	}
	// Dismissing a bot must not start the owner's grace period again.
	t.presence[q.About].leftAt = leftAt
	t.startIfBot(q.About)
	return nil
}
