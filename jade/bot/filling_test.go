package bot

import (
	"testing"

	"jadewar/jade"
)

func randomFilling(t *testing.T, size jade.Size) (board, *filling) {
	t.Helper()
	b, rng := newBoard(begin(t, size, jade.Cross)), seeded(4)
	f := newFilling(b)
	for _, i := range b.open {
		f.x[i] = rng.Uint64()
	}
	return b, f
}

func TestFillingsAgreeWithTheRules(t *testing.T) {
	for _, size := range []jade.Size{sized(3, 3), sized(9, 11), sized(26, 4), sized(15, 15)} {
		_, f := randomFilling(t, size)
		crossWins := f.crossWins()
		for lane := range laneCount {
			g := begin(t, size, jade.Parallel)
			for c := range size.Cells() {
				if !isOver(g) {
					play(g, jade.Move{Cell: c, Stone: jade.O - jade.Stone(f.x[f.number(c)]>>lane&1)})
				}
			}
			if winner, _ := g.Winner(); (winner == jade.Cross) != (crossWins>>lane&1 == 1) {
				t.Fatalf("%v: %v wins %v", size, winner, g.Moves())
			}
		}
	}
}

func TestPivotsAreTheCellsThatChangeTheWinner(t *testing.T) {
	for _, size := range []jade.Size{sized(3, 3), sized(9, 11), sized(12, 5)} {
		b, f := randomFilling(t, size)
		pivotal := make([]lanes, b.area)
		crossWins := f.pivots(b.open, pivotal)
		for _, i := range b.open {
			f.x[i] = ^f.x[i]
			if want := crossWins ^ f.crossWins(); pivotal[i] != want {
				t.Fatalf("%v, cell %d: got %064b, want %064b", size, i, pivotal[i], want)
			}
			f.x[i] = ^f.x[i]
		}
	}
}
