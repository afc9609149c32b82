package tally

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"
)

func TestAMatchGoesOnAfterABreak(t *testing.T) {
	m := Match{Title: "a against b", Games: 4, Log: filepath.Join(t.TempDir(), "log")}
	broken := errors.New("broken")
	_, err := m.Run(func(number int) (Result, error) {
		if number >= 2 {
			return Lost, broken
		}
		return Won, nil
	})
	if !errors.Is(err, broken) {
		t.Fatalf("got %v", err)
	}
	var played []int
	score, err := m.Run(func(number int) (Result, error) {
		played = append(played, number)
		return Drawn, nil
	})
	if err != nil || !slices.Equal(played, []int{2, 3}) || score.Share() != 0.75 {
		t.Errorf("played %v for %v: %v", played, score, err)
	}
	m.Title = "a against c"
	if _, err := m.Run(nil); err == nil {
		t.Error("the log of another match was taken")
	}
}
