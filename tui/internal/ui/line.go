package ui

import (
	"image"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/text"
	"jadewar/tui/internal/canvas"
)

// An Input is a line of text being typed.
type Input struct {
	textinput.Model
	narrow bool
}

// NewInput returns an input of at most limit characters.
func NewInput(value string, limit int) *Input {
	l := &Input{Model: textinput.New()}
	l.CharLimit = limit
	// Ctrl-V would read the clipboard of the machine that runs the program, which for a guest by ssh is the host's.
	l.KeyMap.Paste.SetEnabled(false)
	l.Cursor.SetMode(cursor.CursorStatic)
	l.SetValue(value)
	l.Focus()
	return l
}

// NewNarrowInput returns an input for an address, a code or a number, which an input method must not widen.
func NewNarrowInput(value string, limit int) *Input {
	l := NewInput(value, limit)
	l.narrow = true
	return l
}

// Take applies any key but Enter and Esc, and reports whether it was one that it takes.
func (l *Input) Take(msg tea.KeyMsg) bool {
	if msg.Type == tea.KeyEnter || msg.Type == tea.KeyEsc {
		return false
	}
	if keys := l.KeyMap; msg.Alt && !key.Matches(msg, keys.WordForward, keys.WordBackward, keys.DeleteWordForward, keys.DeleteWordBackward) {
		return true
	}
	if l.narrow && msg.Type == tea.KeyRunes {
		msg.Runes = []rune(strings.TrimSpace(text.Narrow(string(msg.Runes))))
	}
	if msg.Type == tea.KeyRunes {
		msg.Runes = []rune(text.Clean(string(msg.Runes), l.CharLimit))
	}
	l.Model, _ = l.Update(msg)
	return true
}

// Draw shows the text round the caret. The model's own View does not say where that is, which an input method needs.
func (l *Input) Draw(f *Frame, r image.Rectangle, style canvas.Style) {
	value, at := []rune(l.Value()), l.Position()
	under, after := " ", ""
	if at < len(value) {
		under, after = string(value[at]), string(value[at+1:])
	}
	f.Within(r, func() {
		f.Fill(r, style)
		x := f.Text(r.Min.X, r.Min.Y, canvas.Tail(string(value[:at]), r.Dx()-2), style)
		f.Caret = &image.Point{x, r.Min.Y}
		f.Text(f.Text(x, r.Min.Y, under, f.Focus), r.Min.Y, after, style)
	})
}
