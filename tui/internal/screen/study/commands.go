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

func (s *Screen) Commands() []boardui.Command {
	if s.bots.level != "" {
		return s.playingOnCommands()
	}
	var commands []boardui.Command
	board := s.board.Commands()
	if s.notes.Aiming {
		commands = append([]boardui.Command{boardui.Bind("esc", s.T("stop trying moves"), s.stopAiming)}, board...)
	}
	commands = slices.Concat(commands, s.stepCommands(), s.reviewCommands(), []boardui.Command{
		boardui.Bind("a", s.T("analysis"), s.toggleAnalysis).Unless(s.forbidden()),
		boardui.Bind("enter", s.T("try a move"), func() { s.notes.Aiming = true }).
			Unless(cmp.Or(s.secret(), boardui.ErrIf(s.mirror.Over(), table.ErrOver))),
	}, s.eyesCommands(), []boardui.Command{s.playOnCommand()}, s.editCommands())
	for _, c := range board {
		// The board's keys that the study has no use for work without aiming.
		if !slices.ContainsFunc(
			commands,
			func(taken boardui.Command) bool { return slices.Contains(taken.Keys(), c.Keys()[0]) },
		) {
			commands = append(commands, c.HelpOnly())
		}
	}
	if left := s.leftAt(); left != nil && !s.notes.Aiming {
		commands = append(commands, boardui.Bind("esc", s.T("back to the game"), func() { s.visit(left) }).HelpOnly())
	}
	for i := range commands {
		commands[i].Hidden = commands[i].Hidden || s.notes.Aiming && i > len(board)+1
	}
	return append(commands, s.SettingsCommand().Before(s.rest), s.BackCommand(s), s.HelpCommand(s.helpNotes))
}

func (s *Screen) stopAiming() {
	s.notes.Aiming = false
	s.board.Forget()
	s.show()
}

func (s *Screen) helpNotes() string {
	return s.T(
		"A move that you play anywhere starts a variation. ?! is a doubtful move, ? a mistake and ?? a blunder. "+
			"Chances count a draw as half a win.",
	) +
		"\n\n" + s.board.Legend()
}

func (s *Screen) editCommands() []boardui.Command {
	n, locked := s.node(), s.secret()
	undelete := boardui.Bind("u", s.T("undo the deletion"), func() { s.edited(s.study.Undelete(), nil) })
	undelete.Hidden = n.Parent == nil
	commands := []boardui.Command{
		undelete.Unless(boardui.ErrIf(!s.study.CanUndelete(), errNoDeleted)),
		boardui.Bind("c", s.T("comment"), s.comment).Unless(locked),
		boardui.Bind("y", s.T("copy"), s.copyPosition).Unless(s.forbidden()),
		boardui.Bind("e", s.T("edit"), s.setUp).Unless(s.forbidden()),
		boardui.Bind("M", s.T("make this variation the main line"), func() { s.edited(n, s.study.Promote(n)) }).
			Unless(locked).
			HelpOnly(),
		boardui.Bind("d delete", s.T("delete this move and all after it"), s.delete).Unless(locked).HelpOnly(),
		boardui.Bind(":", s.T("type a move, or the text of a position"), func() {
			s.Prompt(s.T("Study board"), s.T("A move, or the text of a position:"), boardui.NewTextInput(""), s.typed)
		}).Unless(locked).HelpOnly(),
	}
	if !s.traits.HasSecrets() {
		return append(
			commands,
			boardui.Bind("#", s.T("show the moves' numbers"), func() { s.notes.Numbers = !s.notes.Numbers }).HelpOnly(),
		)
	}
	if locked != nil {
		return commands
	}
	for _, keep := range s.game.Keep(s.Context.Context, s.named(s.study.Root, table.Referee), s.Account()) {
		commands = append(commands, keep.HelpOnly())
	}
	return commands
}

func (s *Screen) delete() {
	n := s.node()
	err := s.study.Delete(n)
	if s.edited(n.Parent, err); err == nil {
		s.Send(ui.StatusMsg{Text: s.T("The line is deleted. Press u to bring it back.")})
	}
}

func (s *Screen) comment() {
	n := s.node()
	s.Prompt(
		s.T("Comment"),
		s.T("A comment on move %d:", n.Number),
		boardui.NewTextInput(n.Comment),
		func(typed string) {
			s.study.SetComment(n, typed)
			s.edited(n, nil)
		},
	)
}

func (s *Screen) copyPosition() {
	position := s.study.RecordAt(s.node()).PositionText()
	if len(position) >= boardui.LongestPaste {
		s.ShowError(errLongText)
		return
	}
	s.Send(ui.CopyMsg{Text: position})
	s.ShowPage(
		s.T("Position"),
		s.T(
			"This text is on your clipboard, if your terminal allows that. "+
				"Paste it here or in the menu, or give it to a command in place of a file.",
		)+"\n\n"+position,
	)
}

func (s *Screen) eyesCommands() []boardui.Command {
	if !s.traits.HasSecrets() {
		return nil
	}
	return []boardui.Command{
		boardui.Bind("v", s.T("view"), func() {
			viewers := slices.Concat([]int{table.Referee}, s.traits.Seats, []int{table.Onlooker})
			s.lookAs(viewers[(slices.Index(viewers, s.viewer)+1)%len(viewers)])
		}).Unless(s.secret()),
		boardui.Steps("< >", "< >", s.T("fights"), func(way int) {
			s.jumpTo(
				way,
				func(n *study.Node) bool { return s.game.IsFight(n.Event) },
				s.T("There is no other fight that way."),
			)
		}).HelpOnly(),
	}
}

func (s *Screen) lookAs(viewer int) {
	s.viewer, s.moves.rows = viewer, nil
	s.board.Forget()
	s.show()
}

func (s *Screen) eyes() string {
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
