package lessons

import (
	"context"
	"math/rand/v2"
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/table"
	"jadewar/table/games"
)

// A warTask asks for an attack that suits every kind that its target can be.
type warTask struct {
	words string
	suits func(rules fourstate.Rules, attacker, defender fourstate.Kind) bool
}

var (
	winFight = warTask{i18n.N("Find an attack on a face-down piece that is certain to win."), func(r fourstate.Rules, attacker, defender fourstate.Kind) bool {
		return r.Fight(attacker, defender) == fourstate.Wins
	}}
	bombBig = warTask{i18n.N("Use a BOMB on a piece that is certain to be the GENERAL or the MARSHAL."), func(_ fourstate.Rules, attacker, defender fourstate.Kind) bool {
		return attacker == fourstate.Bomb && (defender == fourstate.General || defender == fourstate.Marshal)
	}}
	loseNothing = warTask{i18n.N("Find an attack, not with a BOMB, that is certain to remove a COLONEL or a higher rank."), func(r fourstate.Rules, attacker, defender fourstate.Kind) bool {
		return attacker != fourstate.Bomb && defender >= fourstate.Colonel && defender <= fourstate.Marshal && r.Fight(attacker, defender) != fourstate.Loses
	}}
)

// Without deductions the learner must read the moves, so those puzzles come early in the war.
var warLevels = [...]struct {
	tasks      []warTask
	deductions bool
	latest     int // move
}{
	{[]warTask{winFight}, true, 120},
	{[]warTask{bombBig, loseNothing}, true, 200},
	{[]warTask{winFight, bombBig}, false, 40},
	{[]warTask{winFight, bombBig, loseNothing}, false, 80},
}

// WarPuzzles come from wars between bots that move as people do. The answer is certain from what the seat on turn knows.
var WarPuzzles = Puzzles{len(warLevels), warPuzzle}

func warPuzzle(level int, rng *rand.Rand) *Lesson {
	spec := warLevels[level]
	for task := spec.tasks[rng.IntN(len(spec.tasks))]; ; {
		rules, player := fourstate.Rules{Modern: true}, bot.New(bot.Normal, rng.Uint64())
		r := record.New(games.War(rules))
		var layouts [4]fourstate.Layout
		for seat := range layouts {
			layouts[seat] = rules.Fill(fourstate.Layout{}, rng)
			r.Sitting.Places[seat].Layout = layouts[seat].String()
		}
		war, _ := fourstate.New(rules, layouts) // Filled layouts are legal.
		for history := fourstate.NewHistory(rules); len(r.Steps) < spec.latest && !war.Over() && !war.Stuck(); {
			s := bot.Situation{View: war.View(war.Turn()), History: history}
			s.Layouts[war.Turn()] = layouts[war.Turn()]
			if answers := task.answers(s); answers != nil {
				return &Lesson{Task: task.words, Position: r.Position(), Goal: Answer, Moves: 1, Answers: answers, Deductions: spec.deductions, why: whyWar}
			}
			move, _ := player.Move(context.Background(), s, bot.Limits{})
			history.Add(war.PlayListed(move))
			r.Steps = append(r.Steps, table.Step{Verb: table.Move, Move: move.String()})
		}
	}
}

// answers returns the attacks that do the task, if there are one or two among several.
func (t warTask) answers(s bot.Situation) (answers []string) {
	const fewestAttacks = 4
	known, attacks := fourstate.Deduce(s.View, s.History, s.Layouts), 0
	for _, m := range s.View.Legal() {
		if s.View.At(m.To).Kind != fourstate.Hidden {
			continue
		}
		attacks++
		if !slices.ContainsFunc(known.Possible(m.To).List(), func(k fourstate.Kind) bool { return !t.suits(s.View.Rules(), s.View.At(m.From).Kind, k) }) {
			answers = append(answers, m.String())
		}
	}
	if attacks < fewestAttacks || len(answers) > 2 {
		return nil
	}
	return answers
}

// whyWar gives what was public of the piece that the learner attacked, and what follows from it.
func whyWar(l i18n.Language, a *Attempt) string {
	r, _ := a.lesson.record() // The attempt began with it.
	view, _ := games.WarOf(r.State(a.Seat))
	history := fourstate.NewHistory(view.Rules())
	for _, event := range a.Events[:a.Given] {
		history.Add(games.ReportOf(event))
	}
	known, target := fourstate.Deduce(view, history, games.LayoutsOf(r.State(a.Seat).View)), games.ReportOf(a.Events[a.Given]).Move.To
	career, _ := history.Career(target)
	kinds := known.Possible(target).List()
	var said, names []string
	if career.Turned {
		said = append(said, l.T("That piece turned on the railway."))
	} else if len(career.Fights) > 0 {
		// Its greatest victim tells most.
		least := func(e fourstate.Encounter) fourstate.Kind {
			return known.Deployed(fourstate.Seat(e.Against.Field()), e.Against.Slot()).List()[0]
		}
		best := slices.MaxFunc(career.Fights, func(a, b fourstate.Encounter) int { return int(least(a)) - int(least(b)) })
		// A MINE wins by no rank, and so does a SAPPER that clears one.
		if kinds[0] > least(best) && kinds[0] <= fourstate.Marshal {
			said = append(said, l.T("At move %d that piece beat a %s or better, so it is higher, and no BOMB.", best.Number, l.Phrase(least(best).String())))
		}
	}
	barred := func(kind fourstate.Kind) bool { return view.Rules().CheckPlace(kind, career.Home) != nil }
	if career.Moves > 0 && !career.Turned {
		said = append(said, l.T("It has moved, so it is no MINE."))
	} else if career.Moves == 0 && barred(fourstate.Mine) {
		said = append(said, l.T("It is not in the back two rows, so it is no MINE."))
	}
	if !career.Turned && len(career.Fights) == 0 && barred(fourstate.Bomb) {
		said = append(said, l.T("It started in the front row, so it is no BOMB."))
	}
	if kinds[len(kinds)-1] == fourstate.General && showsColours(view, career.Seat()) {
		said = append(said, l.T("Its COLOURS are showing, so its MARSHAL is dead."))
	}
	for _, kind := range slices.Compact([]fourstate.Kind{kinds[0], kinds[len(kinds)-1]}) {
		names = append(names, l.Phrase(kind.String()))
	}
	if len(names) > 1 {
		names = []string{l.T("%s to %s", names[0], names[1])}
	}
	return i18n.Sentences(append(said, l.T("With all else that is known, it can only be: %s.", names[0]))...)
}

func showsColours(view *fourstate.View, seat fourstate.Seat) bool {
	return view.At(fourstate.At(int(seat), 5, 1)).Kind == fourstate.Colours || view.At(fourstate.At(int(seat), 5, 3)).Kind == fourstate.Colours
}
