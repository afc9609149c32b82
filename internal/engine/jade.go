package engine

import (
	"context"

	"jadewar/internal/base/i18n"
	"jadewar/internal/orders"
	jadebot "jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
)

type jadeEngine struct{ player *jadebot.Player }

func newJade(level int, seed uint64) engine {
	return jadeEngine{jadebot.New(jadebot.Level(level), seed)}
}

func (e jadeEngine) allow(s share)                      { e.player.SetBudget(s.cores, s.memory) }
func (jadeEngine) deploy(*table.Mirror) (string, error) { return "", nil }
func (jadeEngine) wantsPeace(*table.Mirror, bool) bool  { return false }
func (jadeEngine) doing(*table.Mirror) orders.Order     { return orders.None }

func (e jadeEngine) move(ctx context.Context, m *table.Mirror, limits Limits, _ orders.Order) (string, error) {
	game, err := games.JadeOf(&m.State)
	if err != nil {
		return "", err
	}
	move, err := e.player.Move(ctx, game, jadebot.Limits(limits))
	return move.String(), err
}

func (e jadeEngine) analyse(ctx context.Context, m *table.Mirror, limits Limits, progress func(Analysis)) (Analysis, error) {
	game, err := games.JadeOf(&m.State)
	if err != nil || m.Over() {
		return result(m), err
	}
	convert := func(found jadebot.Analysis) Analysis {
		a := Analysis{Seat: m.Seat, Chance: rounded(found.Chance), Proved: proofs[found.Proof], Moves: []Choice{}}
		if m.Seat != int(game.Turn()) {
			a.Chance, a.Proved = rounded(1-found.Chance), map[Proof]Proof{Win: Loss, Loss: Win}[a.Proved]
			return a
		}
		for _, c := range found.Moves {
			a.Moves = append(a.Moves, Choice{c.Move.String(), rounded(c.Chance), proofs[c.Proof], written(c.Line), jadeReasons[c.Reason]})
		}
		return a
	}
	found, err := e.player.Analyse(ctx, game, jadebot.Limits(limits), relay(progress, convert))
	return convert(found), err
}

var jadeReasons = map[jadebot.Reason]string{
	jadebot.TakesGround: i18n.N("takes open ground"),
	jadebot.Lengthens:   i18n.N("lengthens a chain"),
	jadebot.Cuts:        i18n.N("cuts the other colour"),
	jadebot.StopsThreat: i18n.N("stops a win in one"),
	jadebot.OnlySafe:    i18n.N("is the only safe move"),
	jadebot.WinsAtOnce:  i18n.N("wins at once"),
	jadebot.ForcesWin:   i18n.N("is proved to win"),
	jadebot.HoldsOut:    i18n.N("holds out best, but the game is lost"),
	jadebot.Loses:       i18n.N("is proved to lose"),
}
