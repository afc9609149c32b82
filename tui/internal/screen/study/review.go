package study

import (
	"context"
	"math/rand/v2"
	"slices"

	"jadewar/internal/engine"
	"jadewar/internal/learning/story"
	"jadewar/internal/learning/study"
	"jadewar/internal/refusal"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

var (
	errNoReview = refusal.New("no-review", "press r to review the game first")
	errNoMoves  = refusal.New("no-moves", "there are no moves to review yet")
	errNoBetter = refusal.New("no-better", "go to a marked move first, with { or }")
)

// review is the engine's verdict on the main line, as it was when the review began.
type review struct {
	job  *study.ReviewJob // nil if there is none
	task boardui.Task
	engine.Review
	progress float64 // from 0 to 1
	verdicts map[*study.Node]*engine.Verdict
	// graph holds the chance of the story's side after each move.
	graph []float64
	// remarks caches what is said of each move, because explaining a move takes milliseconds.
	remarks map[*study.Node]string
}

func (r *review) done() bool { return r.job != nil && !r.task.Running() }

// newReviewJob prepares a review of the main line, which replays the whole game.
func (s *Screen) newReviewJob() (*study.ReviewJob, error) {
	job, err := s.study.NewReviewJob(study.AllSeats)
	if err == nil && len(job.Nodes) == 0 {
		return nil, errNoMoves
	}
	return job, err
}

// loadSavedReview shows the review that was saved for a job, and reports whether there is one.
func (s *Screen) loadSavedReview(job *study.ReviewJob) bool {
	saved, found := job.Load(s.Notebook)
	if found {
		s.review.job = job
		s.setReview(saved, 0)
		s.tellStory()
	}
	return found
}

// startReview reviews the main line in the background, unless a review of it has been saved.
func (s *Screen) startReview() {
	job, err := s.newReviewJob()
	if err != nil {
		s.ShowError(err)
		return
	}
	wasSaved := s.loadSavedReview(job)
	if wasSaved {
		s.openStory()
		return
	}
	startedAt := s.node()
	s.story = storyPanel{}
	s.review.job = job
	s.setReview(engine.Review{}, 0)
	s.review.task.Start(s.Context.Context, func(ctx context.Context, report func(boardui.Then)) boardui.Then {
		whole, err := job.Run(ctx, engine.Limits{}, rand.Uint64(), func(partial engine.Review, progress float64) {
			report(func() { s.setReview(partial, progress) })
		})
		if err == nil {
			err = job.Save(s.Notebook, whole)
		}
		return func() {
			s.setReview(whole, 1)
			s.finishReview(startedAt)
			s.ShowError(err)
		}
	})
	s.restartAnalysis()
}

// finishReview opens the story, unless the user has begun to look through the game while waiting for it.
func (s *Screen) finishReview(startedAt *study.Node) {
	s.restartAnalysis()
	if !s.isReviewCurrent() || len(s.review.Moves) < len(s.review.job.Nodes) {
		return
	}
	s.tellStory()
	if s.node() == startedAt && s.bots.level == "" && !s.annotations.Aiming {
		s.openStory()
	} else {
		s.Send(ui.StatusMsg{Text: s.T("The review is ready. Press tab for its story.")})
	}
}

func (s *Screen) setReview(result engine.Review, progress float64) {
	r := &s.review
	r.Review = result
	r.progress = progress
	r.graph = nil
	r.remarks = map[*study.Node]string{}
	if count := len(result.Moves); count > 0 {
		r.graph = story.NewChances(result.Moves, s.traits, s.storySeat(), result.Moves[count-1].Number).Values[1:]
	}
	r.verdicts = map[*study.Node]*engine.Verdict{}
	for i := range result.Moves {
		r.verdicts[r.job.Nodes[i]] = &result.Moves[i]
	}
	s.moves.rows = nil
}

// isReviewCurrent reports whether the review is of the main line as it now is.
func (s *Screen) isReviewCurrent() bool {
	return s.review.job != nil && s.study.EndsMainLine(s.review.job.Nodes)
}

func (s *Screen) mark(n *study.Node) engine.Mark {
	if v := s.review.verdicts[n]; v != nil {
		return v.Mark
	}
	return ""
}

func (s *Screen) reviewCommands() []boardui.Command {
	start := boardui.Bind("r", s.T("review"), s.startReview)
	if s.isReviewCurrent() {
		description := s.T("retry the mistakes")
		if s.viewer >= 0 || s.ownSeat != view.Nobody {
			description = s.T("retry my mistakes")
		}
		start = boardui.Bind("r", description, func() { s.retry(nil) })
		start.Hidden = !s.review.done() || len(s.myMistakes()) == 0
	}
	noMistakes := s.engineRefusal()
	if noMistakes == nil && s.review.job == nil {
		noMistakes = errNoReview
	}
	return []boardui.Command{
		boardui.Steps("{ }", "{ }", s.T("mistakes"), s.toMistake).Unless(noMistakes),
		boardui.Bind("h", s.T("better move"), func() { s.playBetter(s.node()) }).
			Unless(boardui.ErrIf(s.mark(s.node()) == "", errNoBetter)),
		start.Unless(s.engineRefusal()),
	}
}

// toMistake goes to the next marked move of the game, from a variation too, and round from the end to the start.
func (s *Screen) toMistake(direction int) {
	marked := slices.DeleteFunc(
		slices.Clone(s.review.job.Nodes),
		func(n *study.Node) bool { return s.mark(n) == "" || !s.study.Contains(n) },
	)
	if len(marked) == 0 {
		s.Send(ui.StatusMsg{Text: s.T("No move is marked.")})
		return
	}
	if direction < 0 {
		slices.Reverse(marked)
	}
	next := slices.IndexFunc(marked, func(n *study.Node) bool { return direction*(n.Number-s.node().Number) > 0 })
	s.visit(marked[max(next, 0)])
}

// playBetter adds the engine's line as a variation of a reviewed move, and plays it. It does not save the study.
func (s *Screen) playBetter(played *study.Node) {
	v := s.review.verdicts[played]
	first, err := s.study.Play(played.Parent, v.Best)
	if err != nil {
		s.ShowError(err)
		return
	}
	for n, rest := first, v.Line; n != nil && len(rest) > 0; rest = rest[1:] {
		// A line in the war rests on guessed ranks, and ends where the true ranks make it impossible.
		n, _ = s.study.Play(n, rest[0])
	}
	s.annotations.Aiming = false
	s.visit(first)
	s.playTo(s.line[s.lastIndex()])
	s.Send(ui.StatusMsg{Text: s.T("This is the better move, and what might follow. Esc goes back to the game.")})
}
