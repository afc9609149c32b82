// Package study is the model behind the study board. It holds a game as a tree of moves with comments, saves that
// tree as a game file, and runs and caches the engine's review of it.
//
// Start with [Study] and [Node]. [File] saves a study, and [ReviewJob] reviews one.
package study

import (
	"slices"

	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
)

// snapshotInterval is how many steps lie between two stored positions. Other positions are replayed from those.
const snapshotInterval = 32

var (
	// ErrReadOnly refuses a change to a study that was made by [NewReadOnly].
	ErrReadOnly = refusal.New("still-secret", "this war is unfinished, so it is shown only as an onlooker sees it")
	errTooDeep  = refusal.New("too-deep", "there are too many variations inside each other")
	errAtStart  = refusal.New("at-start", "go to a move first")
	errMainLine = refusal.New("main-line", "this is the main line already")
)

// A Study is a game and all the lines that have been tried in it.
type Study struct {
	Root *Node
	// IsLive says that people are still playing the game, so that no engine may help with it.
	IsLive bool

	record        *record.Record               // The game as it was opened. It is nil in a read-only study.
	onlookerState func(steps int) *table.State // It takes the place of record in a read-only study.
	setupEvents   []table.Event                // The events that set up the root's position.
	deleted       []deletion                   // The deletions that can be undone, oldest first.
	changes       int
}

// New returns the study of a game that has begun. live says that people are still playing it.
func New(r *record.Record, live bool) (*Study, error) {
	if r.Match == nil {
		return nil, record.ErrNoLayouts
	}
	match, err := r.Game.Begin(r.Sitting.Layouts())
	if err != nil {
		return nil, err
	}
	s := &Study{record: r, IsLive: live}
	setupSteps := setupStepCount(r)
	for _, step := range r.Steps[:setupSteps] {
		// This cannot fail, because every step of a record is legal.
		event, _ := match.Apply(step)
		s.setupEvents = append(s.setupEvents, event)
	}
	s.Root = &Node{
		Number:      match.View(table.Onlooker).Moves,
		Comment:     r.Comments[0],
		SourceSteps: setupSteps,
		snapshot:    match,
	}
	for i, step := range r.Steps[:setupSteps] {
		// These steps have no nodes, so the root keeps their comments.
		s.Root.addComment(labelledComment(step, r.Comments[i+1]))
	}
	s.addSteps(s.Root, r.Line, setupSteps, asSource)
	s.changes = 0 // Building the tree is not an edit.
	return s, nil
}

// NewReadOnly returns a read-only study of a game whose ranks are still hidden. It has only public information:
// the events, and the state that an onlooker saw after each number of steps.
func NewReadOnly(events []table.Event, onlookerState func(steps int) *table.State) *Study {
	s := &Study{Root: &Node{}, IsLive: true, onlookerState: onlookerState}
	n := s.Root
	for i, event := range events {
		if event.Verb == table.Undo {
			n = takeBack(n, onlookerState(i+1).View.Moves)
		} else {
			n = n.addChild(event, i+1)
		}
	}
	return s
}

// IsReadOnly reports whether the study was made by [NewReadOnly].
func (s *Study) IsReadOnly() bool { return s.record == nil }

// IsPosition reports whether the study was opened for its last position, and not as a game to go through.
func (s *Study) IsPosition() bool {
	return s.record != nil && s.record.IsStudy && s.record.Variations == nil && s.record.Comments == nil
}

// Contains reports whether a node is in the tree, and has not been deleted.
func (s *Study) Contains(n *Node) bool {
	for ; n.Parent != nil; n = n.Parent {
		if !slices.Contains(n.Parent.Children, n) {
			return false
		}
	}
	return true
}

// EndsMainLine reports whether a sequence of moves ends with the last move of the main line.
func (s *Study) EndsMainLine(moves []*Node) bool {
	last := moves[len(moves)-1]
	for n := last; len(n.Children) > 0; n = n.Children[0] {
		if n.Children[0].Verb == table.Move {
			return false
		}
	}
	return s.Contains(last) && variationDepth(last) == 0
}

// CheckMove returns a move in its standard notation, or the reason why it is illegal after n.
func (s *Study) CheckMove(n *Node, move string) (string, error) {
	event, err := s.matchAt(n).Apply(table.Step{Verb: table.Move, Move: move})
	return event.Move, err
}

// Changes returns the number of edits so far. A caller can use it to find out whether a cached result is stale.
func (s *Study) Changes() int { return s.changes }

// matchAt returns a copy of the position at n, which it replays from the nearest snapshot.
func (s *Study) matchAt(n *Node) table.Match {
	if n.snapshot != nil {
		return n.snapshot.Clone()
	}
	match := s.matchAt(n.Parent)
	_, _ = match.Apply(n.Step)
	return match
}

// Events returns the events that set up the root's position, followed by those on a path from the root.
func (s *Study) Events(path []*Node) []table.Event {
	events := slices.Grow(slices.Clone(s.setupEvents), len(path))
	for _, n := range path[1:] {
		events = append(events, n.Event)
	}
	return events
}

// State returns what a viewer sees at a node.
func (s *Study) State(n *Node, viewer int) *table.State {
	if s.IsReadOnly() {
		return s.onlookerState(n.SourceSteps)
	}
	r := *s.record
	r.Match = s.matchAt(n)
	// Only the last position of the game that was opened is shown as abandoned.
	r.Abandoned = r.Abandoned && n.SourceSteps == len(r.Steps)
	state := r.State(viewer)
	state.Moment.Steps = len(s.setupEvents) + n.depth
	return state
}

// Mirror returns the state and the events that a viewer has at a node.
func (s *Study) Mirror(n *Node, viewer int) *table.Mirror {
	return &table.Mirror{State: *s.State(n, viewer), Events: s.Events(n.Path())}
}

// Traits returns the traits of the study's game.
func (s *Study) Traits() table.Traits {
	game, err := games.Open(s.State(s.Root, table.Onlooker).Setup)
	if err != nil {
		return table.Traits{}
	}
	return game.Traits()
}

// RecordAt returns a record of the steps that lead to n, without comments or variations.
func (s *Study) RecordAt(n *Node) *record.Record {
	r := *s.record
	r.Line = record.Line{}
	r.Match = s.matchAt(n)
	r.SetupSteps = len(s.setupEvents)
	r.Abandoned = false
	for _, event := range s.Events(n.Path()) {
		r.Steps = append(r.Steps, event.Step)
	}
	return &r
}

// Text returns the study as a game file.
func (s *Study) Text() string {
	line := s.Root.Line()
	r := s.RecordAt(line[len(line)-1])
	r.Line = record.Line{}
	r.IsStudy = !s.IsLive
	r.SetComment(s.Root.Comment)
	for _, event := range s.setupEvents {
		r.Steps = append(r.Steps, event.Step)
	}
	if len(line) > 1 {
		appendLine(&r.Line, line[1])
	}
	return r.AnnotatedText()
}

// appendLine appends n and the main line after it to line. The siblings of a first child become its variations.
func appendLine(line *record.Line, n *Node) {
	for {
		line.Steps = append(line.Steps, n.Step)
		line.SetComment(n.Comment)
		if siblings := n.Parent.Children; siblings[0] == n {
			for _, sibling := range siblings[1:] {
				var variation record.Line
				appendLine(&variation, sibling)
				line.AddVariation(variation)
			}
		}
		if len(n.Children) == 0 {
			return
		}
		n = n.Children[0]
	}
}
