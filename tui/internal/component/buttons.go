package component

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"jadewar/tui/internal/ui"
)

// A ButtonState says how a button is drawn.
type ButtonState int

// These are the states of a button.
const (
	Idle ButtonState = iota
	Focused
	Disabled
)

// StateOf returns Focused or Idle.
func StateOf(focused bool) ButtonState {
	if focused {
		return Focused
	}
	return Idle
}

// Button draws a button, and puts the cursor on it if it has the focus. Wrap it in a [ui.Zone] to make it clickable.
func Button(env *ui.Env, label string, state ButtonState) string {
	style := env.Styles.Button
	cursor := ""
	switch state {
	case Focused:
		style = env.Styles.FocusedButton
		cursor = ui.Cursor
	case Disabled:
		style = env.Styles.DisabledButton
	case Idle:
	}
	if !env.Theme.Coloured() && state != Disabled {
		return cursor + style.Render("["+label+"]")
	}
	return cursor + style.Padding(0, 1).Render(label)
}

// KeyLabel returns the label of the button for a key: the key, and then what it does.
func KeyLabel(k ui.Key) string { return k.Help().Key + " " + k.Help().Desc }

// ButtonGap is the number of columns between two buttons in a row.
const ButtonGap = 2

// Buttons draws a row of buttons, which are the zones with a name, numbered from 0. The focus is -1 if none has it.
// If they do not fit in the width, they are drawn one below another.
func Buttons(env *ui.Env, zone string, labels []string, focus, width int) string {
	buttons := make([]string, len(labels))
	for i, label := range labels {
		buttons[i] = ui.Zone(zone, i, Button(env, label, StateOf(i == focus)))
	}
	row := strings.Join(buttons, strings.Repeat(" ", ButtonGap))
	if lipgloss.Width(row) <= width {
		return row
	}
	return strings.Join(buttons, "\n")
}

// Tabs draws a row of page titles, which are the zones with a name, numbered from 0.
func Tabs(env *ui.Env, zone string, titles []string, active int) string {
	tabs := make([]string, len(titles))
	for i, title := range titles {
		switch {
		case i != active:
			tabs[i] = env.Styles.Faint.Padding(0, 1).Render(title)
		case env.Theme.Coloured():
			tabs[i] = ui.Cursor + env.Styles.Selected.Padding(0, 1).Render(title)
		default:
			tabs[i] = ui.Cursor + env.Styles.Selected.Render("["+title+"]")
		}
		tabs[i] = ui.Zone(zone, i, tabs[i])
	}
	return strings.Join(tabs, " ")
}

// Step returns -1 for a key that moves backwards through a sequence, and 1 for any other key.
func Step(keyName string) int {
	switch keyName {
	case "up", "left", "shift+tab":
		return -1
	}
	return 1
}

// Cycle returns the index that is some steps from another, going round at both ends of a sequence.
func Cycle(index, steps, length int) int { return ((index+steps)%length + length) % length }
