package boardui

import (
	"sync/atomic"
	"time"

	"github.com/charmbracelet/bubbles/spinner"
)

// RedrawIn says that what is being drawn will have changed after a delay.
func (f *Frame) RedrawIn(delay time.Duration) {
	if due := f.Now.Add(delay); f.redraw.IsZero() || due.Before(f.redraw) {
		f.redraw = due
	}
}

// RedrawAt returns when the frame will next have changed, or the zero time if nothing in it moves.
func (f *Frame) RedrawAt() time.Time { return f.redraw }

// maxAnimatedTerminals is the most terminals on which moves are animated. Only a club has more, and there a dozen
// frames for each move would delay other people's moves.
const maxAnimatedTerminals = 32

var terminals atomic.Int32

// CountTerminal counts one more terminal that this program draws on, until done is called.
func CountTerminal() (done func()) {
	terminals.Add(1)
	return func() { terminals.Add(-1) }
}

func hasManyTerminals() bool { return terminals.Load() > maxAnimatedTerminals }

// Animates reports whether moves should slide and flash.
func (c *Context) Animates() bool { return !c.Chosen.NoMotion && !hasManyTerminals() }

// Spinner returns a character that turns for as long as it is drawn.
func (f *Frame) Spinner() string {
	s := spinner.Line
	if hasManyTerminals() {
		s.FPS = time.Second
	}
	f.RedrawIn(s.FPS - time.Duration(f.Now.UnixNano())%s.FPS)
	return s.Frames[f.Now.UnixNano()/int64(s.FPS)%int64(len(s.Frames))]
}
