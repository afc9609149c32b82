package study

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
	"jadewar/internal/learning/explain"
	"jadewar/internal/learning/study"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// retryTime is the time for each search that evaluates a move that is tried in place of a mistake.
const retryTime = 400 * time.Millisecond

// retryScreen sets each of a player's marked moves as a puzzle, seen as they saw it.
type retryScreen struct {
	*boardui.Context
	view.Still
	from       *Screen
	mistakes   []*study.Node
	number     int
	board      view.Board
	mirror     *table.Mirror
	evaluation boardui.Task
	verdict    string // "" until a move has been tried
	solved     bool
}

// isOwnSeat reports whether a seat's mistakes are the user's to retry. That is the seat whose view is shown, or else
// the seat that they played, or else any person's seat.
func (s *Screen) isOwnSeat(seat int) bool {
	switch {
	case s.viewer >= 0:
		return seat == s.viewer
	case s.ownSeat != view.Nobody:
		return seat == s.ownSeat
	}
	return !s.mirror.Player(seat).Display.IsBot() ||
		!slices.ContainsFunc(s.mirror.Players, func(p table.Player) bool { return !p.Display.IsBot() })
}

func (s *Screen) myMistakes() (mistakes []*study.Node) {
	for _, n := range s.review.job.Nodes {
		if s.mark(n) != "" && s.isOwnSeat(n.Seat) {
			mistakes = append(mistakes, n)
		}
	}
	return mistakes
}

// retry sets the user's mistakes as puzzles. If first is not nil, that move is the first puzzle, whoever made it.
func (s *Screen) retry(first *study.Node) {
	mistakes := s.myMistakes()
	if first != nil {
		later := slices.DeleteFunc(mistakes, func(n *study.Node) bool { return n.Number <= first.Number })
		mistakes = slices.Insert(later, 0, first)
	}
	switch {
	case !s.review.done():
		s.Send(ui.StatusMsg{Text: s.T("The review is not finished yet.")})
	case len(mistakes) == 0:
		s.Send(ui.StatusMsg{Text: s.T("None of your moves is marked.")})
	default:
		r := &retryScreen{Context: s.Context.Context, from: s, mistakes: mistakes}
		s.pause()
		s.Push(r)
		r.begin()
	}
}

func (r *retryScreen) mistake() *engine.Verdict { return r.from.review.verdicts[r.mistakes[r.number]] }

func (r *retryScreen) begin() {
	n := r.mistakes[r.number]
	r.evaluation.Stop()
	r.verdict = ""
	r.solved = false
	r.mirror = r.from.mirrorWithNames(n.Parent, n.Seat)
	r.board = r.from.game.NewBoard(r.Context, r, nil)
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

func (r *retryScreen) Close()                 { r.evaluation.Stop() }
func (r *retryScreen) CanAct() bool           { return !r.solved && !r.evaluation.Running() }
func (r *retryScreen) Mouse(msg tea.MouseMsg) { r.board.Mouse(msg) }

func (r *retryScreen) Act(a table.Action) {
	if a.Verb != table.Move {
		return
	}
	mistake := r.mistake()
	move, err := r.from.study.CheckMove(r.mistakes[r.number].Parent, a.Text)
	switch {
	case err != nil:
		r.ShowError(err)
	case move == mistake.Best:
		answer := strings.TrimSpace(view.Written(move) + " " + r.from.reasonForBest(r.mistakes[r.number]))
		r.verdict = r.T("Yes: %s.", answer)
		r.solved = true
	case move == mistake.Move:
		r.verdict = i18n.JoinSentences(r.T("That is the move that was played."), r.refute(*mistake))
	default:
		r.evaluate(move)
	}
}

func (r *retryScreen) evaluate(move string) {
	played := engine.PlayedMove{Before: r.mirror, Step: table.Step{Move: move}}
	r.evaluation.Start(r.Context, func(ctx context.Context, _ func(boardui.Then)) boardui.Then {
		verdict, err := engine.EvaluateMove(ctx, played, engine.Limits{Time: retryTime}, rand.Uint64())
		if err != nil {
			return func() { r.ShowError(err) }
		}
		return func() { r.showEvaluation(verdict) }
	})
}

// showEvaluation accepts a move that loses little, and is clearly better than the mistake.
func (r *retryScreen) showEvaluation(v engine.Verdict) {
	mistake := r.mistake()
	move := view.Written(v.Move)
	figure := engine.FormatEvaluation(r.Language, v.ChanceAfter, v.ProvedAfter)
	r.solved = v.Mark == "" && v.ChanceAfter > (mistake.Chance+mistake.ChanceAfter)/2
	if r.solved {
		r.verdict = r.T("Yes: %s is good too (%s). The engine plays %s.", move, figure, view.Written(mistake.Best))
	} else {
		r.verdict = i18n.JoinSentences(r.T("%s is not enough (%s).", move, figure), r.refute(v))
	}
}

// refute says what is wrong with a move, and invites another try.
func (r *retryScreen) refute(v engine.Verdict) string {
	refutation := ""
	if position, err := explain.NewPosition(r.mirror); err == nil {
		refutation = position.Refute(explain.NewVoice(r.Language, r.mirror.Players, r.mirror.Seat), v.Move,
			v.Refutation)
	}
	return i18n.JoinSentences(refutation, r.T("Try another, or press h for a hint."))
}

func (r *retryScreen) Commands() []boardui.Command {
	commands := []boardui.Command{boardui.Bind("enter space n", r.T("next|lesson or puzzle"), r.next)}
	if !r.solved {
		commands = append(
			r.board.Commands(),
			boardui.Bind("n", r.T("skip"), r.next),
			boardui.Bind("h", r.T("hint"), func() {
				r.board.Suggest(r.mistake().Best)
				r.Send(ui.StatusMsg{Text: view.Hint(r.Language, r.from.game, r.mirror, r.mistake().Best, "")})
			}),
			view.TypeCommand(r.Context, r),
		)
	}
	return append(commands, r.BackCommand(r), r.HelpCommand(r.board.Legend))
}

func (r *retryScreen) Draw(f *boardui.Frame) {
	const taskRows = 3
	v := r.mistake()
	move := r.from.game.MoveName(r.Language, &r.mirror.State, v.Move)
	before := engine.FormatEvaluation(r.Language, v.Chance, v.Proved)
	after := engine.FormatEvaluation(r.Language, v.ChanceAfter, v.ProvedAfter)
	task := r.T("At move %d, %s played %s (%s → %s). Find a better move.",
		v.Number, r.from.name(v.Seat), move, before, after)
	room := r.board.Draw(f, view.Needs{StripRows: taskRows})
	view.DrawTask(f, room.Strip, r.T("Mistake %d of %d", r.number+1, len(r.mistakes)), task)
	switch {
	case r.evaluation.Running():
		f.Status(r.T("Thinking")+" "+f.Spinner(), f.Faint)
	case r.solved:
		f.Alert(r.verdict, f.Accent)
	case r.verdict != "":
		f.Alert(r.verdict, f.Warning)
	default:
		f.Status(r.board.PointedAt(), f.Faint)
	}
}
