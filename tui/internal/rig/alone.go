package rig

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/profile/notebook"
	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/app"
	"jadewar/tui/internal/jadeview"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
	"jadewar/tui/internal/warview"
)

// Alone is a rig for one screen. It records the screen's requests for other screens, and does not open them.
type Alone struct {
	*Rig
	Book notebook.Memory
	// Play, Study, Start, Setup, Join and Lesson each hold the latest message of their type.
	Play   screen.PlayMsg
	Study  screen.StudyMsg
	Start  screen.StartMsg
	Setup  screen.SetupMsg
	Join   screen.JoinMsg
	Lesson screen.LessonMsg
}

// NewAlone returns a rig of the smallest size, with both games and the screen that open opens.
// The context has an empty desk, which open may fill in.
func NewAlone(t testing.TB, chosen settings.Settings, open func(screen.Context)) *Alone {
	a := new(Alone)
	a.Rig = New(t, ui.MinWidth, ui.MinHeight, chosen, func(root *app.Model) {
		root.Router = a.record
		open(screen.Context{Context: root.Board, Games: view.List{jadeview.Game{}, warview.Game{}}, Notebook: &a.Book})
	})
	return a
}

func (a *Alone) record(msg tea.Msg) bool {
	switch msg := msg.(type) {
	case screen.PlayMsg:
		a.Play = msg
	case screen.StudyMsg:
		a.Study = msg
	case screen.StartMsg:
		a.Start = msg
	case screen.SetupMsg:
		a.Setup = msg
	case screen.JoinMsg:
		a.Join = msg
	case screen.LessonMsg:
		a.Lesson = msg
	default:
		return false
	}
	return true
}
