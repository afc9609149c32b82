package study

import (
	"slices"

	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// This file adds the lines of a record to a study's tree.

var errUndoInList = refusal.New("undo-in-list", "a list of moves for the study board cannot have an undo")

func isUndo(step table.Step) bool { return step.Verb == table.Undo }

// setupStepCount returns how many of a record's first steps only set the position up, and so get no nodes.
func setupStepCount(r *record.Record) int {
	// An undo could take back a set-up step, so with an undo every step needs a node.
	if slices.ContainsFunc(r.Steps, isUndo) {
		return 0
	}
	// A step that has a variation needs a node.
	count := r.SetupSteps
	for index := range r.Variations {
		count = min(count, index)
	}
	return count
}

// The values of the isSource argument of addSteps.
const (
	asSource    = true
	asVariation = false
)

// AddLine adds some steps after n, with their comments and variations, and returns the node of the last step.
// The line must be legal there, as one from [record.ParseMoves] is.
func (s *Study) AddLine(n *Node, line record.Line) (*Node, error) {
	if s.IsReadOnly() {
		return nil, ErrReadOnly
	}
	if err := checkLine(line, variationDepth(n)+1); err != nil {
		return nil, err
	}
	last := s.addSteps(n, line, 0, asVariation)
	return s.skipStuckSeats(last, s.matchAt(last))
}

// checkLine refuses a line that would remove moves from the tree, or make it too deep for a file.
func checkLine(line record.Line, depth int) error {
	if depth > record.MaxDepth {
		return errTooDeep
	}
	if slices.ContainsFunc(line.Steps, isUndo) {
		return errUndoInList
	}
	for _, variations := range line.Variations {
		for _, variation := range variations {
			if err := checkLine(variation, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

// addSteps adds a line's steps from index from on, with their comments and variations, and returns the last node.
// isSource says that the line is the game that was opened. A line's comments are keyed by the number of steps before
// them, so the comment on step i is line.Comments[i+1].
func (s *Study) addSteps(n *Node, line record.Line, from int, isSource bool) *Node {
	match := s.matchAt(n)
	undone := false
	for i := from; i < len(line.Steps); i++ {
		before := n
		sourceSteps := notInSource
		if isSource {
			sourceSteps = i + 1
		}
		event, _ := match.Apply(line.Steps[i])
		if isUndo(event.Step) {
			// The variations come first, so that takeBack keeps the moves that lead to them.
			s.addVariations(before, line.Variations[i])
			n = takeBack(n, match.View(table.Onlooker).Moves)
			s.appendComment(n, line.Comments[i+1])
			undone = true
			continue
		}
		n = s.addNode(n, event, sourceSteps)
		if undone && isSource {
			// What was played after an undo is the real game, so it becomes the main line.
			n.makeFirst()
			n.SourceSteps = sourceSteps
		}
		if i == 0 && !isSource {
			// A comment that introduces a line stays with the line's first move.
			s.appendComment(n, line.Comments[0])
		}
		s.appendComment(n, line.Comments[i+1])
		if n.depth%snapshotInterval == 0 {
			n.snapshot = match.Clone()
		}
		s.addVariations(before, line.Variations[i])
	}
	return n
}

func (s *Study) addVariations(n *Node, variations []record.Line) {
	for _, variation := range variations {
		s.addSteps(n, variation, 0, asVariation)
	}
}

// addNode returns the node that an event leads to from n, and counts a change if that node is new.
// sourceSteps is how many steps of the opened game lead to a new node, or notInSource.
func (s *Study) addNode(n *Node, event table.Event, sourceSteps int) *Node {
	if n.child(event.Step) == nil {
		s.changes++
	}
	return n.addChild(event, sourceSteps)
}

// appendComment adds to a node's comment, and counts a change if that makes it longer.
func (s *Study) appendComment(n *Node, comment string) {
	length := len(n.Comment)
	n.addComment(comment)
	if len(n.Comment) > length {
		s.changes++
	}
}

// labelledComment puts a step's name before its comment, for when the comment must be kept on another node.
func labelledComment(step table.Step, comment string) string {
	switch {
	case comment == "":
		return ""
	case step.Verb == table.Move:
		return step.Move + ": " + comment
	}
	return string(step.Verb) + ": " + comment
}

// takeBack returns the ancestor of n with the given number of moves, and drops the nodes after it.
// Their comments go to that ancestor. Nodes that are part of a branch stay, so that no variation is lost.
func takeBack(n *Node, moves int) *Node {
	var comments []string
	for ; n.Number > moves && n.Parent != nil; n = n.Parent {
		if len(n.Children) == 0 && len(n.Parent.Children) == 1 {
			n.Parent.Children = nil
			comments = append(comments, labelledComment(n.Step, n.Comment))
		}
	}
	for _, comment := range slices.Backward(comments) {
		n.addComment(comment)
	}
	return n
}
