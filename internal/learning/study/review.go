package study

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"jadewar/internal/engine"
	"jadewar/internal/game/catalog"
	"jadewar/internal/game/record"
	"jadewar/internal/profile/notebook"
	"jadewar/table"
)

// Reviews is where they are kept in a notebook.
const Reviews = "reviews"

// EverySeat asks for a review of all the players' moves.
const EverySeat = -1

// reviewVersion changes with the engines, so that older reviews are worked out again.
const reviewVersion = 1

// A Job is the review of a study's main line. It holds a copy, so the study may change while it runs.
type Job struct {
	Nodes  []*Node // the moves to judge
	steps  []int   // how many lead to each
	record *record.Record
	replay *record.Replay
}

// NewJob returns the review of one seat's moves, or of EverySeat's.
func (s *Study) NewJob(seat int) (*Job, error) {
	line := s.Root.Line()
	j := &Job{record: s.Until(line[len(line)-1])}
	for _, n := range line[1:] {
		if n.Verb == table.Move && (seat == EverySeat || n.Seat == seat) {
			j.Nodes, j.steps = append(j.Nodes, n), append(j.steps, len(s.given)+n.depth-1)
		}
	}
	// Of a war that a player fled, a review of every seat may say what the pieces were.
	j.record.Study = j.record.Study || s.record.Abandoned && seat == EverySeat
	var err error
	j.replay, err = j.record.Replay()
	return j, err
}

// turns returns the moves to judge as the engine takes them.
func (j *Job) turns() []engine.Turn {
	plain := catalog.Find(j.record.Sitting.Setup.Game).PlainOutcome
	turns := make([]engine.Turn, len(j.steps))
	for i, steps := range j.steps {
		step := j.record.Steps[steps]
		before := func() *table.Mirror {
			return &table.Mirror{State: *j.replay.Until(steps).State(step.Seat), Events: j.replay.Events()[:steps]}
		}
		turns[i] = engine.Turn{Number: j.Nodes[i].Number, Step: step, IsFight: step.Outcome != plain, Before: before}
	}
	return turns
}

// Run is [engine.ReviewMoves]. The engine is told only what each mover knew, and the pieces that they met are filled in afterwards.
func (j *Job) Run(ctx context.Context, limits engine.Limits, seed uint64, progress func(engine.Review, float64)) (engine.Review, error) {
	review, err := engine.ReviewMoves(ctx, j.turns(), limits, seed, progress)
	if err != nil || j.record.Secret() && !j.record.Study {
		return review, err
	}
	for i, v := range review.Moves {
		if v.Fight != nil {
			pieces, fight := j.replay.At(j.steps[i], table.Referee).View.Pieces, *v.Fight
			fight.Met = pieces[slices.IndexFunc(pieces, func(p table.Piece) bool { return p.At == fight.At })].Kind
			review.Moves[i].Fight = &fight
		}
	}
	return review, nil
}

type keptReview struct {
	Version int `json:"jadewar"`
	engine.Review
}

func (j *Job) page() string {
	digest := sha256.Sum256([]byte(j.record.Position()))
	return fmt.Sprintf("%s/%x.json", Reviews, digest[:12])
}

// Recall returns the review that was kept of the same moves. One with a fault is passed over, as it can be made again.
func (j *Job) Recall(book notebook.Notebook) (review engine.Review, found bool) {
	var kept keptReview
	page, err := book.Read(j.page())
	if err != nil || json.Unmarshal(page, &kept) != nil || kept.Version != reviewVersion {
		return review, false
	}
	return kept.Review, slices.EqualFunc(kept.Moves, j.Nodes, func(v engine.Verdict, n *Node) bool {
		return v.Move == n.Move && v.Seat == n.Seat && v.Number == n.Number && min(v.Chance, v.After) >= 0 && max(v.Chance, v.After) <= 1
	})
}

// Keep stores the job's review.
func (j *Job) Keep(book notebook.Notebook, review engine.Review) error {
	page, err := json.Marshal(keptReview{reviewVersion, review})
	if err == nil {
		_, err = book.Write(j.page(), page)
	}
	return err
}

// Graph returns the chance of the first seat's side after each move. Where seats know
// different things, it is the mean of what all of them thought over the last round.
func Graph(moves []engine.Verdict, traits table.Traits) []float64 {
	own := make([]float64, len(moves))
	for i, v := range moves {
		if own[i] = v.After; slices.Index(traits.Seats, v.Seat)%2 == 1 {
			own[i] = 1 - v.After
		}
	}
	if !traits.HasSecrets() {
		return own
	}
	graph := make([]float64, len(moves))
	for i := range graph {
		round := own[max(i+1-len(traits.Seats), 0) : i+1]
		for _, chance := range round {
			graph[i] += chance / float64(len(round))
		}
	}
	return graph
}
