// Package arena fights wars between computer players, and holds the simple ones
// that the bot is measured against.
package arena

import (
	"context"
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
)

// MaxMoves is where a war is given up as undecided.
const MaxMoves = 1000

// A Mover chooses a legal move for the viewer.
type Mover func(bot.Situation) (fourstate.Move, error)

// Bot returns the product's player as a Mover, on one thread.
func Bot(level bot.Level, seed uint64, limits bot.Limits) Mover {
	player := bot.New(level, seed)
	player.SetCores(1)
	return func(s bot.Situation) (fourstate.Move, error) { return player.Move(context.Background(), s, limits) }
}

// A Game is a war, with what is needed to tell each seat its situation.
type Game struct {
	*fourstate.War
	Moves   int
	history *fourstate.History
	layouts [4]fourstate.Layout
}

// Layouts draws a layout for each seat, much as real players deploy.
func Layouts(rules fourstate.Rules, rng *rand.Rand) (layouts [4]fourstate.Layout) {
	for _, s := range rules.Seats() {
		layouts[s] = rules.Fill(fourstate.Layout{}, rng)
	}
	return layouts
}

// NewGame starts a war.
func NewGame(rules fourstate.Rules, layouts [4]fourstate.Layout) (*Game, error) {
	war, err := fourstate.New(rules, layouts)
	return &Game{War: war, history: fourstate.NewHistory(rules), layouts: layouts}, err
}

// Situation returns what a viewer may know.
func (g *Game) Situation(viewer fourstate.Seat) bot.Situation {
	s := bot.Situation{View: g.View(viewer), History: g.history}
	for _, owner := range g.Rules().Seats() {
		if g.Sees(viewer, owner) {
			s.Layouts[owner] = g.layouts[owner]
		}
	}
	return s
}

// Step has a mover take the turn, or skips it if there is no move to make.
func (g *Game) Step(mover Mover) error {
	if g.Stuck() {
		return g.note(g.Skip())
	}
	move, err := mover(g.Situation(g.Turn()))
	if err != nil {
		return err
	}
	g.Moves++
	return g.note(g.Play(move))
}

// Note adds to the history a report that g.War has given.
func (g *Game) Note(report fourstate.Report) { g.history.Add(report) }

func (g *Game) note(report fourstate.Report, err error) error {
	g.Note(report)
	return err
}

// Finish plays on to the end, or to MaxMoves. Seat 0 and its ally move by home, and the others by away.
func (g *Game) Finish(home, away Mover) error {
	for !g.Over() && g.Moves < MaxMoves {
		mover := away
		if g.Rules().Allied(0, g.Turn()) {
			mover = home
		}
		if err := g.Step(mover); err != nil {
			return err
		}
	}
	return nil
}
