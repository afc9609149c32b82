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

// A warTask asks for an attack that is certain to succeed, whichever of its possible kinds the defender has.
type warTask struct {
	text     string
	succeeds func(rules fourstate.Rules, attacker, defender fourstate.Kind) bool
}

var (
	winFight = warTask{
		text: i18n.N("Find an attack on a face-down piece that is certain to win."),
		succeeds: func(rules fourstate.Rules, attacker, defender fourstate.Kind) bool {
			return rules.Fight(attacker, defender) == fourstate.Wins
		},
	}
	bombTopRank = warTask{
		text: i18n.N("Use a bomb on a piece that is certain to be the General or the Marshal."),
		succeeds: func(_ fourstate.Rules, attacker, defender fourstate.Kind) bool {
			return attacker == fourstate.Bomb && (defender == fourstate.General || defender == fourstate.Marshal)
		},
	}
	removeHighRank = warTask{
		text: i18n.N("Find an attack, not with a bomb, that is certain to remove a Colonel or a higher rank."),
		succeeds: func(rules fourstate.Rules, attacker, defender fourstate.Kind) bool {
			isHighRank := defender >= fourstate.Colonel && defender <= fourstate.Marshal
			return attacker != fourstate.Bomb && isHighRank && rules.Fight(attacker, defender) != fourstate.Loses
		},
	}
)

// A warLevel describes the war's puzzles at one level of difficulty.
type warLevel struct {
	tasks          []warTask
	showDeductions bool
	maxMoves       int // A puzzle is taken from the first maxMoves moves of a game.
}

// Where deductions are not shown, the learner must work them out from all the moves so far. Those levels therefore use
// positions early in the war.
var warLevels = [...]warLevel{
	{tasks: []warTask{winFight}, showDeductions: true, maxMoves: 120},
	{tasks: []warTask{bombTopRank, removeHighRank}, showDeductions: true, maxMoves: 200},
	{tasks: []warTask{winFight, bombTopRank}, maxMoves: 40},
	{tasks: []warTask{winFight, bombTopRank, removeHighRank}, maxMoves: 80},
}

// WarPuzzles generates positions from wars between bots that imitate human players.
// The answer can always be proved from what the seat on turn knows.
var WarPuzzles = PuzzleGenerator{Levels: len(warLevels), New: newWarPuzzle}

func newWarPuzzle(level int, rng *rand.Rand) *Lesson {
	spec := warLevels[level]
	task := spec.tasks[rng.IntN(len(spec.tasks))]
	for {
		if puzzle := findWarPuzzle(spec, task, rng); puzzle != nil {
			return puzzle
		}
	}
}

// findWarPuzzle plays one war between bots, and returns its first position that suits the task, or nil.
func findWarPuzzle(level warLevel, task warTask, rng *rand.Rand) *Lesson {
	rules := fourstate.Rules{Modern: true}
	player := bot.New(bot.Normal, rng.Uint64())
	r := record.New(games.War(rules))
	var layouts [table.MaxSeats]fourstate.Layout
	for seat := range layouts {
		layouts[seat] = rules.Fill(fourstate.Layout{}, rng)
		r.Sitting.Places[seat].Layout = layouts[seat].String()
	}
	war, _ := fourstate.New(rules, layouts) // Filled layouts are legal.
	history := fourstate.NewHistory(rules)
	for len(r.Steps) < level.maxMoves && !war.Over() && !war.Stuck() {
		situation := bot.Situation{View: war.View(war.Turn()), History: history}
		situation.Layouts[war.Turn()] = layouts[war.Turn()]
		if answers := task.answers(situation); answers != nil {
			return &Lesson{
				Task:           task.text,
				Position:       r.PositionText(),
				Goal:           PlayAnswer,
				Moves:          1,
				Answers:        answers,
				ShowDeductions: level.showDeductions,
				explain:        explainWar,
			}
		}
		move, _ := player.Move(context.Background(), situation, bot.Limits{})
		history.Add(war.PlayListed(move))
		r.Steps = append(r.Steps, table.Step{Verb: table.Move, Move: move.String()})
	}
	return nil
}

// answers returns the attacks that are certain to succeed at the task.
// It returns nil if there are none, or if the position is so simple that the learner could guess one.
func (t warTask) answers(s bot.Situation) (answers []string) {
	const minAttacks = 4
	knowledge := fourstate.Deduce(s.View, s.History, s.Layouts)
	attacks := 0
	for _, move := range s.View.Legal() {
		if s.View.At(move.To).Kind != fourstate.Hidden {
			continue
		}
		attacks++
		attacker := s.View.At(move.From).Kind
		failsAgainst := func(defender fourstate.Kind) bool { return !t.succeeds(s.View.Rules(), attacker, defender) }
		if !slices.ContainsFunc(knowledge.Possible(move.To).List(), failsAgainst) {
			answers = append(answers, move.String())
		}
	}
	if attacks < minAttacks || len(answers) > maxAnswers {
		return nil
	}
	return answers
}
