// Package ui defines what a screen is, and the messages with which screens talk to the root model.
//
// A screen is an ordinary Bubble Tea model that also has a size and a list of keys. Start reading at [Screen] and
// [Env]. The widgets are in package component, and the root model is in package app.
package ui

import tea "github.com/charmbracelet/bubbletea"

// MinWidth and MinHeight are the size of the smallest terminal that the screens are drawn in.
const (
	MinWidth  = 80
	MinHeight = 24
)

// A Screen is a model on the root model's stack. Its Update changes it in place, and returns the same screen.
//
// Only the top screen is sent keys, clicks and the wheel. Every other message goes to all the open screens, so a
// message must have a type or a field by which its owner recognises it.
type Screen interface {
	tea.Model
	// SetSize is called before Init, and again when the terminal or the settings change.
	// The view must fit in this size, which leaves out the status line and the footer.
	SetSize(width, height int)
	// Keys returns the keys that apply at the moment. The footer and the help page are made from them.
	Keys() []Key
}

// A screen may also implement any of these interfaces.
type (
	// An Overlay is drawn in the middle of the screen beneath it. Only the top overlay is ever drawn.
	Overlay interface{ IsOverlay() bool }
	// A Typist has text inputs. While Typing is true, characters are sent to its Update even if they are among its
	// Keys.
	Typist interface{ Typing() bool }
	// A PasteTaker is sent pasted text even when it is not typing.
	PasteTaker interface{ TakesPaste() bool }
	// A Closer has something to release when it is closed.
	Closer interface{ Close() }
	// A Documented screen has notes for its help page.
	Documented interface{ HelpNotes() string }
)
