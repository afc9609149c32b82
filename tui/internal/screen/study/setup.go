package study

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/learning/study"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/view"
)

// setUpScreen sets a position up by hand, and opens it as a new study.
type setUpScreen struct {
	screen.Context
	editor view.Editor
}

// stateWithNames returns what a viewer sees at a node, with the players as this screen calls them.
func (s *Screen) stateWithNames(n *study.Node, viewer int) *table.State {
	state := s.study.State(n, viewer)
	state.Players = s.mirror.Players
	return state
}

func (s *Screen) setUp() {
	editor, err := s.game.NewEditor(s.Context.Context, s.stateWithNames(s.node(), table.Referee))
	if err != nil {
		s.ShowError(err)
		return
	}
	s.pause()
	s.Push(&setUpScreen{Context: s.Context, editor: editor})
}

func (s *setUpScreen) done() {
	position, err := s.editor.Study()
	if err == nil {
		s.Pop(s)
	}
	s.StudyOrRefuse(position, err)
}

func (s *setUpScreen) Commands() []boardui.Command {
	done := boardui.Bind("enter", s.T("study it"), s.done)
	cancel := boardui.Bind("esc q", s.T("cancel"), func() { s.Pop(s) })
	return slices.Concat([]boardui.Command{done}, s.editor.Commands(), []boardui.Command{cancel, s.HelpCommand(nil)})
}

func (s *setUpScreen) Mouse(msg tea.MouseMsg) { s.editor.Mouse(msg) }
func (s *setUpScreen) Draw(f *boardui.Frame)  { s.editor.Draw(f) }
