package bot

import (
	"math/rand/v2"
	"slices"

	"jadewar/jade"
)

// A Level is how well a Player plays. There are eight, which [Numbered] returns, and three of them have names. Their
// values are not in order of strength. Every level plays a move that wins at once, if there is one.
type Level int

// The levels that have names.
const (
	// Easy is level 2. It considers only a few cells near the last stones, so it overlooks threats elsewhere.
	Easy Level = iota
	// Normal is level 5. It searches briefly, and never allows the opponent a win in one move if it can avoid that.
	Normal
	// Hard is level 8. It searches for all its time on every core, and plays endings perfectly.
	Hard
)

// unnamedLevels is added to the number of a level that has no name, to give its value.
const unnamedLevels = 10

// Numbered returns the level with a number from 1, the weakest, to 8, which is [Hard].
func Numbered(number int) Level {
	if named := slices.Index([]int{Easy: 2, Normal: 5, Hard: 8}, number); named >= 0 {
		return Level(named)
	}
	return Level(unnamedLevels + number)
}

// A skill describes how a level chooses its moves.
type skill struct {
	// sims is the number of simulations for each move.
	sims int
	// sight is the number of empty cells that the level considers. They are near the last stone. With zero, it
	// considers the whole board.
	sight int
	// ownPlanPercent is how often the level looks near its own last stone instead of the opponent's.
	ownPlanPercent int
	// ignoresOpponent is true if the level does not answer beside the opponent's last stone. Without that, even a level
	// with a short sight punishes every loose connection that a newcomer makes.
	ignoresOpponent bool
	// isCareful is true if the level never allows a win in one that it can avoid, however far away that is.
	isCareful bool
}

var skills = map[Level]skill{
	Numbered(1): {sims: 1, sight: 6, ownPlanPercent: 100, ignoresOpponent: true},
	Numbered(2): {sims: 1, sight: 6, ownPlanPercent: 70},
	Numbered(3): {sims: 1, sight: 9, ownPlanPercent: 40},
	Numbered(4): {sims: 1, sight: 17, ownPlanPercent: 25, isCareful: true},
	Numbered(5): {sims: 2, isCareful: true},
	Numbered(6): {sims: 20, isCareful: true},
	Numbered(7): {sims: 90, isCareful: true},
	Numbered(8): {sims: unlimitedSims, isCareful: true},
}

// orHard returns l, or Hard if l is not one of the eight levels.
func (l Level) orHard() Level {
	if _, ok := skills[l]; !ok {
		return Hard
	}
	return l
}

// candidateMoves returns the moves that the level searches in an unfinished game. There is always at least one.
func (l Level) candidateMoves(g *jade.Game, rng *rand.Rand) []jade.Move {
	s := skills[l]
	var moves []jade.Move
	if s.isCareful {
		moves = slices.Collect(newTactics(g).safeMoves)
	}
	if len(moves) == 0 {
		moves = nonSuicidalMoves(g)
	}
	if s.sight == 0 {
		return moves
	}
	if s.ignoresOpponent {
		moves = awayFromLastStone(g, moves)
	}
	return nearestMoves(g.Rules().Size, moves, s.focus(g, rng), s.sight, rng)
}

// nonSuicidalMoves returns the legal moves that do not end the game, or all the legal moves if every one does. It is
// for positions without a win in one, where a move that ends the game completes the opponent's win.
func nonSuicidalMoves(g *jade.Game) []jade.Move {
	trial := g.Clone()
	moves := slices.DeleteFunc(g.Legal(), func(m jade.Move) bool {
		mustPlay(trial, m)
		defer trial.Undo()
		_, over := trial.Winner()
		return over
	})
	if len(moves) == 0 {
		return g.Legal()
	}
	return moves
}

// awayFromLastStone returns the moves that do not touch the last stone, or all the moves if every one does.
func awayFromLastStone(g *jade.Game, moves []jade.Move) []jade.Move {
	played := g.Moves()
	if len(played) == 0 {
		return moves
	}
	last := played[len(played)-1].Cell
	away := slices.DeleteFunc(slices.Clone(moves), func(m jade.Move) bool { return hexDistance(last, m.Cell) == 1 })
	if len(away) == 0 {
		return moves
	}
	return away
}

// focus returns the cell around which the level looks: the opponent's last stone, or its own when it follows its own
// plan. On an empty board it is the centre.
func (s skill) focus(g *jade.Game, rng *rand.Rand) jade.Cell {
	played := g.Moves()
	switch {
	case len(played) == 0:
		size := g.Rules().Size
		return jade.Cell{Row: size.Rows / 2, Col: size.Cols / 2}
	case len(played) > 1 && rng.IntN(100) < s.ownPlanPercent:
		return played[len(played)-2].Cell
	}
	return played[len(played)-1].Cell
}

// nearestMoves returns the moves on about the given number of cells. It picks them at random, and favours those that
// are near the focus.
func nearestMoves(size jade.Size, moves []jade.Move, focus jade.Cell, cells int, rng *rand.Rand) []jade.Move {
	const (
		// Distances are in hundredths of a cell, and each has a random amount below maxNoise added to it.
		cellWidth    = 100
		maxNoise     = 2 * cellWidth
		movesPerCell = 2
	)
	noisyDistance := map[jade.Cell]int{}
	for c := range size.Cells() {
		noisyDistance[c] = hexDistance(focus, c)*cellWidth + rng.IntN(maxNoise)
	}
	slices.SortStableFunc(moves, func(a, b jade.Move) int { return noisyDistance[a.Cell] - noisyDistance[b.Cell] })
	return moves[:min(len(moves), movesPerCell*cells)]
}

// hexDistance returns the number of steps between two cells.
func hexDistance(a, b jade.Cell) int {
	down, across := a.Row-b.Row, a.Col-b.Col
	return max(down, -down, across, -across, down+across, -down-across)
}
