// Command measure tries the war's bot on the real games that training leaves out: its odds, how
// often the normal level plays the real move, and whether its chances come true.
//
//	go run ./fourstate/bot/internal/measure -games REAL-GAMES
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/arena"
	"jadewar/fourstate/bot/internal/corpus"
	"jadewar/internal/base/cores"
)

// A mean adds up one figure over one game.
type mean struct{ sum, count float64 }

func (m *mean) add(x float64) { m.sum, m.count = m.sum+x, m.count+1 }

func percent(yes bool) float64 {
	if yes {
		return 100
	}
	return 0
}

// The figures. Those of a chance are by its nearest tenth.
const (
	likeliest = iota
	logLoss
	realMove
	won
	scored  = won + 11
	figures = scored + 11
)

// A sheet is one game's figures.
type sheet struct {
	means   [figures]mean
	rng     *rand.Rand
	chances [4][]float64 // by seat
	err     error
}

var (
	oneIn = flag.Int("every", 20, "judge one move in `N`")
	sims  = flag.Int("sims", 24, "playouts for each")
)

func main() {
	dir := flag.String("games", "", "the `folder` of real games")
	own := flag.Int("own", 0, "play `N` games of hard against itself, and judge those instead")
	flag.Parse()
	sheets := make([]sheet, *own)
	play := func(s *sheet, i int) { s.playOwn(fourstate.Rules{Modern: i%2 == 0}) }
	if *own == 0 {
		_, games, err := corpus.Read(*dir)
		if err != nil {
			log.Fatal(err)
		}
		sheets, play = make([]sheet, len(games)), func(s *sheet, i int) { s.replay(&games[i]) }
	}
	cores.Spread(len(sheets), func(_, i int) {
		sheets[i].rng = rand.New(rand.NewPCG(1, uint64(i)))
		play(&sheets[i], i)
	})
	for _, s := range sheets {
		if s.err != nil {
			log.Fatal(s.err)
		}
	}
	fmt.Printf("%d games\nlikeliest kind, %%: %s\nlog loss: %s\nnormal plays the move, %%: %s\n",
		len(sheets), report(sheets, likeliest), report(sheets, logLoss), report(sheets, realMove))
	for tenth := range scored - won {
		fmt.Printf("given %d%%: won %s; with a draw as a half %s\n", 10*tenth, report(sheets, won+tenth), report(sheets, scored+tenth))
	}
}

// report gives a 95% interval that takes games, and not their moves, to be independent.
func report(sheets []sheet, figure int) string {
	var all mean
	for _, s := range sheets {
		all.sum, all.count = all.sum+s.means[figure].sum, all.count+s.means[figure].count
	}
	var squares float64
	for _, s := range sheets {
		miss := s.means[figure].sum - s.means[figure].count*all.sum/all.count
		squares += miss * miss
	}
	return fmt.Sprintf("%.3f ± %.3f of %.0f", all.sum/all.count, 1.96*math.Sqrt(squares)/all.count, all.count)
}

func (s *sheet) replay(actual *corpus.Game) {
	game, _ := arena.NewGame(actual.Rules, actual.Layouts) // It was refereed when it was read.
	actual.Replay(game.War, func(m fourstate.Move) { s.judge(game, m) }, game.Note)
	if game.Over() {
		s.settle(game)
	}
}

func (s *sheet) playOwn(rules fourstate.Rules) {
	game, _ := arena.NewGame(rules, arena.Layouts(rules, s.rng)) // Drawn layouts are legal.
	hard := arena.Bot(bot.Hard, s.rng.Uint64(), bot.Limits{Sims: 1})
	mover := func(situation bot.Situation) (fourstate.Move, error) {
		m, err := hard(situation)
		s.judge(game, m)
		return m, err
	}
	err := game.Finish(mover, mover)
	s.err = cmp.Or(s.err, err)
	s.settle(game)
}

func (s *sheet) judge(game *arena.Game, played fourstate.Move) {
	if s.rng.IntN(*oneIn) > 0 {
		return
	}
	player, situation := bot.New(bot.Normal, s.rng.Uint64()), game.Situation(game.Turn())
	move, errMove := player.Move(context.Background(), situation, bot.Limits{})
	analysis, err := player.Analyse(context.Background(), situation, bot.Limits{Sims: *sims}, nil)
	s.err = cmp.Or(s.err, errMove, err)
	s.means[realMove].add(percent(move == played))
	for _, odds := range analysis.Odds {
		truth := game.At(odds.At).Kind
		s.means[likeliest].add(percent(slices.Index(odds.Kinds[:], slices.Max(odds.Kinds[:])) == int(truth)))
		s.means[logLoss].add(-math.Log(odds.Kinds[truth]))
	}
	s.chances[game.Turn()] = append(s.chances[game.Turn()], analysis.Chance)
}

// settle compares the chances with the result.
func (s *sheet) settle(game *arena.Game) {
	drawn := !game.Over() || game.Draw() != fourstate.NoCause
	for seat, chances := range s.chances {
		for _, chance := range chances {
			tenth, wins := int(math.Round(10*chance)), percent(game.Won(fourstate.Seat(seat)))
			s.means[won+tenth].add(wins)
			s.means[scored+tenth].add(wins + percent(drawn)/2)
		}
	}
}
