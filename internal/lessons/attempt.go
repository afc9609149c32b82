package lessons

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
)

// A Verdict is how an attempt stands.
type Verdict int

// The verdicts.
const (
	Trying Verdict = iota
	Solved
	Failed
)

// An Attempt is one try at a lesson. Its Mirror is what the learner sees.
type Attempt struct {
	table.Mirror
	Verdict Verdict
	Left    int // moves
	// Given is how many of a Jade board's stones were there from the start.
	Given int
	// Target is the point to reach, if that is the goal.
	Target string

	lesson *Lesson
	game   table.Game
	match  table.Match
}

// Try starts an attempt, with names for the learner and their opponent.
func (l *Lesson) Try(learner, opponent string) (*Attempt, error) {
	game, match, err := l.begin()
	if err != nil {
		return nil, err
	}
	sitting := table.Sitting{Setup: game.Setup(), NoDeductions: true}
	for _, seat := range game.Traits().Seats {
		sitting.Places = append(sitting.Places, table.Place{Player: table.Player{Seat: seat, Name: opponent, Ready: true}})
	}
	own := sitting.Place(int(l.Role))
	own.Name, own.Ready, own.Layout = learner, false, l.Draft
	a := &Attempt{lesson: l, game: game, match: match, Left: l.Moves}
	a.State = *sitting.State(own.Seat, match, 0)
	if l.Goal == Reach {
		a.Target = l.Point
	}
	if match != nil {
		a.Given = a.View.Moves
	}
	return a, nil
}

func (a *Attempt) look() { a.View = new(a.match.View(a.Seat)) }

// Act takes the learner's move or layout, answers it, and judges the attempt.
func (a *Attempt) Act(action table.Action) error {
	if a.match == nil {
		return a.deploy(action.Text)
	}
	if err := a.play(action.Text); err != nil {
		return err
	}
	a.Left--
	switch {
	case a.reached():
		a.Verdict = Solved
	case a.Over():
		a.Verdict = Failed
	case a.lesson.isJade():
		return a.defend()
	case a.Left == 0:
		a.Verdict = Failed
	default:
		// The enemy stands still.
		_, err := a.match.Apply(table.Step{Verb: table.Skip, Seat: 2})
		a.look()
		return err
	}
	return nil
}

func (a *Attempt) deploy(draft string) (err error) {
	if draft, err = a.game.CheckLayout(a.Seat, draft, false); err != nil {
		return err
	}
	a.Layout = draft
	if _, unfinished := a.game.CheckLayout(a.Seat, draft, true); unfinished == nil {
		a.Verdict = Solved
	}
	return nil
}

func (a *Attempt) play(move string) error {
	event, err := a.match.Apply(table.Step{Verb: table.Move, Move: move})
	if err == nil {
		a.Events = append(a.Events, event)
		a.look()
	}
	return err
}

func (a *Attempt) reached() bool {
	last := games.ReportOf(a.Events[len(a.Events)-1])
	there := last.Moved && last.Move.To.String() == a.lesson.Point
	switch a.lesson.Goal {
	case Span:
		game, _ := games.JadeOf(&a.State)
		return game.ChainAt(game.Moves()[game.Played()-1].Cell).Sides.Has(jade.Top | jade.Bottom)
	case Survive:
		game, _ := games.JadeOf(&a.State)
		return !a.Over() && len(bot.WinningMoves(game, 1)) == 0
	case Reach:
		return there && last.Outcome == fourstate.Moves
	case Remove:
		return there && (last.Outcome == fourstate.Wins || last.Outcome == fourstate.Both)
	case Beat:
		return there && last.Outcome == fourstate.Wins
	case AnyFight:
		return last.Outcome != fourstate.Moves
	default:
		return slices.Contains(a.View.Winners, a.Seat)
	}
}

// defend makes the opponent's most stubborn reply. If there is one that escapes, the attempt has failed.
func (a *Attempt) defend() error {
	game, err := games.JadeOf(&a.State)
	if err != nil {
		return err
	}
	var reply jade.Move
	longest := -1
	for _, move := range game.Legal() {
		if holds := holdsOut(game, move, a.Left); holds > longest {
			reply, longest = move, holds
		}
	}
	if longest > a.Left {
		a.Verdict = Failed
	}
	if a.Left == 0 && longest <= 1 {
		return nil
	}
	err = a.play(reply.String())
	if a.reached() && a.Verdict == Trying {
		a.Verdict = Solved
	}
	return err
}

// holdsOut returns how many moves the learner needs after a reply: one more
// than they have if that is not enough, and two more if the reply wins.
func holdsOut(game *jade.Game, reply jade.Move, left int) int {
	defender := game.Turn()
	_ = game.Play(reply) // it is a legal one
	defer game.Undo()
	if winner, over := game.Winner(); over && winner == defender {
		return left + 2
	} else if over {
		return 0
	}
	need := 1
	for need <= left && len(bot.WinningMoves(game, need)) == 0 {
		need++
	}
	return need
}
