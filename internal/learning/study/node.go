package study

import (
	"slices"
	"strings"

	"jadewar/table"
)

// notInSource marks a node that is not in the game that was opened.
const notInSource = -1

// A Node is a position, and the step that led to it.
type Node struct {
	table.Event
	Number   int // The number of moves up to here. Other steps, such as skips, do not count.
	Comment  string
	Parent   *Node   // It is nil for the root.
	Children []*Node // The first child continues the main line.
	// SourceSteps is the number of steps that lead here in the game that was opened.
	// It is -1 if that game did not come here.
	SourceSteps int

	depth    int         // The number of steps from the root.
	snapshot table.Match // The position. It is stored only at some nodes, and is nil at the others.
}

// Line returns the nodes from the root to n, followed by the main line after n.
func (n *Node) Line() []*Node {
	line := n.Path()
	for ; len(n.Children) > 0; n = n.Children[0] {
		line = append(line, n.Children[0])
	}
	return line
}

// Path returns the nodes from the root to n.
func (n *Node) Path() (path []*Node) {
	for ; n != nil; n = n.Parent {
		path = append(path, n)
	}
	slices.Reverse(path)
	return path
}

// child returns the node that a step leads to from n, or nil if it is not in the tree.
func (n *Node) child(step table.Step) *Node {
	for _, child := range n.Children {
		if child.Step == step {
			return child
		}
	}
	return nil
}

// addChild returns the child that an event leads to, and creates it if it is not in the tree.
func (n *Node) addChild(event table.Event, source int) *Node {
	if known := n.child(event.Step); known != nil {
		return known
	}
	child := &Node{Event: event, Number: n.Number, Parent: n, SourceSteps: source, depth: n.depth + 1}
	if event.Verb == table.Move {
		child.Number++
	}
	n.Children = append(n.Children, child)
	return child
}

// variationDepth returns how many nested variations n is in. It is 0 on the main line.
func variationDepth(n *Node) (count int) {
	for ; n.Parent != nil; n = n.Parent {
		if n.Parent.Children[0] != n {
			count++
		}
	}
	return count
}

// merge adds to n the comment and the children of another node for the same position.
func (n *Node) merge(duplicate *Node) {
	n.addComment(duplicate.Comment)
	for _, child := range duplicate.Children {
		if existing := n.child(child.Step); existing != nil {
			existing.merge(child)
		} else {
			child.Parent = n
			n.Children = append(n.Children, child)
		}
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

// makeFirst puts n before its siblings.
func (n *Node) makeFirst() {
	siblings := n.Parent.Children
	copy(siblings[1:], siblings[:slices.Index(siblings, n)])
	siblings[0] = n
}
