package main

import (
	"math"
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/corpus"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/arena/wargame"
)

// This file measures the habits by which a person who watches would judge the bot.

// measureHabits counts the moves that undo the last one, and what happens when a face-up flag is in reach.
func (m *measurer) measureHabits(game *wargame.Game, played fourstate.Move) error {
	seat := game.Turn()
	undoes := played == fourstate.Move{From: m.lastMoves[seat].To, To: m.lastMoves[seat].From}
	m.metrics[undoRate].add(percent(undoes))
	m.lastMoves[seat] = played

	situation := game.Situation(seat)
	takesFlag := func(move fourstate.Move) bool { return situation.View.At(move.To).Kind == fourstate.Colours }
	if slices.ContainsFunc(situation.View.Legal(), takesFlag) {
		m.metrics[flagsInReach].add(percent(takesFlag(played)))
	}
	if !takesFlag(played) {
		return nil
	}
	move, err := wargame.Bot(bot.Hard, 1, bot.Limits{Sims: m.sims})(situation)
	m.metrics[flagsTaken].add(percent(takesFlag(move)))
	return err
}

// measureSteadiness measures how far the value net's score for one side changes over each quiet move of a real game.
func (m *measurer) measureSteadiness(record *corpus.Game) error {
	e := &model.Evaluator{Nets: model.Trained()}
	war, err := e.StartWar(record.Rules, record.Layouts)
	if err != nil {
		return err
	}
	beforeMove := func(move fourstate.Move) {
		if _, isFight := war.PieceAt(move.To); isFight || m.rng.IntN(m.interval) > 0 {
			return
		}
		e.UpdateBeliefs(war)
		change := e.EvaluateMove(war, move, 0).ExpectedScore() - e.Evaluate(war, 0).ExpectedScore()
		m.metrics[quietChange].add(100 * math.Abs(float64(change)) / nn.ExpScale)
	}
	record.Replay(&war.War, beforeMove, war.Observe)
	return nil
}

// requestedField returns the enemy that the seat on turn has been asked to attack, or the Onlooker. Seats 0 and 1 have
// a request at all times, and it names the other enemy after every 20 turns.
func requestedField(game *wargame.Game) fourstate.Seat {
	const movesPerRequest = 80
	seat := game.Turn()
	if seat > 1 {
		return fourstate.Onlooker
	}
	field := seat + 1
	if game.Moves/movesPerRequest%2 == 1 {
		field = field.Ally()
	}
	bothEnemiesLive := game.Defeat(field) == fourstate.NoCause && game.Defeat(field.Ally()) == fourstate.NoCause
	if !bothEnemiesLive {
		return fourstate.Onlooker
	}
	return field
}

// measureRequest counts whether an attack is on the requested army or in its field.
func (m *measurer) measureRequest(game *wargame.Game, field fourstate.Seat, move fourstate.Move) {
	if target := game.At(move.To); field != fourstate.Onlooker && target.Kind != fourstate.None {
		m.metrics[requestsFollowed].add(percent(target.Seat == field || move.To.Field() == int(field)))
	}
}
