// Package wargame plays a four-state war between computer players, without a table or a clock. Matches, training and
// the bot's tests use it. Start reading at [Game].
package wargame

import (
	"context"
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
)

// MaxMoves is the number of moves after which an unfinished war is abandoned.
const MaxMoves = 1000

// A Mover chooses a legal move for the viewer of a situation.
type Mover func(bot.Situation) (fourstate.Move, error)

// Bot returns a Mover that uses the bot, on one thread.
func Bot(level bot.Level, seed uint64, limits bot.Limits) Mover {
	player := bot.New(level, seed)
	player.SetCores(1)
	return func(s bot.Situation) (fourstate.Move, error) { return player.Move(context.Background(), s, limits) }
}

// A Game is a war together with the history and the layouts, which a bot's situation needs.
type Game struct {
	*fourstate.War
	Moves   int // the number of moves that Step has made, without skipped turns
	History *fourstate.History
	layouts [4]fourstate.Layout
}

// RandomLayouts draws a layout for each seat. They resemble the layouts of real players.
func RandomLayouts(rules fourstate.Rules, rng *rand.Rand) (layouts [4]fourstate.Layout) {
	for _, s := range rules.Seats() {
		layouts[s] = rules.Fill(fourstate.Layout{}, rng)
	}
	return layouts
}

// New starts a war.
func New(rules fourstate.Rules, layouts [4]fourstate.Layout) (*Game, error) {
	war, err := fourstate.New(rules, layouts)
	if err != nil {
		return nil, err
	}
	return &Game{War: war, History: fourstate.NewHistory(rules), layouts: layouts}, nil
}

// Situation returns what a viewer may know.
func (g *Game) Situation(viewer fourstate.Seat) bot.Situation {
	s := bot.Situation{View: g.View(viewer), History: g.History}
	for _, owner := range g.Rules().Seats() {
		if g.Sees(viewer, owner) {
			s.Layouts[owner] = g.layouts[owner]
		}
	}
	return s
}

// Step plays the mover's move for the seat on turn, or skips that seat if it has no legal move.
func (g *Game) Step(mover Mover) error {
	if g.Stuck() {
		return g.addReport(g.Skip())
	}
	move, err := mover(g.Situation(g.Turn()))
	if err != nil {
		return err
	}
	g.Moves++
	return g.addReport(g.Play(move))
}

func (g *Game) addReport(report fourstate.Report, err error) error {
	if err != nil {
		return err
	}
	g.History.Add(report)
	return nil
}

// Finish plays until the war is over or has MaxMoves. The first mover plays seat 0 and its ally, and the second plays
// their enemies.
func (g *Game) Finish(first, second Mover) error {
	for !g.Over() && g.Moves < MaxMoves {
		mover := second
		if g.Rules().Allied(0, g.Turn()) {
			mover = first
		}
		if err := g.Step(mover); err != nil {
			return err
		}
	}
	return nil
}
