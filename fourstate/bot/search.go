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

const (
	round           = 4 // moves between two judgings of a playout
	playoutFirmness = 8
	challengers     = 3  // played beside the favourite against each army
	hope            = 2  // standard deviations: a move this far behind the best is not worth another try
	fewestArmies    = 12 // before a search may stop early
	progressEvery   = 100 * time.Millisecond
)

// A search draws armies from the odds, and against each plays out a few moves. Every seat in a
// playout follows the expert policy on what it would know there, so none acts on the drawn ranks.
type search struct {
	position *model.Position
	mind     *model.Mind
	side     fourstate.Seat // whose chances are meant
	luck     uint64
	threads  int
	sims     int
	deadline time.Time
	thorough bool       // it goes on when the best move is plain
	played   *candidate // is tried against every army, if set

	lock       sync.Mutex
	candidates []*candidate // in the order of the policy and then of sift, and the first is the favourite. There are none if the viewer is not on turn
	armies     int64
	playouts   int
	sum        int64 // of the favourite's playouts
}

func (p *Player) newSearch(s Situation, limits Limits, aim fourstate.Seat) *search {
	r := &search{
		deadline: time.Now().Add(cmp.Or(limits.Time, defaultTime)), sims: limits.Sims, threads: p.threads(),
		mind: newMind(), side: s.View.Viewer(), luck: p.luck(s.View),
	}
	if r.sims > 0 {
		r.threads = 1
	}
	if !s.View.Rules().Plays(r.side) {
		r.side = s.View.Turn()
	}
	r.position = r.mind.Read(s.View, s.History, s.Layouts)
	if !s.atWar() || s.View.Turn() != r.side {
		return r
	}
	moves := r.mind.Look(&r.position.Board, &r.position.Belief)
	for i, logit := range r.mind.Steer(r.mind.Logits(r.mind.Expert), aim) {
		facts := r.mind.Facts(moves[i])
		r.candidates = append(r.candidates, &candidate{move: moves[i], logit: logit, wins: facts.EndsWar, reason: reasonFor(facts)})
	}
	slices.SortStableFunc(r.candidates, func(a, b *candidate) int { return cmp.Or(winsFirst(a, b), cmp.Compare(b.logit, a.logit)) })
	for _, c := range slices.Backward(r.candidates) {
		c.logit -= r.candidates[0].logit
	}
	return r
}

func winsFirst(a, b *candidate) int {
	switch {
	case a.wins == b.wins:
		return 0
	case a.wins:
		return -1
	}
	return 1
}

// run searches until the limit. It calls progress, if there is one, from the caller's goroutine.
func (s *search) run(ctx context.Context, progress func()) error {
	s.sift()
	var helpers errgroup.Group
	for thread := 1; thread < s.threads; thread++ {
		helpers.Go(func() error { return crash.Run(func() error { return s.work(ctx, newMind(), thread, nil) }) })
	}
	return cmp.Or(s.work(ctx, s.mind, 0, progress), helpers.Wait())
}

func (s *search) work(ctx context.Context, mind *model.Mind, thread int, progress func()) error {
	rng := rand.New(rand.NewPCG(s.luck, uint64(thread)))
	dealer, trial, told := s.position.Dealer(rng), new(model.World), time.Now()
	for armies := 0; ; armies++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		moves, more := s.next()
		if !more {
			return nil
		}
		// Every move meets the same army with the same luck, so that both cancel out.
		world, luck := dealer.Deal(), rng.Uint64()
		mind.Prepare(world)
		scores, lines := make([]int64, len(moves)), make([]line, len(moves))
		for i, c := range moves {
			*trial = *world
			scores[i] = s.playOut(mind, trial, c, roundsAt(armies*s.threads), luck, &lines[i])
		}
		s.record(moves, scores, lines)
		if progress != nil && time.Since(told) >= progressEvery {
			progress()
			told = time.Now()
		}
	}
}

// next returns the moves to try against the next army: the favourite, and those with most hope of being best.
// The favourite is nil if the viewer is not on turn.
func (s *search) next() (moves []*candidate, more bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	spent := s.sims > 0 && s.playouts >= s.sims || s.sims <= 0 && !time.Now().Before(s.deadline)
	switch {
	case spent && (s.armies > 0 || !s.thorough):
		return nil, false
	case len(s.candidates) == 0:
		return []*candidate{nil}, true
	case s.candidates[0].wins && (s.played == nil || s.played.wins), len(s.candidates) == 1 && !s.thorough:
		return nil, false
	}
	best := s.ranked()[0]
	ceiling := func(c *candidate) int64 { return c.score + hope*c.doubt }
	// A longer search looks further down the policy's list.
	rivals := slices.Clone(s.candidates[1:min(len(s.candidates), challengers+1+int(sqrt(2*s.armies)))])
	slices.SortStableFunc(rivals, func(a, b *candidate) int { return cmp.Compare(ceiling(b), ceiling(a)) })
	rivals = rivals[:min(len(rivals), challengers)]
	if !s.thorough && s.armies >= fewestArmies {
		floor := best.score - hope*best.doubt
		rivals = slices.DeleteFunc(rivals, func(c *candidate) bool { return ceiling(c) < floor })
		if len(rivals) == 0 || len(rivals) == 1 && rivals[0] == best && floor > 0 {
			return nil, false
		}
	}
	moves = slices.Concat(s.candidates[:1], rivals)
	if s.played != nil && !slices.Contains(moves, s.played) {
		moves = append(moves, s.played)
	}
	return moves, true
}

func (s *search) record(moves []*candidate, scores []int64, lines []line) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.armies, s.playouts, s.sum = s.armies+1, s.playouts+len(moves), s.sum+scores[0]
	for i, c := range moves {
		if c != nil {
			c.add(scores[i]-scores[0], lines[i])
		}
	}
}

// roundsAt says how far to play out, after a number of armies. A longer playout sees more, but is noisier.
func roundsAt(armies int) int {
	switch {
	case armies < 32:
		return 2
	case armies < 128:
		return 3
	}
	return 4
}

// playOut returns the mean of the side's chances at points along one playout.
func (s *search) playOut(mind *model.Mind, w *model.World, first *candidate, rounds int, luck uint64, replies *line) int64 {
	if first != nil {
		w.Play(first.move)
	}
	var sum int64
	for n := 1; ; n++ {
		if n%round == 0 {
			sum += int64(mind.Value(w, s.side).Score())
		}
		if n == rounds*round {
			return sum / int64(rounds)
		}
		if w.War.Over() {
			continue
		}
		moves := mind.Look(&w.Board, w.Belief(w.War.Turn()))
		move := moves[model.Choose(moves, mind.Logits(mind.Expert), playoutFirmness, model.Mix(luck+uint64(n)))]
		if n <= len(replies) {
			replies[n-1] = move
		}
		w.Play(move)
	}
}

// chance returns the side's score after the favourite.
func (s *search) chance() int64 {
	if s.armies == 0 {
		return nn.ExpOne / 2
	}
	return s.sum / s.armies
}

// ranked returns the moves, best first. The caller holds the lock, or the search is over.
func (s *search) ranked() []*candidate {
	stakes := stakes(s.chance())
	for _, c := range s.candidates {
		c.estimate(stakes)
	}
	s.candidates[0].doubt = 0
	// A move that has not been played out is chosen only if none has.
	tried := slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool { return c.tries == 0 && !c.wins && c != s.candidates[0] })
	return slices.SortedStableFunc(slices.Values(tried), func(a, b *candidate) int {
		return cmp.Or(winsFirst(a, b), cmp.Compare(b.score, a.score))
	})
}
