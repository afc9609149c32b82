package engine

import (
	"context"
	"slices"

	"jadewar/fourstate"
	warbot "jadewar/fourstate/bot"
	"jadewar/internal/engine/orders"
	"jadewar/table"
	"jadewar/table/games"
)

// A warEngine is the engine for the war game of package fourstate.
type warEngine struct{ player *warbot.Player }

func newWar(level int, seed uint64) engine {
	return warEngine{player: warbot.New(warbot.Numbered(level), seed)}
}

// WarSituation converts everything that a seat has been told to the input of the war bot.
func WarSituation(m *table.Mirror) (warbot.Situation, error) {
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

func (e warEngine) setResources(a allocation) { e.player.SetCores(a.cores) }

func (e warEngine) chooseLayout(m *table.Mirror) (string, error) {
	rules, err := games.WarRules(m.Setup)
	if err != nil {
		return "", err
	}
	return e.player.Deploy(rules).String(), nil
}

func (e warEngine) chooseMove(ctx context.Context, m *table.Mirror, limits Limits, order orders.Order) (string, error) {
	situation, err := WarSituation(m)
	if err != nil {
		return "", err
	}
	e.player.Aim(requestedField(m.Seat, order))
	move, err := e.player.Move(ctx, situation, warbot.Limits(limits))
	return move.String(), err
}

func (e warEngine) offersPeace(m *table.Mirror) bool {
	situation, err := WarSituation(m)
	return err == nil && e.player.OffersPeace(situation)
}

func (e warEngine) acceptsPeace(m *table.Mirror) bool {
	situation, err := WarSituation(m)
	return err == nil && e.player.AcceptsPeace(situation)
}

func (e warEngine) analyse(
	ctx context.Context, m *table.Mirror, limits Limits, progress func(Analysis),
) (Analysis, error) {
	situation, err := WarSituation(m)
	if err != nil {
		return Analysis{}, err
	}
	convert := func(a warbot.Analysis) Analysis { return convertWarAnalysis(a, m.Seat) }
	a, err := e.player.Analyse(ctx, situation, warbot.Limits(limits), adaptProgress(progress, convert))
	return convert(a), err
}

func convertWarAnalysis(from warbot.Analysis, seat int) Analysis {
	a := Analysis{
		Seat:   seat,
		Chance: RoundChance(from.Chance),
		Proved: proofs[from.Proof],
		Sims:   from.Sims,
		Moves:  []Choice{},
		Odds:   []Odds{},
	}
	for _, c := range from.Moves {
		a.Moves = append(a.Moves, Choice{
			Move:   c.Move.String(),
			Chance: RoundChance(c.Chance),
			Proved: proofs[c.Proof],
			Line:   formatMoves(c.Line),
			Reason: Outlook(a.Proved, proofs[c.Proof]),
		})
	}
	for _, odds := range from.Odds {
		kinds := map[string]float64{}
		for kind, chance := range odds.Kinds {
			if chance > 0 {
				kinds[fourstate.Kind(kind).Code()] = RoundChance(chance)
			}
		}
		a.Odds = append(a.Odds, Odds{At: odds.At.String(), Kinds: kinds})
	}
	return a
}

func (warEngine) markThresholds() markThresholds {
	return markThresholds{doubtful: 0.1, mistake: 0.15, blunder: 0.25}
}

func (e warEngine) evaluateMove(ctx context.Context, m *table.Mirror, v *Verdict, limits Limits) error {
	situation, err := WarSituation(m)
	if err != nil {
		return err
	}
	move, err := fourstate.ParseMove(v.Move)
	if err != nil {
		return err
	}
	// This analysis always includes the move that was played, even if it is not among the best.
	a, err := e.player.Weigh(ctx, situation, move, warbot.Limits(limits))
	if err != nil {
		return err
	}
	best := a.Moves[0]
	played := a.Moves[slices.IndexFunc(a.Moves, func(c warbot.Choice) bool { return c.Move == move })]
	v.Chance, v.Proved = RoundChance(a.Chance), proofs[a.Proof]
	v.ChanceAfter, v.ProvedAfter = RoundChance(played.Chance), proofs[played.Proof]
	v.Best = best.Move.String()
	v.Line = formatMoves(best.Line)
	v.Refutation = formatMoves(played.Line)
	if i := slices.IndexFunc(a.Odds, func(o warbot.Odds) bool { return o.At == move.To }); i >= 0 {
		v.Fight = newFight(situation.View, move, a.Odds[i], v.Outcome)
	}
	return nil
}

// newFight compares the outcome of an attack on a face-down piece with what the attacker could expect.
func newFight(view *fourstate.View, m fourstate.Move, defender warbot.Odds, outcomeText string) *Fight {
	// maxSurpriseChance is the highest probability at which an outcome counts as good or bad luck.
	const maxSurpriseChance = 0.2
	var chances [fourstate.Both + 1]float64 // indexed by outcome
	attacker := view.At(m.From).Kind
	for kind, chance := range defender.Kinds {
		chances[view.Rules().Fight(attacker, fourstate.Kind(kind))] += chance
	}
	// A move that has not been played has no outcome. It then gets the zero outcome, which is neither kind of luck.
	outcome, _ := fourstate.ParseOutcome(outcomeText)
	fight := &Fight{At: m.To.String(), OutcomeChance: RoundChance(min(chances[outcome], 1))}
	switch {
	case outcome == fourstate.Wins && chances[outcome] <= maxSurpriseChance:
		fight.Luck = Lucky
	case outcome == fourstate.Loses && chances[outcome] <= maxSurpriseChance:
		fight.Luck = Unlucky
	case outcome == fourstate.Both && 1-chances[fourstate.Wins] <= maxSurpriseChance:
		// Losing both pieces is bad luck only if the attacker was very likely to win.
		fight.Luck = Unlucky
	}
	return fight
}
