package study

import (
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
	"jadewar/internal/learning/story"
	"jadewar/internal/learning/study"
	"jadewar/tui/internal/view"
)

var worstFirst = [...]engine.Mark{engine.Blunder, engine.Mistake, engine.Doubtful}

// note returns what the list of moves says beside a move, or "".
func (s *Screen) note(n *study.Node) string {
	switch v := s.review.verdicts[n]; {
	case v == nil:
	case v.Mark != "":
		before := engine.FormatEvaluation(s.Language, v.Chance, v.Proved)
		after := engine.FormatEvaluation(s.Language, v.ChanceAfter, v.ProvedAfter)
		best := s.game.MoveName(s.Language, s.study.State(n.Parent, s.viewer), v.Best)
		return s.T("%s → %s, best was %s", before, after, best)
	case v.Fight != nil && v.Fight.Luck == engine.Unlucky:
		return s.T("bad luck")
	case v.Fight != nil && v.Fight.Luck == engine.Lucky:
		return s.T("good luck")
	case v.Number == s.review.ProvedFrom:
		return s.T("proved from here")
	}
	return ""
}

// remark returns all that the review says of a move, or "".
func (s *Screen) remark(n *study.Node) string {
	v := s.review.verdicts[n]
	if v == nil {
		return ""
	}
	remark, isCached := s.review.remarks[n]
	if !isCached {
		remark = i18n.JoinSentences(s.markRemark(n, v), s.fightRemark(v))
		s.review.remarks[n] = remark
	}
	return remark
}

// markRemark says how bad a marked move was, and what was better. It returns "" for any other move.
func (s *Screen) markRemark(n *study.Node, v *engine.Verdict) string {
	if v.Mark == "" {
		return ""
	}
	better := s.note(n)
	if reason := s.reasonForBest(n); reason != "" {
		better = s.T("%s, which %s", better, reason)
	}
	return s.T("%s by %s: %s.", s.markName(v.Mark), s.name(v.Seat), better)
}

// reasonForBest says what the engine's move does in the place of a reviewed one, or returns "".
func (s *Screen) reasonForBest(n *study.Node) string {
	v := s.review.verdicts[n]
	before := s.mirrorWithNames(n.Parent, n.Seat)
	return view.Reason(s.Language, before, s.ownSeat, v.Best, engine.Outlook(v.Proved, v.Proved))
}

func (s *Screen) markName(mark engine.Mark) string {
	switch mark {
	case engine.Blunder:
		return s.T("A blunder")
	case engine.Mistake:
		return s.T("A mistake")
	default:
		return s.T("A doubtful move")
	}
}

// fightRemark says which piece a move attacked, if the move was marked or its outcome was unlikely.
func (s *Screen) fightRemark(v *engine.Verdict) string {
	if v.Fight == nil || v.Fight.Defender == "" {
		return ""
	}
	defender := s.game.KindName(s.Language, v.Fight.Defender)
	chance := engine.FormatPercent(v.Fight.OutcomeChance)
	switch {
	case v.Fight.Luck == engine.Unlucky:
		return s.T("Bad luck: it met the %s, and %s of such attacks go so.", defender, chance)
	case v.Fight.Luck == engine.Lucky:
		return s.T("Good luck: it met the %s, and %s of such attacks go so.", defender, chance)
	case v.Mark != "":
		return s.T("The move played met the %s.", defender)
	}
	return ""
}

// overview returns the story's summary, and what else is to be said of the whole review.
func (s *Screen) overview() string {
	moves := s.review.Moves
	var sentences []string
	if s.story.Story != nil {
		sentences = append(sentences, story.Text(s.voice(), s.story.Summary))
	}
	if from := s.review.ProvedFrom; from > 0 && from < moves[len(moves)-1].Number {
		sentences = append(sentences, s.T("From move %d on, it is certain who should win.", from))
	}
	if evaluated := s.review.NumEvaluated(); evaluated < len(moves) {
		sentences = append(sentences,
			s.T("The game is long, so only %d of its %d moves were weighed.", evaluated, len(moves)))
	}
	return i18n.JoinSentences(sentences...)
}

// markCounts returns a line for each player who has any marked moves.
func (s *Screen) markCounts() string {
	var lines []string
	for _, seat := range s.traits.Seats {
		counts := map[engine.Mark]int{}
		for _, v := range s.review.Moves {
			if v.Seat == seat {
				counts[v.Mark]++
			}
		}
		var parts []string
		for _, mark := range worstFirst {
			if counts[mark] > 0 {
				parts = append(parts, s.formatMarkCount(mark, counts[mark]))
			}
		}
		if parts != nil {
			lines = append(lines, s.T("%s: %s", s.name(seat), strings.Join(parts, s.T(", "))))
		}
	}
	return strings.Join(lines, "\n")
}

func (s *Screen) formatMarkCount(mark engine.Mark, count int) string {
	switch {
	case mark == engine.Blunder && count == 1:
		return s.T("1 blunder")
	case mark == engine.Blunder:
		return s.T("%d blunders", count)
	case mark == engine.Mistake && count == 1:
		return s.T("1 mistake")
	case mark == engine.Mistake:
		return s.T("%d mistakes", count)
	}
	return s.T("%d doubtful", count)
}
