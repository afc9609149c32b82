package ui

import (
	"image"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/text"
	"jadewar/tui/internal/canvas"
)

// NoLimit is the limit of an input that takes any number of characters.
const NoLimit = 0

const (
	// lineBreak stands for a line break inside the model, which would turn a real one into a space.
	// Unicode reserves this code point for a program's own use, so no text has it.
	lineBreak = "\ufdd0"
	// lineBreakSign is drawn in its place.
	lineBreakSign = "¶"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// An Input is a line of text being typed.
type Input struct {
	textinput.Model
	narrow     bool
	keepsLines bool
	overflowed bool // some of the last text that was put in did not fit
}

// NewInput returns an input of at most limit characters. Line breaks that are pasted into it become spaces.
func NewInput(value string, limit int) *Input {
	l := &Input{Model: textinput.New()}
	l.CharLimit = limit
	// Ctrl-V would read the clipboard of the machine that runs the program, which for a guest by ssh is the host's.
	l.KeyMap.Paste.SetEnabled(false)
	l.Cursor.SetMode(cursor.CursorStatic)
	l.overflowed = !l.hasRoomFor(utf8.RuneCountInString(value))
	l.SetValue(value)
	l.Focus()
	return l
}

// NewTextInput returns an input that has no limit, and keeps the line breaks of its value and of what is pasted.
func NewTextInput(value string) *Input {
	l := NewInput(strings.ReplaceAll(value, "\n", lineBreak), NoLimit)
	l.keepsLines = true
	return l
}

// Value returns the text.
func (l *Input) Value() string { return strings.ReplaceAll(l.Model.Value(), lineBreak, "\n") }

func (l *Input) hasRoomFor(characters int) bool {
	return l.CharLimit == NoLimit || utf8.RuneCountInString(l.Model.Value())+characters <= l.CharLimit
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
	l.overflowed = false
	if msg.Type == tea.KeyRunes || msg.Type == tea.KeySpace {
		msg.Runes = l.clean(msg)
		l.overflowed = !l.hasRoomFor(len(msg.Runes))
	}
	l.Model, _ = l.Update(msg)
	return true
}

// clean returns the characters of a key or a paste as the input holds them.
func (l *Input) clean(msg tea.KeyMsg) []rune {
	typed := strings.ReplaceAll(lineEnds.Replace(string(msg.Runes)), lineBreak, "")
	if l.keepsLines {
		typed = strings.ReplaceAll(typed, "\n", lineBreak)
	} else {
		typed = strings.Trim(typed, "\n")
	}
	if l.narrow && msg.Type == tea.KeyRunes {
		typed = strings.TrimSpace(text.ToHalfWidth(typed))
	}
	return []rune(text.Clean(typed, len(typed)))
}

// Draw shows the text round the caret. The model's own View does not say where that is, which an input method needs.
func (l *Input) Draw(f *Frame, r image.Rectangle, style canvas.Style) {
	if l.overflowed {
		f.exceededLimit = l.CharLimit
	}
	value := []rune(strings.ReplaceAll(l.Model.Value(), lineBreak, lineBreakSign))
	at := l.Position()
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
