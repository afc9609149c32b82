package ui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/canvas"
)

// A dialog asks a question over another screen, and closes when it is answered.
type dialog struct {
	*Context
	title, question string
	answers         []Command
	chosen          int // by the arrows, or -1
}

func (*dialog) Overlay() {}

// Ask opens a dialog, with a command for each answer.
func (c *Context) Ask(title, question string, answers ...Command) {
	c.Push(&dialog{c, title, question, answers, -1})
}

// Confirm asks before something that cannot be taken back.
func (c *Context) Confirm(title, question string, yes func()) {
	c.Ask(title, question, Bind("y", c.T("yes"), yes), Bind("n esc", c.T("no"), func() {}))
}

// Cancel returns the answer that does nothing.
func (c *Context) Cancel() Command { return Bind("esc", c.T("cancel"), func() {}) }

func (d *dialog) Commands() []Command {
	commands := make([]Command, len(d.answers))
	for i, answer := range d.answers {
		commands[i] = answer.Before(func() { d.Pop(d) })
	}
	return commands
}

// Key lets the arrows choose an answer for enter. None is chosen at first, and then the last, which is
// the harmless one, so that keys meant for the board agree to nothing.
func (d *dialog) Key(msg tea.KeyMsg) bool {
	count := len(d.answers)
	switch msg.Type {
	case tea.KeyLeft, tea.KeyUp, tea.KeyShiftTab:
		d.chosen = Pick(d.chosen <= 0, count, d.chosen) - 1
	case tea.KeyRight, tea.KeyDown, tea.KeyTab:
		d.chosen = Pick(d.chosen < 0, count-1, (d.chosen+1)%count)
	case tea.KeyEnter:
		if d.chosen < 0 {
			return false
		}
		d.Click(d.Commands()[d.chosen])()
	default:
		return false
	}
	return true
}

func (d *dialog) Draw(f *Frame) { d.drawQuestion(f, d.title, d.question, d.Commands(), d.chosen) }

// DrawQuestion draws a question with a button for each answer: in a row if they fit, or else one below another.
func (c *Context) DrawQuestion(f *Frame, title, question string, answers []Command) {
	c.drawQuestion(f, title, question, answers, -1)
}

func (c *Context) drawQuestion(f *Frame, title, question string, answers []Command, chosen int) {
	const width, gap = 46, 2
	lines, widest := canvas.Wrap(question, width), 0
	labels := make([]string, len(answers))
	for i, answer := range answers {
		labels[i] = answer.Label()
		widest = min(max(widest, canvas.Width(labels[i])+4), width)
	}
	across := len(answers)
	if across*(widest+gap)-gap > width {
		across = 1
	}
	inside := f.Window(width, len(lines)+2+len(answers)/across, title)
	for i, line := range lines {
		f.Centre(inside.Min.X, inside.Min.Y+1+i, width, line, f.Normal)
	}
	left := inside.Min.X + (width-across*(widest+gap)+gap)/2
	for i, answer := range answers {
		at := Row(left+i%across*(widest+gap), inside.Min.Y+len(lines)+2+i/across, widest)
		f.PushButton(at, labels[i], Pick(i == chosen, f.Focus, f.Button), true, func() {
			if !c.Repeated() {
				c.Click(answer)()
			}
		})
	}
}

// A prompt asks for one line of text, over another screen.
type prompt struct {
	*Context
	heading, question string
	input             *Input
	then              func(typed string)
}

// Prompt asks for a line, and returns the screen that does so.
func (c *Context) Prompt(heading, question string, input *Input, then func(typed string)) Screen {
	p := &prompt{c, heading, question, input, then}
	c.Push(p)
	return p
}

func (*prompt) Overlay() {}

func (p *prompt) Key(msg tea.KeyMsg) bool { return p.input.Take(msg) }

func (p *prompt) Commands() []Command {
	dismiss := func() { p.Pop(p) }
	return []Command{Bind("enter", p.T("do it"), func() { p.then(strings.TrimSpace(p.input.Value())) }).Before(dismiss), p.Cancel().Before(dismiss)}
}

func (p *prompt) Draw(f *Frame) {
	r := f.Window(60, 4, p.heading)
	f.Line(r, r.Min.Y+1, p.question, f.Normal)
	p.input.Draw(f, Row(r.Min.X, r.Min.Y+2, r.Dx()), f.Field)
}
