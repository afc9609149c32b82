package jade

import "slices"

// Rules are the choices made before a game.
type Rules struct {
	Size  Size
	First Role
}

// A Game is a legal position together with the moves that led to it.
type Game struct {
	rules         Rules
	stones        [MaxSide][MaxSide]Stone
	moves         []Move
	winner        Role
	winningChains []Chain // It is nil until the game is won.
}

// New returns a game with an empty board.
func New(rules Rules) (*Game, error) {
	if !rules.Size.valid() {
		return nil, ErrSize.With(rules.Size.String())
	}
	if rules.First != Cross && rules.First != Parallel {
		return nil, ErrRole.With("First")
	}
	return &Game{rules: rules}, nil
}

// Clone returns a game that can be played on without changing g.
func (g *Game) Clone() *Game {
	clone := *g
	clone.moves = slices.Clone(g.moves)
	return &clone
}

// Rules returns the rules that g is played by.
func (g *Game) Rules() Rules { return g.rules }

// Moves returns the moves played, in order.
func (g *Game) Moves() []Move { return slices.Clone(g.moves) }

// Played returns how many moves have been played.
func (g *Game) Played() int { return len(g.moves) }

// Turn returns the role that moves next.
func (g *Game) Turn() Role { return g.rules.First ^ Role(len(g.moves)%2) }

// At returns the stone on c, which is Empty off the board.
func (g *Game) At(c Cell) Stone {
	if !g.rules.Size.Has(c) {
		return Empty
	}
	return g.stones[c.Row][c.Col]
}

// Winner returns the role that has won, and whether one has.
func (g *Game) Winner() (Role, bool) { return g.winner, g.winningChains != nil }

// WinningChains returns Cross's one chain or Parallel's two, once the game is won.
func (g *Game) WinningChains() []Chain { return slices.Clone(g.winningChains) }

// Check returns the reason why m may not be played, or nil.
func (g *Game) Check(m Move) error {
	switch {
	case g.winningChains != nil:
		return ErrOver
	case m.Stone != X && m.Stone != O:
		return ErrNotation.With(m.Cell.String())
	case !g.rules.Size.Has(m.Cell):
		return ErrOffBoard.With(m.Cell.String(), g.rules.Size.String())
	case g.At(m.Cell) != Empty:
		return ErrTaken.With(m.Cell.String())
	}
	return g.checkOpening(m)
}

// checkOpening refuses the opening moves that would let a player win just by mirroring every move of the opponent.
func (g *Game) checkOpening(m Move) error {
	if g.rules.First != Cross {
		return nil
	}
	rows, cols := g.rules.Size.Rows, g.rules.Size.Cols
	switch len(g.moves) {
	case 0:
		isOddSquare := rows == cols && rows%2 == 1
		onShortDiagonal := m.Cell.Row+m.Cell.Col == rows-1
		if isOddSquare && onShortDiagonal {
			return ErrDiagonal.With(m.Cell.String())
		}
	case 1:
		opening := g.moves[0]
		opposite := Cell{Row: rows - 1 - opening.Cell.Row, Col: cols - 1 - opening.Cell.Col}
		hasCentreCell := rows*cols%2 == 1
		if !hasCentreCell && m == (Move{Cell: opposite, Stone: opening.Stone.Other()}) {
			return ErrMirror.With(m.String())
		}
	}
	return nil
}

// Legal lists every move that may be played now.
func (g *Game) Legal() []Move {
	if g.winningChains != nil {
		return nil
	}
	var legal []Move
	for c := range g.rules.Size.Cells() {
		for _, m := range [...]Move{{Cell: c, Stone: X}, {Cell: c, Stone: O}} {
			if g.At(c) == Empty && g.checkOpening(m) == nil {
				legal = append(legal, m)
			}
		}
	}
	return legal
}

// Play makes the move for the role on turn, or returns the reason why it is illegal.
func (g *Game) Play(m Move) error {
	if err := g.Check(m); err != nil {
		return err
	}
	g.stones[m.Cell.Row][m.Cell.Col] = m.Stone
	g.moves = append(g.moves, m)
	g.winner, g.winningChains = g.findWin(m.Cell)
	return nil
}

// Undo takes back the last move, and reports whether there was one.
func (g *Game) Undo() bool {
	if len(g.moves) == 0 {
		return false
	}
	last := g.moves[len(g.moves)-1].Cell
	g.stones[last.Row][last.Col] = Empty
	g.moves = g.moves[:len(g.moves)-1]
	g.winningChains = nil
	return true
}
