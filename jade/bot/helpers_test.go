package bot

import (
	"math/rand/v2"
	"slices"
	"testing"

	"jadewar/jade"
)

var levels = []Level{Numbered(1), Easy, Numbered(3), Numbered(4), Normal, Numbered(6), Numbered(7), Hard}

func boardSize(rows, cols int) jade.Size { return jade.Size{Rows: rows, Cols: cols} }

func newRand(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func newGame(t testing.TB, size jade.Size, first jade.Role) *jade.Game {
	t.Helper()
	g, err := jade.New(jade.Rules{Size: size, First: first})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func isOver(g *jade.Game) bool {
	_, over := g.Winner()
	return over
}

// randomUnfinishedGame returns a random game that has the given number of empty cells and no winner.
func randomUnfinishedGame(t testing.TB, size jade.Size, empty int, rng *rand.Rand) *jade.Game {
	t.Helper()
	for {
		g := newGame(t, size, jade.Role(rng.IntN(2)))
		for !isOver(g) && g.Played() < size.Rows*size.Cols-empty {
			legal := g.Legal()
			mustPlay(g, legal[rng.IntN(len(legal))])
		}
		if !isOver(g) {
			return g
		}
	}
}

func gameAfter(g *jade.Game, m jade.Move) *jade.Game {
	g = g.Clone()
	mustPlay(g, m)
	return g
}

// mustChooseMove returns p's move, which must be legal and leave g as it was.
func mustChooseMove(t testing.TB, p *Player, g *jade.Game, limits Limits) jade.Move {
	t.Helper()
	before := g.Moves()
	m, err := p.Move(t.Context(), g, limits)
	if err == nil {
		err = g.Check(m)
	}
	if err != nil || !slices.Equal(before, g.Moves()) {
		t.Fatalf("%v after %v: %v, leaving %v", g.Rules(), before, err, g.Moves())
	}
	return m
}

// winsWithin reports by brute force whether role can force a win within the given number of plies.
func winsWithin(g *jade.Game, role jade.Role, plies int) bool {
	if winner, over := g.Winner(); over || plies == 0 {
		return over && winner == role
	}
	onTurn := g.Turn() == role
	for _, m := range g.Legal() {
		mustPlay(g, m)
		wins := winsWithin(g, role, plies-1)
		g.Undo()
		if wins == onTurn {
			return onTurn
		}
	}
	return !onTurn
}
