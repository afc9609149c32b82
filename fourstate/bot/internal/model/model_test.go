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
func playAll(t *testing.T, check func(t *testing.T, e *Evaluator, d *Determinization, read func() *Position)) {
	for i := range 6 {
		house := fourstate.House{ThreeBombs: i == 4, AlliesSee: i == 5}
		rules := fourstate.Rules{Modern: i&1 != 0, Two: i&2 != 0, House: house}
		t.Run(fmt.Sprint(rules), func(t *testing.T) {
			e := &Evaluator{Nets: Trained()}
			rng := rand.New(rand.NewPCG(uint64(i), 1))
			history := fourstate.NewHistory(rules)
			var layouts [4]fourstate.Layout
			for _, s := range rules.Seats() {
				layouts[s] = rules.Fill(fourstate.Layout{}, rng)
			}
			d, err := e.StartWar(rules, layouts)
			if err != nil {
				t.Fatal(err)
			}
			for d.moveCount < 200 && !d.War.Over() && !d.War.Stuck() {
				turn := d.War.Turn()
				check(t, e, d, func() *Position {
					var seen [4]fourstate.Layout
					seen[turn] = layouts[turn]
					return e.NewPosition(d.War.View(turn), history, seen)
				})
				moves := e.PrepareMoves(&d.Board, d.Belief(turn))
				report := d.War.PlayListed(moves[SampleMove(moves, e.Policy(e.Nets.HumanPolicy), 1, rng.Uint64())])
				d.Observe(report)
				history.Add(report)
			}
		})
	}
}

func TestTheMovesAreTheRules(t *testing.T) {
	order := func(a, b fourstate.Move) int { return int(a.From)<<8 + int(a.To) - int(b.From)<<8 - int(b.To) }
	playAll(t, func(t *testing.T, e *Evaluator, d *Determinization, _ func() *Position) {
		got, want := e.PrepareMoves(&d.Board, d.Belief(d.War.Turn())), d.War.AppendLegal(nil)
		slices.SortFunc(want, order)
		if !slices.Equal(got, want) {
			t.Fatalf("move %d: %v, not %v", d.moveCount, got, want)
		}
	})
}

func TestNoSeatRulesOutTheTruth(t *testing.T) {
	playAll(t, func(t *testing.T, _ *Evaluator, d *Determinization, _ func() *Position) {
		for p := range d.occupied.All {
			if !d.Belief(d.War.Turn()).Possible(d.pieceAt[p]).Has(d.kindAt(p)) {
				t.Fatalf("move %d: the %v at %v is ruled out", d.moveCount, d.kindAt(p), p)
			}
		}
	})
}

func TestSampledArmiesAreWholeAndFitWhatIsKnown(t *testing.T) {
	playAll(t, func(t *testing.T, _ *Evaluator, d *Determinization, read func() *Position) {
		if d.moveCount%10 != 0 {
			return
		}
		position := read()
		sampled := position.NewSampler(rand.New(rand.NewPCG(1, 1))).Sample()
		var armies [4]fourstate.Army
		for id := range noPiece {
			if k := sampled.Kind(id); d.histories[id].exists && d.HasArmy(seat(id.Field())) {
				armies[id.Field()][k]++
				if !position.Belief.Possible(id).Has(k) {
					t.Fatalf("move %d: %v cannot be a %v", d.moveCount, id, k)
				}
			}
		}
		for s, army := range armies {
			if d.HasArmy(seat(s)) && army != d.rules.Army() {
				t.Fatalf("move %d: seat %d was given %v", d.moveCount, s, army)
			}
		}
	})
}

func TestSampleMoveFollowsTheSoftmax(t *testing.T) {
	const draws = 20000
	moves, logits := []fourstate.Move{{To: 1}, {To: 2}, {To: 3}}, []int32{0, -nn.One, -2 * nn.One}
	var counts [3]float64
	for seed := range uint64(draws) {
		counts[SampleMove(moves, logits, 1, Hash(seed))]++
	}
	for i, want := range []float64{0.665, 0.245, 0.090} {
		if math.Abs(counts[i]/draws-want) > 0.015 {
			t.Errorf("move %d was drawn %.3f of the time, not %.3f", i, counts[i]/draws, want)
		}
	}
}

// BenchmarkPlayoutMove is one move of a playout: belief, features, policy and rules.
func BenchmarkPlayoutMove(b *testing.B) {
	e, layout := &Evaluator{Nets: Trained()}, fourstate.DefaultLayout()
	start, err := e.StartWar(fourstate.Rules{}, [4]fourstate.Layout{layout, layout, layout, layout})
	if err != nil {
		b.Fatal(err)
	}
	d, seed := *start, uint64(0)
	for b.Loop() {
		if d.War.Over() || d.moveCount == 250 {
			d = *start
		}
		seed = Hash(seed)
		moves := e.PrepareMoves(&d.Board, d.Belief(d.War.Turn()))
		d.Play(moves[SampleMove(moves, e.Policy(e.Nets.ExpertPolicy), 1, seed)])
	}
}
