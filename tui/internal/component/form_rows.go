package component

import "slices"

// DerivedChoice returns a choice whose value is worked out from other variables, such as a preset that stands for
// several options. The field calls set with the new value. If current is not among the values, the first step forwards
// goes to the first of them, and the first step backwards to the last.
func DerivedChoice[T comparable](
	current T, values []T, name func(T) string, set func(T), width int, help string,
) Field {
	change := func(steps int) {
		index := slices.Index(values, current)
		if index < 0 && steps < 0 {
			index = 0
		}
		set(values[Cycle(index, steps, len(values))])
	}
	return Field{Help: help, kind: choiceField, width: width, text: name(current), change: change}
}

// NewFormRow returns a row of a form that has a label and some fields.
func NewFormRow(label string, fields ...Field) FormRow { return FormRow{Label: label, Fields: fields} }

// RequestedRow returns the index of the row that the focus was last moved to. Unlike [Form.FocusedRow], it is not
// adjusted when the rows change, so an owner that has inserted rows can work out where the focused one has gone.
func (f *Form) RequestedRow() int { return f.row }
