// Package rig drives the screens in tests, with no terminal.
package rig

import (
	"image"
	"io"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/ui"
)

// A Rig has a clock that stands still until Pass moves it. Background work waits for Await.
type Rig struct {
	testing.TB
	*ui.App
	Size      image.Point
	Waiting   []tea.Cmd // background work that has not been started
	now, wake time.Time
	done      chan tea.Msg
}

// New returns a rig with the screens that open pushes.
func New(t testing.TB, width, height int, chosen settings.Settings, open func(*ui.Context), env ...string) *Rig {
	fail := func(err error) { t.Error(err) }
	output := console.NewOutput(io.Discard, fail)
	t.Cleanup(output.Close)
	r := &Rig{TB: t, now: time.Unix(0, 0), done: make(chan tea.Msg)}
	r.App = ui.NewApp(t.Context(), fail, r, ui.Terminal{Env: append(env, "TERM=xterm-256color")}, output, chosen)
	open(r.App.Context)
	r.Send(tea.WindowSizeMsg{Width: width, Height: height})
	return r
}

// Now implements [ui.Clock].
func (r *Rig) Now() time.Time { return r.now }

// WakeAt implements [ui.Clock].
func (r *Rig) WakeAt(due time.Time) { r.wake = due }

// Pass lets some time go by, and returns how many frames the clock asked for in it.
func (r *Rig) Pass(d time.Duration) (ticks int) {
	end := r.now.Add(d)
	for ; !r.wake.IsZero() && !r.wake.After(end); ticks++ {
		r.now = r.wake
		r.Send(ui.Tick{})
	}
	r.now = end
	return ticks
}

// Send updates the screens, lets them take in what the table has for them, and returns the frame.
func (r *Rig) Send(msg tea.Msg) string {
	if size, resized := msg.(tea.WindowSizeMsg); resized {
		r.Size = image.Pt(size.Width, size.Height)
	}
	if _, work := r.Update(msg); work != nil {
		r.Waiting = append(r.Waiting, work)
	}
	for _, s := range r.Screens() {
		if p, ok := s.(interface{ Drain() }); ok {
			p.Drain()
			break
		}
	}
	return r.View()
}

// Await does the background work until a text is on the screen, or with a ! before it, until it has gone.
func (r *Rig) Await(text string) {
	r.Helper()
	for wanted, absent := strings.CutPrefix(text, "!"); strings.Contains(r.Text(), wanted) == absent; {
		for _, work := range r.Waiting {
			go func() {
				select {
				case r.done <- work():
				case <-r.Lifetime().Done():
				}
			}()
		}
		r.Waiting = nil
		select {
		case msg := <-r.done:
			if batch, isBatch := msg.(tea.BatchMsg); isBatch {
				r.Waiting = batch
			} else {
				r.Send(msg)
			}
		case <-time.After(time.Minute):
			r.Fatalf("never %q:\n%s", text, r.Text())
		}
	}
}

var namedKeys = map[rune]tea.KeyType{
	'\r': tea.KeyEnter, '\x1b': tea.KeyEsc, '\t': tea.KeyTab, ' ': tea.KeySpace, '\b': tea.KeyBackspace,
	'↑': tea.KeyUp, '↓': tea.KeyDown, '←': tea.KeyLeft, '→': tea.KeyRight,
}

// Key returns the key that types a character. An arrow stands for its key.
func Key(char rune) tea.KeyMsg {
	msg := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{char}}
	if named, found := namedKeys[char]; found {
		msg.Type = named
		if named != tea.KeySpace {
			msg.Runes = nil
		}
	}
	return msg
}

// Press sends the [Key] of each character.
func (r *Rig) Press(keys string) {
	for _, char := range keys {
		r.Send(Key(char))
	}
}

// Paste sends a text as a terminal pastes it.
func (r *Rig) Paste(text string) {
	r.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
}

// Point does something with the left button.
func (r *Rig) Point(action tea.MouseAction, at image.Point) {
	r.Send(tea.MouseMsg{X: at.X, Y: at.Y, Action: action, Button: tea.MouseButtonLeft})
}

// ClickOn clicks where a text starts.
func (r *Rig) ClickOn(text string) {
	r.Helper()
	at := r.Find(text)
	r.Point(tea.MouseActionPress, at)
	r.Point(tea.MouseActionRelease, at)
}

// Text returns the screen without its colours.
func (r *Rig) Text() string {
	r.Send(nil)
	return r.Frame().Plain()
}

// Shows checks for texts on the screen. One that starts with ! must be absent.
func (r *Rig) Shows(texts ...string) {
	r.Helper()
	for _, text := range texts {
		wanted, absent := strings.CutPrefix(text, "!")
		if strings.Contains(r.Text(), wanted) == absent {
			r.Fatalf("want %q:\n%s", text, r.Text())
		}
	}
}

// Find returns where a text starts on the screen.
func (r *Rig) Find(text string) image.Point {
	r.Helper()
	r.Shows(text)
	before, _, _ := strings.Cut(r.Text(), text)
	return image.Pt(canvas.Width(before[strings.LastIndexByte(before, '\n')+1:]), strings.Count(before, "\n"))
}
