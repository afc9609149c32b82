package rig

import (
	"testing"

	"jadewar/internal/profile/notebook"
	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/jadeview"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
	"jadewar/tui/internal/warview"
)

// Alone is a Rig for one screen. The others are not opened, but it notes what they were asked for.
type Alone struct {
	*Rig
	Book notebook.Memory
	Went Went
}

// Went is what a screen last asked of its [screen.Routes]. A route that it does not note panics.
type Went struct {
	screen.Routes
	Sitting *backend.Sitting
	Left    func(*table.State)
	Replay  *backend.Replay
	Visit   screen.Visit
}

// Play implements [screen.Routes].
func (w *Went) Play(s *backend.Sitting, left func(*table.State)) { w.Sitting, w.Left = s, left }

// Study implements [screen.Routes].
func (w *Went) Study(replay *backend.Replay, visit screen.Visit) { w.Replay, w.Visit = replay, visit }

// NewAlone returns a rig of the least size, with both games and the screen that open pushes.
func NewAlone(t testing.TB, chosen settings.Settings, open func(screen.Context)) *Alone {
	a := new(Alone)
	a.Rig = New(t, ui.MinWidth, ui.MinHeight, chosen, func(c *ui.Context) {
		open(screen.Context{Context: c, Games: view.List{jadeview.Game{}, warview.Game{}}, Go: &a.Went, Notebook: &a.Book})
	})
	return a
}
