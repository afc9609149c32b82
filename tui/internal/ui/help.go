package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"
)

// HelpCommand opens a page with every key of a screen, and some notes if there are any.
func (c *Context) HelpCommand(s Screen, notes func() string) Command {
	return Bind("? f1", c.T("help"), func() {
		commands := append(reachable(s.Commands()), BindKeys("ctrl+l", "ctrl+l", c.T("draw the screen again"), nil))
		if c.app.local.CanSuspend() {
			commands = append(commands, BindKeys("ctrl+z", "ctrl+z", c.T("go to the shell; fg comes back"), nil))
		}
		commands = append(commands, BindKeys("ctrl+c", "ctrl+c", c.T("leave at once; the game is kept"), nil))
		var keys []key.Binding
		for _, command := range commands {
			keys = append(keys, command.Binding)
		}
		body := help.Model{Styles: help.Styles{FullKey: lipgloss.NewStyle().Width(11)}}.FullHelpView([][]key.Binding{keys})
		if notes != nil {
			body += "\n\n" + notes()
		}
		p := newPage(c, c.T("Keys"), body)
		p.from, p.keys = s, commands
		c.Push(p)
	})
}

// reachable drops the commands whose keys all belong to earlier ones.
func reachable(commands []Command) []Command {
	taken := map[string]bool{}
	return slices.DeleteFunc(commands, func(c Command) bool {
		shadowed := true
		for _, key := range c.Keys() {
			shadowed, taken[key] = shadowed && taken[key], true
		}
		return shadowed
	})
}

// latest makes a row close the page, and run its command as the screen has it by then, since a game goes on beneath its help.
func (p *page) latest(row Command) Command {
	if row.Run == nil {
		return row
	}
	listed := row.Help()
	row.Off = nil
	row.Run = func(pressed string) {
		p.Pop(p)
		for _, now := range p.from.Commands() {
			if now.Help() == listed {
				p.perform(now, pressed)
				return
			}
		}
	}
	return row
}
