package bot

import (
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"jadewar/jade"
)

// BenchmarkPlayouts fills the empty default board at random, with no patterns, and finds the winner.
func BenchmarkPlayouts(b *testing.B) {
	p := newPlayout(newBoard(begin(b, jade.DefaultSize(), jade.Cross)), rand.NewPCG(1, 2))
	for b.Loop() {
		p.scatter()
		p.filling.crossWins()
	}
	b.ReportMetric(float64(b.N*laneCount)/b.Elapsed().Seconds(), "playouts/s")
}

// BenchmarkDefaultMove plays Hard against itself. Its memory is all that the process has taken from the system.
func BenchmarkDefaultMove(b *testing.B) {
	benchmarkMoves(b, Limits{})
}

// BenchmarkLongMove thinks for long enough to fill the tree.
func BenchmarkLongMove(b *testing.B) {
	benchmarkMoves(b, Limits{Time: 10 * time.Second})
}

func benchmarkMoves(b *testing.B, limits Limits) {
	g, p, sims := begin(b, jade.DefaultSize(), jade.Cross), New(Hard, 1), 0
	for b.Loop() {
		if g.Played() == 20 {
			g = begin(b, jade.DefaultSize(), jade.Cross)
		}
		if kept := p.recall(g); kept != nil {
			sims -= kept.visits
		}
		play(g, choose(b, p, g, limits))
		sims += p.tree.visits
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(sims)/b.Elapsed().Seconds(), "sims/s")
	b.ReportMetric(float64(sims*laneCount)/b.Elapsed().Seconds(), "playouts/s")
	b.ReportMetric(float64(memory.Sys)/1e6, "MB")
}

func BenchmarkWinInThree(b *testing.B) {
	rng := seeded(1)
	var games []*jade.Game
	for range 50 {
		games = append(games, unfinished(b, sized(6, 6), 20, rng))
	}
	for i := 0; b.Loop(); i++ {
		WinningMoves(games[i%len(games)], 3)
	}
}
