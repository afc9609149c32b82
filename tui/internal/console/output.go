package console

import (
	"image"
	"io"
	"os"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"jadewar/internal/base/crash"
)

const (
	saveTitle    = "\x1b[22;0t"
	restoreTitle = "\x1b]2;\a\x1b[23;0t"

	// erasePicture blanks the screen and puts the cursor at the top. It erases the first row and the other rows in two
	// steps, because many terminals copy the screen to their scrollback, ranks included, when all of it is erased
	// at once.
	erasePicture = ansi.ResetStyle + ansi.CursorHomePosition + ansi.EraseEntireLine +
		"\x1b[2;1H" + ansi.EraseScreenBelow + ansi.CursorHomePosition

	// enterScreen takes the screen over. Where there is no alternate screen, erasing all of it at once lets the
	// terminal keep the shell's text in its scrollback.
	enterScreen = saveTitle + ansi.SetModeAltScreenSaveCursor + ansi.EraseEntireScreen +
		ansi.HideCursor + ansi.SetModeBracketedPaste
	// leaveScreen gives the screen back. It erases the picture first, which would stay where there is no
	// alternate screen.
	leaveScreen = erasePicture + mouseOff + ansi.ResetModeBracketedPaste + ansi.ResetModeAltScreenSaveCursor +
		ansi.ShowCursor + restoreTitle

	// mouseOn asks for clicks, then for drags, and then for all movement. A terminal keeps the last mode that it knows.
	mouseOn = ansi.SetModeMouseNormal + ansi.SetModeMouseButtonEvent + ansi.SetModeMouseAnyEvent +
		ansi.SetModeMouseExtSgr
	mouseOff = ansi.ResetModeMouseAnyEvent + ansi.ResetModeMouseButtonEvent + ansi.ResetModeMouseNormal +
		ansi.ResetModeMouseExtSgr
)

// A Picture is all that a terminal should be showing.
type Picture struct {
	Lines string       // one for each row, from the top
	Caret *image.Point // where the cursor goes, which is where an input method opens its candidates
	Title string
	Mouse bool
}

// Output keeps a terminal showing the latest Picture. It writes as soon as there is a new one, and never wakes
// otherwise, whereas Bubble Tea's renderer wakes on every tick. A slow terminal skips pictures, and blocks nothing.
type Output struct {
	terminal io.Writer
	crashed  func(error)
	wake     chan struct{}
	painter  sync.WaitGroup

	mu   sync.Mutex
	next Picture
	once string // sequences to send with the next picture

	writing sync.Mutex
	entered bool     // This is false while the shell has the screen.
	shown   *Picture // nil if what the terminal shows is not known
	buffer  []byte   // This is used again for each picture.
}

// NewOutput returns an Output, which must be closed. If writing panics, it calls crashed.
func NewOutput(terminal io.Writer, crashed func(error)) *Output {
	o := &Output{terminal: terminal, crashed: crashed, wake: make(chan struct{}, 1)}
	o.painter.Go(func() {
		for range o.wake {
			o.paint()
		}
	})
	return o
}

// Show replaces the picture.
func (o *Output) Show(p Picture) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.next = p
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

// Bell rings the terminal's bell with the next picture.
func (o *Output) Bell() { o.sendOnce(string(rune(ansi.BEL))) }

// Copy asks the terminal to put a text on its own machine's clipboard, with the next picture.
func (o *Output) Copy(text string) { o.sendOnce(ansi.SetSystemClipboard(text)) }

func (o *Output) sendOnce(sequence string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !strings.Contains(o.once, sequence) {
		o.once += sequence
	}
}

// Forget forgets what the terminal shows, so that all of the next picture is written.
func (o *Output) Forget() {
	o.writing.Lock()
	defer o.writing.Unlock()
	o.shown = nil
}

// Size returns the size of the terminal, if it is a file that has one.
func (o *Output) Size() (size tea.WindowSizeMsg, known bool) {
	file, isFile := o.terminal.(*os.File)
	if !isFile {
		return size, false
	}
	var err error
	size.Width, size.Height, err = term.GetSize(int(file.Fd()))
	return size, err == nil
}

// Enter switches to the program's own screen.
func (o *Output) Enter() { o.switchScreen(true, enterScreen) }

func (o *Output) leave() { o.switchScreen(false, leaveScreen) }

// Close gives the screen back as it was.
func (o *Output) Close() {
	close(o.wake)
	o.painter.Wait()
	o.leave()
}

func (o *Output) switchScreen(entered bool, sequences string) {
	o.writing.Lock()
	defer o.writing.Unlock()
	if o.entered != entered {
		o.entered = entered
		o.shown = nil
		o.write([]byte(sequences))
	}
}

func (o *Output) write(p []byte) {
	// A terminal that has gone also ends its input, which is what stops the screens.
	if err := crash.Catch(func() { _, _ = o.terminal.Write(p) }); err != nil {
		o.crashed(err)
	}
}

func (o *Output) paint() {
	o.writing.Lock()
	defer o.writing.Unlock()
	o.mu.Lock()
	next := o.next
	once := o.once
	o.once = ""
	o.mu.Unlock()
	if !o.entered {
		return
	}
	o.buffer = append(appendChanges(o.buffer[:0], o.shown, next), once...)
	if len(o.buffer) > 0 {
		o.shown = &next
		o.write(o.buffer)
	}
}

// appendChanges appends the output that turns one picture into another. If from is nil, it redraws everything.
func appendChanges(out []byte, from *Picture, to Picture) []byte {
	start := len(out)
	if from == nil {
		from = &Picture{Mouse: !to.Mouse}
		out = append(out, erasePicture...)
	}
	if to.Title != from.Title {
		out = append(out, ansi.SetWindowTitle(to.Title)...)
	}
	if to.Mouse && !from.Mouse {
		out = append(out, mouseOn...)
	} else if from.Mouse && !to.Mouse {
		out = append(out, mouseOff...)
	}
	old := strings.Split(from.Lines, "\n")
	for y, line := range strings.Split(to.Lines, "\n") {
		if y >= len(old) || line != old[y] {
			out = append(out, ansi.CursorPosition(1, y+1)...)
			out = append(out, line...)
			out = append(out, '\r')
		}
	}
	if to.Caret != nil && (len(out) > start || from.Caret == nil || *from.Caret != *to.Caret) {
		out = append(out, ansi.CursorPosition(to.Caret.X+1, to.Caret.Y+1)...)
	}
	return out
}
