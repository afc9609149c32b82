package console

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/sys/windows"
)

// sizePoll is how often the window is measured: Windows has no signal for a change.
const sizePoll = 200 * time.Millisecond

// makeRaw makes the console send escape sequences, as a Unix terminal does. Bubble Tea would otherwise read key events,
// in which a paste looks the same as typing.
func (l *Local) makeRaw() error {
	keyboard := windows.Handle(l.keyboard.Fd())
	screen := windows.InvalidHandle
	if file, isFile := l.output.terminal.(*os.File); isFile {
		screen = windows.Handle(file.Fd())
	}
	var keyboardMode, screenMode uint32
	if err := windows.GetConsoleMode(keyboard, &keyboardMode); err != nil {
		return err
	}
	// The extended flags, with none of them set, keep the mouse from selecting text.
	const rawMode = windows.ENABLE_VIRTUAL_TERMINAL_INPUT | windows.ENABLE_EXTENDED_FLAGS
	if err := windows.SetConsoleMode(keyboard, rawMode); err != nil {
		return err
	}
	_ = windows.GetConsoleMode(screen, &screenMode)
	_ = windows.SetConsoleMode(screen, screenMode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	l.restore = func() {
		_ = windows.SetConsoleMode(keyboard, keyboardMode)
		_ = windows.SetConsoleMode(screen, screenMode)
	}
	return nil
}

// Read reads from the keyboard. It passes Ctrl-Z on as a key, although Go reports it as the end of the input.
func (l *Local) Read(p []byte) (int, error) {
	n, err := l.keyboard.Read(p)
	if errors.Is(err, io.EOF) {
		return copy(p, "\x1a"), nil
	}
	return n, err
}

// catchSignals does nothing, because Windows has no signals for job control or for the window's size.
func (*Local) catchSignals() {}

// Watch sends the window's size when it changes, until ctx ends.
func (l *Local) Watch(ctx context.Context, send func(tea.Msg)) {
	for sent := (tea.WindowSizeMsg{}); ctx.Err() == nil; time.Sleep(sizePoll) {
		if size, known := l.output.Size(); known && size != sent {
			sent = size
			send(size)
		}
	}
}

// CanSuspend is false: Windows has no job control.
func (*Local) CanSuspend() bool { return false }

// Suspend does nothing.
func (*Local) Suspend() {}

// Resume does nothing.
func (*Local) Resume(context.Context) error { return nil }
