package bot

import (
	"slices"

	"jadewar/jade"
)

// WinningMoves returns every move with which the player on turn can force a win
// by the time they have made n moves, this one included, in the order of
// [jade.Game.Legal]. It does not change g.
//
// An opponent who completes the player's win is counted as losing to the
// player's next move. So with n = 1 only moves that end the game are returned,
// and a move that leaves the opponent nothing but suicide is a win in 2.
//
// The search is exact, and its time grows steeply with n and with the empty cells.
func WinningMoves(g *jade.Game, n int) []jade.Move {
	if n < 1 {
		return nil
	}
	t := newTactics(g)
	return slices.DeleteFunc(g.Legal(), func(m jade.Move) bool { return !t.forces(m, n) })
}

// tactics looks a few moves ahead, exactly.
type tactics struct {
	*grid
	game    *jade.Game
	lastWin jade.Move             // what beat one reply usually beats the next
	stones  [2][]lanes            // by colour, x first
	reach   [2][sideCount][]lanes // by colour, the stones joined to each side
}

func newTactics(g *jade.Game) *tactics {
	t := &tactics{grid: newGrid(g.Rules().Size), game: g.Clone()}
	for colour := range t.stones {
		t.stones[colour] = make([]lanes, t.area)
		for side := range sideCount {
			t.reach[colour][side] = make([]lanes, t.area)
		}
	}
	return t
}

// play makes a move that is known to be legal.
func play(g *jade.Game, m jade.Move) {
	if err := g.Play(m); err != nil {
		panic(err)
	}
}

// forces reports whether m wins within n moves.
func (t *tactics) forces(m jade.Move, n int) bool {
	mover := t.game.Turn()
	play(t.game, m)
	defer t.game.Undo()
	if winner, over := t.game.Winner(); over || n == 1 {
		return over && winner == mover
	}
	for reply := range t.safeMoves {
		if n == 2 || t.defends(reply, n-1) {
			return false
		}
	}
	return true
}

// defends reports whether a safe reply leaves the opponent no win within n moves.
func (t *tactics) defends(reply jade.Move, n int) bool {
	play(t.game, reply)
	defer t.game.Undo()
	if t.game.Check(t.lastWin) == nil && t.forces(t.lastWin, n) {
		return false
	}
	for _, m := range t.game.Legal() {
		if t.forces(m, n) {
			t.lastWin = m
			return false
		}
	}
	return true
}

// safeMoves yields the legal moves that neither complete the opponent's win nor leave them a win in one.
func (t *tactics) safeMoves(yield func(jade.Move) bool) {
	for moves := range slices.Chunk(t.game.Legal(), laneCount) {
		losing := t.handsOver(moves)
		for lane, m := range moves {
			if losing>>lane&1 == 0 && !yield(m) {
				return
			}
		}
	}
}

// handsOver makes each move in a lane of its own, and returns the lanes in
// which the opponent has then won or can win in one.
func (t *tactics) handsOver(moves []jade.Move) lanes {
	size := t.game.Rules().Size
	for c := range size.Cells() {
		i := t.number(c)
		t.stones[0][i], t.stones[1][i] = 0, 0
		if stone := t.game.At(c); stone != jade.Empty {
			t.stones[stone-jade.X][i] = allLanes
		}
	}
	for lane, m := range moves {
		t.stones[m.Stone-jade.X][t.number(m.Cell)] |= 1 << lane
	}
	var joined [2]spans
	for colour, reach := range &t.reach {
		for side := range sideCount {
			t.floodFrom(side, reach[side], t.stones[colour])
		}
		joined[colour] = spans{t.arrives(reach[top], bottom), t.arrives(reach[left], right)}
	}
	opponent := t.game.Turn().Other()
	losing := wins(opponent, joined[0], joined[1])
	for c := range size.Cells() {
		if t.game.At(c) != jade.Empty {
			continue
		}
		i := t.number(c)
		for colour := range joined {
			losing |= wins(opponent, t.with(colour, i, joined[colour]), joined[1-colour]) &^ (t.stones[0][i] | t.stones[1][i])
		}
	}
	return losing
}

// spans holds the lanes in which a colour joins top to bottom, and left to right.
type spans struct{ down, across lanes }

// with returns what a colour would join if it had a stone on cell as well.
func (t *tactics) with(colour, cell int, joined spans) spans {
	reach := &t.reach[colour]
	joined.down |= t.beside(reach[top], cell) & t.beside(reach[bottom], cell)
	joined.across |= t.beside(reach[left], cell) & t.beside(reach[right], cell)
	return joined
}

// wins returns the lanes that role has won, given what each colour joins.
// Two chains of one colour that join different pairs of sides must meet.
func wins(role jade.Role, one, other spans) lanes {
	if role == jade.Cross {
		return one.down&one.across | other.down&other.across
	}
	return one.down&other.down | one.across&other.across
}
