// Package study holds a game as a tree of moves with comments, and keeps it and its review in a notebook.
package study

import (
	"slices"

	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
)

// snapshotEvery is how many steps lie between two kept positions.
const snapshotEvery = 32

// The refusals.
var (
	ErrSecret   = refusal.New("still-secret", "this war is unfinished, so it is shown only as an onlooker sees it")
	errTooDeep  = refusal.New("too-deep", "there are too many variations inside each other")
	errAtStart  = refusal.New("at-start", "go to a move first")
	errMainLine = refusal.New("main-line", "this is the main line already")
)

// A Node is a position, and the step that led to it.
type Node struct {
	table.Event
	Number   int // of the latest move
	Comment  string
	Parent   *Node   // nil at the start
	Children []*Node // the first is the main line
	// Source is how many steps of the game that was opened lead here, or -1 for a position that is not in it.
	Source int

	depth int
	match table.Match // kept at some nodes
}

// Line returns the nodes from the start to n, and on along the main line.
func (n *Node) Line() []*Node {
	line := n.Path()
	for ; len(n.Children) > 0; n = n.Children[0] {
		line = append(line, n.Children[0])
	}
	return line
}

// Path returns the nodes from the start to n.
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

func (n *Node) add(event table.Event, source int) *Node {
	if known := n.child(event.Step); known != nil {
		return known
	}
	child := &Node{Event: event, Number: n.Number, Parent: n, Source: source, depth: n.depth + 1}
	if event.Verb == table.Move {
		child.Number++
	}
	n.Children = append(n.Children, child)
	return child
}

// A Study is a game and all the lines that have been tried in it.
type Study struct {
	Root *Node
	// Live says that people are still playing the game, so that no engine may help with it.
	Live bool

	given    []table.Event  // those that lead to the root
	record   *record.Record // as it was opened; nil if the game is secret
	onlooker func(steps int) *table.State
	deleted  []deletion
	changes  int
}

type deletion struct {
	node  *Node
	index int
}

// New returns the study of a game that has begun.
func New(r *record.Record, live bool) (*Study, error) {
	if r.Match == nil {
		return nil, record.ErrNoLayouts
	}
	match, err := r.Game.Begin(r.Sitting.Layouts())
	if err != nil {
		return nil, err
	}
	s := &Study{record: r, Live: live}
	given := givenSteps(r)
	for _, step := range r.Steps[:given] {
		// Each was taken once already.
		event, _ := match.Apply(step)
		s.given = append(s.given, event)
	}
	s.Root = &Node{Number: match.View(table.Onlooker).Moves, Source: given, match: match, Comment: r.Comments[0]}
	for i, step := range r.Steps[:given] {
		// These steps have no nodes, so the root keeps their comments.
		s.Root.addComment(commentOn(step, r.Comments[i+1]))
	}
	s.grow(s.Root, r.Line, given, true)
	s.changes = 0
	return s, nil
}

// Watch returns the study of a game that still has ranks to hide. It holds none, and takes no moves.
func Watch(events []table.Event, onlooker func(steps int) *table.State) *Study {
	s := &Study{Root: &Node{}, Live: true, onlooker: onlooker}
	n := s.Root
	for i, event := range events {
		if event.Verb == table.Undo {
			n = takeBack(n, onlooker(i+1).View.Moves)
		} else {
			n = n.add(event, i+1)
		}
	}
	return s
}

// Secret reports whether the study was made by Watch.
func (s *Study) Secret() bool { return s.record == nil }

// IsPosition reports whether the study was opened for its last position, and not as a game to go through.
func (s *Study) IsPosition() bool {
	return s.record != nil && s.record.Study && s.record.Variations == nil && s.record.Comments == nil
}

// Holds reports whether a node is in the tree, and has not been deleted.
func (s *Study) Holds(n *Node) bool {
	for ; n.Parent != nil; n = n.Parent {
		if !slices.Contains(n.Parent.Children, n) {
			return false
		}
	}
	return true
}

// OnMainLine reports whether some moves that follow each other are the last of the main line.
func (s *Study) OnMainLine(moves []*Node) bool {
	last := moves[len(moves)-1]
	for n := last; len(n.Children) > 0; n = n.Children[0] {
		if n.Children[0].Verb == table.Move {
			return false
		}
	}
	return s.Holds(last) && branchings(last) == 0
}

// Check returns a move in its usual spelling, or why it cannot be made after n.
func (s *Study) Check(n *Node, move string) (string, error) {
	event, err := s.matchAt(n).Apply(table.Step{Verb: table.Move, Move: move})
	return event.Move, err
}

// Changes counts the edits, so that what is made from the tree can tell when it is stale.
func (s *Study) Changes() int { return s.changes }

func (s *Study) matchAt(n *Node) table.Match {
	if n.match != nil {
		return n.match.Clone()
	}
	match := s.matchAt(n.Parent)
	_, _ = match.Apply(n.Step)
	return match
}

// Events returns those of some nodes that follow each other from the start, after any that set the position up.
func (s *Study) Events(path []*Node) []table.Event {
	events := slices.Grow(slices.Clone(s.given), len(path))
	for _, n := range path[1:] {
		events = append(events, n.Event)
	}
	return events
}

// State returns what a viewer sees at a node.
func (s *Study) State(n *Node, viewer int) *table.State {
	if s.Secret() {
		return s.onlooker(n.Source)
	}
	r := *s.record
	r.Match, r.Abandoned = s.matchAt(n), r.Abandoned && n.Source == len(r.Steps)
	state := r.State(viewer)
	state.Moment.Steps = len(s.given) + n.depth
	return state
}

// Mirror returns all that a viewer has been told at a node.
func (s *Study) Mirror(n *Node, viewer int) *table.Mirror {
	return &table.Mirror{State: *s.State(n, viewer), Events: s.Events(n.Path())}
}

// Traits returns those of the study's game.
func (s *Study) Traits() table.Traits {
	game, err := games.Open(s.State(s.Root, table.Onlooker).Setup)
	if err != nil {
		return table.Traits{}
	}
	return game.Traits()
}

// Play makes a move after n, and returns where it leads. A seat that then cannot move is passed over.
func (s *Study) Play(n *Node, move string) (*Node, error) {
	if s.Secret() {
		return nil, ErrSecret
	}
	if len(n.Children) > 0 && branchings(n) >= record.MaxDepth {
		return nil, errTooDeep
	}
	match := s.matchAt(n)
	event, err := match.Apply(table.Step{Verb: table.Move, Move: move})
	if err != nil {
		return nil, err
	}
	return s.skipStuckSeats(s.addNode(n, event, -1), match)
}

// skipStuckSeats adds a skip after n for each seat that cannot move, and returns the last node. match is n's position.
func (s *Study) skipStuckSeats(n *Node, match table.Match) (*Node, error) {
	for match.Stuck() {
		turn, _ := match.Turn()
		event, err := match.Apply(table.Step{Verb: table.Skip, Seat: turn})
		if err != nil {
			return nil, err
		}
		n = s.addNode(n, event, -1)
	}
	return n, nil
}

// branchings counts the times that the way to n leaves a main line.
func branchings(n *Node) (count int) {
	for ; n.Parent != nil; n = n.Parent {
		if n.Parent.Children[0] != n {
			count++
		}
	}
	return count
}

// SetComment replaces what is said of a node.
func (s *Study) SetComment(n *Node, said string) {
	said = record.CleanComment(said)
	if said != n.Comment {
		n.Comment = said
		s.changes++
	}
}

// Promote makes the way to n the main line.
func (s *Study) Promote(n *Node) error {
	if branchings(n) == 0 {
		return errMainLine
	}
	for ; n.Parent != nil; n = n.Parent {
		n.makeFirst()
	}
	s.changes++
	return nil
}

// Delete drops n and all that follows it.
func (s *Study) Delete(n *Node) error {
	if n.Parent == nil {
		return errAtStart
	}
	index := slices.Index(n.Parent.Children, n)
	n.Parent.Children = slices.Delete(n.Parent.Children, index, index+1)
	s.deleted, s.changes = append(s.deleted, deletion{n, index}), s.changes+1
	return nil
}

// Undelete puts the latest deleted line back where it was, and returns its first node. There must be one.
func (s *Study) Undelete() *Node {
	d := s.deleted[len(s.deleted)-1]
	s.deleted, s.changes = s.deleted[:len(s.deleted)-1], s.changes+1
	siblings := &d.node.Parent.Children
	if twin := d.node.Parent.child(d.node.Step); twin != nil {
		// Its move has been played again since.
		d.node.absorb(twin)
		*siblings = slices.DeleteFunc(*siblings, func(n *Node) bool { return n == twin })
	}
	*siblings = slices.Insert(*siblings, min(d.index, len(*siblings)), d.node)
	return d.node
}

// absorb takes over the comment and the lines of another node of the same position.
func (n *Node) absorb(twin *Node) {
	n.addComment(twin.Comment)
	for _, child := range twin.Children {
		if own := n.child(child.Step); own != nil {
			own.absorb(child)
		} else {
			child.Parent, n.Children = n, append(n.Children, child)
		}
	}
}

// CanUndelete reports whether there is a deleted line to put back.
func (s *Study) CanUndelete() bool { return len(s.deleted) > 0 }

// Until returns the record of the way to n alone.
func (s *Study) Until(n *Node) *record.Record {
	r := *s.record
	r.Line, r.Match, r.Given, r.Abandoned = record.Line{}, s.matchAt(n), len(s.given), false
	for _, event := range s.Events(n.Path()) {
		r.Steps = append(r.Steps, event.Step)
	}
	return &r
}

// Text returns the study as a game file.
func (s *Study) Text() string {
	line := s.Root.Line()
	r := s.Until(line[len(line)-1])
	r.Line, r.Study = record.Line{}, !s.Live
	r.SetComment(s.Root.Comment)
	for _, event := range s.given {
		r.Steps = append(r.Steps, event.Step)
	}
	if len(line) > 1 {
		write(&r.Line, line[1])
	}
	return r.Annotated()
}

// write adds n and its main line. A node's siblings are written after the first of them.
func write(line *record.Line, n *Node) {
	for {
		line.Steps = append(line.Steps, n.Step)
		line.SetComment(n.Comment)
		if siblings := n.Parent.Children; siblings[0] == n {
			for _, sibling := range siblings[1:] {
				var other record.Line
				write(&other, sibling)
				line.Vary(other)
			}
		}
		if len(n.Children) == 0 {
			return
		}
		n = n.Children[0]
	}
}
