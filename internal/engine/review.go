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
	// Skipped says that the game was too long for this move to be weighed. Its chances are then
	// those of the seat's last move that was weighed, and Best is the move that was played.
	Skipped bool `json:"skipped,omitempty"`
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

// A Turn is a move that is to be reviewed.
type Turn struct {
	Number  int
	Step    table.Step
	IsFight bool
	// Before returns all that the player had been told. It is called only if the move is weighed.
	Before func() *table.Mirror
}

func (t Turn) played() Played { return Played{t.Before(), t.Step} }

// A Review is a verdict on each of some moves. Its JSON is what jadewar review prints.
type Review struct {
	Moves []Verdict `json:"moves"`
	// ProvedFrom is the number of the move from which every position is proved, or 0.
	ProvedFrom int `json:"provedFrom,omitempty"`
}

// Weighed returns how many of the moves were not skipped.
func (r Review) Weighed() (count int) {
	for _, v := range r.Moves {
		if !v.Skipped {
			count++
		}
	}
	return count
}

const (
	// firstShare is the part of a review's work that the first pass is.
	firstShare = 0.65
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

// ReviewMoves judges some moves of a game, which are in order. The limits are for each move. With none, the whole
// takes about ten seconds, and some moves of a very long game are skipped. If progress is not nil, it is given a
// copy of the review so far, and the share of the work that is done, whenever that has grown by a hundredth.
func ReviewMoves(
	ctx context.Context, turns []Turn, limits Limits, seed uint64, progress func(Review, float64),
) (Review, error) {
	review := Review{Moves: make([]Verdict, 0, len(turns))}
	if len(turns) == 0 {
		return review, nil
	}
	defer process.join()()
	const percent = 100
	reported := -1
	report := func(done float64) {
		if progress != nil && int(done*percent) > reported {
			reported = int(done * percent)
			progress(Review{Moves: slices.Clone(review.Moves)}, done)
		}
	}
	started := time.Now()
	pace := pacer{given: limits, moves: len(turns), elapsed: func() time.Duration { return time.Since(started) }}
	setup := turns[0].Before()
	r := reviewer{newEngine(setup.Setup.Game, table.BotHard, seed), ctx}
	const even = 0.5
	chances := slices.Repeat([]float64{even}, table.MaxSeats)
	for i, turn := range turns {
		v, err := r.firstLook(turn, pace.first(i, turn.IsFight), chances[turn.Step.Seat])
		if err != nil {
			return review, err
		}
		chances[turn.Step.Seat] = v.After
		review.Moves = append(review.Moves, v)
		report(firstShare * float64(i+1) / float64(len(turns)))
	}
	// Another seed draws other armies and playouts, so that the second look does not share the first one's luck.
	r.engine = newEngine(setup.Setup.Game, table.BotHard, seed+1)
	suspects := r.suspects(review.Moves, mostSuspects/len(setup.Players))
	for n, i := range suspects {
		limits := pace.second()
		if limits == noThought {
			break
		}
		v, err := r.confirm(turns[i].played(), review.Moves[i], limits)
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

// firstLook weighs a move briefly. With noThought it skips the move, which then leaves the seat's chance as it was.
func (r reviewer) firstLook(turn Turn, limits Limits, chance float64) (Verdict, error) {
	if limits == noThought {
		step := turn.Step
		return Verdict{
			Number: turn.Number, Seat: step.Seat, Move: step.Move, Outcome: step.Outcome,
			Chance: chance, After: chance, Best: step.Move, Skipped: true,
		}, nil
	}
	v, err := r.verdict(turn.played(), limits)
	if v.throwsAwayWin() {
		v.Mark = Blunder
	}
	return v, err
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
