package correspondence

import (
	"errors"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

func TestOneMoveATurnAndNoUndoOfAnAnsweredOne(t *testing.T) {
	b := Boards{Dir: filepath.Join(t.TempDir(), "boards")}
	board, _, err := b.Challenge(games.Jade(jade.Rules{Size: jade.DefaultSize()}), [2]string{"Ann", "Bo"})
	if err != nil {
		t.Fatal(err)
	}
	var all sync.WaitGroup
	var taken atomic.Int32
	for _, move := range []string{"A1x", "B1x", "C1x", "D1x"} {
		all.Go(func() {
			if _, err := b.Act(board, "ann", table.ParseAction(move)); err == nil {
				taken.Add(1)
			}
		})
	}
	if all.Wait(); taken.Load() != 1 {
		t.Fatalf("%d moves were taken for one turn", taken.Load())
	}
	for _, c := range []struct {
		user, line string
		want       error
	}{
		{"Eve", "F6o", errNotAPlayer},
		{"Bo", "F6o", nil},
		{"Ann", "undo", errAnswered},
		{"Bo", "undo", nil},
		{"Bo", "peace", table.ErrVerb},
	} {
		if _, err := b.Act(board, c.user, table.ParseAction(c.line)); !errors.Is(err, c.want) {
			t.Errorf("%s, %s: got %v, want %v", c.user, c.line, err, c.want)
		}
	}
	if r, err := b.TimeOut(board); err != nil || r.ResultComment() != "# result: won by seat 0 (Ann)\n" {
		t.Errorf("Bo's time runs out with %v", err)
	}
}
