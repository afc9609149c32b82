package console

import (
	"io"
	"os"

	"golang.org/x/term"
)

// A Local is the terminal that this program was started in, as opposed to a guest's.
type Local struct {
	keyboard *os.File
	output   *Output
	restore  func() // This is nil unless the terminal is in raw mode.
	signals  chan os.Signal
}

// A Local sends these messages to the driver, which answers them with [Local.Suspend] and [Local.Resume].
type (
	// Stopping says that the program has been asked to suspend itself.
	Stopping struct{}
	// Continued says that the program goes on after being stopped.
	Continued struct{}
)

// OpenLocal puts a terminal in raw mode. It returns nil if keyboard is not one.
func OpenLocal(keyboard io.Reader, output *Output) (*Local, error) {
	file, isFile := keyboard.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) {
		return nil, nil
	}
	l := &Local{keyboard: file, output: output}
	// This comes first. Otherwise an early SIGTSTP would stop the program without giving the terminal back.
	l.catchSignals()
	return l, l.makeRaw()
}

// Close restores the modes that the terminal had before.
func (l *Local) Close() {
	if l.restore != nil {
		l.restore()
		l.restore = nil
	}
}
