package component

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
)

// A Form lays out rows of fields, and moves the focus among them. (The huh library cannot take clicks.)
//
// The fields point at their owner's variables. The owner supplies the rows afresh whenever they are needed, so a row
// can depend on the choices in the others, and on the language.
type Form struct {
	env           *ui.Env
	rows          func() []FormRow
	row, column   int
	width, height int
	// TabMovesFocus makes Tab go to the next field. Leave it false where Tab turns to the next page.
	TabMovesFocus bool
}

// A FormRow is one line of a form. A row without fields is skipped by the focus, and an empty row is a gap.
type FormRow struct {
	Label  string
	Fields []Field
	Note   string
}

// A Field is one thing to set or to press. Make one with [Choice], [Toggle], [TickBox], [TextField] or [ButtonField].
type Field struct {
	// Help is the sentence that is shown while the field has the focus.
	Help string
	// Style replaces the style of a choice's value, unless it is nil.
	Style *lipgloss.Style
	// Msg is sent when the field is pressed or changed. For a text field, Enter sends it instead of moving on.
	Msg tea.Msg

	kind   fieldKind
	width  int
	text   string
	input  *Input
	change func(steps int)
}

type fieldKind int

const (
	choiceField fieldKind = iota
	tickField
	textField
	buttonField
)

const (
	// FormLabelWidth is the width of the column of labels.
	FormLabelWidth = 13
	fieldGap       = 2
	// maxFieldsPerRow is used to make one zone index from a row and a column.
	maxFieldsPerRow = 100
	fieldZone       = "field"
	previousZone    = "previous"
)

// Choice returns a field that steps through some values.
func Choice[T comparable](value *T, values []T, name func(T) string, width int, help string) Field {
	change := func(steps int) { *value = values[Cycle(max(slices.Index(values, *value), 0), steps, len(values))] }
	return Field{Help: help, kind: choiceField, width: width, text: name(*value), change: change}
}

// Toggle returns a field that steps between false and true, each of which has a name.
func Toggle(value *bool, whenFalse, whenTrue string, width int, help string) Field {
	name := func(on bool) string {
		if on {
			return whenTrue
		}
		return whenFalse
	}
	return Choice(value, []bool{false, true}, name, width, help)
}

// TickBox returns a field that switches something on and off.
func TickBox(on *bool, label string, width int, help string) Field {
	box := "[ ] "
	if *on {
		box = "[x] "
	}
	return Field{Help: help, kind: tickField, width: width, text: box + label, change: func(int) { *on = !*on }}
}

// TextField returns a field to type in.
func TextField(input *Input, width int, help string) Field {
	return Field{Help: help, kind: textField, width: width, input: input}
}

// ButtonField returns a field that sends a message when it is pressed.
func ButtonField(label, help string, msg tea.Msg) Field {
	return Field{Help: help, Msg: msg, kind: buttonField, text: label}
}

// Sends returns a copy of the field with a [Field.Msg].
func (f Field) Sends(msg tea.Msg) Field {
	f.Msg = msg
	return f
}

// NewForm returns a form whose first field has the focus. At least one row must have a field.
func NewForm(env *ui.Env, rows func() []FormRow) *Form { return &Form{env: env, rows: rows} }

// SetSize sets the room for the rows. A form with more rows than that scrolls to follow the focus.
func (f *Form) SetSize(width, height int) {
	f.width = width
	f.height = height
}

// Focus moves the focus to the first field of a row.
func (f *Form) Focus(row int) {
	f.row = row
	f.column = 0
}

// FocusedRow returns the index of the row that has the focus.
func (f *Form) FocusedRow() int {
	row, _ := f.focus(f.rows())
	return row
}

// focus returns the field that has the focus. The rows may have changed since it was set.
func (f *Form) focus(rows []FormRow) (row, column int) {
	row = min(f.row, len(rows)-1)
	for len(rows[row].Fields) == 0 {
		row = Cycle(row, 1, len(rows))
	}
	return row, min(f.column, len(rows[row].Fields)-1)
}

func (f *Form) focused() Field {
	rows := f.rows()
	row, column := f.focus(rows)
	return rows[row].Fields[column]
}

// Help returns the sentence that explains the focused field.
func (f *Form) Help() string { return f.focused().Help }

// Typing reports whether a text field has the focus.
func (f *Form) Typing() bool { return f.focused().kind == textField }

// Keys returns the keys that apply to the focused field.
func (f *Form) Keys() []ui.Key {
	env := f.env
	keys := []ui.Key{ui.NewKeyGroup("up down", "↑↓", env.T("row"))}
	if f.TabMovesFocus {
		keys = append(keys, ui.NewKeyGroup("tab shift+tab", "tab", env.T("next")).InHelpOnly())
	}
	switch field := f.focused(); field.kind {
	case choiceField:
		return append(keys, ui.NewKeyGroup("left right enter space", "←→", env.T("change")))
	case textField:
		if field.Msg != nil {
			return append(keys, ui.NewKey("enter", env.T("OK"), nil))
		}
		return append(keys, ui.NewKey("enter", env.T("next"), nil))
	default:
		return append(keys, ui.NewKey("enter space", env.T("press"), nil),
			ui.NewKeyGroup("left right", "←→", env.T("next")).InHelpOnly())
	}
}

// Update handles a key, a click or the wheel.
func (f *Form) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		f.row, f.column = f.focus(f.rows())
		f.handleKey(msg)
	case ui.WheelMsg:
		f.row, f.column = f.focus(f.rows())
		f.stepRow(msg.Lines)
	case ui.ClickMsg:
		f.handleClick(msg)
	}
}

func (f *Form) handleKey(msg tea.KeyMsg) {
	field := f.focused()
	switch name := msg.String(); {
	case name == "up" || name == "down":
		f.stepRow(Step(name))
	case name == "tab" || name == "shift+tab", name == "enter" && field.kind == textField && field.Msg == nil:
		f.stepField(Step(name))
	case field.kind == textField && name != "enter":
		field.input.Update(f.env, msg)
	case name == "enter" || name == " ":
		f.press(field, 1)
	case name != "left" && name != "right":
	case field.kind == choiceField:
		f.press(field, Step(name))
	default:
		f.stepField(Step(name))
	}
}

func (f *Form) handleClick(click ui.ClickMsg) {
	index, found := click.In(fieldZone)
	if !found {
		return
	}
	f.row, f.column = index/maxFieldsPerRow, index%maxFieldsPerRow
	steps := 1
	if _, backwards := click.In(previousZone); backwards {
		steps = -1
	}
	if field := f.focused(); field.kind != textField {
		f.press(field, steps)
	}
}

func (f *Form) press(field Field, steps int) {
	if field.change != nil {
		field.change(steps)
	}
	f.env.Send(field.Msg)
}

func (f *Form) stepRow(step int) {
	rows := f.rows()
	f.row = Cycle(f.row, step, len(rows))
	for len(rows[f.row].Fields) == 0 {
		f.row = Cycle(f.row, step, len(rows))
	}
	if rows[f.row].Fields[0].kind == buttonField {
		f.column = 0
	}
}

func (f *Form) stepField(step int) {
	f.column += step
	if f.column >= 0 && f.column < len(f.rows()[f.row].Fields) {
		return
	}
	f.stepRow(step)
	f.column = 0
	if step < 0 {
		f.column = len(f.rows()[f.row].Fields) - 1
	}
}

// View draws the rows that fit.
func (f *Form) View() string {
	rows := f.rows()
	focusRow, focusColumn := f.focus(rows)
	first := 0
	if f.height > 0 && len(rows) > f.height {
		first = min(max(focusRow-f.height/2, 0), len(rows)-f.height)
		rows = rows[:first+f.height]
	}
	var lines []string
	for i := first; i < len(rows); i++ {
		line := f.env.Styles.Faint.Render(canvas.Pad(rows[i].Label, FormLabelWidth-fieldGap))
		for j, field := range rows[i].Fields {
			focused := i == focusRow && j == focusColumn
			pointer := strings.Repeat(" ", fieldGap)
			if focused {
				pointer = f.env.Styles.Accent.Render(" ▶")
			}
			line += pointer + ui.Zone(fieldZone, i*maxFieldsPerRow+j, f.fieldView(field, focused))
		}
		if rows[i].Note != "" {
			line += strings.Repeat(" ", fieldGap) + f.env.Styles.Faint.Render(rows[i].Note)
		}
		lines = append(lines, Fit(line, f.width))
	}
	return strings.Join(lines, "\n")
}

func (f *Form) fieldView(field Field, focused bool) string {
	style := f.env.Styles.Plain
	cursor := ""
	if focused {
		style = f.env.Styles.Selected
		cursor = ui.Cursor
	} else if field.Style != nil {
		style = *field.Style
	}
	switch field.kind {
	case textField:
		return field.input.View(f.env, field.width, focused)
	case buttonField:
		return Button(f.env, field.text, StateOf(focused))
	case tickField:
		return cursor + style.Render(canvas.Pad(field.text, field.width))
	default:
		const arrowsWidth = 4
		value := canvas.Pad(field.text, field.width-arrowsWidth)
		return ui.Zone(previousZone, 0, style.Render("‹ ")) + cursor + style.Render(value+" ›")
	}
}
