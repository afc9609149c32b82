// Command measure tests the four-state war's bot on the real games that were held out of training. It reports how well
// the bot predicts hidden pieces, how often the normal level plays the real move, how well its chances are calibrated,
// and some habits that a player would notice. With -own it measures games of the bot against itself instead.
//
//	go run ./fourstate/bot/internal/measure -games REAL-GAMES
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/corpus"
	"jadewar/internal/base/parallel"
)

func main() {
	dir := flag.String("games", "", "the `folder` of real games")
	selfPlayGames := flag.Int("own", 0, "play `N` games between hard bots, and measure those instead")
	interval := flag.Int("every", 20, "measure one move in `N`")
	sims := flag.Int("sims", 24, "playouts for each measured move")
	ask := flag.Bool("ask", false, "with -own, ask the bots to attack one enemy, and count where they attack")
	flag.Parse()

	count := *selfPlayGames
	measure := func(m *measurer, i int) error { return m.measureSelfPlay(fourstate.Rules{Modern: i%2 == 0}, *ask) }
	if count == 0 {
		_, heldOut, err := corpus.Read(*dir)
		if err != nil {
			log.Fatal(err)
		}
		count = len(heldOut)
		measure = func(m *measurer, i int) error { return m.measureRealGame(&heldOut[i]) }
	}
	games := make([]metrics, count)
	errs := make([]error, count)
	parallel.For(count, func(_, i int) {
		m := measurer{interval: *interval, sims: *sims, rng: rand.New(rand.NewPCG(1, uint64(i)))}
		errs[i] = measure(&m, i)
		games[i] = m.metrics
	})
	if err := errors.Join(errs...); err != nil {
		log.Fatal(err)
	}
	printReport(games)
}

func printReport(games []metrics) {
	fmt.Printf("%d games\n", len(games))
	fmt.Println("likeliest kind, %:", summarise(games, kindAccuracy))
	fmt.Println("log loss:", summarise(games, kindLogLoss))
	fmt.Println("normal plays the move, %:", summarise(games, moveAccuracy))
	fmt.Println("moves that undo the seat's last move, %:", summarise(games, undoRate))
	fmt.Println("hard takes a face-up flag where the player did, %:", summarise(games, flagsTaken))
	fmt.Println("the player takes a face-up flag that is in reach, %:", summarise(games, flagsInReach))
	fmt.Println("change of the value over a quiet move, points:", summarise(games, quietChange))
	fmt.Println("attacks that follow a request, %:", summarise(games, requestsFollowed))
	for bin := range chanceBins {
		fmt.Printf("predicted %d%%: won %s; mean score, with a draw as a half, %s\n",
			10*bin, summarise(games, winRate+bin), summarise(games, meanScore+bin))
	}
}

// summarise formats the mean of a metric with its 95% interval. The positions of one game are correlated, so it uses
// the cluster-robust standard error, with each game as a cluster.
func summarise(games []metrics, metric int) string {
	const z = 1.96
	var all total
	for _, game := range games {
		all.sum += game[metric].sum
		all.count += game[metric].count
	}
	if all.count == 0 {
		return "not seen"
	}
	var sumSquares float64
	for _, game := range games {
		residual := game[metric].sum - game[metric].count*all.sum/all.count
		sumSquares += residual * residual
	}
	return fmt.Sprintf("%.3f ± %.3f of %.0f", all.sum/all.count, z*math.Sqrt(sumSquares)/all.count, all.count)
}
