// Package screen is what the screens in the packages below it share. None of them imports another.
package screen

import (
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// A Context is what a screen is given.
type Context struct {
	*ui.Context
	Games view.List
	Go    Routes
}

// Routes open each screen over the one that asks for it.
type Routes interface {
	Setup(game view.Game, forGuests bool)
	// AgainstBots starts a game at once, as it was last set up.
	AgainstBots(view.Game)
	// Play tells left, unless it is nil, how the sitting stood when its screen closed.
	Play(s *backend.Sitting, left func(*table.State))
	Replay(*backend.Replay)
	Join(backend.Invitation)
	Saved(finished bool)
	Lessons(view.Game)
	Puzzles(view.Game)
	Options()
}

// PlayOrRefuse opens the board of a sitting, or says why there is none.
func (c Context) PlayOrRefuse(s *backend.Sitting, err error) {
	c.Refuse(err)
	if err == nil {
		c.Go.Play(s, nil)
	}
}
