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

// ReviewFolder is the folder of a notebook in which reviews are cached.
const ReviewFolder = "reviews"

// AllSeats asks for a review of all the players' moves.
const AllSeats = -1

// reviewVersion must be raised when the engines change, so that cached reviews are computed again.
const reviewVersion = 1

// A ReviewJob is a request for the engine to review a study's main line.
// It has its own copy of the steps, so the study may change while it runs.
type ReviewJob struct {
	Nodes       []*Node // The moves to review.
	stepsBefore []int   // For each of Nodes, the number of the record's steps that come before it.
	record      *record.Record
	replay      *record.Replay
}

// NewReviewJob returns a job that reviews the moves of one seat, or all moves if seat is [AllSeats].
func (s *Study) NewReviewJob(seat int) (*ReviewJob, error) {
	line := s.Root.Line() // It starts with the root, which has no step.
	j := &ReviewJob{record: s.RecordAt(line[len(line)-1])}
	for _, n := range line[1:] {
		if n.Verb == table.Move && (seat == AllSeats || n.Seat == seat) {
			j.Nodes = append(j.Nodes, n)
			j.stepsBefore = append(j.stepsBefore, len(s.setupEvents)+n.depth-1)
		}
	}
	// Nobody will resume an abandoned war, so a review of every seat may reveal its ranks.
	if s.record.Abandoned && seat == AllSeats {
		j.record.IsStudy = true
	}
	var err error
	j.replay, err = j.record.Replay()
	return j, err
}

// movesToReview returns the moves to review, in the form that the engine needs.
func (j *ReviewJob) movesToReview() []engine.MoveToReview {
	noFight := catalog.Find(j.record.Sitting.Setup.Game).DefaultOutcome
	moves := make([]engine.MoveToReview, len(j.stepsBefore))
	for i, steps := range j.stepsBefore {
		step := j.record.Steps[steps]
		before := func() *table.Mirror {
			state := j.replay.RecordAt(steps).State(step.Seat)
			return &table.Mirror{State: *state, Events: j.replay.Events()[:steps]}
		}
		moves[i] = engine.MoveToReview{
			Number: j.Nodes[i].Number, Step: step, IsFight: step.Outcome != noFight, Before: before,
		}
	}
	return moves
}

// Run reviews the moves with [engine.ReviewMoves]. The engine gets only what each mover knew at the time.
// Afterwards Run adds the true kind of each attacked piece, unless the game's ranks must stay hidden.
func (j *ReviewJob) Run(
	ctx context.Context, limits engine.Limits, seed uint64, progress func(engine.Review, float64),
) (engine.Review, error) {
	review, err := engine.ReviewMoves(ctx, j.movesToReview(), limits, seed, progress)
	if err != nil || j.record.IsOnlookerOnly() {
		return review, err
	}
	for i, verdict := range review.Moves {
		if verdict.Fight == nil {
			continue
		}
		fight := *verdict.Fight
		pieces := j.replay.StateAt(j.stepsBefore[i], table.Referee).View.Pieces
		defender := slices.IndexFunc(pieces, func(p table.Piece) bool { return p.At == fight.At })
		fight.Defender = pieces[defender].Kind
		review.Moves[i].Fight = &fight
	}
	return review, nil
}

// A reviewFile is the JSON of a cached review.
type reviewFile struct {
	Version int `json:"jadewar"`
	engine.Review
}

// fileName returns the name of the cached review, which depends only on the game's set-up and steps.
func (j *ReviewJob) fileName() string {
	const hashBytes = 12
	digest := sha256.Sum256([]byte(j.record.PositionText()))
	return fmt.Sprintf("%s/%x.json", ReviewFolder, digest[:hashBytes])
}

// Load returns the cached review of the job's moves, if there is one.
// A damaged file counts as missing, because the review can be computed again.
func (j *ReviewJob) Load(book notebook.Notebook) (review engine.Review, found bool) {
	data, err := book.Read(j.fileName())
	if err != nil {
		return engine.Review{}, false
	}
	var file reviewFile
	if err := json.Unmarshal(data, &file); err != nil || file.Version != reviewVersion {
		return engine.Review{}, false
	}
	return file.Review, slices.EqualFunc(file.Moves, j.Nodes, isVerdictOn)
}

// isVerdictOn reports whether v is about the move at n, and has valid probabilities.
func isVerdictOn(v engine.Verdict, n *Node) bool {
	sameMove := v.Move == n.Move && v.Seat == n.Seat && v.Number == n.Number
	return sameMove && min(v.Chance, v.ChanceAfter) >= 0 && max(v.Chance, v.ChanceAfter) <= 1
}

// Save writes the job's review to the cache.
func (j *ReviewJob) Save(book notebook.Notebook, review engine.Review) error {
	data, err := json.Marshal(reviewFile{Version: reviewVersion, Review: review})
	if err != nil {
		return err
	}
	_, err = book.Write(j.fileName(), data)
	return err
}

// WinProbabilities returns the probability that the first seat's side wins, after each move.
// In a game with hidden information each seat has its own estimate, so the result is a moving average over
// one move by each seat.
func WinProbabilities(moves []engine.Verdict, traits table.Traits) []float64 {
	estimates := make([]float64, len(moves))
	for i, verdict := range moves {
		estimates[i] = verdict.ChanceAfter
		// The two sides sit alternately.
		if slices.Index(traits.Seats, verdict.Seat)%2 == 1 {
			estimates[i] = 1 - verdict.ChanceAfter
		}
	}
	if !traits.HasSecrets() {
		return estimates
	}
	averages := make([]float64, len(moves))
	for i := range averages {
		round := estimates[max(i+1-len(traits.Seats), 0) : i+1]
		for _, chance := range round {
			averages[i] += chance / float64(len(round))
		}
	}
	return averages
}
