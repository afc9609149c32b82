//go:build unix

package console

import (
	"io"

	"github.com/charmbracelet/x/ansi"
)

// leave puts the shell's screen back, and drops all frames until enter.
func (o *Output) leave() {
	o.switchScreen(true, ansi.ResetModeMouseAnyEvent+ansi.ResetModeMouseExtSgr+ansi.ResetModeBracketedPaste+
		ansi.ResetModeAltScreenSaveCursor+ansi.ShowCursor+PopTitle)
}

// enter undoes leave, but for the mouse, the title and the picture, which are the model's to repeat.
func (o *Output) enter() {
	o.switchScreen(false, PushTitle+ansi.SetModeAltScreenSaveCursor+ansi.HideCursor+ansi.SetModeBracketedPaste)
}

func (o *Output) switchScreen(left bool, sequences string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.left != left {
		o.left = left
		_, _ = io.WriteString(o.terminal, sequences)
	}
}
