package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"jadewar/table"
)

// A review has two passes. The first evaluates every move briefly. A brief search is noisy, and among many moves some
// will look bad by chance. The second pass therefore searches the worst-looking moves for longer, and marks a move as
// a mistake only if every search agrees. The exception is a move that is proved to lose a won game, which is always a
// blunder.

const (
	// firstPassShare is the share of the reported progress that the first pass makes up.
	firstPassShare = 0.65
	// maxSuspects is the number of moves that the second pass can examine. It is divided equally among the seats.
	maxSuspects = 8
)

// A PlayedMove is a move, with everything that its player had been told before making it.
type PlayedMove struct {
	Before *table.Mirror
	Step   table.Step
}

// A MoveToReview is a move that is to be reviewed.
type MoveToReview struct {
	Number  int // the move's number in the game, from 1
	Step    table.Step
	IsFight bool
	// Before returns everything that the player had been told before the move. It is a function because building that
	// takes time, which is saved if the move is skipped.
	Before func() *table.Mirror
}

func (m MoveToReview) toPlayedMove() PlayedMove { return PlayedMove{Before: m.Before(), Step: m.Step} }

// A Review holds the evaluation of each move of a game. The review command prints it as JSON.
type Review struct {
	Moves []Verdict `json:"moves"`
	// ProvedFrom is the number of the move from which the game's result is proved in every position. It is 0 if the
	// result is not proved at the last move.
	ProvedFrom int `json:"provedFrom,omitempty"`
}

// NumEvaluated returns the number of moves that were evaluated and not skipped.
func (r Review) NumEvaluated() (count int) {
	for _, v := range r.Moves {
		if !v.Skipped {
			count++
		}
	}
	return count
}

// EvaluateMove evaluates one move. Unlike a review, it marks the move on the evidence of a single search.
func EvaluateMove(ctx context.Context, p PlayedMove, limits Limits, seed uint64) (Verdict, error) {
	removeEngine := processBudget.addEngine()
	defer removeEngine()
	e := newEngine(p.Before.Setup.Game, table.BotHard, seed)
	v, err := evaluate(ctx, e, p, limits)
	v.Mark = e.markThresholds().markFor(v.loss())
	return v, err
}

// evaluate returns the evaluation of a move, without a mark.
func evaluate(ctx context.Context, e engine, p PlayedMove, limits Limits) (Verdict, error) {
	v := Verdict{Number: p.Before.View.Moves + 1, Seat: p.Before.Seat, Move: p.Step.Move, Outcome: p.Step.Outcome}
	return withBudget(ctx, e, limits, func(limits Limits) (Verdict, error) {
		err := e.evaluateMove(ctx, p.Before, &v, limits)
		return v, err
	})
}

// ReviewMoves evaluates the given moves of a game, which must be in the order of play.
//
// The limits apply to each move. If they are zero, the whole review takes about ten seconds, and some moves of a very
// long game are skipped. If progress is not nil, it is called whenever another hundredth of the work is done, with a
// copy of the review so far and the share of the work that is done.
func ReviewMoves(
	ctx context.Context, moves []MoveToReview, limits Limits, seed uint64, progress func(Review, float64),
) (Review, error) {
	if len(moves) == 0 {
		return Review{Moves: []Verdict{}}, nil
	}
	removeEngine := processBudget.addEngine()
	defer removeEngine()
	started := time.Now()
	elapsed := func() time.Duration { return time.Since(started) }
	r := reviewer{
		moves:           moves,
		verdicts:        make([]Verdict, 0, len(moves)),
		pacer:           pacer{userLimits: limits, moves: len(moves), elapsed: elapsed},
		progress:        progress,
		reportedPercent: -1,
	}
	start := moves[0].Before()
	if err := r.firstPass(ctx, newEngine(start.Setup.Game, table.BotHard, seed)); err != nil {
		return Review{Moves: r.verdicts}, err
	}
	// A different seed gives different determinizations and playouts, so that the second pass does not repeat the
	// sampling errors of the first.
	secondEngine := newEngine(start.Setup.Game, table.BotHard, seed+1)
	if err := r.secondPass(ctx, secondEngine, maxSuspects/len(start.Players)); err != nil {
		return Review{Moves: r.verdicts}, err
	}
	return Review{Moves: r.verdicts, ProvedFrom: provedFrom(r.verdicts)}, nil
}

// A reviewer holds the state of one review.
type reviewer struct {
	moves           []MoveToReview
	verdicts        []Verdict // one for each of the moves that the first pass has reached
	pacer           pacer
	progress        func(Review, float64)
	reportedPercent int // the progress at the last report, or -1 before the first
}

func (r *reviewer) reportProgress(done float64) {
	percent := int(done * 100)
	if r.progress != nil && percent > r.reportedPercent {
		r.reportedPercent = percent
		r.progress(Review{Moves: slices.Clone(r.verdicts)}, done)
	}
}

// firstPass evaluates each move briefly, or skips it if there is no time.
func (r *reviewer) firstPass(ctx context.Context, e engine) error {
	// Each seat's latest estimate of its chance is reused for its moves that are skipped.
	latestChance := slices.Repeat([]float64{evenChance}, table.MaxSeats)
	for i, move := range r.moves {
		seat := move.Step.Seat
		v := skippedVerdict(move, latestChance[seat])
		if limits := r.pacer.firstPassLimits(i, move.IsFight); limits != noSearch {
			var err error
			v, err = evaluate(ctx, e, move.toPlayedMove(), limits)
			if err != nil {
				return err
			}
		}
		if v.losesProvedWin() {
			v.Mark = Blunder
		}
		latestChance[seat] = v.ChanceAfter
		r.verdicts = append(r.verdicts, v)
		r.reportProgress(firstPassShare * float64(i+1) / float64(len(r.moves)))
	}
	return nil
}

func skippedVerdict(move MoveToReview, chance float64) Verdict {
	step := move.Step
	return Verdict{
		Number: move.Number, Seat: step.Seat, Move: step.Move, Outcome: step.Outcome,
		Chance: chance, ChanceAfter: chance, Best: step.Move, Skipped: true,
	}
}

// secondPass evaluates each seat's worst-looking moves again, while there is time, and marks those that are still bad.
func (r *reviewer) secondPass(ctx context.Context, e engine, maxPerSeat int) error {
	suspects := findSuspects(r.verdicts, e.markThresholds(), maxPerSeat)
	for position, i := range suspects {
		limits := r.pacer.secondPassLimits()
		if limits == noSearch {
			break
		}
		v, err := recheck(ctx, e, r.moves[i].toPlayedMove(), r.verdicts[i].loss(), limits)
		if err != nil {
			return err
		}
		r.verdicts[i] = v
		r.reportProgress(firstPassShare + (1-firstPassShare)*float64(position+1)/float64(len(suspects)))
	}
	return nil
}

// findSuspects returns the indexes of the unmarked moves that look bad enough for a mark, with the worst first.
func findSuspects(verdicts []Verdict, thresholds markThresholds, maxPerSeat int) (suspects []int) {
	var candidates []int
	for i := range verdicts {
		if verdicts[i].Mark == "" && thresholds.markFor(verdicts[i].loss()) != "" {
			candidates = append(candidates, i)
		}
	}
	slices.SortStableFunc(candidates, func(a, b int) int { return cmp.Compare(verdicts[b].loss(), verdicts[a].loss()) })
	var perSeat [table.MaxSeats]int
	for _, i := range candidates {
		if seat := verdicts[i].Seat; perSeat[seat] < maxPerSeat {
			perSeat[seat]++
			suspects = append(suspects, i)
		}
	}
	return suspects
}

// recheck evaluates a suspect move again. If it still looks bad, recheck evaluates the better move in the same way, and
// compares the two directly. The mark depends on the smallest of the three estimates of the loss.
func recheck(ctx context.Context, e engine, p PlayedMove, firstLoss float64, limits Limits) (Verdict, error) {
	thresholds := e.markThresholds()
	v, err := evaluate(ctx, e, p, limits)
	if err != nil {
		return Verdict{}, err
	}
	if thresholds.markFor(v.loss()) == "" {
		return v, nil
	}
	better, err := evaluate(ctx, e, PlayedMove{Before: p.Before, Step: table.Step{Move: v.Best}}, limits)
	if err != nil {
		return Verdict{}, err
	}
	v.Mark = thresholds.markFor(min(firstLoss, v.loss(), scaledLoss(better.ChanceAfter, v.ChanceAfter)))
	if v.losesProvedWin() {
		v.Mark = Blunder
	}
	return v, nil
}

// provedFrom returns the number of the move from which the game's result is proved in every position. It is 0 if the
// result is not proved at the last move.
func provedFrom(verdicts []Verdict) (number int) {
	for _, v := range slices.Backward(verdicts) {
		if v.Proved == "" || v.ProvedAfter == "" {
			break
		}
		number = v.Number
	}
	return number
}
