// Package engine plays any game at any level, for bots and for hints. A bot holds a [table.Seat] like any other
// player, and knows only what that seat is told.
package engine

import (
	"cmp"
	"context"
	"time"

	"jadewar/fourstate"
	warbot "jadewar/fourstate/bot"
	"jadewar/internal/base/crash"
	jadebot "jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
)

// Limits bound the thinking on one move. The zero value is the level's own.
type Limits struct {
	Time time.Duration
	Sims int
}

// An engine is one game's bot, in the table's terms.
type engine interface {
	deploy(*table.Mirror) (string, error)
	move(context.Context, *table.Mirror, Limits) (string, error)
	// wantsPeace answers an offer of PEACE, or with offering says whether to make one.
	wantsPeace(m *table.Mirror, offering bool) bool
}

// engines lists each game's engine, by the game's name. The levels are 0 to 2, from easy.
var engines = map[string]func(level int, seed uint64) engine{
	games.JadeName: func(level int, seed uint64) engine { return jadeEngine{jadebot.New(jadebot.Level(level), seed)} },
	games.WarName:  func(level int, seed uint64) engine { return warEngine{warbot.New(warbot.Level(level), seed)} },
}

func newEngine(game string, display table.Display, seed uint64) engine {
	return engines[game](map[table.Display]int{table.BotEasy: 0, table.BotNormal: 1, table.BotHard: 2}[display], seed)
}

// Hint returns a bot's move for the seat that a mirror belongs to, which must be on turn.
func Hint(ctx context.Context, m *table.Mirror, level table.Display, limits Limits, seed uint64) (string, error) {
	return think(ctx, newEngine(m.Setup.Game, level, seed), m, limits)
}

// think may run on a goroutine of its own, so it turns a panic into an error.
func think(ctx context.Context, b engine, m *table.Mirror, limits Limits) (move string, err error) {
	bug := crash.Catch(func() { move, err = b.move(ctx, m, limits) })
	return move, cmp.Or(bug, err)
}

type jadeEngine struct{ player *jadebot.Player }

func (jadeEngine) deploy(*table.Mirror) (string, error) { return "", nil }
func (jadeEngine) wantsPeace(*table.Mirror, bool) bool  { return false }

func (b jadeEngine) move(ctx context.Context, m *table.Mirror, limits Limits) (string, error) {
	game, err := games.JadeOf(&m.State)
	if err != nil {
		return "", err
	}
	move, err := b.player.Move(ctx, game, jadebot.Limits(limits))
	return move.String(), err
}

type warEngine struct{ player *warbot.Player }

func situation(m *table.Mirror) (warbot.Situation, error) {
	view, err := games.WarOf(&m.State)
	if err != nil {
		return warbot.Situation{}, err
	}
	history := fourstate.NewHistory(view.Rules())
	for _, event := range m.Events {
		history.Add(games.ReportOf(event))
	}
	return warbot.Situation{View: view, History: history, Layouts: games.LayoutsOf(m.View)}, nil
}

func (b warEngine) deploy(m *table.Mirror) (string, error) {
	rules, err := games.WarRules(m.Setup)
	return b.player.Deploy(rules).String(), err
}

func (b warEngine) move(ctx context.Context, m *table.Mirror, limits Limits) (string, error) {
	s, err := situation(m)
	if err != nil {
		return "", err
	}
	move, err := b.player.Move(ctx, s, warbot.Limits(limits))
	return move.String(), err
}

func (b warEngine) wantsPeace(m *table.Mirror, offering bool) bool {
	s, err := situation(m)
	if offering {
		return err == nil && b.player.OffersPeace(s)
	}
	return err == nil && b.player.AcceptsPeace(s)
}
