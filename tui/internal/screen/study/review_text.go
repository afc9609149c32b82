package study

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
	"jadewar/internal/learning/study"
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
	var sentences []string
	if v.Mark != "" {
		mark := s.T("%s by %s: %s, which %s.", s.markName(v.Mark), s.name(v.Seat), s.note(n), s.Translate(v.Reason))
		sentences = append(sentences, mark)
	}
	if fight := s.fightRemark(v); fight != "" {
		sentences = append(sentences, fight)
	}
	return i18n.JoinSentences(sentences...)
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

// summary says where the game turned.
func (s *Screen) summary() string {
	const maxNamed = 3
	moves := s.review.Moves
	marked := slices.DeleteFunc(slices.Clone(moves), func(v engine.Verdict) bool { return v.Mark == "" })
	// Of two equal losses the later one comes first, because the player did not recover from it.
	slices.SortFunc(marked, func(a, b engine.Verdict) int {
		return cmp.Or(cmp.Compare(b.Chance-b.ChanceAfter, a.Chance-a.ChanceAfter), b.Number-a.Number)
	})
	sentences := []string{s.nameTurningPoints(marked[:min(len(marked), maxNamed)])}
	if len(marked) > maxNamed {
		sentences = append(sentences, s.T("%d are marked in all.", len(marked)))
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

// nameTurningPoints sorts some marked moves by their numbers, and returns a sentence that lists them.
func (s *Screen) nameTurningPoints(marked []engine.Verdict) string {
	slices.SortFunc(marked, func(a, b engine.Verdict) int { return a.Number - b.Number })
	var numbers []string
	for _, v := range marked {
		numbers = append(numbers, strconv.Itoa(v.Number))
	}
	list := strings.Join(numbers, s.T(", "))
	switch {
	case len(marked) == 0:
		return s.T("No move was a clear mistake.")
	case !slices.ContainsFunc(marked, func(v engine.Verdict) bool { return v.Mark != engine.Doubtful }):
		return s.T("Doubtful moves: %s.", list)
	case len(marked) == 1:
		return s.T("The game turned at move %s.", list)
	}
	return s.T("The game turned at moves %s.", list)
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
