package model

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// playAll plays a war under each of several rules, and calls check before every move.
func playAll(t *testing.T, check func(t *testing.T, m *Mind, w *World, read func() *Position)) {
	for i := range 6 {
		rules := fourstate.Rules{Modern: i&1 != 0, Two: i&2 != 0, House: fourstate.House{ThreeBombs: i == 4, AlliesSee: i == 5}}
		t.Run(fmt.Sprint(rules), func(t *testing.T) {
			m, rng, history := &Mind{Nets: Trained()}, rand.New(rand.NewPCG(uint64(i), 1)), fourstate.NewHistory(rules)
			var layouts [4]fourstate.Layout
			for _, s := range rules.Seats() {
				layouts[s] = rules.Fill(fourstate.Layout{}, rng)
			}
			w, err := m.NewWorld(rules, layouts)
			if err != nil {
				t.Fatal(err)
			}
			for w.number < 200 && !w.War.Over() && !w.War.Stuck() {
				turn := w.War.Turn()
				check(t, m, w, func() *Position {
					var seen [4]fourstate.Layout
					seen[turn] = layouts[turn]
					return m.Read(w.War.View(turn), history, seen)
				})
				moves := m.Look(&w.Board, w.Belief(turn))
				report := w.War.PlayListed(moves[Choose(moves, m.Logits(m.People), 4, rng.Uint64())])
				w.Take(report)
				history.Add(report)
			}
		})
	}
}

func TestTheMovesAreTheRules(t *testing.T) {
	order := func(a, b fourstate.Move) int { return int(a.From)<<8 + int(a.To) - int(b.From)<<8 - int(b.To) }
	playAll(t, func(t *testing.T, m *Mind, w *World, _ func() *Position) {
		got, want := m.Look(&w.Board, w.Belief(w.War.Turn())), w.War.AppendLegal(nil)
		if slices.SortFunc(want, order); !slices.Equal(got, want) {
			t.Fatalf("move %d: %v, not %v", w.number, got, want)
		}
	})
}

func TestNoSeatRulesOutTheTruth(t *testing.T) {
	playAll(t, func(t *testing.T, _ *Mind, w *World, _ func() *Position) {
		for p := range w.occupied.All {
			if !w.Belief(w.War.Turn()).Possible(w.on[p]).Has(w.kindAt(p)) {
				t.Fatalf("move %d: the %v at %v is ruled out", w.number, w.kindAt(p), p)
			}
		}
	})
}

func TestDealtArmiesAreWholeAndFitWhatIsKnown(t *testing.T) {
	playAll(t, func(t *testing.T, _ *Mind, w *World, read func() *Position) {
		if w.number%10 != 0 {
			return
		}
		position := read()
		dealt := position.Dealer(rand.New(rand.NewPCG(1, 1))).Deal()
		var armies [4]fourstate.Army
		for id := range nobody {
			if k := dealt.Rank(id); w.stories[id].exists && w.Fights(seat(id.Field())) {
				armies[id.Field()][k]++
				if !position.Belief.Possible(id).Has(k) {
					t.Fatalf("move %d: %v cannot be a %v", w.number, id, k)
				}
			}
		}
		for s, army := range armies {
			if w.Fights(seat(s)) && army != w.rules.Army() {
				t.Fatalf("move %d: seat %d was dealt %v", w.number, s, army)
			}
		}
	})
}

func TestChooseDrawsByTheOdds(t *testing.T) {
	const draws = 20000
	moves, logits := []fourstate.Move{{To: 1}, {To: 2}, {To: 3}}, []int32{0, -nn.One, -2 * nn.One}
	var counts [3]float64
	for luck := range uint64(draws) {
		counts[Choose(moves, logits, 4, Mix(luck))]++
	}
	for i, want := range []float64{0.665, 0.245, 0.090} {
		if math.Abs(counts[i]/draws-want) > 0.015 {
			t.Errorf("move %d was drawn %.3f of the time, not %.3f", i, counts[i]/draws, want)
		}
	}
}

// BenchmarkPlayoutMove is one move of a playout: odds, features, policy and rules.
func BenchmarkPlayoutMove(b *testing.B) {
	m, layout := &Mind{Nets: Trained()}, fourstate.DefaultLayout()
	start, err := m.NewWorld(fourstate.Rules{}, [4]fourstate.Layout{layout, layout, layout, layout})
	if err != nil {
		b.Fatal(err)
	}
	w, luck := *start, uint64(0)
	for b.Loop() {
		if w.War.Over() || w.number == 250 {
			w = *start
		}
		luck = Mix(luck)
		moves := m.Look(&w.Board, w.Belief(w.War.Turn()))
		w.Play(moves[Choose(moves, m.Logits(m.Expert), 4, luck)])
	}
}
