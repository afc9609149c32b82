package study

import (
	"slices"

	"jadewar/internal/game/record"
	"jadewar/table"
)

// This file has the changes that a user can make to a study's tree.

// A deletion is a deleted node, and the index that it had among its parent's children.
type deletion struct {
	node  *Node
	index int
}

// Play makes a move after n, and returns the resulting node. Any seat that then cannot move is skipped.
func (s *Study) Play(n *Node, move string) (*Node, error) {
	if s.IsReadOnly() {
		return nil, ErrReadOnly
	}
	if len(n.Children) > 0 && variationDepth(n) >= record.MaxDepth {
		return nil, errTooDeep
	}
	match := s.matchAt(n)
	event, err := match.Apply(table.Step{Verb: table.Move, Move: move})
	if err != nil {
		return nil, err
	}
	return s.skipStuckSeats(s.addNode(n, event, notInSource), match)
}

// skipStuckSeats adds a skip after n for each seat that cannot move, and returns the last node. match is n's position.
func (s *Study) skipStuckSeats(n *Node, match table.Match) (*Node, error) {
	for match.Stuck() {
		turn, _ := match.Turn()
		event, err := match.Apply(table.Step{Verb: table.Skip, Seat: turn})
		if err != nil {
			return nil, err
		}
		n = s.addNode(n, event, notInSource)
	}
	return n, nil
}

// SetComment replaces a node's comment.
func (s *Study) SetComment(n *Node, comment string) {
	comment = record.CleanComment(comment)
	if comment != n.Comment {
		n.Comment = comment
		s.changes++
	}
}

// Promote makes the path to n the main line.
func (s *Study) Promote(n *Node) error {
	if variationDepth(n) == 0 {
		return errMainLine
	}
	for ; n.Parent != nil; n = n.Parent {
		n.makeFirst()
	}
	s.changes++
	return nil
}

// Delete removes n and all the nodes after it.
func (s *Study) Delete(n *Node) error {
	if n.Parent == nil {
		return errAtStart
	}
	index := slices.Index(n.Parent.Children, n)
	n.Parent.Children = slices.Delete(n.Parent.Children, index, index+1)
	s.deleted = append(s.deleted, deletion{node: n, index: index})
	s.changes++
	return nil
}

// CanUndelete reports whether there is a deleted line to put back.
func (s *Study) CanUndelete() bool { return len(s.deleted) > 0 }

// Undelete restores the most recently deleted line, and returns its first node.
// It must be called only if [Study.CanUndelete] is true.
func (s *Study) Undelete() *Node {
	d := s.deleted[len(s.deleted)-1]
	s.deleted = s.deleted[:len(s.deleted)-1]
	s.changes++
	siblings := &d.node.Parent.Children
	if duplicate := d.node.Parent.child(d.node.Step); duplicate != nil {
		// The same move has been played again since the deletion.
		d.node.merge(duplicate)
		*siblings = slices.DeleteFunc(*siblings, func(n *Node) bool { return n == duplicate })
	}
	*siblings = slices.Insert(*siblings, min(d.index, len(*siblings)), d.node)
	return d.node
}
