package ui

import (
	"image"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/tui/internal/console"
)

// repeatTime is longer than a keyboard's delay before it repeats, and than a double click.
const repeatTime = 700 * time.Millisecond

var (
	errLongPaste = i18n.Errorf("this is too long to paste, so none of it was used: open it as a file instead")
	errNoPaste   = i18n.Errorf("nothing here takes pasted text, so it was not used")
)

// A press is a key or a click.
type press struct {
	key      string // "" for a click
	at       image.Point
	when     time.Time
	repeated bool // it is the same as the one just before
}

func (a *App) notePress(key string, at image.Point) {
	last, now := a.latest, a.Now()
	d := at.Sub(last.at)
	a.latest = press{key, at, now, key == last.key && max(d.X, -d.X, d.Y, -d.Y) <= 1 && now.Sub(last.when) < repeatTime}
	a.Notify("")
}

func (a *App) takesInput() bool { return len(a.screens) > 0 && (a.fits() || a.size == image.Point{}) }

func (a *App) handleKey(msg tea.KeyMsg) {
	if msg.Type == tea.KeyCtrlJ {
		// Enter, typed before the terminal was put in raw mode.
		msg.Type = tea.KeyEnter
	}
	switch {
	case msg.Type == tea.KeyCtrlL:
		a.repaint()
	case msg.Type == tea.KeyCtrlZ:
		a.suspend()
	case a.takesInput():
		a.notePress(console.Pressed(msg), image.Point{})
		a.routeKey(msg)
	}
}

func (a *App) routeKey(msg tea.KeyMsg) {
	// The console stops reading a paste at this length, so the end of it may be missing.
	if msg.Paste && len(string(msg.Runes)) >= LongestPaste {
		a.Refuse(errLongPaste)
		return
	}
	taker, takes := a.Top().(KeyTaker)
	taken := takes && taker.Key(msg)
	if taken {
		return
	}
	if msg.Paste {
		a.Refuse(errNoPaste)
		return
	}
	commands := a.Top().Commands()
	for _, pressed := range console.Meanings(msg) {
		for _, c := range commands {
			if slices.Contains(c.Keys(), pressed) {
				a.perform(c, pressed)
				return
			}
		}
	}
}

func (a *App) handleMouse(msg tea.MouseMsg) {
	if !a.takesInput() {
		return
	}
	at := image.Pt(msg.X, msg.Y)
	if IsPress(msg) {
		a.notePress("", at)
	}
	taken := a.frame.react(msg, at)
	if taker, ok := a.Top().(MouseTaker); ok && !taken {
		taker.Mouse(msg)
	}
}

// IsPress reports whether a mouse button has gone down.
func IsPress(msg tea.MouseMsg) bool {
	return msg.Action == tea.MouseActionPress && !tea.MouseEvent(msg).IsWheel()
}
