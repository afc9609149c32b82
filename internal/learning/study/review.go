package study

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"jadewar/internal/engine"
	"jadewar/internal/game/catalog"
	"jadewar/internal/game/record"
	"jadewar/internal/learning/story"
	"jadewar/internal/profile/notebook"
	"jadewar/table"
)

// ReviewFolder is the folder of a notebook in which reviews are cached.
const ReviewFolder = "reviews"

// AllSeats stands for no seat in particular.
const AllSeats = -1

// reviewVersion is the version of a cached review's format. A review of another version is computed again.
const reviewVersion = 1

// A ReviewJob is a request for the engine to review a study's main line.
// It has its own copy of the steps, so the study may change while it runs.
type ReviewJob struct {
	Nodes       []*Node // The moves to review.
	stepsBefore []int   // For each of Nodes, the number of the record's steps that come before it.
	record      *record.Record
	replay      *record.Replay
	// viewer is table.Referee, or else the only seat whose knowledge may be used.
	viewer int
}

// NewReviewJob returns a job that reviews the game for a seat, or for [AllSeats]. Everybody's moves are needed to tell
// why a game was lost, so all are reviewed, unless the game has ranks that are still hidden from that seat.
func (s *Study) NewReviewJob(seat int) (*ReviewJob, error) {
	line := s.Root.Line() // It starts with the root, which has no step.
	j := &ReviewJob{record: s.RecordAt(line[len(line)-1]), viewer: table.Referee}
	if seat != AllSeats && j.record.HasHiddenInfo() {
		j.viewer = seat
	}
	for _, n := range line[1:] {
		if n.Verb == table.Move && (j.viewer == table.Referee || n.Seat == j.viewer) {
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

// stateAt returns what a viewer knew after some number of the game's steps.
func (j *ReviewJob) stateAt(steps, viewer int) *table.State {
	return j.replay.RecordAt(steps).State(viewer)
}

// Before returns what the player of one of the job's Nodes knew before making that move.
func (j *ReviewJob) Before(index int) *table.Mirror {
	steps := j.stepsBefore[index]
	return &table.Mirror{State: *j.stateAt(steps, j.record.Steps[steps].Seat), Events: j.replay.Events()[:steps]}
}

// DefaultSeat returns the seat whose story is told if nobody has chosen one: the first that did not win.
func (j *ReviewJob) DefaultSeat() int {
	seats, winners := j.record.Game.Traits().Seats, j.record.State(table.Onlooker).View.Winners
	return seats[slices.IndexFunc(seats, func(seat int) bool { return !slices.Contains(winners, seat) })]
}

// Story returns the story of the job's review for a seat. With [AllSeats] it is told for the default seat.
func (j *ReviewJob) Story(review engine.Review, seat int) (*story.Story, error) {
	traits := j.record.Game.Traits()
	if seat == AllSeats {
		seat = j.DefaultSeat()
	}
	game := story.Game{Review: review, Traits: traits, Events: j.replay.Events(), StateAt: j.stateAt, Viewer: j.viewer}
	if j.viewer == table.Referee && j.record.IsOnlookerOnly() {
		game.Viewer = table.Onlooker
	}
	return story.Tell(game, seat)
}

// movesToReview returns the moves to review, in the form that the engine needs.
func (j *ReviewJob) movesToReview() []engine.MoveToReview {
	noFight := catalog.Find(j.record.Sitting.Setup.Game).DefaultOutcome
	moves := make([]engine.MoveToReview, len(j.stepsBefore))
	for i, steps := range j.stepsBefore {
		step := j.record.Steps[steps]
		before := func() *table.Mirror { return j.Before(i) }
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

// id identifies the job's game. It depends only on the game's set-up and steps.
func (j *ReviewJob) id() string {
	const hashBytes = 12
	digest := sha256.Sum256([]byte(j.record.PositionText()))
	return hex.EncodeToString(digest[:hashBytes])
}

// fileName returns the name of the cached review.
func (j *ReviewJob) fileName() string { return ReviewFolder + "/" + j.id() + ".json" }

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
