package engine

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"jadewar/table"
)

// A Verdict is what an engine makes of one move, from what its player could know.
type Verdict struct {
	Number  int    `json:"number"`
	Seat    int    `json:"seat"`
	Move    string `json:"move"`
	Outcome string `json:"outcome,omitempty"`
	// Chance is the player's before the move, and After with it. Neither knows how a fight will go.
	Chance      float64  `json:"chance"`
	After       float64  `json:"after"`
	Proved      Proof    `json:"proved,omitempty"`
	ProvedAfter Proof    `json:"provedAfter,omitempty"`
	Best        string   `json:"best"`
	Line        []string `json:"line,omitempty"`   // that follows the best move
	Reason      string   `json:"reason,omitempty"` // for the best move
	Mark        Mark     `json:"mark,omitempty"`
	Fight       *Fight   `json:"fight,omitempty"`
}

// A Mark says how bad a move was, or is "".
type Mark string

// The marks.
const (
	Doubtful Mark = "?!"
	Mistake  Mark = "?"
	Blunder  Mark = "??"
)

// A Fight is an attack on a face-down piece.
type Fight struct {
	At   string  `json:"at"`
	Odds float64 `json:"odds"` // of the outcome that it had
	Luck Luck    `json:"luck,omitempty"`
	// Met is the code of the piece that was there. No engine knows it.
	Met string `json:"met,omitempty"`
}

// Luck says that a fight went much better or worse than was likely, or is "".
type Luck string

// The two kinds of luck.
const (
	Lucky   Luck = "good"
	Unlucky Luck = "bad"
)

// A Played is a move, and all that its player had been told before it.
type Played struct {
	Before *table.Mirror
	Step   table.Step
}

// A Review is a verdict on each of some moves. Its JSON is what jadewar review prints.
type Review struct {
	Moves []Verdict `json:"moves"`
	// ProvedFrom is the number of the move from which every position is proved, or 0.
	ProvedFrom int `json:"provedFrom,omitempty"`
}

const (
	// firstPass is the time for all the moves, and secondLook that for each thought about a move that may be marked.
	firstPass            = 6 * time.Second
	briefest, lengthiest = 10 * time.Millisecond, 200 * time.Millisecond
	secondLook           = 240 * time.Millisecond
	// deeper is how many times longer the second look is, when the limits are given.
	deeper = 3
	// mostSuspects is how many moves of a game get a second look. All seats have an equal share.
	mostSuspects = 8
)

// A reviewer weighs the moves of one game.
type reviewer struct {
	engine
	ctx context.Context
}

func (r reviewer) verdict(p Played, limits Limits) (Verdict, error) {
	v := Verdict{Number: p.Before.View.Moves + 1, Seat: p.Before.Seat, Move: p.Step.Move, Outcome: p.Step.Outcome}
	return think(r.ctx, r.engine, limits, func(limits Limits) (Verdict, error) {
		err := r.weigh(r.ctx, p.Before, &v, limits)
		return v, err
	})
}

// loss is what the move gave away, as far as one thought can tell.
func (v *Verdict) loss() float64 {
	if v.Move == v.Best {
		return 0
	}
	return drop(v.Chance, v.After)
}

// drop is a fall in chances. The same fall counts for up to twice as much in a game that is nearly decided.
func drop(before, after float64) float64 {
	mean := (before + after) / 2
	return (before - after) / max(2*math.Sqrt(mean*(1-mean)), 0.5)
}

func (v *Verdict) throwsAwayWin() bool { return v.Proved == Win && v.ProvedAfter == Loss }

func (r reviewer) mark(loss float64) (mark Mark) {
	for i, least := range r.marks() {
		if loss >= least {
			mark = [...]Mark{Doubtful, Mistake, Blunder}[i]
		}
	}
	return mark
}

// confirm thinks again about a move and the one that seemed better. The mark goes by the least loss that any thought has seen.
func (r reviewer) confirm(p Played, first Verdict, limits Limits) (Verdict, error) {
	v, err := r.verdict(p, limits)
	if err != nil || r.mark(v.loss()) == "" {
		return v, err
	}
	better, err := r.verdict(Played{p.Before, table.Step{Move: v.Best}}, limits)
	if v.Mark = r.mark(min(first.loss(), v.loss(), drop(better.After, v.After))); v.throwsAwayWin() {
		v.Mark = Blunder
	}
	return v, err
}

// Weigh judges one move. It is marked if one thought finds it worse than the best.
func Weigh(ctx context.Context, p Played, limits Limits, seed uint64) (Verdict, error) {
	defer process.join()()
	r := reviewer{newEngine(p.Before.Setup.Game, table.BotHard, seed), ctx}
	v, err := r.verdict(p, limits)
	v.Mark = r.mark(v.loss())
	return v, err
}

// ReviewMoves judges count moves of a game, which played gives in order. The limits are for each
// move, and with none the whole takes about ten seconds. If progress is not nil, it is given a copy
// of the review so far, and the share of the work that is done, after each move.
func ReviewMoves(ctx context.Context, count int, played func(int) Played, limits Limits, seed uint64, progress func(Review, float64)) (Review, error) {
	review := Review{Moves: make([]Verdict, 0, count)}
	if count == 0 {
		return review, nil
	}
	defer process.join()()
	second, setup := Limits{deeper * limits.Time, deeper * limits.Sims}, played(0).Before
	if limits == (Limits{}) {
		limits.Time, second.Time = min(max(firstPass/time.Duration(count), briefest), lengthiest), secondLook
	}
	const firstShare = 0.65
	report := func(done float64) {
		if progress != nil {
			progress(Review{Moves: slices.Clone(review.Moves)}, done)
		}
	}
	r := reviewer{newEngine(setup.Setup.Game, table.BotHard, seed), ctx}
	for i := range count {
		v, err := r.verdict(played(i), limits)
		if err != nil {
			return review, err
		}
		if v.throwsAwayWin() {
			v.Mark = Blunder
		}
		review.Moves = append(review.Moves, v)
		report(firstShare * float64(i+1) / float64(count))
	}
	// Another seed draws other armies and playouts, so that the second look does not share the first one's luck.
	r.engine = newEngine(setup.Setup.Game, table.BotHard, seed+1)
	suspects := r.suspects(review.Moves, mostSuspects/len(setup.Players))
	for n, i := range suspects {
		v, err := r.confirm(played(i), review.Moves[i], second)
		if err != nil {
			return review, err
		}
		review.Moves[i] = v
		report(firstShare + (1-firstShare)*float64(n+1)/float64(len(suspects)))
	}
	for _, v := range slices.Backward(review.Moves) {
		if v.Proved == "" || v.ProvedAfter == "" {
			break
		}
		review.ProvedFrom = v.Number
	}
	return review, nil
}

// suspects returns the indexes of each seat's few worst moves that are not marked yet.
func (r reviewer) suspects(moves []Verdict, each int) (suspects []int) {
	for i := range moves {
		if moves[i].Mark == "" && r.mark(moves[i].loss()) != "" {
			suspects = append(suspects, i)
		}
	}
	slices.SortStableFunc(suspects, func(a, b int) int { return cmp.Compare(moves[b].loss(), moves[a].loss()) })
	var taken [table.MaxSeats]int
	return slices.DeleteFunc(suspects, func(i int) bool {
		taken[moves[i].Seat]++
		return taken[moves[i].Seat] > each
	})
}
