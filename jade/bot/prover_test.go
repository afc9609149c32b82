package bot

import (
	"testing"

	"jadewar/jade"
)

func TestPerfectPlay(t *testing.T) {
	t.Parallel()
	for size, want := range map[jade.Size][2]jade.Role{
		boardSize(3, 3): {jade.Cross, jade.Cross},
		boardSize(3, 4): {jade.Parallel, jade.Cross},
		boardSize(4, 3): {jade.Parallel, jade.Cross},
		boardSize(3, 5): {jade.Cross, jade.Parallel},
		boardSize(4, 4): {jade.Cross, jade.Cross},
	} {
		for first := range jade.Role(2) {
			a := analyse(t, newGame(t, size, first), Limits{Sims: 1})
			if a.Proof == Unproved || (a.Proof == Win) != (want[first] == first) {
				t.Errorf("%v, %v starts: got %+v, want %v to win", size, first, a, want[first])
			}
		}
	}
}

// bruteForce finds winners by searching every move. It caches each result by the stones on the board.
type bruteForce map[[25]jade.Stone]jade.Role

func (known bruteForce) winner(g *jade.Game, stones [25]jade.Stone) jade.Role {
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

func (known bruteForce) winnerAfter(g *jade.Game, stones [25]jade.Stone, m jade.Move) jade.Role {
	mustPlay(g, m)
	defer g.Undo()
	stones[5*m.Cell.Row+m.Cell.Col] = m.Stone
	return known.winner(g, stones)
}

func TestTheProverStillSolvesSmallEndingsAfterGivingUp(t *testing.T) {
	p := newProver(newSearchLimits(Limits{Sims: 1}, Hard), budget{}, func() bool { return false })
	p.work = untimedMaxWork
	if _, proof := p.solve(newGame(t, boardSize(4, 5), jade.Cross)); proof != Unproved {
		t.Fatal("the prover did not give up")
	}
	if _, proof := p.solve(newGame(t, boardSize(3, 4), jade.Cross)); proof != Loss {
		t.Errorf("3x4 then has the proof %d, want a loss", proof)
	}
}

func TestHardWinsWonEndings(t *testing.T) {
	t.Parallel()
	maxEmpty := 12
	if testing.Short() {
		maxEmpty = 9
	}
	rng := newRand(3)
	for empty := 4; empty <= maxEmpty; empty++ {
		for wonEndings := 0; wonEndings < 2; {
			g, known := randomUnfinishedGame(t, boardSize(5, 5), empty, rng), bruteForce{}
			if len(WinningMoves(g, 1)) > 0 {
				continue
			}
			m := mustChooseMove(t, New(Hard, 1), g, Limits{Sims: 1})
			if known.winnerAfter(g, [25]jade.Stone{}, m) == g.Turn() {
				wonEndings++
			} else if known.winner(g, [25]jade.Stone{}) == g.Turn() {
				t.Fatalf("%v after %v: %v throws the win away", g.Rules(), g.Moves(), m)
			}
		}
	}
}
