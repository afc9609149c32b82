package bot

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/search"
)

// analyse returns an analysis, and checks the invariants that hold in every position.
func analyse(t testing.TB, g *jade.Game, limits Limits) Analysis {
	t.Helper()
	before := g.Moves()
	a, err := New(Easy, 1).Analyse(t.Context(), g, limits, nil)
	if err != nil || !slices.Equal(before, g.Moves()) || isOver(g) != (len(a.Moves) == 0) {
		t.Fatalf("%v after %v: %+v, %v", g.Rules(), before, a, err)
	}
	maxChance, seen := a.Chance, map[jade.Move]bool{}
	for i, c := range a.Moves {
		valid := !seen[c.Move] && c.Chance <= maxChance &&
			(c.Chance == 1) == (c.Proof == Win) && (c.Chance == 0) == (c.Proof == Loss)
		line := g.Clone()
		for _, m := range append([]jade.Move{c.Move}, c.Line...) {
			valid = valid && line.Play(m) == nil
		}
		if !valid || i == 0 && (c.Chance != a.Chance || c.Proof != a.Proof) {
			t.Fatalf("%v after %v: move %d of %+v", g.Rules(), before, i, a)
		}
		maxChance, seen[c.Move] = c.Chance, true
	}
	return a
}

func TestAnalysesWholeGames(t *testing.T) {
	t.Parallel()
	for _, size := range []jade.Size{boardSize(3, 4), boardSize(5, 6), boardSize(7, 7)} {
		g, last := newGame(t, size, jade.Cross), Unproved
		for {
			a := analyse(t, g, Limits{Sims: 100})
			if want := [...]Proof{a.Proof, Loss, Win}[last]; a.Proof != want {
				t.Fatalf("%v after %v: proof %d follows %d", size, g.Moves(), a.Proof, last)
			}
			if last = a.Proof; isOver(g) {
				break
			}
			mustPlay(g, a.Moves[0].Move)
		}
		if winner, _ := g.Winner(); last == Unproved || (last == Win) != (winner == g.Turn()) {
			t.Errorf("%v: proof %d when %v has won", size, last, winner)
		}
	}
}

func TestProofsAgreeWithTheRules(t *testing.T) {
	t.Parallel()
	rng := newRand(8)
	for i := range 100 {
		g, known := randomUnfinishedGame(t, boardSize(5, 5), 1+i%8, rng), bruteForce{}
		a := analyse(t, g, Limits{Sims: 300})
		if (a.Proof == Win) != (known.winner(g, [25]jade.Stone{}) == g.Turn()) {
			t.Fatalf("%v after %v: %+v", g.Rules(), g.Moves(), a)
		}
		for _, c := range a.Moves {
			if c.Proof == Unproved || (c.Proof == Win) != (known.winnerAfter(g, [25]jade.Stone{}, c.Move) == g.Turn()) {
				t.Fatalf("%v after %v: %+v", g.Rules(), g.Moves(), c)
			}
		}
	}
}

func TestReasons(t *testing.T) {
	t.Parallel()
	rng, seen := newRand(9), map[Reason]bool{OnlySafe: true} // OnlySafe is too rare to wait for.
	for i := range 150 {
		g := randomUnfinishedGame(t, boardSize(5, 6), 3+i%12, rng)
		a, mover := analyse(t, g, Limits{Sims: 10}), g.Turn()
		for _, c := range a.Moves {
			seen[c.Reason] = true
			if (c.Reason == WinsAtOnce) != winsWithin(gameAfter(g, c.Move), mover, 0) ||
				(c.Reason == HoldsOut) != (a.Proof == Loss) {
				t.Fatalf("%v after %v: %+v", g.Rules(), g.Moves(), c)
			}
		}
		// These are what the moves would be given without a proof.
		safe := slices.DeleteFunc(g.Legal(), func(m jade.Move) bool {
			return winsWithin(gameAfter(g, m), mover.Other(), 1)
		})
		threatened := slices.ContainsFunc(g.Legal(), func(m jade.Move) bool {
			return winsWithin(gameAfter(g, m), mover.Other(), 0)
		})
		for _, m := range safe {
			reason := newAnalyser(g, nil).reason(m)
			seen[reason] = true
			if (reason == OnlySafe) != (!threatened && len(safe) == 1) || (reason == StopsThreat) != threatened {
				t.Fatalf("%v after %v: %v has reason %d", g.Rules(), g.Moves(), m, reason)
			}
		}
	}
	if len(seen) != int(Loses)+1 {
		t.Errorf("only these reasons were given: %v", seen)
	}
}

func TestProgressChangesNothing(t *testing.T) {
	t.Parallel()
	g, limits := randomUnfinishedGame(t, jade.DefaultSize(), 90, newRand(10)), Limits{Sims: 500}
	p, reports := New(Hard, 1), 0
	a, rng := newAnalyser(g, nil), p.newRand(g)
	a.search = p.newSearch(g, g.Legal(), Hard, newSearchLimits(limits, Hard), rng)
	for a.progress = func(Analysis) { reports++ }; a.search.Sims() < limits.Sims; {
		a.nextReport = time.Time{}
		a.runSearch(t.Context(), search.Result, newSearchLimits(Limits{Sims: a.search.Sims() + 100}, Hard))
	}
	if got, want := a.analysis(), analyse(t, g, limits); reports == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("after %d reports: got %+v, want %+v", reports, got, want)
	}
}

func TestCancellingAnAnalysis(t *testing.T) {
	t.Parallel()
	for _, size := range []jade.Size{jade.DefaultSize(), boardSize(4, 6)} { // in the search, and in the solver
		ctx, cancel := context.WithCancel(t.Context())
		g := newGame(t, size, jade.Cross)
		_, err := New(Hard, 1).Analyse(ctx, g, Limits{Time: time.Hour}, func(Analysis) { cancel() })
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%v: got %v", size, err)
		}
	}
}
