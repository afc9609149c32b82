package bot

import (
	"testing"

	"jadewar/jade"
)

func TestPerfectPlay(t *testing.T) {
	t.Parallel()
	for size, want := range map[jade.Size][2]jade.Role{
		sized(3, 3): {jade.Cross, jade.Cross},
		sized(3, 4): {jade.Parallel, jade.Cross},
		sized(4, 3): {jade.Parallel, jade.Cross},
		sized(3, 5): {jade.Cross, jade.Parallel},
		sized(4, 4): {jade.Cross, jade.Cross},
	} {
		for first := range jade.Role(2) {
			a := analyse(t, begin(t, size, first), Limits{Sims: 1})
			if a.Proof == Unproved || (a.Proof == Win) != (want[first] == first) {
				t.Errorf("%v, %v starts: got %+v, want %v to win", size, first, a, want[first])
			}
		}
	}
}

// perfect finds winners by the rules alone, and remembers them by the stones.
type perfect map[[25]jade.Stone]jade.Role

func (known perfect) winner(g *jade.Game, stones [25]jade.Stone) jade.Role {
	if winner, over := g.Winner(); over {
		return winner
	}
	if winner, ok := known[stones]; ok {
		return winner
	}
	winner := g.Turn().Other()
	for _, m := range g.Legal() {
		winner = known.winnerAfter(g, stones, m)
		if winner == g.Turn() {
			break
		}
	}
	known[stones] = winner
	return winner
}

func (known perfect) winnerAfter(g *jade.Game, stones [25]jade.Stone, m jade.Move) jade.Role {
	play(g, m)
	defer g.Undo()
	stones[5*m.Cell.Row+m.Cell.Col] = m.Stone
	return known.winner(g, stones)
}

func TestHardWinsWonEndings(t *testing.T) {
	t.Parallel()
	most := 12
	if testing.Short() {
		most = 9
	}
	rng := seeded(3)
	for empty := 4; empty <= most; empty++ {
		for wonEndings := 0; wonEndings < 2; {
			g, known := unfinished(t, sized(5, 5), empty, rng), perfect{}
			if len(WinningMoves(g, 1)) > 0 {
				continue
			}
			m := choose(t, New(Hard, 1), g, Limits{Sims: 1})
			if known.winnerAfter(g, [25]jade.Stone{}, m) == g.Turn() {
				wonEndings++
			} else if known.winner(g, [25]jade.Stone{}) == g.Turn() {
				t.Fatalf("%v after %v: %v throws the win away", g.Rules(), g.Moves(), m)
			}
		}
	}
}
