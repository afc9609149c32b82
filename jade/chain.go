package jade

// Sides is a set of the board's four sides.
type Sides uint8

// The sides. A corner cell touches two.
const (
	Top Sides = 1 << iota
	Bottom
	Left
	Right
)

// Has reports whether s includes all of other.
func (s Sides) Has(other Sides) bool { return s&other == other }

// A Chain is a group of touching stones of one colour.
type Chain struct {
	Stone Stone
	Cells []Cell
	Sides Sides // The sides of the board that the chain touches.
}

// ChainAt returns the chain that c belongs to. It has no cells if c is empty.
func (g *Game) ChainAt(c Cell) Chain {
	chain := Chain{Stone: g.At(c)}
	if chain.Stone == Empty {
		return chain
	}
	var seen [MaxSide][MaxSide]bool
	seen[c.Row][c.Col] = true
	chain.Cells = []Cell{c}
	for i := 0; i < len(chain.Cells); i++ {
		chain.Sides |= g.rules.Size.sidesOf(chain.Cells[i])
		for _, next := range chain.Cells[i].neighbours() {
			if g.At(next) == chain.Stone && !seen[next.Row][next.Col] {
				seen[next.Row][next.Col] = true
				chain.Cells = append(chain.Cells, next)
			}
		}
	}
	return chain
}

// sidesOf returns the sides of the board that c touches.
func (s Size) sidesOf(c Cell) Sides {
	var sides Sides
	if c.Row == 0 {
		sides |= Top
	}
	if c.Row == s.Rows-1 {
		sides |= Bottom
	}
	if c.Col == 0 {
		sides |= Left
	}
	if c.Col == s.Cols-1 {
		sides |= Right
	}
	return sides
}

// findWin returns the winner and the winning chains, if the stone just placed on c ends the game.
// Otherwise the chains are nil, and the role has no meaning.
func (g *Game) findWin(c Cell) (Role, []Chain) {
	chain := g.ChainAt(c)
	if chain.Sides.Has(Top | Bottom | Left | Right) {
		return Cross, []Chain{chain}
	}
	for _, ends := range [...]Sides{Top | Bottom, Left | Right} {
		if !chain.Sides.Has(ends) {
			continue
		}
		// Parallel also needs a chain of the other colour between these sides. It must start at the top or left one.
		firstSide := ends & (Top | Left)
		for start := range g.rules.Size.Cells() {
			if g.At(start) != chain.Stone.Other() || !g.rules.Size.sidesOf(start).Has(firstSide) {
				continue
			}
			if other := g.ChainAt(start); other.Sides.Has(ends) {
				return Parallel, []Chain{chain, other}
			}
		}
	}
	return Cross, nil
}
