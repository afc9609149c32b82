// Package rig drives the screens in tests, with no terminal.
package rig

import (
	"image"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/app"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/ui"
)

// A Rig is a root model on a fake terminal. Its clock stands still until Pass moves it, and its background work waits
// for Await.
type Rig struct {
	testing.TB
	*app.Model
	Size    image.Point
	Waiting []tea.Cmd // This background work has not been started.
	Device  *Device
	done    chan tea.Msg
}

// A Device is a fake [console.Device].
type Device struct {
	t   testing.TB
	now time.Time
	// Bells counts how often the bell has rung, and Copied is the latest text that was put on the clipboard.
	Bells  int
	Copied string
}

// Now implements [console.Device].
func (d *Device) Now() time.Time { return d.now }

// Bell implements [console.Device].
func (d *Device) Bell() { d.Bells++ }

// Copy implements [console.Device].
func (d *Device) Copy(text string) { d.Copied = text }

// CanSuspend implements [console.Device].
func (*Device) CanSuspend() bool { return false }

// Fail implements [console.Device].
func (d *Device) Fail(err error) { d.t.Error(err) }

// New returns a rig with the screens that open opens.
func New(t testing.TB, width, height int, chosen settings.Settings, open func(*app.Model), env ...string) *Rig {
	r := &Rig{TB: t, Device: &Device{t: t, now: time.Unix(0, 0)}, done: make(chan tea.Msg)}
	terminal := app.Terminal{Env: append(env, "TERM=xterm-256color")}
	terminal.Background = console.BackgroundOf(terminal.Env.Get("COLORFGBG"))
	r.Model = app.New(t.Context(), r.Device, terminal, chosen)
	open(r.Model)
	r.Send(tea.WindowSizeMsg{Width: width, Height: height})
	return r
}

// Pass lets some time go by, and returns how many ticks the screens asked for in it.
func (r *Rig) Pass(d time.Duration) (ticks int) {
	end := r.Device.now.Add(d)
	for ; !r.NextTick().IsZero() && !r.NextTick().After(end); ticks++ {
		r.Device.now = r.NextTick()
		r.Send(console.TickMsg{})
	}
	r.Device.now = end
	return ticks
}

// Send updates the screens, lets them take in what their table has for them, and returns the frame.
func (r *Rig) Send(msg tea.Msg) string {
	if size, resized := msg.(tea.WindowSizeMsg); resized {
		r.Size = image.Pt(size.Width, size.Height)
	}
	r.update(msg)
	for _, s := range r.Screens() {
		if seated, ok := Unwrap(s).(interface{ Drain() }); ok {
			r.update(boardui.Then(seated.Drain))
			break
		}
	}
	return r.View()
}

func (r *Rig) update(msg tea.Msg) {
	if _, work := r.Update(msg); work != nil {
		r.Waiting = append(r.Waiting, work)
	}
}

// Unwrap returns the board's screen that a model adapts, or else the model itself.
func Unwrap(s ui.Screen) any {
	if board, isBoard := s.(*boardui.Model); isBoard {
		return board.Screen()
	}
	return s
}

// Await does the background work until a text is on the screen, or with a ! before it, until it has gone.
func (r *Rig) Await(text string) {
	r.Helper()
	for wanted, absent := strings.CutPrefix(text, "!"); strings.Contains(r.Text(), wanted) == absent; {
		for _, work := range r.Waiting {
			go func() {
				select {
				case r.done <- work():
				case <-r.Env.Lifetime().Done():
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
