package boardui

import (
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

// An Input is a line of text that is typed beside a board.
type Input struct{ *component.Input }

// NewInput returns an input of at most limit characters.
func NewInput(value string, limit int) *Input { return &Input{component.NewInput(value, limit)} }

// NewTextInput returns an input that has no limit, and keeps line breaks.
func NewTextInput(value string) *Input { return &Input{component.NewTextInput(value)} }

// NewNarrowInput returns an input that turns full-width characters into ASCII.
func NewNarrowInput(value string, limit int) *Input {
	return &Input{component.NewNarrowInput(value, limit)}
}

// Take applies any key but Enter and Esc, and reports whether it did.
func (in *Input) Take(msg tea.KeyMsg) bool {
	if msg.Type == tea.KeyEnter || msg.Type == tea.KeyEsc {
		return false
	}
	in.Edit(msg)
	return true
}

// Draw draws the text round the cursor.
func (in *Input) Draw(f *Frame, r image.Rectangle, style canvas.Style) {
	const cursorRoom = 2
	if in.Overflowed() {
		f.exceededLimit = in.CharLimit
	}
	before, under, after := in.Around()
	f.Within(r, func() {
		f.Fill(r, style)
		x := f.Text(r.Min.X, r.Min.Y, canvas.Tail(before, r.Dx()-cursorRoom), style)
		f.Caret = &image.Point{X: x, Y: r.Min.Y}
		x = f.Text(x, r.Min.Y, under, f.Focus)
		f.Text(x, r.Min.Y, after, style)
	})
}

// DrawOverflowWarning warns if an input that has been drawn is full. It does not cover an input on the status line.
func (f *Frame) DrawOverflowWarning(env *ui.Env) {
	if f.exceededLimit == 0 {
		return
	}
	r := f.StatusRow()
	if f.Caret != nil && f.Caret.Y == r.Min.Y {
		r = r.Sub(image.Pt(0, 1))
	}
	f.Clear(r, 0)
	f.Line(r, r.Min.Y, component.OverflowWarning(env, f.exceededLimit), f.Warning)
}
