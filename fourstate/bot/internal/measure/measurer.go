package main

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/corpus"
	"jadewar/internal/arena/wargame"
)

// chanceBins is the number of bins for calibration. Each predicted chance is rounded to the nearest tenth.
const chanceBins = 11

// The indexes of the metrics. The last two are each the first of chanceBins metrics.
const (
	kindAccuracy = iota // how often a hidden piece has its most likely kind
	kindLogLoss
	moveAccuracy // how often the normal level plays the real move
	undoRate
	flagsTaken   // how often the hard level takes a face-up flag that the player took
	flagsInReach // how often the player takes a face-up flag, of the turns on which one is in reach
	quietChange  // how far the value net's score changes over a move that is not a fight
	requestsFollowed
	winRate
	meanScore   = winRate + chanceBins // with a draw as half a win
	metricCount = meanScore + chanceBins
)

// metrics holds the observations from one game.
type metrics [metricCount]total

// A total adds up the observations of one metric.
type total struct{ sum, count float64 }

func (t *total) add(x float64) {
	t.sum += x
	t.count++
}

// percent returns 100 for true and 0 for false, so that the mean of the results is a percentage.
func percent(b bool) float64 {
	if b {
		return 100
	}
	return 0
}

// A measurer collects the metrics of one game.
type measurer struct {
	interval  int // the mean number of moves for each one that is measured
	sims      int
	rng       *rand.Rand
	metrics   metrics
	lastMoves [4]fourstate.Move
	chances   [4][]float64 // the chances that were predicted for each seat
}

func (m *measurer) measureRealGame(record *corpus.Game) error {
	game, err := wargame.New(record.Rules, record.Layouts)
	if err != nil {
		return err
	}
	beforeMove := func(move fourstate.Move) { err = errors.Join(err, m.measureMove(game, move)) }
	record.Replay(game.War, beforeMove, game.History.Add)
	if err != nil {
		return err
	}
	if game.Over() {
		m.measureCalibration(game)
	}
	return m.measureSteadiness(record)
}

// measureSelfPlay measures a game of the hard level against itself. If ask is true, the bots are sent requests.
func (m *measurer) measureSelfPlay(rules fourstate.Rules, ask bool) error {
	hard := bot.New(bot.Hard, m.rng.Uint64())
	var layouts [4]fourstate.Layout
	for seat := range layouts {
		layouts[seat] = hard.Deploy(rules)
	}
	game, err := wargame.New(rules, layouts)
	if err != nil {
		return err
	}
	mover := func(situation bot.Situation) (fourstate.Move, error) {
		field := fourstate.Onlooker
		if ask {
			field = requestedField(game)
		}
		hard.Aim(field)
		move, err := hard.Move(context.Background(), situation, bot.Limits{Sims: m.sims})
		if err != nil {
			return move, err
		}
		m.measureRequest(game, field, move)
		return move, m.measureMove(game, move)
	}
	if err := game.Finish(mover, mover); err != nil {
		return err
	}
	m.measureCalibration(game)
	return nil
}

// measureMove is called before every move. For a random sample of them, it compares the bot's predictions with the true
// kinds and the move that is played.
func (m *measurer) measureMove(game *wargame.Game, played fourstate.Move) error {
	if err := m.measureHabits(game, played); err != nil {
		return err
	}
	if m.rng.IntN(m.interval) > 0 {
		return nil
	}
	player := bot.New(bot.Normal, m.rng.Uint64())
	situation := game.Situation(game.Turn())
	move, err := player.Move(context.Background(), situation, bot.Limits{})
	if err != nil {
		return err
	}
	analysis, err := player.Analyse(context.Background(), situation, bot.Limits{Sims: m.sims}, nil)
	if err != nil {
		return err
	}
	m.metrics[moveAccuracy].add(percent(move == played))
	for _, odds := range analysis.Odds {
		trueKind := game.At(odds.At).Kind
		mostLikely := slices.Index(odds.Kinds[:], slices.Max(odds.Kinds[:]))
		m.metrics[kindAccuracy].add(percent(mostLikely == int(trueKind)))
		m.metrics[kindLogLoss].add(-math.Log(odds.Kinds[trueKind]))
	}
	m.chances[game.Turn()] = append(m.chances[game.Turn()], analysis.Chance)
	return nil
}

// measureCalibration compares the predicted chances with the game's result. An unfinished game counts as a draw.
func (m *measurer) measureCalibration(game *wargame.Game) {
	isDraw := !game.Over() || game.Draw() != fourstate.NoCause
	for seat, chances := range m.chances {
		won := percent(game.Won(fourstate.Seat(seat)))
		for _, chance := range chances {
			bin := int(math.Round((chanceBins - 1) * chance))
			m.metrics[winRate+bin].add(won)
			m.metrics[meanScore+bin].add(won + percent(isDraw)/2)
		}
	}
}
