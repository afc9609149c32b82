package tui

import (
	"image"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"jadewar/tui/internal/canvas"
)

// A command is something that a key does. The bottom line, the help page and
// the buttons are all made from commands.
type command struct {
	binding key.Binding
	run     func(pressed string)
	off     error // why it cannot be done now
	minor   bool  // on the help page only
}

// does returns a command. Its keys are separated by spaces, and the first is the one shown.
func does(keys, what string, run func()) command {
	shown, _, _ := strings.Cut(keys, " ")
	return takes(keys, shown, what, func(string) { run() })
}

// takes returns a command that is told which of its keys was pressed.
func takes(keys, shown, what string, run func(pressed string)) command {
	names := strings.Fields(keys)
	for i, name := range names {
		if name == "space" {
			names[i] = " "
		}
	}
	return command{binding: key.NewBinding(key.WithKeys(names...), key.WithHelp(shown, what)), run: run}
}

// arrows returns the command for the four arrow keys.
func arrows(what string, step func(way image.Point)) command {
	ways := map[string]image.Point{"up": {0, -1}, "down": {0, 1}, "left": {-1, 0}, "right": {1, 0}}
	return takes("up down left right", "←↑↓→", what, func(pressed string) { step(ways[pressed]) })
}

func (c command) unless(err error) command {
	c.off = err
	return c
}

func (c command) quietly() command {
	c.minor = true
	return c
}

func (a *app) perform(c command, pressed string) {
	if !a.refuse(c.off) {
		c.run(pressed)
	}
}

// click carries out a command as if its first key had been pressed.
func (a *app) click(c command) func() { return func() { a.perform(c, c.binding.Keys()[0]) } }

// drawKeys fills the bottom line with the keys that apply now. The last always gets its place.
func (a *app) drawKeys(f *frame, commands []command) {
	const gap = 2
	var shown []command
	for _, c := range commands {
		if c.off == nil && !c.minor {
			shown = append(shown, c)
		}
	}
	width := func(c command) int {
		return canvas.Width(c.binding.Help().Key) + 1 + canvas.Width(c.binding.Help().Desc)
	}
	x, y := 1, f.Height-1
	f.Fill(row(0, y, f.Width), "")
	for i, c := range shown {
		if i < len(shown)-1 && x+width(c)+gap+width(shown[len(shown)-1]) > f.Width {
			continue
		}
		if help := c.binding.Help(); help.Key == c.binding.Keys()[0] || help.Key == "space" {
			f.onClick(row(x, y, width(c)), a.click(c))
		}
		x = f.Text(x, y, c.binding.Help().Key, f.Strong)
		x = f.Text(x+1, y, c.binding.Help().Desc, f.Faint) + gap
	}
}

// helpCommand opens a page with every key of a screen, and some notes.
func (a *app) helpCommand(s screen, notes func() string) command {
	return does("? f1", a.T("help"), func() {
		var page strings.Builder
		for _, c := range s.commands() {
			page.WriteString(canvas.Pad(c.binding.Help().Key, 12) + c.binding.Help().Desc + "\n")
		}
		page.WriteString(canvas.Pad("ctrl+l", 12) + a.T("draw the screen again") + "\n")
		if a.local.CanSuspend() {
			page.WriteString(canvas.Pad("ctrl+z", 12) + a.T("go to the shell; fg comes back") + "\n")
		}
		page.WriteString(canvas.Pad("ctrl+c", 12) + a.T("leave at once; the game is kept"))
		if notes != nil {
			page.WriteString("\n\n" + notes())
		}
		a.push(newPage(a, a.T("Keys"), page.String()))
	})
}

func when(failed bool, why error) error {
	if failed {
		return why
	}
	return nil
}
