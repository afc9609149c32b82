// Package tally plays the games of a match between bots, and keeps the score through a break.
package tally

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"jadewar/internal/base/wilson"
)

// A Result is how a game went for the first player named.
type Result int

// The results.
const (
	Lost Result = iota
	Drawn
	Won
)

// A Score holds the result of each game, by its number.
type Score map[int]Result

// Count returns how many games had a result.
func (s Score) Count(result Result) (games int) {
	for _, r := range s {
		if r == result {
			games++
		}
	}
	return games
}

// Share returns the part of the points that was won, with a draw as a half.
func (s Score) Share() float64 {
	return float64(2*s.Count(Won)+s.Count(Drawn)) / float64(2*max(len(s), 1))
}

func (s Score) String() string {
	won, drawn := s.Count(Won), s.Count(Drawn)
	return fmt.Sprintf("%d won, %d drawn, %d lost: %s", won, drawn, s.Count(Lost), wilson.Share(float64(won)+float64(drawn)/2, len(s)))
}

// A Match is a number of games, each of which depends only on the title and its own number.
type Match struct {
	Title   string // one line with everything that decides the games
	Games   int
	Workers int    // how many games are played at once
	Log     string // the file that keeps the results, if any
}

// Run plays the games that the log does not have yet.
func (m Match) Run(play func(number int) (Result, error)) (Score, error) {
	score, log := Score{}, io.Discard
	if m.Log != "" {
		file, err := m.resume(score)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }() // Its writes are not buffered.
		log = file
	}
	var todo []int
	for number := range m.Games {
		if _, played := score[number]; !played {
			todo = append(todo, number)
		}
	}
	var lock sync.Mutex
	var group errgroup.Group
	group.SetLimit(max(m.Workers, 1))
	for _, number := range todo {
		group.Go(func() error {
			result, err := play(number)
			if err != nil {
				return fmt.Errorf("game %d: %w", number, err)
			}
			lock.Lock()
			defer lock.Unlock()
			score[number] = result
			_, err = fmt.Fprintln(log, number, result)
			return err
		})
	}
	return score, group.Wait()
}

// resume reads the log into score, and opens it for more.
func (m Match) resume(score Score) (*os.File, error) {
	kept, err := os.ReadFile(m.Log)
	if errors.Is(err, os.ErrNotExist) || err == nil && len(kept) == 0 {
		kept, err = []byte(m.Title+"\n"), nil
	}
	if err != nil {
		return nil, err
	}
	kept = kept[:bytes.LastIndexByte(kept, '\n')+1]
	title, results, _ := strings.Cut(string(kept), "\n")
	if title != m.Title {
		return nil, fmt.Errorf("%s is the log of another match: %q", m.Log, title)
	}
	for line := range strings.Lines(results) {
		var number int
		var result Result
		if _, err := fmt.Sscan(line, &number, &result); err != nil {
			return nil, fmt.Errorf("%s: %q is not a result", m.Log, line)
		}
		if number < m.Games {
			score[number] = result
		}
	}
	if err := os.WriteFile(m.Log, kept, 0o644); err != nil {
		return nil, err
	}
	return os.OpenFile(m.Log, os.O_WRONLY|os.O_APPEND, 0)
}
