package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine/orders"
	"jadewar/jade"
	jadebot "jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
)

type jadeEngine struct {
	player *jadebot.Player
	judged map[judging]jadebot.Analysis // for weigh, since the position after one move is the one before the next
}

type judging struct {
	moves  string
	limits Limits
}

func newJade(level int, seed uint64) engine {
	return jadeEngine{jadebot.New(jadebot.Level(level), seed), map[judging]jadebot.Analysis{}}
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
			a.Chance, a.Proved = rounded(1-found.Chance), a.Proved.opposite()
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

func (jadeEngine) marks() [3]float64 { return [3]float64{0.12, 0.2, 0.3} }

func (e jadeEngine) judge(ctx context.Context, game *jade.Game, limits Limits) (a jadebot.Analysis, err error) {
	key := judging{fmt.Sprint(game.Moves()), limits}
	a, known := e.judged[key]
	if !known {
		if a, err = e.player.Analyse(ctx, game, jadebot.Limits(limits), nil); err == nil {
			e.judged[key] = a
		}
	}
	return a, err
}

func (e jadeEngine) weigh(ctx context.Context, m *table.Mirror, v *Verdict, limits Limits) error {
	game, errGame := games.JadeOf(&m.State)
	played, errMove := jade.ParseMove(v.Move)
	if err := cmp.Or(errGame, errMove); err != nil {
		return err
	}
	before, err := e.judge(ctx, game, limits)
	if err == nil {
		err = game.Play(played)
	}
	if err != nil {
		return err
	}
	reply, err := e.judge(ctx, game, limits)
	if err != nil {
		return err
	}
	best := before.Moves[0]
	v.Chance, v.Proved = rounded(before.Chance), proofs[before.Proof]
	v.After, v.ProvedAfter = rounded(1-reply.Chance), proofs[reply.Proof].opposite()
	v.Best, v.Line, v.Reason = best.Move.String(), written(best.Line), jadeReasons[best.Reason]
	// A proof on either side of the move may be all that there was time for.
	switch wins := func(c jadebot.Choice) bool { return c.Move == played && c.Proof == jadebot.Win }; {
	case v.Proved == Loss:
		v.After, v.ProvedAfter = 0, Loss
	case v.ProvedAfter == Win, slices.ContainsFunc(before.Moves, wins):
		v.Chance, v.Proved, v.After, v.ProvedAfter = 1, Win, 1, Win
		if best.Proof != jadebot.Win {
			v.Best, v.Line, v.Reason = v.Move, nil, jadeReasons[jadebot.ForcesWin]
		}
	}
	return nil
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
