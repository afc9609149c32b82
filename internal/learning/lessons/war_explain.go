package lessons

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/table/games"
)

// A target is the piece that the learner attacked in a puzzle, with what was known before the attack.
type target struct {
	view      *fourstate.View
	knowledge *fourstate.Knowledge
	career    fourstate.Career
	// lowest and highest are the first and the last of the kinds that the piece could be.
	lowest, highest fourstate.Kind
}

// explainWar lists the public evidence about the piece that the learner attacked, and what it proves.
func explainWar(l i18n.Language, a *Attempt) string {
	t := findTarget(a)
	kinds := l.Translate(t.lowest.String())
	if t.highest != t.lowest {
		kinds = l.T("%s to %s", kinds, l.Translate(t.highest.String()))
	}
	conclusion := l.T("With all else that is known, it can only be: %s.", kinds)
	return i18n.JoinSentences(append(t.evidence(l), conclusion)...)
}

func findTarget(a *Attempt) target {
	// These cannot fail, because the attempt started from the same record.
	start, _ := a.lesson.record()
	state := start.State(a.Seat)
	view, _ := games.WarOf(state)

	history := fourstate.NewHistory(view.Rules())
	for _, event := range a.Events[:a.SetupSteps] {
		history.Add(games.ReportOf(event))
	}
	knowledge := fourstate.Deduce(view, history, games.LayoutsOf(state.View))
	point := games.ReportOf(a.Events[a.SetupSteps]).Move.To
	career, _ := history.Career(point)
	kinds := knowledge.Possible(point).List()
	return target{view: view, knowledge: knowledge, career: career, lowest: kinds[0], highest: kinds[len(kinds)-1]}
}

// evidence returns a sentence for each public fact that limits what the target can be.
func (t target) evidence(l i18n.Language) (sentences []string) {
	if t.career.Turned {
		sentences = append(sentences, l.T("That piece turned on the railway."))
	} else if fight, found := t.bestWin(); found {
		victim := l.Translate(t.lowestOpponent(fight).String())
		sentences = append(sentences,
			l.T("At move %d that piece beat a %s or better, so it is higher, and not a bomb.", fight.Number, victim))
	}
	if t.career.Moves > 0 && !t.career.Turned {
		sentences = append(sentences, l.T("It has moved, so it cannot be a mine."))
	} else if t.career.Moves == 0 && !t.homeAllows(fourstate.Mine) {
		sentences = append(sentences, l.T("It is not in the back two rows, so it cannot be a mine."))
	}
	if !t.career.Turned && len(t.career.Fights) == 0 && !t.homeAllows(fourstate.Bomb) {
		sentences = append(sentences, l.T("It started in the front row, so it cannot be a bomb."))
	}
	if t.highest == fourstate.General && t.ownerShowsColours() {
		sentences = append(sentences, l.T("Its flag is showing, so its Marshal is dead."))
	}
	return sentences
}

// bestWin returns the target's fight against its strongest opponent, if the target won that fight by rank.
func (t target) bestWin() (fight fourstate.Encounter, found bool) {
	if len(t.career.Fights) == 0 {
		return fourstate.Encounter{}, false
	}
	fight = slices.MaxFunc(t.career.Fights, func(a, b fourstate.Encounter) int {
		return int(t.lowestOpponent(a)) - int(t.lowestOpponent(b))
	})
	// A MINE does not win by rank, and neither does a SAPPER that clears one.
	return fight, t.lowest > t.lowestOpponent(fight) && t.lowest <= fourstate.Marshal
}

// lowestOpponent returns the lowest kind that the other piece in a fight can have been.
func (t target) lowestOpponent(fight fourstate.Encounter) fourstate.Kind {
	return t.knowledge.Deployed(fourstate.Seat(fight.Against.Field()), fight.Against.Slot()).List()[0]
}

// homeAllows reports whether a piece of the given kind may be deployed where the target was.
func (t target) homeAllows(kind fourstate.Kind) bool {
	return t.view.Rules().CheckPlace(kind, t.career.Home) == nil
}

// ownerShowsColours reports whether the COLOURS of the target's owner are face up.
func (t target) ownerShowsColours() bool {
	for slot := range len(fourstate.Layout{}) {
		p := t.career.Seat().Home(slot)
		if p.Terrain() == fourstate.BaseDepot && t.view.At(p).Kind == fourstate.Colours {
			return true
		}
	}
	return false
}
