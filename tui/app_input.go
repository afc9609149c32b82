package tui

import (
	"image"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// singleKeys splits up the keys that Bubble Tea joins when they arrive together.
func singleKeys(msg tea.KeyMsg) []tea.KeyMsg {
	if msg.Type != tea.KeyRunes || msg.Paste || len(msg.Runes) < 2 {
		return []tea.KeyMsg{msg}
	}
	keys := make([]tea.KeyMsg, len(msg.Runes))
	for i, r := range msg.Runes {
		keys[i] = tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}
	}
	return keys
}

func (a *app) routeKey(msg tea.KeyMsg) {
	a.notice = ""
	a.echo.hear(msg.String(), image.Point{})
	top := a.top()
	if t, ok := top.(typist); ok && t.key(msg) || msg.Paste {
		return
	}
	for _, c := range top.commands() {
		if key.Matches(msg, c.binding) {
			a.perform(c, msg.String())
			return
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
