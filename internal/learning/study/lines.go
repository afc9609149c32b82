package study

import (
	"slices"
	"strings"

	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/table"
)

var errUndoInList = refusal.New("undo-in-list", "a list of moves for the study board cannot have an undo")

func isUndo(step table.Step) bool { return step.Verb == table.Undo }

// givenSteps returns how many of a record's first steps only set the position up, and so get no nodes.
func givenSteps(r *record.Record) int {
	// An undo may take back any of them.
	if slices.ContainsFunc(r.Steps, isUndo) {
		return 0
	}
	// A step that has a variation needs a node.
	given := r.Given
	for index := range r.Variations {
		given = min(given, index)
	}
	return given
}

// AddLine adds some steps after n, with their comments and variations, and returns the node of the last step.
// The line must be legal there, as one from [record.ParseMoves] is.
func (s *Study) AddLine(n *Node, line record.Line) (*Node, error) {
	if s.Secret() {
		return nil, ErrSecret
	}
	if err := checkLine(line, branchings(n)+1); err != nil {
		return nil, err
	}
	last := s.grow(n, line, 0, false)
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

// grow adds a line's steps from an index on, with its comments and variations, and returns the last node.
// isSource says that the line is the game that was opened.
func (s *Study) grow(n *Node, line record.Line, from int, isSource bool) *Node {
	match := s.matchAt(n)
	undone := false
	for i := from; i < len(line.Steps); i++ {
		before := n
		source := -1
		if isSource {
			source = i + 1
		}
		event, _ := match.Apply(line.Steps[i])
		if isUndo(event.Step) {
			// The variations come first, so that takeBack keeps the moves that lead to them.
			s.growVariations(before, line.Variations[i])
			n = takeBack(n, match.View(table.Onlooker).Moves)
			s.comment(n, line.Comments[i+1])
			undone = true
			continue
		}
		n = s.addNode(n, event, source)
		if undone && isSource {
			n.makeFirst()
			n.Source = source
		}
		if i == 0 && !isSource {
			// A comment that introduces a line stays with the line's first move.
			s.comment(n, line.Comments[0])
		}
		s.comment(n, line.Comments[i+1])
		if n.depth%snapshotEvery == 0 {
			n.match = match.Clone()
		}
		s.growVariations(before, line.Variations[i])
	}
	return n
}

func (s *Study) growVariations(n *Node, variations []record.Line) {
	for _, variation := range variations {
		s.grow(n, variation, 0, false)
	}
}

// addNode returns the node that an event leads to from n, and counts a change if that node is new.
func (s *Study) addNode(n *Node, event table.Event, source int) *Node {
	if n.child(event.Step) == nil {
		s.changes++
	}
	return n.add(event, source)
}

// comment adds to a node's comment, and counts a change if that makes it longer.
func (s *Study) comment(n *Node, comment string) {
	length := len(n.Comment)
	n.addComment(comment)
	if len(n.Comment) > length {
		s.changes++
	}
}

// addComment adds some lines to the node's comment, unless it has those lines already.
func (n *Node) addComment(comment string) {
	switch {
	case n.Comment == "":
		n.Comment = comment
	case comment != "" && !strings.Contains("\n"+n.Comment+"\n", "\n"+comment+"\n"):
		n.Comment += "\n" + comment
	}
}

// commentOn puts a step's name before its comment, for when the comment must be kept on another node.
func commentOn(step table.Step, comment string) string {
	switch {
	case comment == "":
		return ""
	case step.Verb == table.Move:
		return step.Move + ": " + comment
	}
	return string(step.Verb) + ": " + comment
}

// takeBack returns the node before n that has a number of moves, and drops the nodes that follow it. Their
// comments go to that node. Nodes that are part of a branch are not dropped, so that no variation is lost.
func takeBack(n *Node, moves int) *Node {
	var comments []string
	for ; n.Number > moves && n.Parent != nil; n = n.Parent {
		if len(n.Children) == 0 && len(n.Parent.Children) == 1 {
			n.Parent.Children = nil
			comments = append(comments, commentOn(n.Step, n.Comment))
		}
	}
	for _, comment := range slices.Backward(comments) {
		n.addComment(comment)
	}
	return n
}

// makeFirst puts n before its siblings.
func (n *Node) makeFirst() {
	siblings := n.Parent.Children
	copy(siblings[1:], siblings[:slices.Index(siblings, n)])
	siblings[0] = n
}
