// Package ui is what every screen is made of: the stack of screens, commands,
// forms, lists, questions, the frame and its clock. It knows no game.
package ui

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/i18n"
	"jadewar/tui/internal/console"
)

// A Screen owns its state, its keys and its drawing. The one on top gets the input.
type Screen interface {
	Commands() []Command
	Draw(*Frame)
}

// What a Screen may do besides.
type (
	// A KeyTaker sees each key before the commands do, and reports whether it took it.
	KeyTaker interface{ Key(tea.KeyMsg) bool }
	// A MouseTaker gets the mouse events that no button takes.
	MouseTaker interface{ Mouse(tea.MouseMsg) }
	// An Overlay is drawn over the screen beneath it.
	Overlay interface{ Overlay() }
	// A Refresher is told when a screen that hid it has closed.
	Refresher interface{ Refresh() }
	// A Closer is told when it is closed.
	Closer interface{ Close() }
)

// A Context is all that a screen can ask of the program round it.
type Context struct {
	i18n.Language
	app *App
}

// Lifetime ends when the screens do.
func (c *Context) Lifetime() context.Context { return c.app.ctx }

// Push opens a screen over the others.
func (c *Context) Push(s Screen) { c.app.screens = append(c.app.screens, s) }

// Pop closes a screen and all above it. Closing the last one ends the program, unless another is pushed at once.
func (c *Context) Pop(s Screen) {
	a, uncovered := c.app, false
	for c.IsOpen(s) {
		top := a.Top()
		a.screens = a.screens[:len(a.screens)-1]
		if closer, ok := top.(Closer); ok {
			closer.Close()
		}
		_, overlay := top.(Overlay)
		uncovered = uncovered || !overlay
	}
	if refresher, ok := a.Top().(Refresher); ok && uncovered && a.ctx.Err() == nil {
		refresher.Refresh()
	}
}

// PopAbove closes all the screens over one.
func (c *Context) PopAbove(s Screen) {
	if next := slices.Index(c.app.screens, s) + 1; next > 0 && next < len(c.app.screens) {
		c.Pop(c.app.screens[next])
	}
}

// IsOpen reports whether a screen is anywhere in the stack.
func (c *Context) IsOpen(s Screen) bool { return slices.Contains(c.app.screens, s) }

// Hidden reports whether a screen has another over it that fills the terminal.
func (c *Context) Hidden(s Screen) bool {
	return slices.ContainsFunc(c.app.screens[slices.Index(c.app.screens, s)+1:], func(above Screen) bool {
		_, overlay := above.(Overlay)
		return !overlay
	})
}

// A Then is what is done with the result of some background work, back among the screens.
type Then func()

// Work runs a job in the background, and then what it returns, if anything.
func (c *Context) Work(job func() Then) {
	c.app.pending = append(c.app.pending, func() (msg tea.Msg) {
		c.Catch(func() {
			if then := job(); then != nil {
				msg = then
			}
		})
		return msg
	})
}

// Catch runs do, on any goroutine, and ends the screens if it panics.
func (c *Context) Catch(do func()) {
	if err := crash.Catch(do); err != nil {
		c.app.fail(err)
	}
}

// A notice is a text on the status line.
type notice struct {
	text   string
	bad    bool
	sticky bool // news does not clear it
}

// Notify puts a text on the status line, until the next key, click or news.
func (c *Context) Notify(text string) { c.app.notice = notice{text: text} }

// Announce is Report for a warning.
func (c *Context) Announce(text string) { c.app.notice = notice{text: text, bad: true, sticky: true} }

// Report is Notify for what news must not replace.
func (c *Context) Report(text string) { c.app.notice = notice{text: text, sticky: true} }

// MakeWayForNews clears what Notify has put on the status line.
func (c *Context) MakeWayForNews() {
	if !c.app.notice.sticky {
		c.Notify("")
	}
}

// Refuse is Notify for an error. It does nothing with nil.
func (c *Context) Refuse(err error) {
	if err != nil {
		c.app.notice = notice{text: c.TranslateError(err), bad: true}
	}
}

// Warn is Announce for an error. It does nothing with nil.
func (c *Context) Warn(err error) {
	if err != nil {
		c.Announce(c.TranslateError(err))
	}
}

// Repeated reports whether the key or click in hand may be only a held key or a double click.
func (c *Context) Repeated() bool { return c.app.latest.repeated }

// Bell rings the terminal's bell, unless the player has switched that off.
func (c *Context) Bell() {
	if !c.app.settings.NoBell {
		c.app.output.Bell()
	}
}

// LongestPaste is the most bytes that can be pasted.
const LongestPaste = console.LongestPaste

// Copy puts a text on the player's clipboard, if their terminal allows that.
func (c *Context) Copy(text string) { c.app.output.Copy(text) }

// SetTitle puts some news, or with "" none, in the title of the terminal's window.
func (c *Context) SetTitle(news string) {
	c.app.title = Pick(news == "" || c.app.frame.OnlyASCII, "jadewar", news+" - jadewar")
}
