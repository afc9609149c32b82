package study

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jadewar/internal/engine"
	"jadewar/internal/game/record"
	"jadewar/jade"
	"jadewar/jade/bot"
)

// benchmarkReview times the review of a new game in each iteration.
// It checks each move that the review marks against a longer search.
func benchmarkReview(b *testing.B, game func(number int) *Study) {
	const longer = 2500 * time.Millisecond
	var games, moves, marked, agreed, worse float64
	for b.Loop() {
		job := must(game(int(games)).NewReviewJob(AllSeats))
		review := must(job.Run(b.Context(), engine.Limits{}, 1, nil))
		b.StopTimer()
		toReview := job.movesToReview()
		games, moves = games+1, moves+float64(len(review.Moves))
		for i, v := range review.Moves {
			if v.Mark == "" {
				continue
			}
			played := engine.PlayedMove{Before: toReview[i].Before(), Step: toReview[i].Step}
			second := must(engine.EvaluateMove(b.Context(), played, engine.Limits{Time: longer}, 99))
			if marked++; second.Mark != "" {
				agreed++
			}
			if second.Best != second.Move && second.ChanceAfter < second.Chance {
				worse++
			}
		}
		b.StartTimer()
	}
	for unit, total := range map[string]float64{
		"games": games, "moves": moves, "marked": marked, "marked-again": agreed, "worse-again": worse,
	} {
		b.ReportMetric(total, unit)
	}
}

// The normal bot plays against the easy bot, which makes a beginner's mistakes.
func BenchmarkReviewJade(b *testing.B) {
	benchmarkReview(b, func(number int) *Study {
		rng := rand.New(rand.NewPCG(7, uint64(number)))
		game := must(jade.New(jade.Rules{Size: jade.DefaultSize()}))
		players := [...]*bot.Player{bot.New(bot.Normal, rng.Uint64()), bot.New(bot.Easy, rng.Uint64())}
		var moves strings.Builder
		for turn := number; len(game.Legal()) > 0; turn++ {
			move := must(players[turn%2].Move(b.Context(), game, bot.Limits{}))
			must(0, game.Play(move))
			fmt.Fprintln(&moves, move)
		}
		return open(moves.String())
	})
}

func BenchmarkReviewWar(b *testing.B) {
	paths := must(filepath.Glob(filepath.Join(os.Getenv("JADEWAR_QQ"), "games", "*.jgs")))
	if paths == nil {
		b.Skip("JADEWAR_QQ names no real games")
	}
	benchmarkReview(b, func(number int) *Study {
		return must(New(must(record.Read(paths[len(paths)-1-number%len(paths)])), false))
	})
}
