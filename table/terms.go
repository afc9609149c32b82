package table

import (
	"slices"
	"strconv"
	"time"

	"jadewar/internal/refusal"
)

// Terms are fair-play options that a table adds to a game's rules, so that strangers can trust each other.
// The zero value adds nothing.
type Terms struct {
	// GameMillis is each player's time for the whole game, and IncrementMillis is added after each of their moves.
	GameMillis      int64 `json:"gameMillis,omitempty"`
	IncrementMillis int64 `json:"incrementMillis,omitempty"`
	// Forfeit makes QUIT lose the game for that player alone.
	// A player who is away then stops only their own clock, and only for a limited time.
	Forfeit bool `json:"forfeit,omitempty"`
	// NoTalk forbids talk while ranks are hidden.
	NoTalk bool `json:"noTalk,omitempty"`
	// Etiquette follows the customs of the online game service QQ: offers of PEACE are limited and do not stop play,
	// nobody may surrender early, and a player may pass.
	Etiquette bool `json:"etiquette,omitempty"`
	// Swap lets the second player take over the first move.
	Swap bool `json:"swap,omitempty"`
	// Strict forbids undos, pauses and hints, and forbids handing a seat over during a game.
	Strict bool `json:"strict,omitempty"`
}

// These are the values of Step.Outcome for a Surrender that the player did not ask for.
const (
	TimedOut = "timed-out"
	Fled     = "left"
)

const (
	// minMovesBeforeSurrender is the number of moves, by all seats, before anyone may surrender under Etiquette.
	minMovesBeforeSurrender = 20
	// peaceOfferInterval is the minimum number of steps between one seat's offers of Peace under Etiquette.
	peaceOfferInterval = 40
	// peaceOfferSteps is the number of steps for which such an offer stays open.
	peaceOfferSteps = 8
	// initialAllowance is how long, in one game, a player's absence stops their clock under Forfeit.
	initialAllowance = time.Minute
)

// These are the reasons for which a table's terms refuse an action.
var (
	ErrTerms     = refusal.New("terms", "%s is not allowed at this table")
	ErrNoTalk    = refusal.New("no-talk", "there is no talk at this table while ranks are hidden")
	ErrTooEarly  = refusal.New("too-early", "nobody surrenders in the first 20 moves")
	ErrPeaceSoon = refusal.New("peace-soon", "you can ask for PEACE again in %s moves")
	ErrAway      = refusal.New("away", "%s is away, so no game can begin yet")
	ErrNoSwap    = refusal.New("no-swap", "only the second player may swap, just after the first move")
)

// checkVerb returns the reason why the terms forbid a verb, or nil.
func (terms Terms) checkVerb(s seatStatus, traits Traits, verb Verb) error {
	playing := s.begun && !s.over
	canPass := terms.Etiquette && traits.Passes
	switch {
	case verb == Pass && !canPass,
		verb == Swap && (!terms.Swap || !traits.Swaps),
		terms.Strict && (verb == Undo || verb == Pause || playing && isSeatTransfer(verb)):
		return ErrTerms.With(strconv.Quote(string(verb)))
	case verb == Swap && (!s.onTurn || s.moves != 1 || s.swapped):
		return ErrNoSwap
	case verb == Undo && terms.Forfeit && s.over:
		return ErrOver
	case verb == Undo && s.swapped && (s.moves == 1 || s.moves == 2 && s.onTurn):
		// These undos would take back the first move. After a swap it belongs to a player who did not make it.
		return ErrNoUndo
	case isTalk(verb) && terms.NoTalk && playing && traits.HasSecrets():
		return ErrNoTalk
	case verb == Surrender && canPass && playing && !s.defeated && s.moves < minMovesBeforeSurrender:
		return ErrTooEarly
	}
	return nil
}

// stopsPlay reports whether moves and the clock wait while q is open. It returns false if q is nil.
func (terms Terms) stopsPlay(q *Question) bool {
	return q != nil && (!terms.Etiquette || q.Verb != Peace)
}

// Held reports whether play waits for the answers to a question.
func (s *State) Held() bool { return s.Terms.stopsPlay(s.Question) }

// recordPeaceOffer notes a seat's offer of Peace, or refuses it if it comes too soon after that seat's previous offer.
func (t *Table) recordPeaceOffer(seat int) error {
	previous := t.peaceOffers[seat]
	wait := previous.Steps + peaceOfferInterval - len(t.events)
	if t.sitting.Terms.Etiquette && previous.Number == t.sitting.Number && wait > 0 {
		return ErrPeaceSoon.With(strconv.Itoa(wait))
	}
	t.peaceOffers[seat] = t.moment()
	return nil
}

func (t *Table) pass(seat int) error {
	if err := t.checkTurn(seat); err != nil {
		return err
	}
	return t.takeStep(skipStep(t.match))
}

// swapRoles applies the pie rule: the second player takes the first player's seat and move. Each keeps their own time.
func (t *Table) swapRoles(seat int) error {
	first := t.effectiveSteps[0].Seat
	next := t.sitting.clone()
	next.swap(first, seat)
	next.Swapped = true
	next.SwapperLeft = t.clock.remaining()
	if err := t.commit(next, t.game, t.match); err != nil {
		return err
	}
	t.question = nil
	t.swapPresence(first, seat)
	t.restartClock()
	t.publish(Update{Reset: true, Notice: &Notice{Verb: Swap, Seat: first}})
	return nil
}

// forfeit makes a player who quits surrender. If they were the last person at the table, their bot ally surrenders too,
// so that the game has a result.
func (t *Table) forfeit(seat int) error {
	if !t.match.Defeated(seat) {
		if err := t.surrender(Step{Verb: Surrender, Seat: seat, Outcome: Fled}); err != nil {
			return err
		}
	}
	stays := func(p Place) bool { return p.Seat != seat && isRemainingPerson(p) }
	ally, hasAlly := t.game.Traits().Allies[seat]
	if hasAlly && t.playing() && !slices.ContainsFunc(t.sitting.Places, stays) {
		return t.surrender(Step{Verb: Surrender, Seat: ally})
	}
	return nil
}
