package bot

import (
	"slices"

	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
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

// tactics looks a few moves ahead, exactly. It tries 64 moves at once, each in a lane of its own.
// The four words of a cell's lanes are for x and o from top to bottom, and x and o from left to right.
type tactics struct {
	*playout.Grid
	game      *jade.Game
	lastWin   jade.Move // what beat one reply usually beats the next
	stones    []playout.Lanes
	near, far []playout.Lanes // the stones joined to each of the two sides
}

const everyLane = ^uint64(0)

func newTactics(g *jade.Game) *tactics {
	grid := playout.NewGrid(g.Rules().Size)
	cells := func() []playout.Lanes { return make([]playout.Lanes, grid.Area) }
	return &tactics{Grid: grid, game: g.Clone(), stones: cells(), near: cells(), far: cells()}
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
	for moves := range slices.Chunk(t.game.Legal(), 64) {
		losing := t.handsOver(moves)
		for lane, m := range moves {
			if losing>>lane&1 == 0 && !yield(m) {
				return
			}
		}
	}
}

// threatened reports whether the opponent could win in one if it were their turn.
func (t *tactics) threatened() bool { return t.handsOver(nil) != 0 }

// handsOver returns the lanes of the moves after which the opponent has won or can win in one.
func (t *tactics) handsOver(moves []jade.Move) uint64 {
	joined, opponent := t.flood(moves), t.game.Turn().Other()
	losing := wins(opponent, joined)
	for c := range t.Size.Cells() {
		i := t.Number(c)
		empty := ^(t.stones[i][0] | t.stones[i][1])
		for colour := 0; colour < 2 && empty != 0; colour++ {
			with := joined
			for word := colour; word < len(with); word += 2 {
				with[word] |= playout.Beside(t.near, word, i, t.Stride) & playout.Beside(t.far, word, i, t.Stride)
			}
			losing |= wins(opponent, with) & empty
		}
	}
	return losing
}

// flood makes the moves, follows the chains from every side, and returns the sides that they join.
func (t *tactics) flood(moves []jade.Move) playout.Lanes {
	clear(t.stones)
	put := func(m jade.Move, lanes uint64) {
		cell := &t.stones[t.Number(m.Cell)]
		cell[m.Stone-jade.X] |= lanes
		cell[m.Stone-jade.X+2] |= lanes
	}
	for _, m := range t.game.Moves() {
		put(m, everyLane)
	}
	for lane, m := range moves {
		put(m, 1<<lane)
	}
	clear(t.near)
	clear(t.far)
	down, across := playout.Lanes{everyLane, everyLane}, playout.Lanes{2: everyLane, everyLane}
	t.Seed(t.near, playout.Top, down)
	t.Seed(t.far, playout.Bottom, down)
	t.Seed(t.near, playout.Left, across)
	t.Seed(t.far, playout.Right, across)
	t.Flood(t.near, t.far, t.stones)
	down, across = t.Arrives(t.near, playout.Bottom), t.Arrives(t.near, playout.Right)
	return playout.Lanes{down[0], down[1], across[2], across[3]}
}

// wins returns the lanes that role has won, given what each colour joins.
// Two chains of one colour that join different pairs of sides must meet.
func wins(role jade.Role, joined playout.Lanes) uint64 {
	xDown, oDown, xAcross, oAcross := joined[0], joined[1], joined[2], joined[3]
	if role == jade.Cross {
		return xDown&xAcross | oDown&oAcross
	}
	return xDown&oDown | xAcross&oAcross
}
