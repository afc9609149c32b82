package study

import (
	"errors"
	"strings"

	"jadewar/internal/game/record"
	"jadewar/table"
	"jadewar/tui/internal/ui"
)

// submitText takes a text that was typed or pasted. A list of moves is played from the position that is
// shown. A position's text, a game file or a printed board is opened as another study.
func (s *Screen) submitText(text string) {
	if strings.TrimSpace(text) == "" {
		return
	}
	var shown *record.Record
	if !s.study.IsReadOnly() {
		shown = s.study.RecordAt(s.node())
	}
	line, err := record.ParseMoves(text, shown)
	switch {
	case errors.Is(err, record.ErrWholeGame):
		s.StudyText(text)
		if s.Hidden(s) {
			s.pause()
		}
	case s.study.IsReadOnly():
		s.ShowError(s.readOnlyError())
	case err != nil:
		s.ShowError(err)
	case s.bots.level != "" && len(line.Steps) > 1:
		s.playLine(record.Line{Steps: []table.Step{line.Steps[0]}})
		s.Send(ui.StatusMsg{Text: s.T("Only the first move was played, since the bots answer it.")})
	default:
		s.playLine(line)
	}
}

func (s *Screen) playLine(line record.Line) {
	s.playback.direction = 0
	last, err := s.study.AddLine(s.node(), line)
	s.finishEdit(last, err)
	if err == nil {
		s.startBotMove()
	}
}
