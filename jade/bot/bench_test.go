package bot

import (
	"runtime"
	"testing"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
)

// BenchmarkDefaultMove plays Hard against itself. Its memory is all that the process has taken from the system.
func BenchmarkDefaultMove(b *testing.B) {
	benchmarkMoves(b, Limits{})
}

// BenchmarkLongMove searches for long enough to fill the graph.
func BenchmarkLongMove(b *testing.B) {
	benchmarkMoves(b, Limits{Time: 10 * time.Second})
}

func benchmarkMoves(b *testing.B, limits Limits) {
	g, p, sims := newGame(b, jade.DefaultSize(), jade.Cross), New(Hard, 1), int64(0)
	for b.Loop() {
		if g.Played() == 20 {
			g = newGame(b, jade.DefaultSize(), jade.Cross)
		}
		mustPlay(g, mustChooseMove(b, p, g, limits))
		sims += int64(p.lastSearch.Sims() * p.budget.threads())
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(sims)/b.Elapsed().Seconds(), "sims/s")
	b.ReportMetric(float64(sims*playout.NumLanes)/b.Elapsed().Seconds(), "playouts/s")
	b.ReportMetric(float64(memory.Sys)/1e6, "MB")
}

func BenchmarkWinInThree(b *testing.B) {
	rng := newRand(1)
	var games []*jade.Game
	for range 50 {
		games = append(games, randomUnfinishedGame(b, boardSize(6, 6), 20, rng))
	}
	for i := 0; b.Loop(); i++ {
		WinningMoves(games[i%len(games)], 3)
	}
}
