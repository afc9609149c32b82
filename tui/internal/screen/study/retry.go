package study

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/engine"
	"jadewar/internal/learning/study"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// retryThought is the time for each thought about a move that is tried in place of a mistake.
const retryThought = 400 * time.Millisecond

// retryScreen sets each of a player's marked moves as a puzzle, seen as they saw it.
type retryScreen struct {
	*boardui.Context
	view.Still
	from     *Screen
	mistakes []*study.Node
	number   int
	board    view.Board
	mirror   *table.Mirror
	weighing boardui.Task
	verdict  string // "" until a move has been tried
	solved   bool
}

// mine reports whether a seat is the viewer's: the one whose eyes they have, or that they played, or else any person's.
func (s *Screen) mine(seat int) bool {
	switch {
	case s.viewer >= 0:
		return seat == s.viewer
	case s.own != view.Nobody:
		return seat == s.own
	}
	return !s.mirror.Player(seat).Display.IsBot() ||
		!slices.ContainsFunc(s.mirror.Players, func(p table.Player) bool { return !p.Display.IsBot() })
}

func (s *Screen) myMistakes() (mistakes []*study.Node) {
	for _, n := range s.review.job.Nodes {
		if s.mark(n) != "" && s.mine(n.Seat) {
			mistakes = append(mistakes, n)
		}
	}
	return mistakes
}

func (s *Screen) retry() {
	mistakes := s.myMistakes()
	switch {
	case !s.review.done():
		s.Send(ui.StatusMsg{Text: s.T("The review is not finished yet.")})
	case len(mistakes) == 0:
		s.Send(ui.StatusMsg{Text: s.T("None of your moves is marked.")})
	default:
		r := &retryScreen{Context: s.Context.Context, from: s, mistakes: mistakes}
		s.rest()
		s.Push(r)
		r.begin()
	}
}

func (r *retryScreen) mistake() *engine.Verdict { return r.from.review.verdicts[r.mistakes[r.number]] }

func (r *retryScreen) begin() {
	n := r.mistakes[r.number]
	r.weighing.Stop()
	r.mirror, r.verdict, r.solved = r.from.study.Mirror(n.Parent, n.Seat), "", false
	r.mirror.Players, r.board = r.from.mirror.Players, r.from.game.NewBoard(r.Context, r, nil)
	r.ShowError(r.board.Sync(r.mirror))
}

func (r *retryScreen) next() {
	if r.number+1 == len(r.mistakes) {
		r.Pop(r)
		r.Send(ui.StatusMsg{Text: r.T("That was the last of the mistakes.")})
		return
	}
	r.number++
	r.begin()
}

func (r *retryScreen) Close()                 { r.weighing.Stop() }
func (r *retryScreen) CanAct() bool           { return !r.solved && !r.weighing.Running() }
func (r *retryScreen) Mouse(msg tea.MouseMsg) { r.board.Mouse(msg) }

func (r *retryScreen) Act(a table.Action) {
	if a.Verb != table.Move {
		return
	}
	mistake, position := r.mistake(), r.mirror
	var err error
	switch a.Text, err = r.from.study.CheckMove(r.mistakes[r.number].Parent, a.Text); {
	case err != nil:
		r.ShowError(err)
	case a.Text == mistake.Best:
		r.verdict, r.solved = r.T("Yes: %s %s.", view.Written(a.Text), r.Translate(mistake.Reason)), true
	case a.Text == mistake.Move:
		r.verdict = r.T("That is the move that was played. Try another.")
	default:
		r.weighing.Start(r.Context, func(ctx context.Context, _ func(boardui.Then)) boardui.Then {
			v, err := engine.EvaluateMove(
				ctx,
				engine.PlayedMove{Before: position, Step: table.Step{Move: a.Text}},
				engine.Limits{Time: retryThought},
				rand.Uint64(),
			)
			return func() {
				if r.ShowError(err); err == nil {
					r.judge(v)
				}
			}
		})
	}
}

// judge accepts a move that loses little, and is clearly better than the mistake.
func (r *retryScreen) judge(v engine.Verdict) {
	mistake, figure := r.mistake(), engine.FormatEvaluation(r.Language, v.ChanceAfter, v.ProvedAfter)
	if r.solved = v.Mark == "" && v.ChanceAfter > (mistake.Chance+mistake.ChanceAfter)/2; r.solved {
		r.verdict = r.T(
			"Yes: %s is good too (%s). The engine plays %s.",
			view.Written(v.Move),
			figure,
			view.Written(mistake.Best),
		)
	} else {
		r.verdict = r.T("%s is not enough (%s). Try another, or press h for the answer.", view.Written(v.Move), figure)
	}
}

func (r *retryScreen) Commands() []boardui.Command {
	commands := []boardui.Command{boardui.Bind("enter space n", r.T("next|lesson or puzzle"), r.next)}
	if !r.solved {
		commands = append(
			r.board.Commands(),
			boardui.Bind("n", r.T("skip"), r.next),
			boardui.Bind("h", r.T("hint"), func() {
				r.board.Suggest(r.mistake().Best)
				r.Send(ui.StatusMsg{Text: view.Hint(r.Language, r.from.game, &r.mirror.State, r.mistake().Best, "")})
			}),
			view.TypeCommand(r.Context, r),
		)
	}
	return append(commands, r.BackCommand(r), r.HelpCommand(r.board.Legend))
}

func (r *retryScreen) Draw(f *boardui.Frame) {
	v := r.mistake()
	task := r.T(
		"At move %d, %s played %s, and went from %s to %s. Find a better move.",
		v.Number,
		r.from.name(v.Seat),
		r.from.game.MoveName(r.Language, &r.mirror.State, v.Move),
		engine.FormatEvaluation(
			r.Language,
			v.Chance,
			v.Proved,
		),
		engine.FormatEvaluation(r.Language, v.ChanceAfter, v.ProvedAfter),
	)
	view.DrawTask(
		f,
		r.board.Draw(f, view.Needs{StripRows: 3}).Strip,
		r.T("Mistake %d of %d", r.number+1, len(r.mistakes)),
		task,
	)
	switch pointed := r.board.PointedAt(); {
	case r.weighing.Running():
		f.Status(r.T("Thinking")+" "+f.Spinner(), f.Faint)
	case r.verdict != "":
		f.Status(r.verdict, boardui.Pick(r.solved, f.Accent, f.Warning))
	default:
		f.Status(pointed, f.Faint)
	}
}
