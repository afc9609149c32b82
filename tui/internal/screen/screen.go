// Package screen is what the screens in the packages below it share. None of them imports another.
package screen

import (
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/game/record"
	"jadewar/internal/learning/study"
	"jadewar/internal/profile/notebook"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// A Context is what a screen is given.
type Context struct {
	*ui.Context
	Games    view.List
	Go       Routes
	Notebook notebook.Notebook
}

// Routes open each screen over the one that asks for it.
type Routes interface {
	Setup(game view.Game, forGuests bool)
	// AgainstBots starts a game at once, as it was last set up.
	AgainstBots(view.Game)
	// Play tells left, unless it is nil, how the sitting stood when its screen closed.
	Play(s *backend.Sitting, left func(*table.State))
	// PlayAtClub adds a club's commands to the table's. The screen takes its seat's updates when drain is called.
	PlayAtClub(s *backend.Sitting, commands func() []ui.Command) (drain func())
	Menu()
	Study(*backend.Replay, Visit)
	Join(backend.Invitation)
	// Library lists the saved games, or only those that can be continued.
	Library(toContinue bool)
	Lessons(view.Game)
	Puzzles(view.Game)
	Options()
}

// A Visit says what a study is opened for.
type Visit struct {
	Review bool // it starts at the end, with the review
	Seat   int  // the viewer's in the game, or view.Nobody
}

// Browse is the Visit of somebody who has come only to look.
var Browse = Visit{Seat: view.Nobody}

// SettingsCommand opens the settings.
func (c Context) SettingsCommand() ui.Command {
	return ui.Bind("S", c.T("settings"), func() { c.Go.Options() }).HelpOnly()
}

// AskWhichGame asks for one of the games, and then opens something for it.
func (c Context) AskWhichGame(title string, open func(view.Game)) {
	var answers []ui.Command
	for _, game := range c.Games {
		answers = append(answers, ui.Bind(game.About().Key, c.Translate(game.About().Noun), func() { open(game) }))
	}
	c.Ask(title, c.T("Which game?"), append(answers, c.Cancel())...)
}

// StudyOrRefuse opens the study of a position, or says why there is none.
func (c Context) StudyOrRefuse(r *record.Record, err error) {
	if c.Refuse(err); err == nil {
		c.Go.Study(&backend.Replay{Text: r.AnnotatedText()}, Browse)
	}
}

// StudyText opens the study of a position, a game file or a printed board, given as text.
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

// TakePaste opens the study of a text that is pasted, and reports whether msg was a paste.
func (c Context) TakePaste(msg tea.KeyMsg) bool {
	if msg.Paste {
		c.StudyText(string(msg.Runes))
	}
	return msg.Paste
}

// PlayOrRefuse opens the board of a sitting, or says why there is none.
func (c Context) PlayOrRefuse(s *backend.Sitting, err error) {
	c.Refuse(err)
	if err == nil {
		c.Go.Play(s, nil)
	}
}
