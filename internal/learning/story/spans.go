package story

import (
	"cmp"
	"slices"

	"jadewar/internal/engine"
)

// This file chooses the stretches of moves that become a story's moments.
//
// A fall that the side later recovered from does not explain the result. The choice therefore uses the "ceiling": the
// best chance that the side still had at any later time. The ceiling only goes down, from the side's best chance to its
// last one, and the chosen spans must cover most of that way. They are chosen greedily, and may be only as long as is
// needed for that. Neighbouring spans with no sudden fall are then joined, because they are one slow slide.

const (
	// minCoverage is the share of the way from the best chance to the last one that the moments must cover.
	minCoverage = 0.7
	// minFall is the smallest fall that is worth a moment, in a game with plenty to tell.
	minFall = 0.08
	// minSmallFall is the smallest fall that is worth a moment in any game.
	minSmallFall = 0.04
	// lengthPenalty is how much more a span of the greatest allowed length must fall than a very short one, to be
	// preferred to it.
	lengthPenalty = 0.03
	// minSuddenFall is the smallest fall from one event that is not part of a slow slide.
	minSuddenFall = 0.1
)

// A span is the moves after the one numbered start, up to the one numbered end.
type span struct{ start, end int }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }
func (s span) contains(other span) bool { return s.start <= other.start && other.end <= s.end }

// A curve is the chances of the side whose falls are wanted.
type curve struct {
	Chances
	// held leaves out the peaks that did not last, which are mostly noise.
	held, ceiling Chances
	// minLength is the number of moves that one event takes to show in the chances.
	minLength int
}

// newCurve returns the curve of the story's side, or of the other side.
func (t *teller) newCurve(isOwn bool) curve {
	c := curve{Chances: t.chances, minLength: 1}
	if !isOwn {
		c.Chances = t.chances.opposite()
	}
	if t.Traits.HasSecrets() {
		c.minLength = max(min(len(t.Traits.Seats), len(c.Values)-1), 1)
	}
	c.held = c.withoutSpikes(2*c.minLength - 1)
	c.ceiling = Chances{Start: c.Start, Values: slices.Clone(c.held.Values)}
	for i := len(c.Values) - 2; i >= 0; i-- {
		c.ceiling.Values[i] = max(c.ceiling.Values[i], c.ceiling.Values[i+1])
	}
	return c
}

func (c curve) fall(s span) float64 { return c.After(s.start) - c.After(s.end) }

// lastingFall returns the part of a span's fall that was never recovered. It may be negative.
func (c curve) lastingFall(s span) float64 {
	return c.held.After(s.start) - max(c.ceiling.After(s.end), c.After(s.end))
}

func (c curve) whole() span { return span{start: c.Start, end: c.LastMove()} }

// steepest returns the span of the least length that falls most, within another span. Of two equal falls it returns
// the later.
func (c curve) steepest(within span) span {
	best := span{start: within.start, end: within.start + c.minLength}
	for s := best; s.end <= within.end; s = (span{start: s.start + 1, end: s.end + 1}) {
		if c.fall(s) >= c.fall(best) {
			best = s
		}
	}
	return best
}

// cover adds spans to those that are taken, until they cover enough of the ceiling's fall.
func (c curve) cover(taken []span) (spans []span) {
	wanted := minCoverage * (c.ceiling.After(c.Start) - c.After(c.LastMove()))
	// In a game that was never close, smaller falls are all there is to tell.
	least := max(min(minFall, wanted/MaxMoments), minSmallFall)
	for maxLength := c.minLength; ; maxLength += (maxLength + 1) / 2 {
		spans = slices.Clone(taken)
		for len(spans) < MaxMoments {
			next, found := c.bestSpan(spans, maxLength)
			if !found || c.lastingFall(next) <= least {
				break
			}
			spans = append(spans, next)
		}
		covered := 0.0
		for _, s := range spans {
			covered += max(c.lastingFall(s), 0)
		}
		if covered >= wanted || maxLength >= len(c.Values) {
			return c.joinSlides(spans)
		}
	}
}

// bestSpan returns the free span whose lasting fall, less a penalty for its length, is greatest.
func (c curve) bestSpan(taken []span, maxLength int) (best span, found bool) {
	bestScore := 0.0
	for start := c.Start; start < c.LastMove(); start++ {
		limit := min(start+maxLength, c.LastMove())
		for _, other := range taken {
			if other.end > start {
				limit = min(limit, other.start)
			}
		}
		for end := start + c.minLength; end <= limit; end++ {
			s := span{start: start, end: end}
			score := c.lastingFall(s) - lengthPenalty*float64(end-start)/float64(maxLength)
			if !found || score > bestScore {
				best, bestScore, found = s, score, true
			}
		}
	}
	return best, found
}

// joinSlides sorts some spans, and joins those that follow each other closely and have no sudden fall.
func (c curve) joinSlides(spans []span) (joined []span) {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	isSlide := func(s span) bool { return c.lastingFall(s) > 0 && c.fall(c.steepest(s)) < minSuddenFall }
	for _, s := range spans {
		last := len(joined) - 1
		if last >= 0 && s.start-joined[last].end <= 2*c.minLength && isSlide(joined[last]) && isSlide(s) {
			joined[last].end = s.end
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// chooseSpans returns the spans of the story's moments, in no particular order.
func (t *teller) chooseSpans() []span {
	if len(t.chances.Values) < 2 {
		return nil
	}
	own := t.newCurve(true /* isOwn */)
	steepest := own.steepest(own.whole())
	var spans []span
	if own.After(own.LastMove()) > evenChance {
		// A side that ends ahead is told of its steepest fall, and of the falls of the other side.
		if own.fall(steepest) >= minSmallFall {
			spans = []span{steepest}
		}
		spans = t.newCurve(false /* isOwn */).cover(spans)
	} else {
		spans = own.cover(nil)
		isCovered := slices.ContainsFunc(spans, func(s span) bool { return s.contains(steepest) })
		if !isCovered && own.fall(steepest) > 0 {
			spans = own.cover([]span{steepest})
		}
	}
	return t.startAtCauses(t.addMistakes(spans, own), own.minLength)
}

// addMistakes fills any spare places with the worst mistakes that the side later recovered from.
func (t *teller) addMistakes(spans []span, own curve) []span {
	mistakes := slices.DeleteFunc(slices.Clone(t.Review.Moves), func(v engine.Verdict) bool {
		return v.Mark == "" || v.Mark == engine.Doubtful || !areAllied(t.Traits, v.Seat, t.seat)
	})
	slices.SortStableFunc(mistakes, func(a, b engine.Verdict) int { return cmp.Compare(b.Cost(), a.Cost()) })
	for _, v := range mistakes {
		s := span{start: v.Number - 1, end: min(v.Number-1+own.minLength, own.LastMove())}
		if len(spans) < MaxMoments && own.fall(s) >= minFall && !slices.ContainsFunc(spans, s.overlaps) {
			spans = append(spans, s)
		}
	}
	return spans
}

// startAtCauses starts each span a little earlier if the chances had already begun to move. The event that caused a
// change can be nearly a round before the steepest part of it.
func (t *teller) startAtCauses(spans []span, minLength int) []span {
	for i := range spans {
		s := &spans[i]
		direction := cmp.Compare(t.chances.After(s.end), t.chances.After(s.start))
		for range minLength - 1 {
			previous := span{start: s.start - 1, end: s.start}
			if previous.start < t.chances.Start || slices.ContainsFunc(spans, previous.overlaps) ||
				cmp.Compare(t.chances.After(previous.end), t.chances.After(previous.start)) != direction {
				break
			}
			s.start--
		}
	}
	return spans
}
