// Package samplewar is for tests of what is said about a war. It plays sample wars, and answers questions about a
// position from the true ranks, by the rules alone.
package samplewar

import (
	"context"
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/internal/game/record"
	"jadewar/table"
	"jadewar/table/games"
)

var ruleSets = [...]fourstate.Rules{
	{Modern: true}, {}, {Modern: true, Two: true}, {Modern: true, House: fourstate.House{AlliesSee: true}},
}

// Play returns the war with a number, between bots that play like people. The rules depend on the number. A war that
// lasts too long ends with surrenders.
func Play(number int) *record.Record {
	const maxSteps = 300
	rng := rand.New(rand.NewPCG(uint64(number), 0))
	rules := ruleSets[number%len(ruleSets)]
	r := record.New(games.War(rules))
	for _, seat := range rules.Seats() {
		r.Sitting.Place(int(seat)).Layout = rules.Fill(fourstate.Layout{}, rng).String()
	}
	check(r.Begin())
	history := fourstate.NewHistory(rules)
	for seat, isPlaying := r.Match.Turn(); isPlaying; seat, isPlaying = r.Match.Turn() {
		step := table.Step{Verb: table.Skip, Seat: seat}
		if len(r.Steps) >= maxSteps {
			step.Verb = table.Surrender
		} else if !r.Match.Stuck() {
			step.Verb = table.Move
			step.Move = chooseMove(r.State(seat), history, rng)
		}
		event, err := r.Match.Apply(step)
		check(err)
		r.Steps = append(r.Steps, event.Step)
		history.Add(games.ReportOf(event))
	}
	return r
}

func chooseMove(state *table.State, history *fourstate.History, rng *rand.Rand) string {
	view, err := games.WarOf(state)
	check(err)
	situation := bot.Situation{View: view, History: history, Layouts: games.LayoutsOf(state.View)}
	move, err := bot.New(bot.Numbered(4+state.Seat%3), rng.Uint64()).Move(context.Background(), situation, bot.Limits{})
	check(err)
	return move.String()
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// A Board holds the true pieces of a position.
type Board struct {
	Rules  fourstate.Rules
	Pieces [fourstate.Points]fourstate.Piece
}

// BoardOf returns the board of the referee's state.
func BoardOf(state *table.State) Board {
	view, err := games.WarOf(state)
	check(err)
	b := Board{Rules: view.Rules()}
	for p := range fourstate.Point(fourstate.Points) {
		b.Pieces[p] = view.At(p)
	}
	return b
}

// Moved returns the board after a piece has moved and survived.
func (b Board) Moved(m fourstate.Move) Board {
	b.Pieces[m.To] = b.Pieces[m.From]
	b.Pieces[m.From] = fourstate.Piece{}
	return b
}

// CanMove reports whether a move would be legal on its owner's turn.
func (b Board) CanMove(from, to fourstate.Point) bool {
	seen := fourstate.Sighting{Rules: b.Rules, Viewer: fourstate.Referee, Pieces: b.Pieces}
	return seen.View().CheckMove(b.Pieces[from].Seat, fourstate.Move{From: from, To: to}) == nil
}

// CanTakeFlag reports whether a route's moves are legal one after another, win every fight, and end on a flag.
func (b Board) CanTakeFlag(route []fourstate.Move) bool {
	for i, m := range route {
		attacker, defender := b.Pieces[m.From].Kind, b.Pieces[m.To].Kind
		switch {
		case !b.CanMove(m.From, m.To):
			return false
		case i == len(route)-1:
			return defender == fourstate.Colours
		case defender != fourstate.None && b.Rules.Fight(attacker, defender) != fourstate.Wins:
			return false
		}
		b = b.Moved(m)
	}
	return false
}
