package boardui

import (
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

// These functions open the shared dialogs for a screen whose commands are functions.

// AsKey returns a command as a key of a model. Pressing it runs the command with its first key.
func (c Command) AsKey() ui.Key {
	run := Then(func() { c.Run(c.Keys()[0]) })
	return ui.Key{Binding: c.Binding, Msg: run, Unavailable: c.Off, HelpOnly: c.Hidden}
}

// Ask opens a dialog, with a command for each answer.
func (c *Context) Ask(title, question string, answers ...Command) {
	keys := make([]ui.Key, len(answers))
	for i, answer := range answers {
		keys[i] = answer.AsKey()
	}
	c.Open(component.NewDialog(c.Env, title, question, keys...))
}

// Confirm asks before something that cannot be taken back.
func (c *Context) Confirm(title, question string, yes func()) {
	c.Open(component.NewConfirm(c.Env, title, question, Then(yes)))
}

// Cancel returns the answer that does nothing.
func (c *Context) Cancel() Command { return Bind("esc", c.T("cancel"), func() {}) }

// Prompt asks for a line of text.
func (c *Context) Prompt(title, question string, input *Input, then func(typed string)) {
	submit := func(typed string) tea.Msg { return Then(func() { then(typed) }) }
	c.Open(component.NewPrompt(c.Env, title, question, input.Input, submit))
}

// ShowPage opens a text at its top.
func (c *Context) ShowPage(title, text string) { c.Open(component.NewPager(c.Env, title, text)) }

// ShowLog opens a text at its end.
func (c *Context) ShowLog(title, text string) { c.Open(component.NewLogPager(c.Env, title, text)) }

// HelpCommand returns the command that opens the help page. The notes may be nil.
func (c *Context) HelpCommand(notes func() string) Command {
	command := Bind("? f1", c.T("help"), func() { c.Send(ui.HelpMsg{}) })
	command.notes = notes
	return command
}

// Top returns the model that gets the input. At least one must be open.
func (c *Context) Top() ui.Screen {
	screens := c.root.Screens()
	return screens[len(screens)-1]
}

// IsTop reports whether a screen has nothing open above it, not even a dialog.
func (c *Context) IsTop(s Screen) bool { return c.IsOpen(s) && c.indexOf(s) == len(c.root.Screens())-1 }
