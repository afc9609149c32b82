package bot

import (
	"slices"
	"testing"

	"jadewar/jade"
)

func TestWinningMovesAgainstBruteForce(t *testing.T) {
	rng := newRand(1)
	var longer [4]int // by n, the positions with more wins in n than in n-1
	for i := range 90 {
		size := []jade.Size{boardSize(3, 3), boardSize(4, 4), boardSize(4, 5)}[i%3]
		g := randomUnfinishedGame(t, size, 3+i%5, rng)
		shorter := WinningMoves(g, 0)
		for n := 1; n <= 3; n++ {
			want := slices.DeleteFunc(g.Legal(), func(m jade.Move) bool {
				return !winsWithin(gameAfter(g, m), g.Turn(), 2*n-2)
			})
			if got := WinningMoves(g, n); !slices.Equal(got, want) {
				t.Fatalf("%v after %v, in %d: got %v, want %v", g.Rules(), g.Moves(), n, got, want)
			}
			if len(want) > len(shorter) {
				longer[n]++
			}
			shorter = want
		}
	}
	if slices.Min(longer[1:]) < 5 {
		t.Errorf("too few wins of each length to tell: %v", longer[1:])
	}
}

func TestSafeMovesAgainstBruteForce(t *testing.T) {
	rng, unsafe := newRand(2), 0
	for range 8 {
		g := randomUnfinishedGame(t, boardSize(7, 12), 34, rng) // more moves than lanes
		want := slices.DeleteFunc(g.Legal(), func(m jade.Move) bool {
			return winsWithin(gameAfter(g, m), g.Turn().Other(), 1)
		})
		if got := slices.Collect(newTactics(g).safeMoves); !slices.Equal(got, want) {
			t.Fatalf("%v after %v: got %v, want %v", g.Rules(), g.Moves(), got, want)
		}
		unsafe += len(g.Legal()) - len(want)
	}
	if unsafe == 0 {
		t.Error("no position had an unsafe move")
	}
}
