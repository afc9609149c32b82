package boardui

import (
	"image"
	"strings"

	"github.com/charmbracelet/bubbles/key"
)

// A Command is something that a key does. The bottom line, the help page and
// the buttons are all made from commands.
type Command struct {
	key.Binding
	Run    func(pressed string)
	Off    error         // why it cannot be done now
	Hidden bool          // from the bottom line
	notes  func() string // These are for the help page. Only the help command has them.
}

// Bind returns a command. Its keys are separated by spaces, and the first is the one shown.
func Bind(keys, what string, run func()) Command {
	shown, _, _ := strings.Cut(keys, " ")
	return BindKeys(keys, shown, what, func(string) { run() })
}

// BindKeys returns a command that is told which of its keys was pressed.
func BindKeys(keys, shown, what string, run func(pressed string)) Command {
	names := strings.Fields(keys)
	for i, name := range names {
		if name == "space" {
			names[i] = " "
		}
	}
	return Command{Binding: key.NewBinding(key.WithKeys(names...), key.WithHelp(shown, what)), Run: run}
}

// Arrows returns the command for the four arrow keys.
func Arrows(what string, step func(way image.Point)) Command {
	ways := map[string]image.Point{"up": {0, -1}, "down": {0, 1}, "left": {-1, 0}, "right": {1, 0}}
	return BindKeys("up down left right", "←↑↓→", what, func(pressed string) { step(ways[pressed]) })
}

// Label is what a button for the command says: its key, and what it does.
func (c Command) Label() string { return c.Help().Key + " " + c.Help().Desc }

// Unless switches a command off for a reason, if there is one.
func (c Command) Unless(err error) Command {
	c.Off = err
	return c
}

// HelpOnly keeps a command off the bottom line.
func (c Command) HelpOnly() Command {
	c.Hidden = true
	return c
}

// Before returns c with something to do first.
func (c Command) Before(first func()) Command {
	run := c.Run
	c.Run = func(pressed string) {
		first()
		run(pressed)
	}
	return c
}

// Steps returns a command whose first key steps back, and whose others step on.
func Steps(keys, shown, what string, step func(by int)) Command {
	back, _, _ := strings.Cut(keys, " ")
	return BindKeys(keys, shown, what, func(pressed string) { step(Pick(pressed == back, -1, 1)) })
}

func (c *Context) perform(command Command, pressed string) {
	c.ShowError(command.Off)
	if command.Off == nil {
		command.Run(pressed)
	}
}

// Click returns what a command's button does.
func (c *Context) Click(command Command) func() {
	return func() { c.perform(command, command.Keys()[0]) }
}

// BackCommand closes a screen. Esc does too, unless that would end the program.
func (c *Context) BackCommand(s Screen) Command {
	if c.indexOf(s) == 0 {
		return Bind("q", c.T("quit"), func() { c.Pop(s) })
	}
	return Bind("q esc", c.T("back"), func() { c.Pop(s) })
}

// ErrIf returns why if failed is true, and otherwise nil.
func ErrIf(failed bool, why error) error { return Pick(failed, why, nil) }

// Pick returns yes or no, as a condition is true or false.
func Pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
