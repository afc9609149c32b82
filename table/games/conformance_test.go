package games_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"jadewar/fourstate"
	"jadewar/internal/game/record"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

// memoryKeeper is a Keeper in memory.
type memoryKeeper struct{ record.Record }

func (n *memoryKeeper) Keep(s table.Sitting) error { n.Sitting = s; return nil }

func (n *memoryKeeper) Append(steps []table.Step) error {
	n.Steps = append(n.Steps, steps...)
	return nil
}

type player struct {
	table.Seat
	table.Mirror
}

// try sends an action, and reports whether it was accepted.
func (p *player) try(verb table.Verb, text string) bool {
	p.Send(table.Action{Verb: verb, Text: text})
	return p.catchUp()
}

func (p *player) catchUp() (accepted bool) {
	accepted = true
	for _, u := range p.Take() {
		p.Apply(u)
		accepted = accepted && u.Answer == nil
	}
	return accepted
}

// A sample is a game, and functions that generate random input for it.
type sample struct {
	game   table.Game
	layout func() string
	guess  func(*table.View) string // any well-formed move
}

func randomSample(seed uint64, rng *rand.Rand) sample {
	flip := func() bool { return rng.IntN(2) == 0 }
	if seed%2 == 0 {
		size := jade.Size{Rows: 3 + rng.IntN(8), Cols: 3 + rng.IntN(8)}
		game := games.Jade(jade.Rules{Size: size, First: jade.Role(rng.IntN(2))})
		return sample{game: game, guess: func(*table.View) string {
			cell := jade.Cell{Row: rng.IntN(size.Rows + 1), Col: rng.IntN(size.Cols + 1)}
			return jade.Move{Cell: cell, Stone: jade.X + jade.Stone(rng.IntN(2))}.String()
		}}
	}
	rules := fourstate.Rules{Modern: flip(), Two: flip(), First: fourstate.Seat(2 * rng.IntN(2))}
	rules.House = fourstate.House{
		NoFrontBomb: flip(), ThreeBombs: flip(), AlliesSee: flip(), DefeatedBlind: flip(), QuietLimit: 40,
	}
	return sample{
		game:   games.War(rules),
		layout: func() string { return rules.Fill(fourstate.Layout{}, rng).String() },
		guess: func(v *table.View) string {
			return v.Pieces[rng.IntN(len(v.Pieces))].At + " " + fourstate.Point(rng.IntN(fourstate.Points)).String()
		},
	}
}

// piecesGained returns how many more pieces an event should leave on the board.
func piecesGained(e table.Event, before *table.State) int {
	if before.Setup.Game == games.JadeName {
		return 1
	}
	view, _ := games.WarOf(before)
	report := games.ReportOf(e)
	left := [4]int{view.Count(0), view.Count(1), view.Count(2), view.Count(3)}
	if report.Outcome == fourstate.Wins || report.Outcome == fourstate.Both {
		left[view.At(report.Move.To).Seat]--
	}
	if report.Outcome >= fourstate.Loses || view.Rules().Perishes(report.Move.To) {
		left[report.Seat]--
	}
	for _, d := range e.Defeats {
		left[d.Seat] = 0
	}
	return left[0] + left[1] + left[2] + left[3] - len(before.View.Pieces)
}

func TestRandomGamesOfBoth(t *testing.T) {
	for seed := range uint64(24) {
		rng := rand.New(rand.NewPCG(seed, 1))
		s, kept := randomSample(seed, rng), &memoryKeeper{}
		tab, err := table.Open(table.Config{Game: s.game, Keeper: kept})
		if err != nil {
			t.Fatal(err)
		}
		players := map[int]*player{}
		for i, seat := range tab.Here() {
			p := &player{Seat: seat}
			players[s.game.Traits().Seats[i]] = p
			if s.layout != nil && (!p.try(table.Deploy, s.layout()) || !p.try(table.Start, "")) {
				t.Fatalf("seed %d: a layout was refused", seed)
			}
		}
		for p := players[0]; p.catchUp() && !p.Over(); {
			playTurn(t, seed, s, players, rng)
		}
		replayed, err := record.Parse([]byte(kept.Text()))
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, kept.Text())
		}
		if got, want := replayed.Match.View(0), *players[0].View; !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: the record replays to\n%+v\nand not\n%+v", seed, got, want)
		}
		tab.Close()
	}
}

func playTurn(t *testing.T, seed uint64, s sample, players map[int]*player, rng *rand.Rand) {
	t.Helper()
	turn := *players[0].View.Turn
	mover := players[turn]
	mover.catchUp()
	before := mover.State
	move := before.View.Legal[rng.IntN(len(before.View.Legal))]
	for seat, p := range players {
		if seat != turn && (p.try(table.Move, move) || len(p.View.Legal) > 0) {
			t.Fatalf("seed %d: seat %d has moves out of turn", seed, seat)
		}
	}
	for range 20 {
		if guess := s.guess(before.View); !slices.Contains(before.View.Legal, guess) && mover.try(table.Move, guess) {
			t.Fatalf("seed %d: %s was accepted but not listed", seed, guess)
		}
	}
	if !mover.try(table.Move, move) {
		t.Fatalf("seed %d: %s was listed but refused", seed, move)
	}
	events := mover.Events[before.Moment.Steps:]
	want := len(before.View.Pieces) + piecesGained(events[0], &before)
	if len(events) == 1 && len(mover.View.Pieces) != want {
		t.Fatalf("seed %d: %+v leaves %d pieces, want %d", seed, events[0], len(mover.View.Pieces), want)
	}
}
