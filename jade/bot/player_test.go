package bot

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"jadewar/jade"
)

func TestTakesWinsAndAllowsNone(t *testing.T) {
	rng, wins, dangers := newRand(5), 0, 0
	for i := range 80 {
		g := randomUnfinishedGame(t, boardSize(6, 6), 14, rng)
		allowsWin := func(m jade.Move) bool { return winsWithin(gameAfter(g, m), g.Turn().Other(), 1) }
		canWin, safe := winsWithin(g, g.Turn(), 1), slices.DeleteFunc(g.Legal(), allowsWin)
		for _, level := range levels {
			m := mustChooseMove(t, New(level, uint64(i)), g, Limits{Sims: 1})
			switch {
			case canWin:
				wins++
				if !winsWithin(gameAfter(g, m), g.Turn(), 0) {
					t.Fatalf("level %d after %v: %v misses a win", level, g.Moves(), m)
				}
			case skills[level].isCareful && len(safe) > 0 && len(safe) < len(g.Legal()):
				dangers++
				if allowsWin(m) {
					t.Fatalf("level %d after %v: %v hands over a win", level, g.Moves(), m)
				}
			}
		}
	}
	if wins < 20 || dangers < 20 {
		t.Errorf("only %d wins and %d dangers", wins, dangers)
	}
}

func TestEverySize(t *testing.T) {
	for rows := jade.MinSide; rows <= jade.MaxSide; rows++ {
		for cols := jade.MinSide; cols <= jade.MaxSide; cols++ {
			if testing.Short() && (rows+cols)%7 != 3 {
				continue
			}
			g := newGame(t, boardSize(rows, cols), jade.Cross)
			mustChooseMove(t, New(levels[(rows+cols)%len(levels)], 1), g, Limits{Sims: 3})
		}
	}
}

func TestOpeningBans(t *testing.T) {
	for _, level := range levels {
		for seed := range uint64(20) {
			mustChooseMove(t, New(level, seed), newGame(t, boardSize(5, 5), jade.Cross), Limits{Sims: 20})
		}
		for _, size := range []jade.Size{boardSize(3, 4), boardSize(4, 4)} {
			g := newGame(t, size, jade.Cross)
			for _, m := range g.Legal() {
				mustChooseMove(t, New(level, 1), gameAfter(g, m), Limits{Sims: 20})
			}
		}
	}
}

func TestHigherLevelsWin(t *testing.T) {
	if testing.Short() {
		t.Skip("plays fifty games")
	}
	t.Parallel()
	const games, minWins = 10, 7
	for _, pair := range [][2]int{{3, 1}, {4, 2}, {5, 3}, {6, 4}, {8, 5}} {
		wins := 0
		for i := range games {
			g, role := newGame(t, boardSize(7, 10), jade.Cross), jade.Role(i%2)
			for !isOver(g) {
				level := Numbered(pair[g.Turn()^role])
				var limits Limits
				if level == Hard {
					limits.Sims = 300
				}
				mustPlay(g, mustChooseMove(t, New(level, uint64(i)), g, limits))
			}
			if winsWithin(g, role, 0) {
				wins++
			}
		}
		if wins < minWins {
			t.Errorf("level %d won %d of %d against level %d", pair[0], wins, games, pair[1])
		}
	}
}

// The moves are pinned so that a machine that rounds differently fails. They change when the search is tuned.
func TestSimsAreRepeatable(t *testing.T) {
	const want = "[E1o K5o C2o D2x D1o F1x]"
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		g, p := newGame(t, jade.DefaultSize(), jade.Cross), New(Hard, 7)
		for range 6 {
			if cores > 1 {
				mustChooseMove(t, p, g, Limits{Time: time.Millisecond})
			}
			mustPlay(g, mustChooseMove(t, p, g, Limits{Sims: 300}))
		}
		if got := fmt.Sprint(g.Moves()); got != want {
			t.Errorf("%d cores: got %s, want %s", cores, got, want)
		}
	}
}

func TestOnlyATimedSearchReusesTheLast(t *testing.T) {
	g, p := randomUnfinishedGame(t, boardSize(7, 7), 45, newRand(6)), New(Hard, 1)
	for limits, want := range map[Limits]bool{{Time: time.Hour}: true, {Sims: 200}: false} {
		next := gameAfter(g, mustChooseMove(t, p, g, Limits{Sims: 200}))
		s := p.newSearch(next, next.Legal(), Hard, newSearchLimits(limits, Hard), newRand(1))
		if reused := s.Root.Visits() > 1; reused != want {
			t.Errorf("%+v: the root starts with %d visits", limits, s.Root.Visits())
		}
	}
}

func TestWholeGamesOnSeveralCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	p := New(Hard, 1)
	for _, limit := range []time.Duration{1, time.Millisecond} {
		g := newGame(t, boardSize(6, 6), jade.Cross)
		for !isOver(g) {
			mustPlay(g, mustChooseMove(t, p, g, Limits{Time: limit}))
		}
		if _, err := p.Move(t.Context(), g, Limits{}); !errors.Is(err, jade.ErrOver) {
			t.Errorf("finished game: got %v", err)
		}
	}
}

func TestBudget(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	const memory = 100_000
	g, p := newGame(t, boardSize(7, 7), jade.Cross), New(Hard, 1)
	fits := func() bool { return p.lastSearch == nil || p.lastSearch.Bytes() <= memory }
	if mustChooseMove(t, p, g, Limits{Sims: 1000}); fits() {
		t.Fatal("the graph is too small for this test")
	}
	if p.SetBudget(3, memory); !fits() {
		t.Error("the graph was kept")
	}
	if mustChooseMove(t, p, g, Limits{Sims: 1000}); !fits() || p.lastSearch.Root.Visits() < 1000 {
		t.Errorf("%d bytes after %d visits", p.lastSearch.Bytes(), p.lastSearch.Root.Visits())
	}
	if threads := p.budget.threads(); threads != 3 {
		t.Errorf("%d threads", threads)
	}
}

func TestCancelling(t *testing.T) {
	g, p := newGame(t, jade.DefaultSize(), jade.Cross), New(Hard, 1)
	for _, limits := range []Limits{{Time: time.Hour}, {Sims: 1 << 30}} {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(5*time.Millisecond, cancel)
		for range 2 { // during the search, and then before it starts
			if _, err := p.Move(ctx, g, limits); !errors.Is(err, context.Canceled) {
				t.Errorf("%+v: got %v", limits, err)
			}
		}
		mustChooseMove(t, p, g, Limits{Time: time.Millisecond})
	}
}

func TestWeakLevelsPlayNearALastStone(t *testing.T) {
	const maxDistance = 4
	for seed := range 20 {
		g := randomUnfinishedGame(t, jade.DefaultSize(), 95, newRand(seed))
		own, other := g.Moves()[2].Cell, g.Moves()[3].Cell
		m := mustChooseMove(t, New(Numbered(1), uint64(seed)), g, Limits{})
		if hexDistance(m.Cell, own) > maxDistance || hexDistance(m.Cell, other) == 1 {
			t.Errorf("level 1 played %v after %v", m, g.Moves())
		}
		m = mustChooseMove(t, New(Easy, uint64(seed)), g, Limits{})
		if min(hexDistance(m.Cell, own), hexDistance(m.Cell, other)) > maxDistance {
			t.Errorf("level 2 played %v after %v", m, g.Moves())
		}
	}
}

func TestLowerLevelsDoTheSameWorkInAnyTime(t *testing.T) {
	g := randomUnfinishedGame(t, boardSize(7, 10), 60, newRand(4))
	for number := 1; number < 8; number++ {
		hurried, patient := New(Numbered(number), 1), New(Numbered(number), 1)
		got := mustChooseMove(t, hurried, g, Limits{Time: time.Nanosecond})
		want := mustChooseMove(t, patient, g, Limits{Time: time.Hour})
		if got != want || hurried.lastSearch.Sims() != skills[Numbered(number)].sims {
			t.Errorf("level %d played %v after %d simulations, want %v", number, got, hurried.lastSearch.Sims(), want)
		}
	}
}

func TestNumbered(t *testing.T) {
	for i, want := range []Level{11, Easy, 13, 14, Normal, 16, 17, Hard} {
		if got := Numbered(i + 1); got != want || got.orHard() != want {
			t.Errorf("level %d is %d, want %d", i+1, got, want)
		}
	}
}

func TestLean(t *testing.T) {
	share, measured := Lean(boardSize(9, 11))
	if turned, _ := Lean(boardSize(11, 9)); !measured || share <= 0 || share >= 1 || turned != share {
		t.Errorf("9x11: %v, %v; 11x9: %v", share, measured, turned)
	}
	if _, measured := Lean(boardSize(3, 26)); measured {
		t.Error("3x26 is measured")
	}
}
