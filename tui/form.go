package tui

import (
	"image"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/console"
)

// A field is one thing to set or press in a form. Exactly one of text, turn and press is set.
type field struct {
	width   int
	value   string
	help    string
	style   canvas.Style // of the value, when the field does not have the focus
	text    *line
	turn    func(by int)
	press   func()
	standIn bool // a text that the first key typed replaces
	tick    bool // a press that shows as a tick box
}

type formRow struct {
	label  string
	fields []field
	note   string
}

// A form is rows of fields. Its owner rebuilds the rows from its own state whenever they are needed.
type form struct {
	*app
	rows     func() []formRow
	row, col int
}

// choice returns a field that steps through values.
func choice[T comparable](value *T, values []T, name func(T) string, width int, help string) field {
	return field{width: width, value: name(*value), help: help, turn: func(by int) {
		*value = values[(max(slices.Index(values, *value), 0)+by+len(values))%len(values)]
	}}
}

var bothWays = []bool{false, true}

func either(no, yes string) func(bool) string {
	return func(b bool) string {
		if b {
			return yes
		}
		return no
	}
}

func tickBox(on *bool, label string, width int, help string) field {
	mark := "[ ] "
	if *on {
		mark = "[x] "
	}
	return field{width: width, value: mark + label, help: help, tick: true, press: func() { *on = !*on }}
}

func pushButton(label, help string, press func()) field {
	return field{width: canvas.Width(label) + 4, value: label, help: help, press: press}
}

func (m *form) focused() field {
	rows := m.rows()
	for m.row = min(m.row, len(rows)-1); len(rows[m.row].fields) == 0; {
		m.row = (m.row + 1) % len(rows)
	}
	fields := rows[m.row].fields
	return fields[min(m.col, len(fields)-1)]
}

func (m *form) stepRow(by int) {
	rows := m.rows()
	for m.row = (m.row + by + len(rows)) % len(rows); len(rows[m.row].fields) == 0; {
		m.row = (m.row + by + len(rows)) % len(rows)
	}
	if rows[m.row].fields[0].press != nil && !rows[m.row].fields[0].tick {
		m.col = 0
	}
}

func (m *form) stepField(by int) {
	count := len(m.rows()[m.row].fields)
	if m.col = min(m.col, count-1) + by; m.col < 0 || m.col >= count {
		m.stepRow(by)
		if m.col = 0; by < 0 {
			m.col = len(m.rows()[m.row].fields) - 1
		}
	}
}

func (m *form) key(msg tea.KeyMsg) bool {
	current := m.focused()
	if current.text == nil || console.Pressed(msg) == "?" && (current.standIn || current.text.Value() == "") || slices.Contains([]string{"up", "down", "tab", "shift+tab", "enter", "esc", "f1"}, msg.String()) {
		return false
	}
	if current.standIn && msg.Type == tea.KeyRunes && !msg.Alt {
		current.text.Reset()
	}
	current.text.edit(msg)
	return true
}

func (m *form) formCommands() []command {
	back := map[string]int{"up": -2, "left": -2, "shift+tab": -2}
	current := m.focused()
	commands := []command{
		takes("up down", "↑↓", m.T("row"), func(pressed string) { m.stepRow(1 + back[pressed]) }),
		takes("tab shift+tab", "tab", m.T("next"), func(pressed string) { m.stepField(1 + back[pressed]) }),
	}
	switch {
	case current.turn != nil:
		return append(commands, takes("left right enter space", "←→", m.T("change"), func(pressed string) { current.turn(1 + back[pressed]) }))
	case current.press != nil:
		return append(commands, does("enter space", m.T("press"), current.press),
			takes("left right", "←→", m.T("next"), func(pressed string) { m.stepField(1 + back[pressed]) }).quietly())
	}
	return append(commands, does("enter", m.T("next"), func() { m.stepField(1) }).quietly())
}

func (m *form) drawForm(f *frame, heading string) image.Rectangle {
	const labelWidth = 12
	f.status(m.focused().help, "")
	rows := m.rows()
	r := f.sheet(heading, len(rows))
	for i, line := range rows {
		x, y := r.Min.X+labelWidth, r.Min.Y+i
		f.write(row(r.Min.X, y, labelWidth-1), y, line.label, f.Faint)
		for j, field := range line.fields {
			focused := i == m.row && j == min(m.col, len(line.fields)-1)
			m.drawField(f, row(x, y, field.width), field, focused, func() { m.row, m.col = i, j })
			x += field.width + 2
		}
		f.write(row(x, y, f.Width-x), y, line.note, f.Faint)
	}
	return r
}

func (m *form) drawField(f *frame, r image.Rectangle, field field, focused bool, focus func()) {
	style, y := field.style, r.Min.Y
	if focused {
		style = f.Focus
		f.Set(r.Min.X-1, y, '▶', f.Accent)
	}
	clicked := func(then func()) func() { return func() { focus(); then() } }
	switch {
	case field.text != nil && focused:
		field.text.draw(f, r, f.Field)
	case field.text != nil:
		f.Text(r.Min.X, y, canvas.Pad(field.text.Value(), r.Dx()), f.Field)
		f.onClick(r, focus)
	case field.turn != nil:
		f.Text(r.Min.X, y, "‹ "+canvas.Pad(field.value, r.Dx()-4)+" ›", style)
		f.onClick(r, clicked(func() { field.turn(1) }))
		f.onClick(row(r.Min.X, y, 2), clicked(func() { field.turn(-1) }))
	case field.tick:
		f.write(r, y, field.value, style)
		f.onClick(r, clicked(field.press))
	default:
		if !focused {
			style = f.Button
		}
		f.button(r, field.value, style, true, clicked(field.press))
	}
}
