package table

import (
	"slices"
	"strconv"
	"time"

	"jadewar/internal/refusal"
)

// Terms are what a table adds to a game's rules, so that strangers can trust it. The zero value adds nothing.
type Terms struct {
	// GameMillis is each player's time for the whole game, and IncrementMillis is added after each of their moves.
	GameMillis      int64 `json:"gameMillis,omitempty"`
	IncrementMillis int64 `json:"incrementMillis,omitempty"`
	// Forfeit makes QUIT lose the game for that player alone. A player who is away then stops only their own clock, and not for long.
	Forfeit bool `json:"forfeit,omitempty"`
	// NoTalk allows none while ranks are hidden.
	NoTalk bool `json:"noTalk,omitempty"`
	// Etiquette is QQ's: PEACE is asked seldom and stops nothing, nobody surrenders early, and a player may pass.
	Etiquette bool `json:"etiquette,omitempty"`
	// Swap lets the second player take over the first move.
	Swap bool `json:"swap,omitempty"`
	// Strict allows no undo, pause or hint, and nobody to play in another's place.
	Strict bool `json:"strict,omitempty"`
}

// The outcomes of a Surrender that the player did not ask for.
const (
	TimedOut = "timed-out"
	Fled     = "left"
)

const (
	// earliestSurrender is how many moves, of all seats, come before the first surrender under Etiquette.
	earliestSurrender = 20
	// peaceEvery is how many steps lie between one seat's offers of PEACE under Etiquette, and peaceLasts how many an offer stands for.
	peaceEvery, peaceLasts = 40, 8
	// disconnectAllowance is how long, in one game, a player's absence stops their clock under Forfeit.
	disconnectAllowance = time.Minute
)

// The reasons for which a table's terms refuse something.
var (
	ErrTerms     = refusal.New("terms", "%s is not allowed at this table")
	ErrNoTalk    = refusal.New("no-talk", "there is no talk at this table while ranks are hidden")
	ErrTooEarly  = refusal.New("too-early", "nobody surrenders in the first 20 moves")
	ErrPeaceSoon = refusal.New("peace-soon", "you can ask for PEACE again in %s moves")
	ErrAway      = refusal.New("away", "%s is away, so no game can begin yet")
	ErrNoSwap    = refusal.New("no-swap", "only the second player may swap, just after the first move")
)

// allows returns why the terms bar a verb, or nil.
func (terms Terms) allows(s standing, traits Traits, verb Verb) error {
	playing := s.begun && !s.over
	switch {
	case verb == Pass && (!terms.Etiquette || !traits.Passes), verb == Swap && (!terms.Swap || !traits.Swaps),
		terms.Strict && (verb == Undo || verb == Pause || playing && handsOver(verb)):
		return ErrTerms.With(strconv.Quote(string(verb)))
	case verb == Swap && (!s.onTurn || s.moves != 1 || s.swapped):
		return ErrNoSwap
	case verb == Undo && terms.Forfeit && s.over:
		return ErrOver
	case verb == Undo && s.swapped && (s.moves == 1 || s.moves == 2 && s.onTurn):
		// The first move belongs to the player who swapped, but they did not make it.
		return ErrNoUndo
	case (verb == Say || verb == Type) && terms.NoTalk && playing && traits.HasSecrets():
		return ErrNoTalk
	case verb == Surrender && terms.Etiquette && traits.Passes && playing && !s.defeated && s.moves < earliestSurrender:
		return ErrTooEarly
	}
	return nil
}

// stopsPlay reports whether no move is taken, and no time counted, while q is open. q may be nil.
func (terms Terms) stopsPlay(q *Question) bool {
	return q != nil && (!terms.Etiquette || q.Verb != Peace)
}

// Held reports whether play waits for the answers to a question.
func (s *State) Held() bool { return s.Terms.stopsPlay(s.Question) }

// checkPeace refuses an offer that comes too soon after the same seat's last.
func (t *Table) checkPeace(seat int) error {
	last := t.offered[seat]
	if wait := last.Steps + peaceEvery - len(t.events); t.sitting.Terms.Etiquette && last.Number == t.sitting.Number && wait > 0 {
		return ErrPeaceSoon.With(strconv.Itoa(wait))
	}
	t.offered[seat] = t.moment()
	return nil
}

func (t *Table) pass(seat int) error {
	if err := t.checkTurn(seat); err != nil {
		return err
	}
	return t.step(skip(t.match))
}

// swapRoles gives the second player the first one's seat and move. Each keeps their own time.
func (t *Table) swapRoles(seat int) error {
	first, next := t.line[0].Seat, t.sitting.clone()
	next.swap(first, seat)
	next.Swapped, next.SwapperLeft = true, t.clock.remaining()
	if err := t.change(next, t.game, t.match); err != nil {
		return err
	}
	t.question = nil
	t.swapPresence(first, seat)
	t.restartClock()
	t.publish(Update{Reset: true, Notice: &Notice{Swap, first}})
	return nil
}

// forfeit takes a player who quits out of the game. The last person to go takes their bot ally with them, so that the game has a result.
func (t *Table) forfeit(seat int) error {
	if !t.match.Defeated(seat) {
		if err := t.surrender(Step{Verb: Surrender, Seat: seat, Outcome: Fled}); err != nil {
			return err
		}
	}
	stays := func(p Place) bool { return p.Seat != seat && !p.Left && (p.StandIn || !p.Display.IsBot()) }
	if ally, has := t.game.Traits().Allies[seat]; has && t.playing() && !slices.ContainsFunc(t.sitting.Places, stays) {
		return t.surrender(Step{Verb: Surrender, Seat: ally})
	}
	return nil
}
