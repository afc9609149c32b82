// Package screen has what the screens in the packages below it share. None of them imports another: a screen opens
// another one by sending one of the messages in messages.go, which package tui routes.
package screen

import (
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/game/record"
	"jadewar/internal/learning/study"
	"jadewar/internal/profile/notebook"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/view"
)

// A Context is what every screen is given.
type Context struct {
	*boardui.Context
	Games    view.List
	Desk     backend.Desk
	Notebook notebook.Notebook
}

// SettingsCommand returns the command that opens the settings over a board.
func (c Context) SettingsCommand() boardui.Command {
	return boardui.Bind("S", c.T("settings"), func() { c.Send(SettingsMsg{}) }).HelpOnly()
}

// StudyOrRefuse opens the study of a record, or shows the error if that is not nil.
func (c Context) StudyOrRefuse(r *record.Record, err error) {
	if err != nil {
		c.ShowError(err)
		return
	}
	c.Send(StudyMsg{Replay: &backend.Replay{Text: r.AnnotatedText()}, Visit: Browse})
}

// StudyText opens the study of a position, a game file or a printed board that is given as text.
func (c Context) StudyText(text string) {
	r, err := record.Parse([]byte(text))
	if err == nil && r.IsOnlookerOnly() {
		err = study.ErrReadOnly
	}
	c.StudyOrRefuse(r, err)
	if err == nil {
		c.Warn(r.TruncationWarning(c.T("The pasted text")))
	}
}

// TakePaste opens the study of a pasted text, and reports whether the message was a paste.
func (c Context) TakePaste(msg tea.KeyMsg) bool {
	if msg.Paste {
		c.StudyText(string(msg.Runes))
	}
	return msg.Paste
}

// PlayOrRefuse opens the board of a sitting, or shows the error if that is not nil.
func (c Context) PlayOrRefuse(s *backend.Sitting, err error) {
	if err != nil {
		c.ShowError(err)
		return
	}
	c.Send(PlayMsg{Sitting: s})
}
