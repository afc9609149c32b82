package lessons

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"

	"jadewar/internal/base/text"
	"jadewar/internal/profile/notebook"
	"jadewar/internal/refusal"
)

const (
	progressPage    = "progress.json"
	progressVersion = 1
	// PointsPerLevel is how many more puzzles must be solved than failed to go up a level.
	PointsPerLevel = 3
)

var errProgress = refusal.New("progress", "your progress is not being kept: %s")

// Progress is how far a learner has got in one game.
type Progress struct {
	Lessons []string `json:"lessons"` // the titles of those that are done
	// Puzzles counts those that have been set and are done with, and Solved those that were right at the first try, with no hint.
	Puzzles int `json:"puzzles"`
	Solved  int `json:"solved"`
	Points  int `json:"points"`
}

type progressFile struct {
	Version int                 `json:"jadewar"`
	Games   map[string]Progress `json:"games"`
}

func readProgress(book notebook.Notebook) (file progressFile, err error) {
	page, err := book.Read(progressPage)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	} else if err != nil {
		return file, errProgress.With(err.Error())
	}
	if err = json.Unmarshal([]byte(text.Decode(page)), &file); file.Version > progressVersion {
		err = fmt.Errorf("it has format version %d: use a newer jadewar", file.Version)
	}
	if err != nil {
		return progressFile{}, errProgress.With(progressPage + ": " + err.Error())
	}
	return file, nil
}

// LoadProgress returns the progress in a game. With a fault in the page it returns none, and a warning.
func LoadProgress(book notebook.Notebook, game string) (Progress, error) {
	file, err := readProgress(book)
	return file.Games[game], err
}

// Change makes a change both to p and to what is kept, which another program may have added to. A page with a fault is left as it is.
func (p *Progress) Change(book notebook.Notebook, game string, change func(*Progress)) error {
	file, err := readProgress(book)
	if kept, found := file.Games[game]; found {
		*p = kept
	}
	if change(p); err != nil {
		return err
	}
	if file.Version = progressVersion; file.Games == nil {
		file.Games = map[string]Progress{}
	}
	file.Games[game] = *p
	page, err := json.MarshalIndent(file, "", "\t")
	if err == nil {
		_, err = book.Write(progressPage, append(page, '\n'))
	}
	if err != nil {
		return errProgress.With(err.Error())
	}
	return nil
}

// Done reports whether a lesson has been solved.
func (p *Progress) Done(l *Lesson) bool { return slices.Contains(p.Lessons, l.Title) }

// Finish notes that a lesson has been solved.
func (p *Progress) Finish(l *Lesson) {
	if !p.Done(l) {
		p.Lessons = append(p.Lessons, l.Title)
	}
}

// Merge adds the progress that was made on another machine. The puzzles are those of whichever has set more.
func (p *Progress) Merge(other Progress) {
	for _, l := range slices.Concat(Jade, War) {
		if other.Done(&l) {
			p.Finish(&l)
		}
	}
	if other.Puzzles > p.Puzzles {
		p.Puzzles, p.Solved, p.Points = other.Puzzles, other.Solved, other.Points
	}
}

// Level returns the learner's among some puzzles.
func (p *Progress) Level(puzzles Puzzles) int {
	return min(max(p.Points/PointsPerLevel, 0), puzzles.Levels-1)
}

// Next returns the learner's puzzle. It is the same one until Settle.
func (p Progress) Next(puzzles Puzzles) *Lesson {
	return puzzles.New(p.Level(puzzles), rand.New(rand.NewPCG(uint64(p.Puzzles), 0)))
}

// Settle is done with the puzzle that was set. One that is left Trying, for a hint or another puzzle, counts neither way.
func (p *Progress) Settle(puzzles Puzzles, verdict Verdict) {
	p.Puzzles++
	switch verdict {
	case Solved:
		p.Solved, p.Points = p.Solved+1, min(p.Points+1, puzzles.Levels*PointsPerLevel-1)
	case Failed:
		p.Points = max(p.Points-1, 0)
	case Trying:
	}
}
