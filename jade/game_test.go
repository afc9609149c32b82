package jade

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

func begin(t *testing.T, size Size, first Role, moves string) *Game {
	t.Helper()
	g, err := New(Rules{size, first})
	if err != nil {
		t.Fatal(err)
	}
	for word := range strings.FieldsSeq(moves) {
		if err := play(g, word); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func play(g *Game, word string) error {
	m, err := ParseMove(word)
	if err != nil {
		return err
	}
	return g.Play(m)
}

// fill plays the stones that colour gives until someone has won.
func fill(t *testing.T, size Size, colour func(Cell) Stone) Role {
	t.Helper()
	g := begin(t, size, Parallel, "")
	for c := range size.Cells() {
		if stone := colour(c); stone != Empty {
			if err := g.Play(Move{c, stone}); err != nil {
				t.Fatal(err)
			}
		}
		if winner, over := g.Winner(); over {
			return winner
		}
	}
	t.Fatalf("nobody won %v", g.Moves())
	return Cross
}

func TestFinishedGames(t *testing.T) {
	for board, want := range map[string]Role{
		"...x.../..x.ooo/..xoxxx/.oxxoo./.xoxx../xooox../....x..": Cross,
		"......o/.....o./....o../...o.../..o..../.o...../o......": Cross,
		"......./......./......./ooooooo/......./xxxxxxx/.......": Parallel,
		"o.....x/o....x./o...x../o..x.../o.x..../ox...../ox.....": Parallel,
	} {
		rows := strings.Split(board, "/")
		got := fill(t, Size{7, 7}, func(c Cell) Stone { return Stone(strings.IndexByte(".xo", rows[c.Row][c.Col])) })
		if got != want {
			t.Errorf("%s: %v won, want %v", board, got, want)
		}
	}
}

// crossWins counts the ways of colouring the rest of the board, row by row, that Cross wins.
func crossWins(t *testing.T, g *Game) (ways int) {
	size, i := g.rules.Size, g.Played()
	if winner, over := g.Winner(); over && winner == Cross {
		return 1 << (size.Rows*size.Cols - i)
	} else if over {
		return 0
	}
	for _, stone := range [...]Stone{X, O} {
		if err := g.Play(Move{Cell{i / size.Cols, i % size.Cols}, stone}); err != nil {
			t.Fatalf("nobody won %v: %v", g.Moves(), err)
		}
		ways += crossWins(t, g)
		g.Undo()
	}
	return ways
}

func TestFullBoards(t *testing.T) {
	for size, want := range map[Size]int{{3, 3}: 356, {3, 4}: 2538, {4, 3}: 2538, {3, 5}: 16278, {4, 4}: 44252} {
		if got := crossWins(t, begin(t, size, Parallel, "")); got != want {
			t.Errorf("%v: Cross wins %d full boards, want %d", size, got, want)
		}
	}
}

func TestRandomFullBoards(t *testing.T) {
	const boards = 5000
	rng, cross := rand.New(rand.NewPCG(1, 2)), 0
	for range boards {
		if fill(t, DefaultSize(), func(Cell) Stone { return X + Stone(rng.IntN(2)) }) == Cross {
			cross++
		}
	}
	if share := float64(cross) / boards; share < 0.594 || share > 0.634 {
		t.Errorf("Cross wins %.3f of random boards, want about 0.614", share)
	}
}

// perfect returns the winner under perfect play. The key spells the position in base 3.
func perfect(g *Game, key int, known []uint8) Role {
	if winner, over := g.Winner(); over {
		return winner
	}
	mover := g.Turn()
	for _, m := range g.Legal() {
		next := key + int(m.Stone)*pow3(m.Cell.Row*g.rules.Size.Cols+m.Cell.Col)
		if known[next] == 0 {
			_ = g.Play(m)
			known[next] = uint8(perfect(g, next, known)) + 1
			g.Undo()
		}
		if Role(known[next]-1) == mover {
			return mover
		}
	}
	return mover.Other()
}

func pow3(n int) int {
	p := 1
	for range n {
		p *= 3
	}
	return p
}

// The bot's solver is tested on 3x5 and 4x4 as well.
func TestPerfectPlay(t *testing.T) {
	for size, want := range map[Size][2]Role{
		{3, 3}: {Cross, Cross},
		{3, 4}: {Parallel, Cross},
		{4, 3}: {Parallel, Cross},
	} {
		cells := size.Rows * size.Cols
		t.Run(size.String(), func(t *testing.T) {
			t.Parallel()
			for first := range Role(2) {
				if got := perfect(begin(t, size, first, ""), 0, make([]uint8, pow3(cells))); got != want[first] {
					t.Errorf("%v starts: %v wins, want %v", first, got, want[first])
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		size         Size
		first        Role
		before, move string
		want         error
	}{
		{Size{7, 7}, Cross, "", "D4x", ErrDiagonal},
		{Size{7, 7}, Cross, "", "G1o", ErrDiagonal},
		{Size{7, 7}, Cross, "", "A1x", nil},
		{Size{7, 7}, Cross, "A1x", "G7o", nil},
		{Size{7, 7}, Parallel, "", "D4x", nil},
		{Size{6, 6}, Cross, "", "F1x", nil},
		{Size{6, 6}, Cross, "A1x", "F6o", ErrMirror},
		{Size{5, 6}, Cross, "B1o", "E5x", ErrMirror},
		{Size{6, 6}, Cross, "A1x", "F6x", nil},
		{Size{6, 6}, Parallel, "A1x", "F6o", nil},
		{Size{9, 11}, Cross, "f6O", "F6x", ErrTaken},
		{Size{9, 11}, Cross, "", "L1x", ErrOffBoard},
		{Size{9, 11}, Cross, "", "A0x", ErrOffBoard},
		{Size{26, 26}, Cross, "X24x", "Z26o", nil},
		{Size{9, 11}, Cross, "", "F6", ErrNotation},
		{Size{9, 11}, Cross, "", "F+6x", ErrNotation},
		{Size{3, 3}, Parallel, "C1x B2x A3x", "A1x", ErrOver},
	} {
		if got := play(begin(t, c.size, c.first, c.before), c.move); !errors.Is(got, c.want) {
			t.Errorf("%v after %q, %s: got %v, want %v", c.size, c.before, c.move, got, c.want)
		}
	}
}

func TestParseSize(t *testing.T) {
	for _, s := range []string{"9x11", "9X11", "9×11", "9 x 11", "９ｘ１１"} {
		if got, err := ParseSize(s); err != nil || got != DefaultSize() {
			t.Errorf("%q: got %v, %v", s, got, err)
		}
	}
	for _, s := range []string{"", "9", "2x9", "9x27", "9x11x2"} {
		if _, err := ParseSize(s); !errors.Is(err, ErrSize) {
			t.Errorf("%q: got %v", s, err)
		}
	}
}
