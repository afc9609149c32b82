package solver

import (
	"math/rand/v2"
	"testing"

	"jadewar/jade"
)

func neverStop(int64) bool { return false }

// randomGame returns an unfinished game with the given number of empty cells.
func randomGame(t *testing.T, size jade.Size, empty int, rng *rand.Rand) *jade.Game {
	t.Helper()
	for {
		g, err := jade.New(jade.Rules{Size: size, First: jade.Role(rng.IntN(2))})
		for legal := g.Legal(); err == nil && len(legal) > 0; legal = g.Legal() {
			if g.Played() == size.Rows*size.Cols-empty {
				return g
			}
			err = g.Play(legal[rng.IntN(len(legal))])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

// An oracle plays out every order of moves, and asks the rules who wins each full board.
type oracle struct {
	game  *jade.Game
	empty []jade.Cell
	known map[[2]int]bool
}

func newOracle(g *jade.Game) oracle {
	o := oracle{game: g, known: map[[2]int]bool{}}
	for c := range g.Rules().Size.Cells() {
		if g.At(c) == jade.Empty {
			o.empty = append(o.empty, c)
		}
	}
	return o
}

// wins reports whether role, on turn, wins once some of the cells are taken, and some of those by an x.
func (o oracle) wins(role jade.Role, taken, x int) bool {
	wins, known := o.known[[2]int{taken, x}]
	if known {
		return wins
	}
	if taken == 1<<len(o.empty)-1 {
		g := o.game.Clone()
		for i, c := range o.empty {
			_ = g.Play(jade.Move{Cell: c, Stone: jade.O - jade.Stone(x>>i&1)}) // A finished game refuses it.
		}
		winner, _ := g.Winner()
		wins = winner == role
	}
	for bit := 1; bit < 1<<len(o.empty) && !wins; bit *= 2 {
		wins = taken&bit == 0 && (!o.wins(role.Other(), taken|bit, x) || !o.wins(role.Other(), taken|bit, x|bit))
	}
	o.known[[2]int{taken, x}] = wins
	return wins
}

func TestAgreesWithTheRules(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(1, 0)), New(1<<12)
	for i := range 120 {
		size := []jade.Size{{Rows: 4, Cols: 4}, {Rows: 3, Cols: 5}, {Rows: 6, Cols: 5}, {Rows: 7, Cols: 8}}[i%4]
		g := randomGame(t, size, 1+i%9, rng)
		result, ok := s.Solve(g, neverStop)
		right := ok && result.Wins == newOracle(g).wins(g.Turn(), 0, 0) && g.Play(result.Move) == nil
		if !right || result.Wins && newOracle(g).wins(g.Turn(), 0, 0) {
			t.Fatalf("%v after %v: %+v, %v", g.Rules(), g.Moves(), result, ok)
		}
	}
}

func emptyTable(t *testing.T, size jade.Size) (truthTable, []uint64) {
	t.Helper()
	p, _ := newPosition(randomGame(t, size, size.Rows*size.Cols, rand.New(rand.NewPCG(1, 0))))
	p.turn = jade.Cross
	scratch := make([]uint64, Bytes(len(p.live))/8)
	whole := p.truthTable(scratch, func(int) bool { return false })
	return whole, scratch[len(whole.words):]
}

func TestFullBoardsThatCrossWins(t *testing.T) {
	for size, want := range map[jade.Size]int{
		{Rows: 3, Cols: 3}: 356, {Rows: 3, Cols: 4}: 2538, {Rows: 4, Cols: 3}: 2538,
		{Rows: 3, Cols: 5}: 16278, {Rows: 4, Cols: 4}: 44252,
	} {
		whole, _ := emptyTable(t, size)
		if got, _ := whole.countAndHash(); got != want {
			t.Errorf("%v: got %d, want %d", size, got, want)
		}
	}
}

func TestParallelWinsFourByFourWithoutTheMirrorBan(t *testing.T) {
	s := New(1 << 20)
	s.shouldStop = neverStop
	if s.wins(emptyTable(t, jade.Size{Rows: 4, Cols: 4})) {
		t.Error("Cross wins")
	}
}

func TestStopping(t *testing.T) {
	g := randomGame(t, jade.Size{Rows: 4, Cols: 5}, 20, rand.New(rand.NewPCG(2, 0)))
	s := New(1 << 20)
	for _, limit := range []int64{0, 4_000_000} { // while tabulating, and while searching
		if _, ok := s.Solve(g, func(work int64) bool { return work > limit }); ok {
			t.Errorf("solved within %d", limit)
		}
	}
	small := randomGame(t, jade.Size{Rows: 4, Cols: 5}, 8, rand.New(rand.NewPCG(2, 0)))
	if result, ok := s.Solve(small, neverStop); !ok || result.Wins != newOracle(small).wins(small.Turn(), 0, 0) {
		t.Errorf("after being stopped: %+v, %v", result, ok)
	}
}
