package tui

import (
	"strings"

	"github.com/charmbracelet/bubbles/viewport"
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/text"
	"jadewar/tui/internal/canvas"
)

const pageWidth = 74

// A page is text to read and scroll through, over another screen.
type page struct {
	*app
	heading string
	lines   []string
	view    viewport.Model
}

func newPage(a *app, heading, body string) *page {
	p := &page{app: a, heading: heading, lines: canvas.Wrap(body, pageWidth)}
	p.view = viewport.New(pageWidth, p.rows())
	p.view.SetContent(strings.Repeat("\n", len(p.lines)-1))
	return p
}

func (*page) overlays() {}

func (p *page) rows() int { return min(len(p.lines), max(p.size.Y, minHeight)-4) }

func (p *page) key(msg tea.KeyMsg) bool {
	if msg.Type == tea.KeyRunes {
		msg.Runes = []rune(text.Fold(string(msg.Runes)))
	}
	p.view, _ = p.view.Update(msg)
	return false
}

func (p *page) mouse(msg tea.MouseMsg) {
	if p.view, _ = p.view.Update(msg); isPress(msg) {
		p.pop(p)
	}
}

func (p *page) commands() []command {
	scroll := takes("up down", "↑↓", p.T("scroll"), func(string) {})
	scroll.minor = p.rows() == len(p.lines)
	return []command{scroll, does("esc enter q ? i", p.T("close"), func() { p.pop(p) })}
}

func (p *page) draw(f *frame) {
	p.view.Height = p.rows()
	p.view.SetYOffset(p.view.YOffset)
	inside := f.window(pageWidth, p.rows(), p.heading)
	for i, line := range p.lines[p.view.YOffset:][:p.rows()] {
		f.Text(inside.Min.X, inside.Min.Y+i, line, "")
	}
	if !p.view.AtBottom() {
		more := " ↓ " + p.T("more") + " "
		f.Text(inside.Max.X-canvas.Width(more), inside.Max.Y, more, f.Accent)
	}
}
