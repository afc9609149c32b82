package tui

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

// A line is a line of text being typed.
type line struct {
	textinput.Model
	narrow bool
}

func newLine(value string, limit int) *line {
	l := &line{Model: textinput.New()}
	l.CharLimit = limit
	// Ctrl-V would read the clipboard of the machine that runs the program, which for a guest by ssh is the host's.
	l.KeyMap.Paste.SetEnabled(false)
	l.Cursor.SetMode(cursor.CursorStatic)
	l.SetValue(value)
	l.Focus()
	return l
}

// newNarrowLine returns a line for an address, a code or a number, which an input method must not widen.
func newNarrowLine(value string, limit int) *line {
	l := newLine(value, limit)
	l.narrow = true
	return l
}

// edit applies a key, and reports whether the text changed.
func (l *line) edit(msg tea.KeyMsg) bool {
	if keys := l.KeyMap; msg.Alt && !key.Matches(msg, keys.WordForward, keys.WordBackward, keys.DeleteWordForward, keys.DeleteWordBackward) {
		return false
	}
	if l.narrow && msg.Type == tea.KeyRunes {
		msg.Runes = []rune(strings.TrimSpace(text.Narrow(string(msg.Runes))))
	}
	if msg.Type == tea.KeyRunes {
		msg.Runes = []rune(text.Clean(string(msg.Runes), l.CharLimit))
	}
	before := l.Value()
	l.Model, _ = l.Update(msg)
	return l.Value() != before
}

// draw shows the text round the caret.
func (l *line) draw(f *frame, r image.Rectangle, style canvas.Style) {
	value, at := []rune(l.Value()), l.Position()
	under, after := " ", ""
	if at < len(value) {
		under, after = string(value[at]), string(value[at+1:])
	}
	f.Within(r, func() {
		f.Fill(r, style)
		x := f.Text(r.Min.X, r.Min.Y, canvas.Tail(string(value[:at]), r.Dx()-2), style)
		f.caret = &image.Point{x, r.Min.Y}
		f.Text(f.Text(x, r.Min.Y, under, f.Focus), r.Min.Y, after, style)
	})
}
