package component

import (
	"strings"

	"github.com/charmbracelet/bubbles/viewport"
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/ui"
)

const (
	pagerWidth = 78
	// PagerTextWidth is the width of the text in a pager.
	PagerTextWidth = pagerWidth - PanelChromeWidth
	moreZone       = "more"
)

// A Pager shows a text that can be scrolled, over another screen. Any click outside its zones closes it.
type Pager struct {
	env        *ui.Env
	title      string
	viewport   viewport.Model
	startAtEnd bool
	// onClick may turn a click into a message, which is sent after the pager has closed.
	onClick func(ui.ClickMsg) tea.Msg
}

// NewPager returns a pager that starts at the top of a plain text.
func NewPager(env *ui.Env, title, text string) *Pager {
	return newStyledPager(env, title, Wrap(text, PagerTextWidth))
}

// NewLogPager returns a pager that starts at the end of a plain text.
func NewLogPager(env *ui.Env, title, text string) *Pager {
	p := NewPager(env, title, text)
	p.startAtEnd = true
	return p
}

func newStyledPager(env *ui.Env, title, lines string) *Pager {
	p := &Pager{env: env, title: title, viewport: viewport.New(PagerTextWidth, 0)}
	p.viewport.SetContent(lines)
	return p
}

// Init implements [tea.Model].
func (p *Pager) Init() tea.Cmd {
	if p.startAtEnd {
		p.viewport.GotoBottom()
	}
	return nil
}

// SetSize implements [ui.Screen].
func (p *Pager) SetSize(_, height int) {
	p.viewport.Height = min(p.viewport.TotalLineCount(), height-PanelChromeHeight)
	p.viewport.SetYOffset(p.viewport.YOffset)
}

// IsOverlay implements [ui.Overlay].
func (*Pager) IsOverlay() bool { return true }

// Keys implements [ui.Screen].
func (p *Pager) Keys() []ui.Key {
	scroll := ui.NewKeyGroup("up down k j pgup pgdown space home end", "↑↓", p.env.T("scroll"))
	scroll.HelpOnly = p.viewport.Height == p.viewport.TotalLineCount()
	return []ui.Key{scroll, ui.NewKey("esc enter q ? i", p.env.T("back"), ui.CloseMsg{Screen: p})}
}

// Update implements [tea.Model].
func (p *Pager) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	const linesPerTurn = 3
	switch msg := msg.(type) {
	case tea.KeyMsg:
		switch msg.Type {
		case tea.KeyHome:
			p.viewport.GotoTop()
		case tea.KeyEnd:
			p.viewport.GotoBottom()
		default:
			p.viewport, _ = p.viewport.Update(msg)
		}
	case ui.WheelMsg:
		p.viewport.SetYOffset(p.viewport.YOffset + linesPerTurn*msg.Lines)
	case ui.ClickMsg:
		if _, found := msg.In(moreZone); found {
			p.viewport.PageDown()
			break
		}
		p.env.Send(ui.CloseMsg{Screen: p})
		if p.onClick != nil {
			p.env.Send(p.onClick(msg))
		}
	}
	return p, nil
}

// View implements [tea.Model].
func (p *Pager) View() string {
	panel := Panel{Title: p.title, Width: pagerWidth, Focused: true}
	if !p.viewport.AtBottom() {
		panel.Note = "↓ " + p.env.T("more")
	}
	view := panel.Render(p.env, ui.Cursor+p.viewport.View())
	if panel.Note == "" {
		return view
	}
	return strings.Replace(view, panel.Note, ui.Zone(moreZone, 0, panel.Note), 1)
}
