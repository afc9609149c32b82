package ui

import (
	"sync/atomic"
	"time"

	"github.com/charmbracelet/bubbles/spinner"
)

// A Clock is the screens' one source of time. Nothing else redraws an idle screen.
type Clock interface {
	Now() time.Time
	// WakeAt asks for one [Tick] at a time, in place of any asked for before. The zero time asks for none.
	WakeAt(time.Time)
}

// A Tick is the message that a Clock sends.
type Tick struct{}

type realClock struct{ timer *time.Timer }

func (realClock) Now() time.Time { return time.Now() }

func (c realClock) WakeAt(due time.Time) {
	if due.IsZero() {
		c.timer.Stop()
	} else {
		c.timer.Reset(time.Until(due))
	}
}

type alarm struct {
	due  time.Time
	then Then
}

// Now returns the clock's time.
func (c *Context) Now() time.Time { return c.app.clock.Now() }

// After does something once a delay has passed.
func (c *Context) After(delay time.Duration, then Then) {
	c.app.alarms = append(c.app.alarms, alarm{c.Now().Add(delay), then})
}

func (a *App) ringAlarms() {
	now, set := a.clock.Now(), a.alarms
	a.alarms = nil
	for _, alarm := range set {
		if alarm.due.After(now) {
			a.alarms = append(a.alarms, alarm)
		} else {
			alarm.then()
		}
	}
}

// RedrawIn says that what is being drawn will have changed after a delay.
func (f *Frame) RedrawIn(delay time.Duration) {
	if due := f.Now.Add(delay); f.redraw.IsZero() || due.Before(f.redraw) {
		f.redraw = due
	}
}

// terminals counts those that this program is drawing on. Only a club has many.
var terminals atomic.Int32

// crowded reports whether there are so many that their animations, at a dozen frames a move, would hold moves up.
func crowded() bool { return terminals.Load() > 32 }

// Animates reports whether moves are to slide and flash.
func (c *Context) Animates() bool { return !c.app.settings.NoMotion && !crowded() }

// Spinner returns a character that turns for as long as it is drawn.
func (f *Frame) Spinner() string {
	s := spinner.Line
	s.FPS = Pick(crowded(), time.Second, s.FPS)
	f.RedrawIn(s.FPS - time.Duration(f.Now.UnixNano())%s.FPS)
	return s.Frames[f.Now.UnixNano()/int64(s.FPS)%int64(len(s.Frames))]
}
