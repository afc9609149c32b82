package jadeview

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"jadewar/internal/game/hex"
	"jadewar/jade"
)

func played(t *testing.T, size jade.Size, moves string) *jade.Game {
	game, err := jade.New(jade.Rules{Size: size, First: jade.Parallel})
	for word := range strings.FieldsSeq(moves) {
		move, _ := jade.ParseMove(word)
		err = cmp.Or(err, game.Play(move))
	}
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// tryEveryFilling counts by brute force what needsOf works out.
func tryEveryFilling(game *jade.Game, stone jade.Stone) needs {
	size, best := game.Rules().Size, needs{blocked, blocked, blocked}
	cells := slices.Collect(size.Cells())
	for added := range 1 << len(cells) {
		free := map[jade.Cell]bool{}
		for i, c := range cells {
			free[c] = game.At(c) == stone || added>>i&1 == 1 && game.At(c) == jade.Empty
		}
		var flood func(jade.Cell) jade.Sides
		flood = func(c jade.Cell) (sides jade.Sides) {
			if !free[c] {
				return 0
			}
			free[c] = false
			for _, step := range hex.Steps {
				sides |= flood(jade.Cell{Row: c.Row + step.Row, Col: c.Col + step.Col})
			}
			return sides | hex.SidesOf(size, c)
		}
		for _, c := range cells {
			sides, count := flood(c), bits.OnesCount(uint(added))
			down, across := sides.Has(jade.Top|jade.Bottom), sides.Has(jade.Left|jade.Right)
			if down {
				best.down = min(best.down, count)
			}
			if across {
				best.across = min(best.across, count)
			}
			if down && across {
				best.all = min(best.all, count)
			}
		}
	}
	return best
}

func TestTheCountsAreTheLeastThatWillDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		game := played(t, jade.Size{Rows: 3, Cols: 4}, "")
		for range rng.IntN(8) {
			if legal := game.Legal(); len(legal) > 0 {
				_ = game.Play(legal[rng.IntN(len(legal))])
			}
		}
		if got, want := needsOf(game, jade.X), tryEveryFilling(game, jade.X); got != want {
			t.Errorf("after %v, x needs %v, not %v", game.Moves(), want, got)
		}
	}
}

func TestAWinLightsJustTheSidesThatCount(t *testing.T) {
	game := played(t, jade.Size{Rows: 3, Cols: 4}, "A1x A2x A3x D1o D2o")
	if got := reachedSides(game); got[jade.X] != jade.Top|jade.Bottom|jade.Left || got[jade.O] != jade.Top|jade.Right {
		t.Errorf("before the win: %v", got)
	}
	if move, _ := jade.ParseMove("B2x"); !handsOver(game, move) {
		t.Error("no warning of a move that leaves Parallel a win")
	}
	game = played(t, jade.Size{Rows: 3, Cols: 4}, "A1x A2x A3x D1o D2o D3o")
	if got := reachedSides(game); got[jade.X] != jade.Top|jade.Bottom || got[jade.O] != got[jade.X] {
		t.Errorf("after the win: %v", got)
	}
}
