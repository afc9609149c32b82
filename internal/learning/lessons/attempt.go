package lessons

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/jade"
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

// Try starts an attempt, with a name for each seat, counted round from the learner's.
func (l *Lesson) Try(names [table.MaxSeats]string) (*Attempt, error) {
	r, err := l.record()
	if err != nil {
		return nil, err
	}
	a, own := &Attempt{lesson: l, game: r.Game, match: r.Match, Left: l.Moves}, 0
	if r.Match != nil {
		replay, err := r.Replay()
		if err != nil {
			return nil, err
		}
		a.Events = replay.Events()
		own, _ = r.Match.Turn()
	}
	sitting, seats := r.Sitting, r.Game.Traits().Seats
	sitting.NoDeductions = !l.Deductions
	for i, seat := range seats {
		place := sitting.Place(seat)
		place.Name, place.Ready = names[(i-slices.Index(seats, own)+len(seats))%len(seats)], seat != own
		if seat == own && l.Draft != "" {
			place.Layout = l.Draft
		}
	}
	a.State, a.Given = *sitting.State(own, r.Match, len(a.Events)), len(a.Events)
	if l.Goal == Reach {
		a.Target = l.Point
	}
	return a, nil
}

// Moral returns what is to be learned from an attempt that has succeeded.
func (a *Attempt) Moral(l i18n.Language) string {
	if a.lesson.why != nil {
		return a.lesson.why(l, a)
	}
	return l.Phrase(a.lesson.Moral)
}

// Hint returns a move that succeeds from where the attempt stands, or the finished layout. The attempt must be Trying.
func (a *Attempt) Hint() string {
	if a.Left == a.lesson.Moves {
		return a.lesson.Answers[0]
	}
	return a.solutions(a.match, a.Left)[0]
}

// Act takes the learner's move or layout, answers it, and judges the attempt.
func (a *Attempt) Act(action table.Action) error {
	if a.match == nil {
		return a.deploy(action.Text)
	}
	event, err := a.play(action.Text)
	if err != nil {
		return err
	}
	a.Left--
	if a.reached(a.match, event, a.Left) {
		a.Verdict = Solved
		return nil
	}
	reply, escapes := a.bestReply(event)
	if escapes {
		a.Verdict = Failed
	}
	if reply != "" {
		_, err = a.play(reply)
	}
	// A reply in Jade may have nothing left but to complete the learner's win.
	if a.Over() && slices.Contains(a.View.Winners, a.Seat) && a.lesson.Goal == Win {
		a.Verdict = Solved
	}
	return err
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

func (a *Attempt) play(move string) (table.Event, error) {
	event, err := a.match.Apply(table.Step{Verb: table.Move, Move: move})
	if err == nil {
		a.Events, a.View = append(a.Events, event), new(a.match.View(a.Seat))
	}
	return event, err
}

// reached reports whether the learner's move has met the goal, with some moves left.
func (a *Attempt) reached(m table.Match, event table.Event, left int) bool {
	report := games.ReportOf(event)
	there := report.Moved && report.Move.To.String() == a.lesson.Point
	switch a.lesson.Goal {
	case Span:
		game := a.jadeOf(m)
		return game.ChainAt(game.Moves()[game.Played()-1].Cell).Sides.Has(jade.Top | jade.Bottom)
	case Survive:
		return left == 0 && !a.beaten(m) && !slices.ContainsFunc(legal(m), func(reply string) bool {
			next, _ := after(m, reply)
			return a.beaten(next)
		})
	case Reach:
		return there && report.Outcome == fourstate.Moves
	case Remove:
		return there && (report.Outcome == fourstate.Wins || report.Outcome == fourstate.Both)
	case Beat:
		return there && report.Outcome == fourstate.Wins
	case Fight:
		return report.Outcome != fourstate.Moves
	case Answer:
		return slices.Contains(a.lesson.Answers, event.Move)
	}
	_, playing := m.Turn()
	return !playing && slices.Contains(m.View(table.Onlooker).Winners, a.Seat)
}

// beaten reports whether the learner or their ally has lost.
func (a *Attempt) beaten(m table.Match) bool {
	if _, playing := m.Turn(); !playing {
		return !slices.Contains(m.View(table.Onlooker).Winners, a.Seat)
	}
	ally, allied := a.game.Traits().Allies[a.Seat]
	return m.Defeated(a.Seat) || allied && m.Defeated(ally)
}

func (a *Attempt) jadeOf(m table.Match) *jade.Game {
	// The match is this package's own, so its view is sound.
	game, _ := games.JadeOf(&table.State{Setup: a.Setup, View: new(m.View(table.Onlooker))})
	return game
}
