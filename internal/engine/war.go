package engine

import (
	"cmp"
	"context"
	"slices"

	"jadewar/fourstate"
	warbot "jadewar/fourstate/bot"
	"jadewar/internal/base/i18n"
	"jadewar/internal/engine/orders"
	"jadewar/table"
	"jadewar/table/games"
)

type warEngine struct{ player *warbot.Player }

func newWar(level int, seed uint64) engine { return warEngine{warbot.New(warbot.Level(level), seed)} }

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

func (e warEngine) allow(s share) { e.player.SetCores(s.cores) }

func (e warEngine) deploy(m *table.Mirror) (string, error) {
	rules, err := games.WarRules(m.Setup)
	if err != nil {
		return "", err
	}
	return e.player.Deploy(rules).String(), nil
}

// fieldOrders holds the order that names each field, counting round from the bot's own. Left and right are its ally's.
var fieldOrders = []orders.Order{orders.Defend, orders.AttackLeft, orders.Help, orders.AttackRight}

func (e warEngine) move(ctx context.Context, m *table.Mirror, limits Limits, order orders.Order) (string, error) {
	s, err := situation(m)
	if err != nil {
		return "", err
	}
	e.player.Aim(fourstate.Onlooker)
	if turns := slices.Index(fieldOrders, order); turns >= 0 {
		e.player.Aim(fourstate.Seat((m.Seat + turns) % len(fieldOrders)))
	}
	move, err := e.player.Move(ctx, s, warbot.Limits(limits))
	return move.String(), err
}

// doing names the field in which the seat's last few moves have all ended. At home that takes a fight, or it is only tidying.
func (warEngine) doing(m *table.Mirror) orders.Order {
	const telling = 2
	var fields []int
	fought := false
	for _, event := range slices.Backward(m.Events) {
		if event.Seat != m.Seat {
			continue
		}
		if r := games.ReportOf(event); r.Moved {
			fields, fought = append(fields, r.Move.To.Field()), fought || r.Outcome != fourstate.Moves
		}
		if len(fields) == telling {
			break
		}
	}
	if len(fields) < telling || slices.Min(fields) != slices.Max(fields) || fields[0] == fourstate.Middle ||
		m.View.Defeated(fields[0]) || fields[0] == m.Seat && !fought {
		return orders.None
	}
	return fieldOrders[(fields[0]-m.Seat)&3]
}

func (e warEngine) wantsPeace(m *table.Mirror, offering bool) bool {
	s, err := situation(m)
	if offering {
		return err == nil && e.player.OffersPeace(s)
	}
	return err == nil && e.player.AcceptsPeace(s)
}

func (e warEngine) analyse(ctx context.Context, m *table.Mirror, limits Limits, progress func(Analysis)) (Analysis, error) {
	s, err := situation(m)
	if err != nil {
		return Analysis{}, err
	}
	convert := func(found warbot.Analysis) Analysis {
		a := Analysis{Seat: m.Seat, Chance: rounded(found.Chance), Proved: proofs[found.Proof], Moves: []Choice{}, Odds: []Odds{}}
		for _, c := range found.Moves {
			a.Moves = append(a.Moves, Choice{c.Move.String(), rounded(c.Chance), proofs[c.Proof], written(c.Line), warReasons[c.Reason]})
		}
		for _, odds := range found.Odds {
			kinds := map[string]float64{}
			for kind, chance := range odds.Kinds {
				if chance > 0 {
					kinds[fourstate.Kind(kind).Code()] = rounded(chance)
				}
			}
			a.Odds = append(a.Odds, Odds{odds.At.String(), kinds})
		}
		return a
	}
	found, err := e.player.Analyse(ctx, s, warbot.Limits(limits), relay(progress, convert))
	return convert(found), err
}

func (warEngine) marks() [3]float64 { return [3]float64{0.1, 0.15, 0.25} }

func (e warEngine) weigh(ctx context.Context, m *table.Mirror, v *Verdict, limits Limits) error {
	s, errSituation := situation(m)
	played, errMove := fourstate.ParseMove(v.Move)
	if err := cmp.Or(errSituation, errMove); err != nil {
		return err
	}
	a, err := e.player.Weigh(ctx, s, played, warbot.Limits(limits))
	if err != nil {
		return err
	}
	best, own := a.Moves[0], a.Moves[slices.IndexFunc(a.Moves, func(c warbot.Choice) bool { return c.Move == played })]
	v.Chance, v.Proved, v.After, v.ProvedAfter = rounded(a.Chance), proofs[a.Proof], rounded(own.Chance), proofs[own.Proof]
	v.Best, v.Line, v.Reason = best.Move.String(), written(best.Line), warReasons[best.Reason]
	if i := slices.IndexFunc(a.Odds, func(o warbot.Odds) bool { return o.At == played.To }); i >= 0 {
		v.Fight = newFight(s.View, played, a.Odds[i], v.Outcome)
	}
	return nil
}

// newFight compares how an attack on a face-down piece went with how its player could expect it to.
func newFight(view *fourstate.View, m fourstate.Move, odds warbot.Odds, outcome string) *Fight {
	const unlikely = 0.2
	var chances [fourstate.Both + 1]float64
	for kind, chance := range odds.Kinds {
		chances[view.Rules().Fight(view.At(m.From).Kind, fourstate.Kind(kind))] += chance
	}
	came, _ := fourstate.ParseOutcome(outcome)
	f := &Fight{At: m.To.String(), Odds: rounded(min(chances[came], 1))}
	switch {
	case came == fourstate.Wins && chances[came] <= unlikely:
		f.Luck = Lucky
	case came == fourstate.Loses && chances[came] <= unlikely, came == fourstate.Both && 1-chances[fourstate.Wins] <= unlikely:
		f.Luck = Unlucky
	}
	return f
}

var warReasons = map[warbot.Reason]string{
	warbot.Regroups:     i18n.N("regroups"),
	warbot.TakesColours: i18n.N("goes for the COLOURS"),
	warbot.StopsRaid:    i18n.N("guards your COLOURS"),
	warbot.HelpsAlly:    i18n.N("guards your ally's COLOURS"),
	warbot.WinsFight:    i18n.N("should win the fight"),
	warbot.Bombs:        i18n.N("puts a BOMB to use"),
	warbot.ClearsMine:   i18n.N("digs at a likely MINE"),
	warbot.Probes:       i18n.N("finds out a rank cheaply"),
	warbot.Gambles:      i18n.N("is a risk worth taking"),
	warbot.Escapes:      i18n.N("gets a piece out of danger"),
	warbot.Covers:       i18n.N("covers a piece in danger"),
	warbot.Threatens:    i18n.N("threatens a weaker piece"),
	warbot.Shelters:     i18n.N("takes a safe-depot"),
	warbot.Advances:     i18n.N("nears the enemy's COLOURS"),
}
