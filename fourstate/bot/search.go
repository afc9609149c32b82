package bot

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/base/crash"
)

// This file has the search, which is a flat Monte Carlo search over determinizations. It builds no tree.
//
// The expert policy puts the legal moves in order, and the first becomes the baseline. Each iteration then samples a
// determinization, which is a guess at all the hidden pieces. It runs one playout for the baseline, and one for each of
// the most promising other moves, the challengers. There are many challengers at first, because the policy overlooks
// tactics that a few playouts show. Their number is then halved in each phase of the search (sequential halving).
//
// The playouts of an iteration share the determinization and the random seed (common random numbers). Most of the noise
// therefore cancels out when a challenger's utility is compared with the baseline's.
//
// In a playout, each seat chooses its moves from its own belief and not from the guessed kinds. A search that treated
// the guess as visible would avoid BOMBs that no player could know about, and would never move to gain information.

const (
	phases         = 4
	minChallengers = 2
	maxChallengers = 28
	// The first phase has one challenger for this many playouts in the whole budget.
	playoutsPerChallenger = 6
	// The move that is chosen must have been played out in at least a third of the iterations.
	minTestedShareDivisor = 3
	// confidenceWidth is the number of standard errors between an estimate and its confidence bounds.
	confidenceWidth = 2
	// minSamples is the number of determinizations before a search may stop early.
	minSamples       = 12
	progressInterval = 100 * time.Millisecond
)

// A search holds the state of one search, which its threads share.
type search struct {
	position     *model.Position
	evaluator    *model.Evaluator // for the calling goroutine
	seat         fourstate.Seat   // Values are those of this seat's side.
	seed         uint64
	threads      int
	budget       budget
	isAnalysis   bool       // An analysis goes on even when the best move is clear.
	isComparison bool       // The candidates keep their order, have no priors, and are compared by expected score.
	required     *candidate // If it is not nil, this move has a playout in every iteration.

	mu sync.Mutex
	// candidates is sorted by prior advantage, and the first is the baseline. It is empty if the viewer is not on turn.
	candidates  []*candidate
	samples     int64 // the number of finished iterations
	playouts    int
	baselineSum int64 // the total expected score of the baseline's playouts
}

// newSearch returns a search that has no candidates yet.
func (p *Player) newSearch(situation Situation, limits Limits) *search {
	view := situation.View
	s := &search{
		budget:    newBudget(limits),
		threads:   p.threads(),
		evaluator: newEvaluator(),
		seat:      view.Viewer(),
		seed:      p.seedFor(view),
	}
	if limits.Sims > 0 {
		s.threads = 1 // The result must be repeatable.
	}
	if !view.Rules().Plays(s.seat) {
		s.seat = view.Turn()
	}
	s.position = s.evaluator.NewPosition(view, situation.History, situation.Layouts)
	return s
}

// setCandidates makes a candidate of each move, in the order of the policy and the preferences.
func (s *search) setCandidates(moves []legalMove) {
	for _, m := range moves {
		s.candidates = append(s.candidates, &candidate{
			move:       m.move,
			logit:      m.logit,
			preference: m.preference,
			wins:       m.facts.EndsWar,
			reason:     reasonFor(m.facts),
		})
	}
	slices.SortStableFunc(s.candidates, func(a, b *candidate) int {
		byPrior := cmp.Compare(b.priorAdvantage(nn.ExpScale), a.priorAdvantage(nn.ExpScale))
		return cmp.Or(compareWinsFirst(a, b), byPrior)
	})
	// The priors become relative to that of the baseline. It is changed last, because the others need its old values.
	for _, c := range slices.Backward(s.candidates) {
		c.logit -= s.candidates[0].logit
		c.preference -= s.candidates[0].preference
	}
}

// compareWinsFirst orders moves that are certain to win before all others.
func compareWinsFirst(a, b *candidate) int {
	switch {
	case a.wins == b.wins:
		return 0
	case a.wins:
		return -1
	}
	return 1
}

// run searches until the limit is reached. If progress is not nil, run calls it regularly on the caller's goroutine.
func (s *search) run(ctx context.Context, progress func()) error {
	var workers errgroup.Group
	for thread := 1; thread < s.threads; thread++ {
		workers.Go(func() error {
			return crash.Run(func() error { return s.runThread(ctx, newEvaluator(), thread, nil) })
		})
	}
	err := s.runThread(ctx, s.evaluator, 0, progress)
	workersErr := workers.Wait()
	if err != nil {
		return err
	}
	return workersErr
}

func (s *search) runThread(ctx context.Context, e *model.Evaluator, thread int, progress func()) error {
	rng := rand.New(rand.NewPCG(s.seed, uint64(thread)))
	sampler := s.position.NewSampler(rng)
	scratch := new(model.Determinization)
	lastProgress := time.Now()
	for iteration := 0; ; iteration++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		selected := s.selectCandidates()
		if len(selected) == 0 {
			return nil
		}
		sample := sampler.Sample()
		e.UpdateBeliefs(sample)
		seed := rng.Uint64()
		rounds := playoutRounds(iteration * s.threads)
		results := make([]playoutResult, len(selected))
		for i, c := range selected {
			*scratch = *sample
			if c != nil {
				scratch.Play(c.move)
			}
			results[i] = playout(e, scratch, s.seat, rounds, seed)
		}
		s.addResults(selected, results)
		if progress != nil && time.Since(lastProgress) >= progressInterval {
			progress()
			lastProgress = time.Now()
		}
	}
}

// selectCandidates returns the moves for the next iteration, with the baseline first, or none if the search is over. If
// the viewer is not on turn it returns one nil candidate, which stands for a playout from the position itself.
func (s *search) selectCandidates() []*candidate {
	s.mu.Lock()
	defer s.mu.Unlock()
	needsFirstSample := s.isAnalysis && s.samples == 0
	if s.budget.used(s.playouts) == wholeBudget && !needsFirstSample {
		return nil
	}
	if len(s.candidates) == 0 {
		return []*candidate{nil}
	}
	isWon := s.candidates[0].wins && (s.required == nil || s.required.wins)
	isForced := len(s.candidates) == 1 && !s.isAnalysis
	if isWon || isForced {
		return nil
	}
	challengers, isDecided := s.selectChallengers()
	if isDecided {
		return nil
	}
	selected := slices.Concat(s.candidates[:1], challengers)
	if s.required != nil && !slices.Contains(selected, s.required) {
		selected = append(selected, s.required)
	}
	return selected
}

// selectChallengers returns the moves besides the baseline that are most likely to be the best, and whether the best
// move is already clear enough to stop. The caller must hold s.mu.
func (s *search) selectChallengers() (challengers []*candidate, isDecided bool) {
	best := s.rankCandidates()[0]
	challengers = slices.Clone(s.candidates[1:])
	// A move that has had few playouts gets the benefit of one standard error.
	slices.SortStableFunc(challengers, func(a, b *candidate) int {
		return cmp.Compare(b.advantage+b.stdErr, a.advantage+a.stdErr)
	})
	challengers = challengers[:min(len(challengers), s.challengerCount())]
	if s.samples < minSamples {
		return challengers, false
	}
	isHopeless := func(c *candidate) bool { return c.upperBound() < best.lowerBound() }
	contenders := slices.DeleteFunc(slices.Clone(challengers), isHopeless)
	if s.isAnalysis {
		return challengers[:min(len(challengers), max(len(contenders), minChallengers))], false
	}
	// A lower bound above zero means that the move also beats the baseline.
	bestBeatsAll := len(contenders) == 1 && contenders[0] == best && best.lowerBound() > 0
	return contenders, len(contenders) == 0 || bestBeatsAll
}

// challengerCount returns the number of challengers in the current phase. The caller must hold s.mu.
func (s *search) challengerCount() int {
	firstCount := min(s.budget.expectedPlayouts(s.playouts)/playoutsPerChallenger, maxChallengers)
	phase := s.budget.used(s.playouts) * phases / wholeBudget
	return max(firstCount>>phase, minChallengers)
}

// addResults records the playouts of one iteration, of which the baseline's is the first.
func (s *search) addResults(selected []*candidate, results []playoutResult) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.samples++
	s.playouts += len(selected)
	s.baselineSum += results[0].score
	for i, c := range selected {
		advantage := results[i].utility - results[0].utility
		if s.isComparison {
			advantage = results[i].score - results[0].score
		}
		if c != nil {
			c.addPlayout(advantage, results[i].replies)
		}
	}
}

// baselineScore returns the mean expected score of the baseline's playouts.
func (s *search) baselineScore() int64 {
	if s.samples == 0 {
		return nn.ExpScale / 2
	}
	return s.baselineSum / s.samples
}

// rankCandidates updates all estimates and returns the moves, best first. It leaves out those that have had no playout,
// except for the baseline and certain wins. The caller must hold s.mu unless the search is over.
func (s *search) rankCandidates() []*candidate {
	scale := valueScale(s.baselineScore())
	for _, c := range s.candidates {
		c.updateEstimate(scale)
	}
	baseline := s.candidates[0]
	baseline.stdErr = 0 // Its advantage is zero by definition.
	ranked := slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool {
		return c.playouts == 0 && !c.wins && c != baseline
	})
	slices.SortStableFunc(ranked, func(a, b *candidate) int {
		return cmp.Or(compareWinsFirst(a, b), cmp.Compare(b.advantage, a.advantage))
	})
	// A move that has had few playouts may only have been lucky in its determinizations, so it cannot come first.
	isTested := func(c *candidate) bool { return c.wins || minTestedShareDivisor*c.playouts >= s.samples }
	first := slices.IndexFunc(ranked, isTested) // The baseline has a playout in every iteration.
	return slices.Concat(ranked[first:first+1], ranked[:first], ranked[first+1:])
}
