package boardui

import (
	"image"
	"strings"

	"github.com/charmbracelet/bubbles/key"
)

// A Command is something that a key does. The footer, the help page and
// the buttons are all made from commands.
type Command struct {
	key.Binding
	Run func(pressed string)
	// Off is the reason why the command cannot be used now, or nil.
	Off error
	// Hidden keeps the command out of the footer.
	Hidden bool
	// notes returns the text of the help page. Only the help command has it.
	notes func() string
}

// Bind returns a command. Its keys are separated by spaces, and the first is the one shown.
func Bind(keys, description string, run func()) Command {
	shown, _, _ := strings.Cut(keys, " ")
	return BindKeys(keys, shown, description, func(string) { run() })
}

// BindKeys returns a command that is told which of its keys was pressed.
func BindKeys(keys, shown, description string, run func(pressed string)) Command {
	names := strings.Fields(keys)
	for i, name := range names {
		if name == "space" {
			names[i] = " "
		}
	}
	return Command{Binding: key.NewBinding(key.WithKeys(names...), key.WithHelp(shown, description)), Run: run}
}

var arrowDirections = map[string]image.Point{"up": {Y: -1}, "down": {Y: 1}, "left": {X: -1}, "right": {X: 1}}

// Arrows returns the command for the four arrow keys.
func Arrows(description string, step func(direction image.Point)) Command {
	return BindKeys("up down left right", "←↑↓→", description, func(pressed string) { step(arrowDirections[pressed]) })
}

// Label returns the text of a button for the command: its key, and what it does.
func (c Command) Label() string { return c.Help().Key + " " + c.Help().Desc }

// Unless returns a copy of the command that is unavailable for a reason, if that is not nil.
func (c Command) Unless(err error) Command {
	c.Off = err
	return c
}

// HelpOnly returns a copy of the command that stays out of the footer.
func (c Command) HelpOnly() Command {
	c.Hidden = true
	return c
}

// Before returns a copy of the command that calls a function before it runs.
func (c Command) Before(first func()) Command {
	run := c.Run
	c.Run = func(pressed string) {
		first()
		run(pressed)
	}
	return c
}

// Steps returns a command that calls step with -1 for its first key, and with 1 for any other.
func Steps(keys, shown, description string, step func(by int)) Command {
	back, _, _ := strings.Cut(keys, " ")
	return BindKeys(keys, shown, description, func(pressed string) {
		if pressed == back {
			step(-1)
		} else {
			step(1)
		}
	})
}

func (c *Context) perform(command Command, pressed string) {
	if command.Off != nil {
		c.ShowError(command.Off)
		return
	}
	command.Run(pressed)
}

// Click returns a function that runs a command, or shows why it is unavailable.
func (c *Context) Click(command Command) func() {
	return func() { c.perform(command, command.Keys()[0]) }
}

// BackCommand returns the command that closes a screen. Esc is one of its keys, unless that would end the program.
func (c *Context) BackCommand(s Screen) Command {
	if c.indexOf(s) == 0 {
		return Bind("q", c.T("quit"), func() { c.Pop(s) })
	}
	return Bind("q esc", c.T("back"), func() { c.Pop(s) })
}

// ErrIf returns an error if a condition holds, and otherwise nil. It makes the argument of [Command.Unless].
func ErrIf(condition bool, err error) error {
	if condition {
		return err
	}
	return nil
}
