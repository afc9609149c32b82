package lessons

import (
	"cmp"
	"slices"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
)

// This file finds the opponent's best reply, by exhaustive search. A lesson has very few moves, so that is fast.

func legalMoves(m table.Match) []string { return m.View(table.Referee).Legal }

// afterMove returns the position that a legal move leads to.
func afterMove(m table.Match, move string) (table.Match, table.Event) {
	next := m.Clone()
	event, _ := next.Apply(table.Step{Verb: table.Move, Move: move})
	return next, event
}

// solutions returns the learner's moves that meet the goal within movesLeft moves, against any replies.
func (a *Attempt) solutions(m table.Match, movesLeft int) (moves []string) {
	if a.Setup.Game == games.JadeName && a.lesson.Goal == Win {
		// The bot's solver is much faster than the general search.
		for _, move := range bot.WinningMoves(a.jadeGame(m), movesLeft) {
			moves = append(moves, move.String())
		}
		return moves
	}
	if movesLeft == 0 {
		return nil
	}
	return slices.DeleteFunc(legalMoves(m), func(move string) bool { return !a.isSolution(m, move, movesLeft) })
}

// isSolution reports whether a move meets the goal, at once or within movesLeft moves against any replies.
func (a *Attempt) isSolution(m table.Match, move string, movesLeft int) bool {
	next, event := afterMove(m, move)
	if a.goalMet(next, event, movesLeft-1) {
		return true
	}
	if movesLeft == 1 {
		return false
	}
	replies := legalMoves(next)
	for _, reply := range replies {
		afterReply, _ := afterMove(next, reply)
		if len(a.solutions(afterReply, movesLeft-1)) == 0 {
			return false
		}
	}
	return len(replies) > 0
}

// A defence is a reply by the opponent, with measures of how hard it makes the lesson.
type defence struct {
	move string
	// movesNeeded is how many more moves the learner then needs. It is one more than they have if they cannot
	// meet the goal in time, and two more if they have lost the game.
	movesNeeded int
	solutions   int // The number of the learner's moves that then succeed in movesNeeded.
	distance    int // The distance from the learner's last move.
}

// compareDefences puts the better defence first: the one that resists longest, then the one that leaves the fewest
// solutions, and then the one nearest to the learner's move, which looks most natural.
func compareDefences(a, b defence) int {
	return cmp.Or(b.movesNeeded-a.movesNeeded, a.solutions-b.solutions, a.distance-b.distance)
}

// evaluateReply measures one reply to the learner's last move.
func (a *Attempt) evaluateReply(lastMove, reply string) defence {
	d := defence{move: reply, distance: distance(lastMove, reply)}
	next, _ := afterMove(a.match, reply)
	if a.hasLost(next) {
		d.movesNeeded = a.MovesLeft + 2
		return d
	}
	if _, playing := next.Turn(); !playing {
		return d // The reply completes the learner's win, so they need no more moves.
	}
	for d.movesNeeded = 1; d.movesNeeded <= a.MovesLeft; d.movesNeeded++ {
		d.solutions = len(a.solutions(next, d.movesNeeded))
		if d.solutions > 0 {
			break
		}
	}
	return d
}

// bestReply returns the opponent's best reply, and whether the learner can then no longer meet the goal.
// The reply is "" if there is no legal one, or if the learner has merely run out of moves.
func (a *Attempt) bestReply(last table.Event) (reply string, refutes bool) {
	var defences []defence
	for _, move := range legalMoves(a.match) {
		defences = append(defences, a.evaluateReply(last.Move, move))
	}
	if len(defences) == 0 {
		return "", true
	}
	best := slices.MinFunc(defences, compareDefences)
	// The learner is out of moves. A reply is then shown only if it defeats them, which makes movesNeeded 2.
	if a.MovesLeft == 0 && best.movesNeeded <= 1 {
		return "", true
	}
	return best.move, best.movesNeeded > a.MovesLeft
}

// distance returns how far apart two moves end. It is the distance on a hexagonal grid, which is exact for Jade
// and close enough for the war.
func distance(a, b string) int {
	destination := func(text string) (row, col int) {
		if move, err := jade.ParseMove(text); err == nil {
			return move.Cell.Row, move.Cell.Col
		}
		move, _ := fourstate.ParseMove(text)
		return move.To.Grid(0) // The board is drawn with seat 0 at the bottom.
	}
	rowA, colA := destination(a)
	rowB, colB := destination(b)
	down, across := rowA-rowB, colA-colB
	return max(down, -down, across, -across, down+across, -down-across)
}
