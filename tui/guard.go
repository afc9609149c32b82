package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/crash"
)

// guarded is the app with its panics caught. Bubble Tea would print their
// values, which may hold a hidden rank, and for an ssh guest on the host's screen.
type guarded struct{ *app }

func (g guarded) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var next tea.Cmd
	g.catch(func() { _, next = g.app.Update(msg) })
	return g, next
}

func (g guarded) View() (view string) {
	g.catch(func() { view = g.app.View() })
	return view
}

// catch runs do, on any goroutine, and ends the screens if it panics.
func (a *app) catch(do func()) {
	if err := crash.Catch(do); err != nil {
		a.fail(err)
	}
}
