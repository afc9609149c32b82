package ui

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
	*Context
	viewport.Model
	heading string
	// A help page starts with a row for each of the keys of a screen.
	from Screen
	keys []Command
}

// ShowPage opens a page at its top.
func (c *Context) ShowPage(heading, body string) { c.Push(newPage(c, heading, body)) }

// ShowLog opens a page at its end.
func (c *Context) ShowLog(heading, body string) {
	p := newPage(c, heading, body)
	p.GotoBottom()
	c.Push(p)
}

func newPage(c *Context, heading, body string) *page {
	p := &page{Context: c, heading: heading}
	// The text is wrapped here, so the viewport is given room to spare.
	p.Model = viewport.New(2*pageWidth, 0)
	p.SetContent(strings.Join(canvas.Wrap(body, pageWidth), "\n"))
	p.fit()
	return p
}

func (p *page) fit() {
	p.Height = min(p.TotalLineCount(), max(p.app.size.Y, MinHeight)-4)
	p.SetYOffset(p.YOffset)
}

func (*page) Overlay() {}

func (p *page) Key(msg tea.KeyMsg) bool {
	if msg.Type == tea.KeyRunes {
		msg.Runes = []rune(text.Fold(string(msg.Runes)))
	}
	if msg.Type != tea.KeyUp && msg.Type != tea.KeyDown {
		p.Model, _ = p.Update(msg)
	}
	return false
}

func (p *page) Mouse(msg tea.MouseMsg) {
	p.Model, _ = p.Update(msg)
	if IsPress(msg) {
		p.Pop(p)
	}
}

func (p *page) Commands() []Command {
	scroll := Steps("up down", "↑↓", p.T("scroll"), func(by int) { p.SetYOffset(p.YOffset + by) })
	scroll.Hidden = p.Height == p.TotalLineCount()
	return []Command{scroll, Bind("esc enter q ? i", p.T("back"), func() { p.Pop(p) })}
}

func (p *page) Draw(f *Frame) {
	p.fit()
	inside := f.Window(pageWidth, p.Height, p.heading)
	for i, line := range strings.Split(p.View(), "\n") {
		style := f.Normal
		if row := p.YOffset + i; row < len(p.keys) {
			style = Pick(p.keys[row].Off == nil, f.Normal, f.Faint)
			p.offer(f, Row(inside.Min.X, inside.Min.Y+i, inside.Dx()), p.latest(p.keys[row]))
		}
		f.Line(inside, inside.Min.Y+i, strings.TrimRight(line, " "), style)
	}
	if !p.AtBottom() {
		more := " ↓ " + p.T("more") + " "
		at := Row(inside.Max.X-canvas.Width(more), inside.Max.Y, canvas.Width(more))
		f.Text(at.Min.X, at.Min.Y, more, f.Accent)
		f.OnClick(at, func() { p.PageDown() })
	}
}
