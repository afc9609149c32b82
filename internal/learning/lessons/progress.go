package lessons

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/text"
	"jadewar/internal/profile/notebook"
	"jadewar/internal/refusal"
)

const (
	progressFileName = "progress.json"
	progressVersion  = 1
	// PointsPerLevel is how many more puzzles must be solved than failed to go up a level.
	PointsPerLevel = 3
)

var errProgressNotSaved = refusal.New("progress", "your progress is not being kept: %s")

// Progress is how far a learner has got in one game.
type Progress struct {
	Lessons []string `json:"lessons"` // The titles of the lessons that are solved.
	Puzzles int      `json:"puzzles"` // The number of puzzles that were solved, failed or skipped.
	Solved  int      `json:"solved"`  // The number of puzzles that were solved at the first try, with no hint.
	Points  int      `json:"points"`  // The points decide the level. A success adds one, and a failure takes one.
}

type progressFile struct {
	Version int                 `json:"jadewar"`
	Games   map[string]Progress `json:"games"`
}

func readProgress(book notebook.Notebook) (progressFile, error) {
	data, err := book.Read(progressFileName)
	if errors.Is(err, fs.ErrNotExist) {
		return progressFile{}, nil
	}
	if err != nil {
		return progressFile{}, errProgressNotSaved.With(err.Error())
	}
	var file progressFile
	err = disk.DecodeJSON([]byte(text.Decode(data)), &file)
	// A newer format may fail to decode, and then its version is the more helpful error.
	if file.Version > progressVersion {
		err = fmt.Errorf("it has format version %d: use a newer jadewar", file.Version)
	}
	if err != nil {
		return progressFile{}, errProgressNotSaved.With(progressFileName + ": " + err.Error())
	}
	return file, nil
}

func writeProgress(book notebook.Notebook, file progressFile) error {
	data, err := json.MarshalIndent(file, "", "\t")
	if err != nil {
		return errProgressNotSaved.With(err.Error())
	}
	if _, err := book.Write(progressFileName, append(data, '\n')); err != nil {
		return errProgressNotSaved.With(err.Error())
	}
	return nil
}

// LoadProgress returns the saved progress in a game.
// If the file cannot be read, it returns no progress, and an error to show as a warning.
func LoadProgress(book notebook.Notebook, game string) (Progress, error) {
	file, err := readProgress(book)
	return file.Games[game], err
}

// Update reloads p, since another program may have saved progress meanwhile, then applies change and saves the result.
// If the file cannot be read, it changes only p, and leaves the file as it is.
func (p *Progress) Update(book notebook.Notebook, game string, change func(*Progress)) error {
	file, err := readProgress(book)
	if err != nil {
		change(p)
		return err
	}
	if saved, found := file.Games[game]; found {
		*p = saved
	}
	change(p)
	file.Version = progressVersion
	if file.Games == nil {
		file.Games = map[string]Progress{}
	}
	file.Games[game] = *p
	return writeProgress(book, file)
}

// IsSolved reports whether a lesson has been solved.
func (p *Progress) IsSolved(l *Lesson) bool { return slices.Contains(p.Lessons, l.Title) }

// MarkSolved records that a lesson has been solved.
func (p *Progress) MarkSolved(l *Lesson) {
	if !p.IsSolved(l) {
		p.Lessons = append(p.Lessons, l.Title)
	}
}

// Merge adds the progress that was made on another machine.
// The puzzle counts are taken from the machine on which more puzzles were played.
func (p *Progress) Merge(other Progress) {
	for _, l := range slices.Concat(Jade, War) {
		if other.IsSolved(&l) {
			p.MarkSolved(&l)
		}
	}
	if other.Puzzles > p.Puzzles {
		p.Puzzles = other.Puzzles
		p.Solved = other.Solved
		p.Points = other.Points
	}
}

// Level returns the learner's level of difficulty in the puzzles, from 0.
func (p *Progress) Level(puzzles PuzzleGenerator) int {
	return min(max(p.Points/PointsPerLevel, 0), puzzles.Levels-1)
}

// CurrentPuzzle returns the learner's current puzzle. It stays the same until [Progress.RecordPuzzle] is called.
func (p Progress) CurrentPuzzle(puzzles PuzzleGenerator) *Lesson {
	return puzzles.New(p.Level(puzzles), rand.New(rand.NewPCG(uint64(p.Puzzles), 0)))
}

// RecordPuzzle records the result of the current puzzle, and moves on to the next. The result is [InProgress]
// if the learner took a hint or skipped the puzzle, and that counts as neither a success nor a failure.
func (p *Progress) RecordPuzzle(puzzles PuzzleGenerator, result Status) {
	p.Puzzles++
	switch result {
	case Solved:
		p.Solved++
		p.Points = min(p.Points+1, puzzles.Levels*PointsPerLevel-1)
	case Failed:
		p.Points = max(p.Points-1, 0)
	case InProgress:
	}
}
