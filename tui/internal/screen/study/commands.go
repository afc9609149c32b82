package study

import (
	"cmp"
	"slices"
	"strconv"

	"jadewar/internal/learning/study"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
)

var (
	errLongText  = refusal.New("long-position", "this game is too long for one line: give its file instead")
	errNoDeleted = refusal.New("no-deleted", "no line has been deleted")
)

// Commands implements [boardui.Screen].
func (s *Screen) Commands() []boardui.Command {
	if s.bots.level != "" {
		return s.playingOnCommands()
	}
	var commands []boardui.Command
	board := s.board.Commands()
	if s.annotations.Aiming {
		commands = append([]boardui.Command{boardui.Bind("esc", s.T("stop trying moves"), s.stopAiming)}, board...)
	}
	commands = slices.Concat(commands, s.stepCommands(), s.reviewCommands(), []boardui.Command{
		boardui.Bind("a", s.T("analysis"), s.toggleAnalysis).Unless(s.engineRefusal()),
		boardui.Bind("enter", s.T("try a move"), func() { s.annotations.Aiming = true }).
			Unless(s.orGameOver(s.readOnlyError())),
	}, s.viewerCommands(), []boardui.Command{s.playOnCommand()}, s.editCommands())
	for _, c := range board {
		// The board's keys that the study has no use for work without aiming.
		hasSameKey := func(other boardui.Command) bool { return slices.Contains(other.Keys(), c.Keys()[0]) }
		if !slices.ContainsFunc(commands, hasSameKey) {
			commands = append(commands, c.HelpOnly())
		}
	}
	if left := s.replacedMainMove(); left != nil && !s.annotations.Aiming {
		commands = append(commands, boardui.Bind("esc", s.T("back to the game"), func() { s.visit(left) }).HelpOnly())
	}
	// While aiming, the footer has only Esc, the board's keys and the key that steps.
	for i := range commands {
		commands[i].Hidden = commands[i].Hidden || s.annotations.Aiming && i > len(board)+1
	}
	commands = append(commands, s.SettingsCommand().Before(s.pause), s.BackCommand(s), s.HelpCommand(s.helpNotes))
	return s.withStoryCommands(commands)
}

func (s *Screen) stopAiming() {
	s.annotations.Aiming = false
	s.board.Forget()
	s.show()
}

func (s *Screen) helpNotes() string {
	marks := s.T("A move that you play anywhere starts a variation. ?! is a doubtful move, ? a mistake and ?? a " +
		"blunder. Chances count a draw as half a win.")
	return marks + "\n\n" + s.board.Legend()
}

func (s *Screen) editCommands() []boardui.Command {
	n := s.node()
	locked := s.readOnlyError()
	undelete := boardui.Bind("u", s.T("undo the deletion"), func() { s.finishEdit(s.study.Undelete(), nil) })
	undelete.Hidden = n.Parent == nil
	commands := []boardui.Command{
		undelete.Unless(boardui.ErrIf(!s.study.CanUndelete(), errNoDeleted)),
		boardui.Bind("c", s.T("comment"), s.comment).Unless(locked),
		boardui.Bind("y", s.T("copy"), s.copyPosition).Unless(s.engineRefusal()),
		boardui.Bind("e", s.T("edit"), s.setUp).Unless(s.engineRefusal()),
		boardui.Bind("M", s.T("make this variation the main line"), func() { s.finishEdit(n, s.study.Promote(n)) }).
			Unless(locked).
			HelpOnly(),
		boardui.Bind("d delete", s.T("delete this move and all after it"), s.delete).Unless(locked).HelpOnly(),
		boardui.Bind(":", s.T("type a move, or the text of a position"), func() {
			question := s.T("A move, or the text of a position:")
			s.Prompt(s.T("Study board"), question, boardui.NewTextInput(""), s.submitText)
		}).Unless(locked).HelpOnly(),
	}
	if !s.traits.HasSecrets() {
		toggle := func() { s.annotations.Numbers = !s.annotations.Numbers }
		return append(commands, boardui.Bind("#", s.T("show the moves' numbers"), toggle).HelpOnly())
	}
	if locked != nil {
		return commands
	}
	start := s.stateWithNames(s.study.Root, table.Referee)
	for _, save := range s.game.Keep(s.Context.Context, start, s.Account()) {
		commands = append(commands, save.HelpOnly())
	}
	return commands
}

func (s *Screen) delete() {
	n := s.node()
	err := s.study.Delete(n)
	s.finishEdit(n.Parent, err)
	if err == nil {
		s.Send(ui.StatusMsg{Text: s.T("The line is deleted. Press u to bring it back.")})
	}
}

func (s *Screen) comment() {
	n := s.node()
	question := s.T("A comment on move %d:", n.Number)
	s.Prompt(s.T("Comment"), question, boardui.NewTextInput(n.Comment), func(typed string) {
		s.study.SetComment(n, typed)
		s.finishEdit(n, nil)
	})
}

func (s *Screen) copyPosition() {
	position := s.study.RecordAt(s.node()).PositionText()
	if len(position) >= boardui.LongestPaste {
		s.ShowError(errLongText)
		return
	}
	s.Send(ui.CopyMsg{Text: position})
	advice := s.T("This text is on your clipboard, if your terminal allows that. " +
		"Paste it here or in the menu, or give it to a command in place of a file.")
	s.ShowPage(s.T("Position"), advice+"\n\n"+position)
}

func (s *Screen) viewerCommands() []boardui.Command {
	if !s.traits.HasSecrets() {
		return nil
	}
	return []boardui.Command{
		boardui.Bind("v", s.T("view"), func() {
			viewers := slices.Concat([]int{table.Referee}, s.traits.Seats, []int{table.Onlooker})
			s.setViewer(viewers[(slices.Index(viewers, s.viewer)+1)%len(viewers)])
		}).Unless(s.readOnlyError()),
		boardui.Steps("< >", "< >", s.T("fights"), func(direction int) {
			isFight := func(n *study.Node) bool { return s.game.IsFight(n.Event) }
			s.jumpTo(direction, isFight, s.T("There is no other fight that way."))
		}).HelpOnly(),
	}
}

func (s *Screen) setViewer(viewer int) {
	s.viewer = viewer
	s.moves.rows = nil
	s.board.Forget()
	if s.story.Story != nil && s.story.Seat != s.storySeat() {
		s.tellStory()
	}
	s.show()
}

func (s *Screen) viewerLabel() string {
	switch s.mirror.Seat {
	case table.Referee:
		return s.T("all pieces up")
	case table.Onlooker:
		return s.T("as an onlooker")
	}
	return s.T("as %s saw it", s.name(s.mirror.Seat))
}

func (s *Screen) name(seat int) string {
	return cmp.Or(s.mirror.Player(seat).Name, strconv.Itoa(seat))
}
