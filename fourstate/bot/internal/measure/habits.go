package main

import (
	"context"
	"math"
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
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

// measureSteadiness compares the mover's chance after a quiet move with the chance before it.
func (m *measurer) measureSteadiness(game *wargame.Game, played fourstate.Move, before float64) error {
	if game.At(played.To).Kind != fourstate.None {
		return nil
	}
	war := *game.War
	situation := game.Situation(war.Turn())
	situation.History = fourstate.NewHistory(war.Rules())
	for _, report := range game.History.Reports() {
		situation.History.Add(report)
	}
	situation.History.Add(war.PlayListed(played))
	situation.View = war.View(game.Turn())
	after, err := bot.New(bot.Hard, 1).Analyse(context.Background(), situation, bot.Limits{Sims: m.sims}, nil)
	m.metrics[quietChange].add(100 * math.Abs(after.Chance-before))
	return err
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
