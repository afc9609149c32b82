// Package boardui is for the screens that are built round a game's board: playing, studying and the lessons.
//
// A board is drawn cell by cell on a [Frame]. Everything round it is a styled string from package component, which
// [Panel] and [Frame.Place] put in the room that the board leaves. The keys are [Command] values that run a function,
// and [Model] adapts such a screen to the root model. Every other screen is a plain Bubble Tea model: see package ui.
package boardui

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/crash"
	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/ui"
)

// LongestPaste is the most bytes that can be pasted.
const LongestPaste = console.LongestPaste

// A Root is what a board's screen needs from the root model.
type Root interface {
	Screens() []ui.Screen
	Open(ui.Screen)
	CloseFrom(ui.Screen)
	Run(tea.Cmd)
	Repeated() bool
	Fail(error)
}

// A Context is all that a board's screen can ask of the program round it.
type Context struct {
	*ui.Env
	root Root
}

// NewContext returns the context for the screens of one root model.
func NewContext(env *ui.Env, root Root) *Context { return &Context{Env: env, root: root} }

// Push opens a screen above the others.
func (c *Context) Push(s Screen) { c.root.Open(&Model{screen: s, context: c}) }

// indexOf returns a screen's position in the stack, or -1.
func (c *Context) indexOf(s Screen) int {
	return slices.IndexFunc(c.root.Screens(), func(open ui.Screen) bool {
		model, isBoard := open.(*Model)
		return isBoard && model.screen == s
	})
}

// Pop closes a screen and all above it. Closing the last one ends the program, unless another is opened at once.
func (c *Context) Pop(s Screen) {
	if i := c.indexOf(s); i >= 0 {
		c.root.CloseFrom(c.root.Screens()[i])
	}
}

// Open opens a model above the others at once.
func (c *Context) Open(s ui.Screen) { c.root.Open(s) }

// Dismiss closes a model at once, with all above it. It does nothing if the model is not open.
func (c *Context) Dismiss(s ui.Screen) { c.root.CloseFrom(s) }

// IsFirst reports whether a model is at the bottom of the stack, so that closing it ends the program.
func (c *Context) IsFirst(s ui.Screen) bool { return slices.Index(c.root.Screens(), s) == 0 }

// IsOpen reports whether a screen is anywhere in the stack.
func (c *Context) IsOpen(s Screen) bool { return c.indexOf(s) >= 0 }

// Hidden reports whether a screen has another above it that fills the terminal.
func (c *Context) Hidden(s Screen) bool {
	return slices.ContainsFunc(c.root.Screens()[c.indexOf(s)+1:], func(above ui.Screen) bool {
		overlay, ok := above.(ui.Overlay)
		return !ok || !overlay.IsOverlay()
	})
}

// A Then is a message that the root model calls. It carries the result of background work back to the screens.
type Then func()

// Work runs a job in the background, and then calls what it returns, unless that is nil.
func (c *Context) Work(job func() Then) {
	c.root.Run(func() tea.Msg {
		if then := job(); then != nil {
			return then
		}
		return nil
	})
}

// After calls then once a delay has passed.
func (c *Context) After(delay time.Duration, then Then) { c.Send(ui.AfterMsg{Delay: delay, Msg: then}) }

// Catch calls a function, and ends the program with an error if it panics. It may be called from any goroutine.
func (c *Context) Catch(do func()) {
	if err := crash.Catch(do); err != nil {
		c.root.Fail(err)
	}
}

// Repeated reports whether the latest key or click may be only a held key or a double click.
func (c *Context) Repeated() bool { return c.root.Repeated() }

// Settings returns the player's choices.
func (c *Context) Settings() settings.Settings { return c.Chosen }

// Warn puts an error on the status line, where newer news does not replace it. It does nothing if the error is nil.
func (c *Context) Warn(err error) {
	if err != nil {
		c.Send(ui.StatusMsg{Text: c.TranslateError(err), Level: ui.Warning, Sticky: true})
	}
}
