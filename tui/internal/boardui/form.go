package boardui

import (
	"image"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/console"
)

// A Field is one thing to set or press in a form. Exactly one of Input, Turn and press is set.
type Field struct {
	Width       int
	Help        string
	Colour      func(*Frame) canvas.Style // of the value, when the field does not have the focus
	Input       *Input
	Placeholder string // shown while the Input is empty
	Turn        func(by int)
	value       string
	press       func()
	tick        bool // a press that shows as a tick box
}

// A FormRow is a line of a form. An empty one is a gap.
type FormRow struct {
	Label  string
	Fields []Field
	Note   string
}

// A Form is a screen of rows of fields. Its owner rebuilds the rows from its own state whenever they are needed.
type Form struct {
	context  *Context
	rows     func() []FormRow
	row, col int
}

// NewForm returns a form with the focus on its first field.
func NewForm(c *Context, rows func() []FormRow) Form { return Form{context: c, rows: rows} }

// FocusedRow returns the row that has the focus.
func (m *Form) FocusedRow() int { return m.row }

// Focus moves the focus to the start of a row.
func (m *Form) Focus(row int) { m.row, m.col = row, 0 }

// Choice returns a field that steps through values.
func Choice[T comparable](value *T, values []T, name func(T) string, width int, help string) Field {
	return Field{Width: width, value: name(*value), Help: help, Turn: func(by int) {
		*value = values[(max(slices.Index(values, *value), 0)+by+len(values))%len(values)]
	}}
}

// Toggle returns a field that steps between false and true, which have names.
func Toggle(value *bool, no, yes string, width int, help string) Field {
	return Choice(value, []bool{false, true}, func(on bool) string { return Pick(on, yes, no) }, width, help)
}

// TickBox returns a field that switches something on and off.
func TickBox(on *bool, label string, width int, help string) Field {
	return Field{Width: width, value: Pick(*on, "[x] ", "[ ] ") + label, Help: help, tick: true, press: func() { *on = !*on }}
}

// Button returns a field to press.
func Button(label, help string, press func()) Field {
	return Field{Width: canvas.Width(label) + 4, value: label, Help: help, press: press}
}

func (m *Form) focused() Field {
	rows := m.rows()
	for m.row = min(m.row, len(rows)-1); len(rows[m.row].Fields) == 0; {
		m.row = (m.row + 1) % len(rows)
	}
	fields := rows[m.row].Fields
	return fields[min(m.col, len(fields)-1)]
}

func (m *Form) stepRow(by int) {
	rows := m.rows()
	m.row = (m.row + by + len(rows)) % len(rows)
	for len(rows[m.row].Fields) == 0 {
		m.row = (m.row + by + len(rows)) % len(rows)
	}
	if first := rows[m.row].Fields[0]; first.press != nil && !first.tick {
		m.col = 0
	}
}

func (m *Form) stepField(by int) {
	count := len(m.rows()[m.row].Fields)
	m.col = min(m.col, count-1) + by
	if m.col < 0 || m.col >= count {
		m.stepRow(by)
		m.col = Pick(by < 0, len(m.rows()[m.row].Fields)-1, 0)
	}
}

// Key implements [KeyTaker].
func (m *Form) Key(msg tea.KeyMsg) bool {
	current := m.focused()
	if current.Input == nil || console.Pressed(msg) == "?" && current.Input.Value() == "" || slices.Contains([]string{"up", "down", "tab", "shift+tab", "enter", "esc", "f1"}, msg.String()) {
		return false
	}
	return current.Input.Take(msg)
}

// FormCommands returns the commands of the screen that the form is: its own, then esc and help.
func (m *Form) FormCommands(s Screen) []Command {
	c, current := m.context, m.focused()
	commands := []Command{Steps("up down", "↑↓", c.T("row"), m.stepRow), Steps("shift+tab tab", "tab", c.T("next"), m.stepField)}
	switch {
	case current.Turn != nil:
		commands = append(commands, Steps("left right enter space", "←→", c.T("change"), current.Turn))
	case current.press != nil:
		commands = append(commands, Bind("enter space", c.T("press"), current.press), Steps("left right", "←→", c.T("next"), m.stepField).HelpOnly())
	default:
		commands = append(commands, Bind("enter", c.T("next"), func() { m.stepField(1) }).HelpOnly())
	}
	return append(commands, Bind("esc q", c.T("back"), func() { c.Pop(s) }), c.HelpCommand(nil))
}

// DrawForm draws the form under a heading, and returns where its rows are.
func (m *Form) DrawForm(f *Frame, area image.Rectangle, heading string) image.Rectangle {
	const labelWidth = 12
	f.Status(m.focused().Help, f.Normal)
	rows := m.rows()
	r := f.Sheet(area, heading, len(rows))
	for i, line := range rows {
		x, y := r.Min.X+labelWidth, r.Min.Y+i
		f.Line(Row(r.Min.X, y, labelWidth-1), y, line.Label, f.Faint)
		for j, field := range line.Fields {
			focused := i == m.row && j == min(m.col, len(line.Fields)-1)
			m.drawField(f, Row(x, y, field.Width), field, focused, func() { m.row, m.col = i, j })
			x += field.Width + 2
		}
		f.Line(Row(x, y, f.Width-x), y, line.Note, f.Faint)
	}
	return r
}

func (field Field) drawPlaceholder(f *Frame, r image.Rectangle) {
	if style := f.Field; field.Input.Value() == "" {
		style.Faint = true
		f.Line(r, r.Min.Y, field.Placeholder, style)
	}
}

func (m *Form) drawField(f *Frame, r image.Rectangle, field Field, focused bool, focus func()) {
	style, y := f.Normal, r.Min.Y
	if field.Colour != nil {
		style = field.Colour(f)
	}
	if focused {
		style = f.Focus
		f.Set(r.Min.X-1, y, '▶', f.Accent)
	}
	clicked := func(then func()) func() { return func() { focus(); then() } }
	switch {
	case field.Input != nil && focused:
		field.Input.Draw(f, r, f.Field)
		field.drawPlaceholder(f, image.Rectangle{r.Min.Add(image.Pt(1, 0)), r.Max})
	case field.Input != nil:
		f.Text(r.Min.X, y, canvas.Pad(field.Input.Value(), r.Dx()), f.Field)
		field.drawPlaceholder(f, r)
		f.OnClick(r, focus)
	case field.Turn != nil:
		f.Text(r.Min.X, y, "‹ "+canvas.Pad(field.value, r.Dx()-4)+" ›", style)
		f.OnClick(r, clicked(func() { field.Turn(1) }))
		f.OnClick(Row(r.Min.X, y, 2), clicked(func() { field.Turn(-1) }))
	case field.tick:
		f.Line(r, y, field.value, style)
		f.OnClick(r, clicked(field.press))
	default:
		if !focused {
			style = f.Button
		}
		f.PushButton(r, field.value, style, true, clicked(field.press))
	}
}
