package study

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/text"
	"jadewar/internal/learning/story"
	"jadewar/internal/profile/notebook"
	"jadewar/internal/refusal"
)

// This file keeps count of the kinds of mistake that a player makes. A kind is the lesson that teaches how to avoid it.

const (
	mistakesFileName = "mistakes.json"
	mistakesVersion  = 1
	// maxCountedGames is how many of the latest reviewed games of each kind are counted.
	maxCountedGames = 20
	// minCountedGames is how many games must have been reviewed before a habit is named.
	minCountedGames = 3
)

var errMistakesNotSaved = refusal.New("mistakes", "your mistakes are not being counted: %s")

type mistakesFile struct {
	Version int `json:"jadewar"`
	// Games holds the reviewed games, oldest first. It is keyed by the name of the game.
	Games map[string][]reviewedGame `json:"games"`
}

type reviewedGame struct {
	ID      string   `json:"id"`
	Lessons []string `json:"lessons"` // one title for each mistake
}

func readMistakes(book notebook.Notebook) (mistakesFile, error) {
	var file mistakesFile
	data, err := book.Read(mistakesFileName)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	}
	if err == nil {
		err = disk.DecodeJSON([]byte(text.Decode(data)), &file)
	}
	if file.Version > mistakesVersion {
		err = fmt.Errorf("it has format version %d: use a newer jadewar", file.Version)
	}
	if err != nil {
		return mistakesFile{}, errMistakesNotSaved.With(mistakesFileName + ": " + err.Error())
	}
	return file, nil
}

// RecordMistakes counts the mistakes that a story's seat made. It counts each game only once. If the file cannot be
// read, it is left as it is.
func (j *ReviewJob) RecordMistakes(book notebook.Notebook, s *story.Story) error {
	file, err := readMistakes(book)
	if err != nil {
		return err
	}
	name := j.record.Sitting.Setup.Game
	game := reviewedGame{ID: j.id(), Lessons: []string{}}
	if slices.ContainsFunc(file.Games[name], func(other reviewedGame) bool { return other.ID == game.ID }) {
		return nil
	}
	for _, m := range s.Moments {
		if m.Cause == story.Mistake && m.Seat == s.Seat && !m.IsForfeit && m.Lesson != "" {
			game.Lessons = append(game.Lessons, m.Lesson)
		}
	}
	if file.Games == nil {
		file.Games = map[string][]reviewedGame{}
	}
	games := file.Games[name]
	file.Games[name] = append(games[max(len(games)+1-maxCountedGames, 0):], game)
	file.Version = mistakesVersion
	data, _ := json.MarshalIndent(file, "", "\t") // Encoding these types cannot fail.
	if _, err := book.Write(mistakesFileName, append(data, '\n')); err != nil {
		return errMistakesNotSaved.With(err.Error())
	}
	return nil
}

// A Habit is the kind of mistake that a player makes most often.
type Habit struct {
	Lesson string // It is "" if there is no such kind yet.
	// Count is how many such mistakes there were in the latest NumGames reviewed games.
	Count, NumGames int
}

// FindHabit returns the most frequent kind of mistake in the latest reviews of a game. Of two equally frequent kinds,
// it returns the more recent. A mistake that was made only once is not a habit.
func FindHabit(book notebook.Notebook, game string) (Habit, error) {
	file, err := readMistakes(book)
	games := file.Games[game]
	if len(games) < minCountedGames {
		return Habit{}, err
	}
	var habit Habit
	counts := map[string]int{}
	for _, g := range games {
		for _, lesson := range g.Lessons {
			counts[lesson]++
			if counts[lesson] > 1 && counts[lesson] >= habit.Count {
				habit = Habit{Lesson: lesson, Count: counts[lesson], NumGames: len(games)}
			}
		}
	}
	return habit, nil
}
