package tui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
)

// A prompt asks for one line of text, over another screen.
type prompt struct {
	*app
	heading, question string
	line              *line
	then              func(typed string)
}

func (a *app) prompt(heading, question, value string, limit int, then func(typed string)) {
	a.push(&prompt{a, heading, question, newLine(value, limit), then})
}

func (*prompt) overlays() {}

func (p *prompt) key(msg tea.KeyMsg) bool {
	if msg.Type == tea.KeyEnter || msg.Type == tea.KeyEsc {
		return false
	}
	p.line.edit(msg)
	return true
}

func (p *prompt) commands() []command {
	return []command{
		does("enter", p.T("do it"), func() {
			p.pop(p)
			p.then(strings.TrimSpace(p.line.Value()))
		}),
		does("esc", p.T("cancel"), func() { p.pop(p) }),
	}
}

func (p *prompt) draw(f *frame) {
	r := f.window(60, 4, p.heading)
	f.write(r, r.Min.Y+1, p.question, "")
	p.line.draw(f, row(r.Min.X, r.Min.Y+2, r.Dx()), f.Field)
}
