package study

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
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
	share    float64 // of the work that is done
	verdicts map[*study.Node]*engine.Verdict
	graph    []float64
}

func (r *review) done() bool { return r.job != nil && !r.task.Running() }

// startReview takes up the review that was kept of the main line. Failing that, it makes one if that is wanted.
func (s *Screen) startReview(wanted bool) {
	job, err := s.study.NewReviewJob(study.AllSeats)
	if err = cmp.Or(err, boardui.ErrIf(err == nil && len(job.Nodes) == 0, errNoMoves)); err != nil {
		s.ShowError(boardui.ErrIf(wanted, err))
		return
	}
	kept, found := job.Load(s.Notebook)
	if !found && !wanted {
		return
	}
	s.review.job = job
	if s.takeReview(kept, 0); found {
		return
	}
	s.review.task.Start(s.Context.Context, func(ctx context.Context, report func(boardui.Then)) boardui.Then {
		whole, err := job.Run(ctx, engine.Limits{}, rand.Uint64(), func(sofar engine.Review, share float64) {
			report(func() { s.takeReview(sofar, share) })
		})
		if err == nil {
			err = job.Save(s.Notebook, whole)
		}
		return func() {
			s.takeReview(whole, 1)
			s.think()
			s.Send(ui.StatusMsg{Text: s.summary()})
			s.ShowError(err)
		}
	})
	s.think()
}

func (s *Screen) takeReview(found engine.Review, share float64) {
	r := &s.review
	r.Review, r.share, r.graph, r.verdicts = found, share, study.WinProbabilities(
		found.Moves,
		s.traits,
	), map[*study.Node]*engine.Verdict{}
	for i := range found.Moves {
		r.verdicts[r.job.Nodes[i]] = &found.Moves[i]
	}
	s.moves.rows = nil
}

// reviewed reports whether the review is of the main line as it now is.
func (s *Screen) reviewed() bool {
	return s.review.job != nil && s.study.EndsMainLine(s.review.job.Nodes)
}

func (s *Screen) mark(n *study.Node) engine.Mark {
	if v := s.review.verdicts[n]; v != nil {
		return v.Mark
	}
	return ""
}

func (s *Screen) reviewCommands() []boardui.Command {
	start := boardui.Bind("r", s.T("review"), func() { s.startReview(true) })
	if s.reviewed() {
		start = boardui.Bind(
			"r",
			boardui.Pick(s.viewer >= 0 || s.own != view.Nobody, s.T("retry my mistakes"), s.T("retry the mistakes")),
			s.retry,
		)
		start.Hidden = !s.review.done() || len(s.myMistakes()) == 0
	}
	return []boardui.Command{
		boardui.Steps("{ }", "{ }", s.T("mistakes"), s.toMistake).
			Unless(cmp.Or(s.forbidden(), boardui.ErrIf(s.review.job == nil, errNoReview))),
		boardui.Bind("h", s.T("better move"), s.showBetter).Unless(boardui.ErrIf(s.mark(s.node()) == "", errNoBetter)),
		start.Unless(s.forbidden()),
	}
}

// toMistake goes to the next marked move of the game, from a variation too, and round from the end to the start.
func (s *Screen) toMistake(way int) {
	marked := slices.DeleteFunc(
		slices.Clone(s.review.job.Nodes),
		func(n *study.Node) bool { return s.mark(n) == "" || !s.study.Contains(n) },
	)
	if len(marked) == 0 {
		s.Send(ui.StatusMsg{Text: s.T("No move is marked.")})
		return
	}
	if way < 0 {
		slices.Reverse(marked)
	}
	next := slices.IndexFunc(marked, func(n *study.Node) bool { return way*(n.Number-s.node().Number) > 0 })
	s.visit(marked[max(next, 0)])
}

// showBetter adds the engine's line as a variation of the marked move that is shown. That is not worth a file of its
// own.
func (s *Screen) showBetter() {
	v := s.review.verdicts[s.node()]
	first, err := s.study.Play(s.node().Parent, v.Best)
	if s.ShowError(err); err != nil {
		return
	}
	for n, rest := first, v.Line; n != nil && len(rest) > 0; rest = rest[1:] {
		// A line in the war rests on guessed ranks, and ends where the true ones part from it.
		n, _ = s.study.Play(n, rest[0])
	}
	s.notes.Aiming = false
	s.visit(first)
	s.Send(ui.StatusMsg{Text: s.T("This is the better move. → follows its line, and esc goes back to the game.")})
}

// note is what the list of moves says beside a move, or "".
func (s *Screen) note(n *study.Node) string {
	switch v := s.review.verdicts[n]; {
	case v == nil:
	case v.Mark != "":
		best := s.game.MoveName(s.Language, s.study.State(n.Parent, s.viewer), v.Best)
		return s.T(
			"%s → %s, best was %s",
			engine.FormatEvaluation(s.Language, v.Chance, v.Proved),
			engine.FormatEvaluation(s.Language, v.ChanceAfter, v.ProvedAfter),
			best,
		)
	case v.Fight != nil && v.Fight.Luck != "":
		return boardui.Pick(v.Fight.Luck == engine.Unlucky, s.T("bad luck"), s.T("good luck"))
	case v.Number == s.review.ProvedFrom:
		return s.T("proved from here")
	}
	return ""
}

// remark is all that the review says of a move, or "".
func (s *Screen) remark(n *study.Node) string {
	v := s.review.verdicts[n]
	if v == nil {
		return ""
	}
	var said []string
	if v.Mark != "" {
		kind := map[engine.Mark]string{
			engine.Doubtful: s.T("A doubtful move"),
			engine.Mistake:  s.T("A mistake"),
			engine.Blunder:  s.T("A blunder"),
		}[v.Mark]
		said = append(said, s.T("%s by %s: %s, which %s.", kind, s.name(v.Seat), s.note(n), s.Translate(v.Reason)))
	}
	switch fight := v.Fight; {
	case fight == nil || fight.Defender == "":
	case fight.Luck == engine.Unlucky:
		said = append(
			said,
			s.T(
				"Bad luck: it met the %s, and %s of such attacks go so.",
				s.game.KindName(s.Language, fight.Defender),
				engine.FormatPercent(fight.OutcomeChance),
			),
		)
	case fight.Luck == engine.Lucky:
		said = append(
			said,
			s.T(
				"Good luck: it met the %s, and %s of such attacks go so.",
				s.game.KindName(s.Language, fight.Defender),
				engine.FormatPercent(fight.OutcomeChance),
			),
		)
	case v.Mark != "":
		said = append(said, s.T("The move played met the %s.", s.game.KindName(s.Language, fight.Defender)))
	}
	return i18n.JoinSentences(said...)
}

// summary says where the game turned.
func (s *Screen) summary() string {
	const mostNamed = 3
	marked := slices.DeleteFunc(slices.Clone(s.review.Moves), func(v engine.Verdict) bool { return v.Mark == "" })
	// Of equal losses the later counts for more, as it was not made good.
	slices.Reverse(marked)
	slices.SortStableFunc(
		marked,
		func(a, b engine.Verdict) int { return cmp.Compare(b.Chance-b.ChanceAfter, a.Chance-a.ChanceAfter) },
	)
	all := len(marked)
	marked = marked[:min(all, mostNamed)]
	slices.SortFunc(marked, func(a, b engine.Verdict) int { return a.Number - b.Number })
	var numbers []string
	for _, v := range marked {
		numbers = append(numbers, strconv.Itoa(v.Number))
	}
	said := s.T("No move was a clear mistake.")
	if onlyDoubtful := !slices.ContainsFunc(
		marked,
		func(v engine.Verdict) bool { return v.Mark != engine.Doubtful },
	); onlyDoubtful &&
		len(numbers) > 0 {
		said = s.T("Doubtful moves: %s.", strings.Join(numbers, s.T(", ")))
	} else if len(
		numbers,
	) > 0 {
		said = boardui.Pick(
			len(numbers) == 1,
			s.T("The game turned at move %s.", numbers[0]),
			s.T("The game turned at moves %s.", strings.Join(numbers, s.T(", "))),
		)
	}
	if all > mostNamed {
		said = i18n.JoinSentences(said, s.T("%d are marked in all.", all))
	}
	if from := s.review.ProvedFrom; from > 0 && from < s.review.Moves[len(s.review.Moves)-1].Number {
		said = i18n.JoinSentences(said, s.T("From move %d on, it is certain who should win.", from))
	}
	if weighed, moves := s.review.NumEvaluated(), len(s.review.Moves); weighed < moves {
		said = i18n.JoinSentences(
			said,
			s.T("The game is long, so only %d of its %d moves were weighed.", weighed, moves),
		)
	}
	return said
}

var worstFirst = [...]engine.Mark{engine.Blunder, engine.Mistake, engine.Doubtful}

// tally counts each player's marks, a line each.
func (s *Screen) tally() string {
	var lines []string
	for _, seat := range s.traits.Seats {
		counts := map[engine.Mark]int{}
		for _, v := range s.review.Moves {
			counts[v.Mark] += boardui.Pick(v.Seat == seat, 1, 0)
		}
		var parts []string
		for i, mark := range worstFirst {
			count := counts[mark]
			one := [...]string{s.T("1 blunder"), s.T("1 mistake"), s.T("%d doubtful", count)}
			many := [...]string{s.T("%d blunders", count), s.T("%d mistakes", count), s.T("%d doubtful", count)}
			if count > 0 {
				parts = append(parts, boardui.Pick(count == 1, one, many)[i])
			}
		}
		if parts != nil {
			lines = append(lines, s.T("%s: %s", s.name(seat), strings.Join(parts, s.T(", "))))
		}
	}
	return strings.Join(lines, "\n")
}
