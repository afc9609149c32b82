package solver

import "slices"

// A scoredAction is an action with the score that orders the search.
type scoredAction struct {
	action action
	// score is how many more colourings the player wins with this colour on the cell than with the other colour.
	score int
}

// The values of the prune argument of appendActions.
const (
	keepDominated  = false
	pruneDominated = true
)

// appendActions appends the actions of t to list, which must be empty, with the highest score first.
//
// With prune, it leaves out a colour that never does better than the other colour on the same cell. If there is such a
// cell it also leaves out the pass, because playing the better colour there is at least as good as passing.
func (t truthTable) appendActions(list []scoredAction, prune bool) []scoredAction {
	for cell := range t.cells {
		onlyO, onlyX := t.countExclusiveWins(cell)
		if onlyO > 0 || !prune {
			list = insertByScore(list, scoredAction{action: placeO(cell), score: onlyO - onlyX})
		}
		if onlyX > 0 || !prune {
			list = insertByScore(list, scoredAction{action: placeX(cell), score: onlyX - onlyO})
		}
	}
	nothingPruned := len(list) == 2*t.cells
	if t.canPass && nothingPruned {
		list = insertByScore(list, scoredAction{action: pass})
	}
	return list
}

// insertByScore inserts a into a sorted list, after every action whose score is at least as high.
func insertByScore(list []scoredAction, a scoredAction) []scoredAction {
	i := len(list)
	list = append(list, a)
	for ; i > 0 && list[i-1].score < a.score; i-- {
		list[i] = list[i-1]
	}
	list[i] = a
	return list
}

// wins reports whether the player on turn wins. It overwrites t and scratch. If the solver has been stopped, the
// answer is meaningless.
func (s *Solver) wins(t truthTable, scratch []uint64) bool {
	if stop := s.addWork(nodeWork + len(t.words)); stop {
		return false
	}
	t = t.removeDeadCells()
	won, hash := t.countAndHash()

	// By choosing the better colour for any cell, a player removes at least half of the colourings that they would
	// lose. A player therefore wins if they have enough moves left to halve that number to nothing.
	lost := 1<<t.cells - won
	ownMoves, opponentMoves := (t.cells+1)/2, t.cells/2
	if lost < 1<<ownMoves {
		return true
	}
	if won < 1<<opponentMoves {
		return false
	}

	const winBit = 1
	entry := &s.transpositions[hash>>1&uint64(len(s.transpositions)-1)]
	if *entry&^winBit == hash&^winBit {
		return *entry&winBit != 0
	}
	var buffer [2*MaxCells + 1]scoredAction
	_, wins := s.findWin(t, t.appendActions(buffer[:0], pruneDominated), scratch)
	if !s.stopped {
		*entry = hash &^ winBit
		if wins {
			*entry |= winBit
		}
	}
	return wins
}

// findWin returns the first of the actions that wins, and reports whether there is one.
func (s *Solver) findWin(t truthTable, actions []scoredAction, scratch []uint64) (action, bool) {
	for i, candidate := range actions {
		a := candidate.action
		// The earlier actions have all lost, so an action that is no better than one of them must lose too.
		dominatesA := func(earlier scoredAction) bool {
			return earlier.action != pass && earlier.action.cell() != a.cell() && t.dominates(earlier.action, a)
		}
		if a != pass && slices.ContainsFunc(actions[:i], dominatesA) {
			continue
		}
		next := t.after(a, scratch)
		if opponentWins := s.wins(next, scratch[len(next.words):]); !opponentWins {
			return a, true
		}
	}
	return pass, false
}
