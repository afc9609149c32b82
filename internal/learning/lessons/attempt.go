package lessons

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

// A Status is the status of an attempt.
type Status int

// The statuses of an attempt.
const (
	InProgress Status = iota
	Solved
	Failed
)

// An Attempt is one try at a lesson. Its Mirror is what the learner sees.
type Attempt struct {
	table.Mirror
	Status    Status
	MovesLeft int // The number of moves that the learner has left.
	// SetupSteps is the number of Events that set up the position, before the learner's first move.
	SetupSteps int
	// Target is the point to reach, if that is the goal.
	Target string

	lesson *Lesson
	game   table.Game
	match  table.Match // It is nil in a lesson about deploying, where the game has not begun.
}

// Start starts an attempt. names holds the learner's name, and then the other players' names in turn order.
func (l *Lesson) Start(names [table.MaxSeats]string) (*Attempt, error) {
	r, err := l.record()
	if err != nil {
		return nil, err
	}
	a := &Attempt{lesson: l, game: r.Game, match: r.Match, MovesLeft: l.Moves}
	learner := 0
	if r.Match != nil {
		replay, err := r.Replay()
		if err != nil {
			return nil, err
		}
		a.Events = replay.Events()
		learner, _ = r.Match.Turn()
	}
	sitting := r.Sitting
	sitting.NoDeductions = !l.ShowDeductions
	seats := r.Game.Traits().Seats
	learnerIndex := slices.Index(seats, learner)
	for i, seat := range seats {
		place := sitting.Place(seat)
		place.Name = names[(i-learnerIndex+len(seats))%len(seats)]
		place.Ready = seat != learner
		if seat == learner && l.Draft != "" {
			place.Layout = l.Draft
		}
	}
	a.State = *sitting.State(learner, r.Match, len(a.Events))
	a.SetupSteps = len(a.Events)
	if l.Goal == Reach {
		a.Target = l.Point
	}
	return a, nil
}

// Explanation returns the translated explanation of an attempt that has succeeded.
func (a *Attempt) Explanation(l i18n.Language) string {
	if a.lesson.explain != nil {
		return a.lesson.explain(l, a)
	}
	return l.Translate(a.lesson.Explanation)
}

// Hint returns a move that succeeds in the current position, or the finished layout.
// The attempt must be neither solved nor failed.
func (a *Attempt) Hint() string {
	if a.MovesLeft == a.lesson.Moves {
		return a.lesson.Answers[0]
	}
	return a.solutions(a.match, a.MovesLeft)[0]
}

// Act applies the learner's move or layout, plays the opponent's reply, and updates the attempt's status.
func (a *Attempt) Act(action table.Action) error {
	if a.match == nil {
		return a.deploy(action.Text)
	}
	event, err := a.play(action.Text)
	if err != nil {
		return err
	}
	a.MovesLeft--
	if a.goalMet(a.match, event, a.MovesLeft) {
		a.Status = Solved
		return nil
	}
	reply, refutes := a.bestReply(event)
	if refutes {
		a.Status = Failed
	}
	if reply != "" {
		_, err = a.play(reply)
	}
	// In Jade, every move that the opponent has left may complete the learner's win.
	if a.Over() && slices.Contains(a.View.Winners, a.Seat) && a.lesson.Goal == Win {
		a.Status = Solved
	}
	return err
}

// deploy replaces the learner's layout. The lesson is solved once the layout is finished.
func (a *Attempt) deploy(text string) error {
	const mayBeUnfinished, mustBeFinished = false, true
	draft, err := a.game.CheckLayout(a.Seat, text, mayBeUnfinished)
	if err != nil {
		return err
	}
	a.Layout = draft
	if _, err := a.game.CheckLayout(a.Seat, draft, mustBeFinished); err == nil {
		a.Status = Solved
	}
	return nil
}

func (a *Attempt) play(move string) (table.Event, error) {
	event, err := a.match.Apply(table.Step{Verb: table.Move, Move: move})
	if err != nil {
		return event, err
	}
	a.Events = append(a.Events, event)
	a.View = new(a.match.View(a.Seat))
	return event, nil
}

// goalMet reports whether the learner has met the goal with the move in event, which led to the position m.
func (a *Attempt) goalMet(m table.Match, event table.Event, movesLeft int) bool {
	report := games.ReportOf(event)
	onPoint := report.Moved && report.Move.To.String() == a.lesson.Point
	switch a.lesson.Goal {
	case JoinTopAndBottom:
		game := a.jadeGame(m)
		return game.ChainAt(game.Moves()[game.Played()-1].Cell).Sides.Has(jade.Top | jade.Bottom)
	case Survive:
		defeatsLearner := func(reply string) bool {
			next, _ := afterMove(m, reply)
			return a.hasLost(next)
		}
		return movesLeft == 0 && !a.hasLost(m) && !slices.ContainsFunc(legalMoves(m), defeatsLearner)
	case Reach:
		return onPoint && report.Outcome == fourstate.Moves
	case Remove:
		return onPoint && (report.Outcome == fourstate.Wins || report.Outcome == fourstate.Both)
	case Beat:
		return onPoint && report.Outcome == fourstate.Wins
	case Fight:
		return report.Outcome != fourstate.Moves
	case PlayAnswer:
		return slices.Contains(a.lesson.Answers, event.Move)
	}
	// The goal is to win the game.
	_, playing := m.Turn()
	return !playing && slices.Contains(m.View(table.Onlooker).Winners, a.Seat)
}

// hasLost reports whether the learner or their ally has lost.
func (a *Attempt) hasLost(m table.Match) bool {
	if _, playing := m.Turn(); !playing {
		return !slices.Contains(m.View(table.Onlooker).Winners, a.Seat)
	}
	ally, allied := a.game.Traits().Allies[a.Seat]
	return m.Defeated(a.Seat) || allied && m.Defeated(ally)
}

func (a *Attempt) jadeGame(m table.Match) *jade.Game {
	// This cannot fail, because the view comes straight from a legal match.
	game, _ := games.JadeOf(&table.State{Setup: a.Setup, View: new(m.View(table.Onlooker))})
	return game
}
