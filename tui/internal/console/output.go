package console

import (
	"bytes"
	"image"
	"io"
	"os"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"jadewar/internal/base/crash"
)

// Output passes frames on to a terminal, and after each puts the real cursor
// where typing goes, which is where an input method opens its candidates.
type Output struct {
	mu       sync.Mutex
	terminal io.Writer
	caret    *image.Point
	left     bool // the shell has the screen, and nothing is written
	crashed  func(error)
}

// NewOutput returns an Output, and the writer to give to Bubble Tea. If writing panics, it calls crashed.
func NewOutput(terminal io.Writer, crashed func(error)) (*Output, io.Writer) {
	out := &Output{terminal: terminal, crashed: crashed}
	if file, ok := terminal.(*os.File); ok {
		return out, fileOutput{out, file}
	}
	return out, out
}

// fileOutput lets Bubble Tea find the terminal's size through its descriptor.
type fileOutput struct {
	*Output
	file *os.File
}

func (f fileOutput) Fd() uintptr                { return f.file.Fd() }
func (f fileOutput) Read(p []byte) (int, error) { return f.file.Read(p) }
func (f fileOutput) Close() error               { return nil }

// SetCaret says where the cursor goes after the next frame, or with nil that nothing is being typed.
func (o *Output) SetCaret(at *image.Point) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.caret = at
}

// Bell rings the terminal's bell.
func (o *Output) Bell() { _, _ = o.Write([]byte{ansi.BEL}) }

func (o *Output) Write(p []byte) (n int, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.left {
		return len(p), nil
	}
	frame := p
	if o.caret != nil && bytes.HasPrefix(p, []byte(ansi.CursorHomePosition)) {
		frame = append(bytes.Clone(p), ansi.CursorPosition(o.caret.X+1, o.caret.Y+1)...)
	}
	if crashed := crash.Catch(func() { n, err = o.terminal.Write(frame) }); crashed != nil {
		o.crashed(crashed)
	}
	return min(n, len(p)), err
}

// SetTitle sets the title of the terminal's window.
func (o *Output) SetTitle(title string) { _, _ = o.Write([]byte(ansi.SetWindowTitle(title))) }

// PushTitle has the terminal remember its title, and PopTitle puts that back, or else none.
const (
	PushTitle = "\x1b[22;0t"
	PopTitle  = "\x1b]2;\a\x1b[23;0t"
)
