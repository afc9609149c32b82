package tui

import (
	"image"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/console"
)

func (a *app) hearKey(msg tea.KeyMsg) {
	if msg.Type == tea.KeyCtrlJ {
		// Enter, typed before the terminal was put in raw mode.
		msg.Type = tea.KeyEnter
	}
	switch {
	case msg.Type == tea.KeyCtrlL:
		a.repaint()
	case msg.Type == tea.KeyCtrlZ:
		a.suspend()
	case a.listens():
		a.routeKey(msg)
	}
}

func (a *app) routeKey(msg tea.KeyMsg) {
	a.notice = ""
	a.echo.hear(console.Pressed(msg), image.Point{})
	top := a.top()
	if t, ok := top.(typist); ok && t.key(msg) || msg.Paste {
		return
	}
	commands := top.commands()
	for _, pressed := range console.Meanings(msg) {
		for _, c := range commands {
			if slices.Contains(c.binding.Keys(), pressed) {
				a.perform(c, pressed)
				return
			}
		}
	}
}

func (a *app) routeMouse(msg tea.MouseMsg) {
	at := image.Pt(msg.X, msg.Y)
	if isPress(msg) {
		a.notice = ""
		a.echo.hear("click", at)
	}
	if a.frame.react(msg, at) {
		return
	}
	if p, ok := a.top().(pointer); ok {
		p.mouse(msg)
	}
}

func isPress(msg tea.MouseMsg) bool {
	return msg.Action == tea.MouseActionPress && !tea.MouseEvent(msg).IsWheel()
}
