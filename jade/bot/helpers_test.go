package bot

import (
	"math/rand/v2"
	"slices"
	"testing"

	"jadewar/jade"
)

var levels = []Level{Easy, Normal, Hard}

func sized(rows, cols int) jade.Size { return jade.Size{Rows: rows, Cols: cols} }

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func begin(t testing.TB, size jade.Size, first jade.Role) *jade.Game {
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

// unfinished returns a random game with so many empty cells that nobody has won yet.
func unfinished(t testing.TB, size jade.Size, empty int, rng *rand.Rand) *jade.Game {
	t.Helper()
	for {
		g := begin(t, size, jade.Role(rng.IntN(2)))
		for !isOver(g) && g.Played() < size.Rows*size.Cols-empty {
			legal := g.Legal()
			play(g, legal[rng.IntN(len(legal))])
		}
		if !isOver(g) {
			return g
		}
	}
}

func after(g *jade.Game, m jade.Move) *jade.Game {
	g = g.Clone()
	play(g, m)
	return g
}

// choose returns p's move, which must be legal and leave g as it was.
func choose(t testing.TB, p *Player, g *jade.Game, limits Limits) jade.Move {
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

// winsWithin reports, by the rules alone, whether role can force a win in so many moves of both players.
func winsWithin(g *jade.Game, role jade.Role, plies int) bool {
	if winner, over := g.Winner(); over || plies == 0 {
		return over && winner == role
	}
	onTurn := g.Turn() == role
	for _, m := range g.Legal() {
		play(g, m)
		wins := winsWithin(g, role, plies-1)
		g.Undo()
		if wins == onTurn {
			return onTurn
		}
	}
	return !onTurn
}
