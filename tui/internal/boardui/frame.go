package boardui

import (
	"image"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/ui"
)

// A Frame is the picture being drawn, with the parts of it that answer the mouse.
type Frame struct {
	canvas.Canvas
	*theme.Theme
	zones  []zone
	Now    time.Time
	Caret  *image.Point // where typing goes, if anywhere
	redraw time.Time    // when it will next have changed; zero if nothing in it moves

	// exceededLimit is the limit of an input on the top screen that was given more text than fits, or 0.
	exceededLimit int
}

type zone struct {
	image.Rectangle
	click func()
	wheel func(lines int)
}

// Row returns a stretch of one row.
func Row(x, y, width int) image.Rectangle { return image.Rect(x, y, x+max(width, 0), y+1) }

// Begin blanks the frame.
func (f *Frame) Begin(size image.Point, now time.Time) {
	f.Reset(size.X, size.Y)
	f.ForgetInput()
	f.Now = now
	f.redraw = time.Time{}
}

// ForgetInput drops the buttons and the cursor that have been drawn so far.
func (f *Frame) ForgetInput() {
	f.zones = f.zones[:0]
	f.Caret = nil
	f.exceededLimit = 0
}

// UseAppearance makes the frame draw with a terminal's theme and character set.
func (f *Frame) UseAppearance(env *ui.Env) {
	f.Theme = env.Theme
	f.ASCII = env.ASCIISymbols
	f.OnlyASCII = env.ASCIIOnly
}

// OnClick makes r answer the left button.
func (f *Frame) OnClick(r image.Rectangle, click func()) {
	f.zones = append(f.zones, zone{Rectangle: r, click: click})
}

// OnWheel makes r answer the wheel.
func (f *Frame) OnWheel(r image.Rectangle, wheel func(lines int)) {
	f.zones = append(f.zones, zone{Rectangle: r, wheel: wheel})
}

// react hands a click or a turn of the wheel to the topmost zone that wants it.
func (f *Frame) react(msg tea.MouseMsg, at image.Point) bool {
	for _, z := range slices.Backward(f.zones) {
		switch {
		case !at.In(z.Rectangle):
			continue
		case z.click != nil && IsPress(msg):
			if msg.Button == tea.MouseButtonLeft {
				z.click()
			}
		case z.wheel != nil && msg.Button == tea.MouseButtonWheelUp:
			z.wheel(-1)
		case z.wheel != nil && msg.Button == tea.MouseButtonWheelDown:
			z.wheel(1)
		default:
			continue
		}
		return true
	}
	return false
}

// Line draws one line, cut to the width of r.
func (f *Frame) Line(r image.Rectangle, y int, s string, style canvas.Style) int {
	return f.Text(r.Min.X, y, canvas.Fit(s, r.Dx()), style)
}

// Paragraph draws as much of s as fits in r.
func (f *Frame) Paragraph(r image.Rectangle, s string, style canvas.Style) {
	y := r.Min.Y
	for _, line := range canvas.Wrap(s, r.Dx()) {
		if y < r.Max.Y {
			f.Text(r.Min.X, y, line, style)
			y++
		}
	}
}

// StatusRow returns the line above the keys.
func (f *Frame) StatusRow() image.Rectangle { return Row(1, f.Height-2, f.Width-2) }

// Status fills the line above the keys.
func (f *Frame) Status(s string, style canvas.Style) {
	r := f.StatusRow()
	f.Clear(r, 0)
	f.Line(r, r.Min.Y, s, style)
}

// Alert is Status for what must be read whole: it takes the rows above if it needs them.
func (f *Frame) Alert(s string, style canvas.Style) {
	r := f.StatusRow()
	r.Min.Y -= min(len(canvas.Wrap(s, r.Dx())), 4) - 1
	f.Clear(r, 0)
	f.Paragraph(r, s, style)
}

// PushButton draws a label that can be pressed on a colour or in brackets, and one that cannot dimmed.
func (f *Frame) PushButton(r image.Rectangle, label string, style canvas.Style, live bool, click func()) {
	if !live {
		style = f.Path
	}
	f.Fill(r, style)
	f.Centre(r.Min.X, r.Min.Y, r.Dx(), label, style)
	if live && style.BG == 0 && canvas.Width(label)+2 <= r.Dx() {
		f.Set(r.Min.X, r.Min.Y, '[', style)
		f.Set(r.Max.X-1, r.Min.Y, ']', style)
	}
	f.OnClick(r, click)
}

// Window draws a box in the middle of the frame, and returns its inside, less a margin.
func (f *Frame) Window(width, height int, title string) image.Rectangle {
	size := image.Pt(min(width+4, f.Width), min(height+2, f.Height-2))
	corner := image.Pt(f.Width, f.Height-2).Sub(size).Div(2)
	box := image.Rectangle{corner, corner.Add(size)}
	f.OnClick(box, func() {})
	inside := f.Box(box, title, f.Accent, f.Accent)
	inside.Min.X, inside.Max.X = inside.Min.X+1, inside.Max.X-1
	return inside
}

// Body returns all of the frame above the status line.
func (f *Frame) Body() image.Rectangle { return image.Rect(0, 0, f.Width, f.Height-2) }

// Sheet draws a heading in an area, and returns the room below it. It stays put as its height changes, since the
// pointer does.
func (f *Frame) Sheet(area image.Rectangle, heading string, height int) image.Rectangle {
	left, top := area.Min.X+(area.Dx()-ui.MinWidth)/2+2, area.Min.Y+max((area.Dy()-ui.MinHeight+2)/3, 0)
	f.Text(left, top, heading, f.Accent)
	return image.Rect(left, top+2, left+ui.MinWidth-4, min(top+2+height, area.Max.Y))
}

// Card draws a panel with a heading, and a note at the right of it. It returns the room below the heading, less a
// margin.
// It takes one row, where a box would take two, and on a terminal with no tints the heading is a rule.
func (f *Frame) Card(r image.Rectangle, heading, note string) image.Rectangle {
	f.Clear(r, f.Panel)
	inside, y := image.Rect(r.Min.X+1, r.Min.Y+1, r.Max.X-1, r.Max.Y), r.Min.Y
	if !f.Shaded() {
		f.Text(r.Min.X, y, strings.Repeat("─", r.Dx()), f.Border)
	}
	x := f.Line(inside, y, heading, f.Accent)
	if canvas.Width(note) < inside.Max.X-x {
		f.Right(inside, y, note, f.Faint)
	}
	return inside
}

// Right draws a text against the right edge of r, and returns where it starts.
func (f *Frame) Right(r image.Rectangle, y int, s string, style canvas.Style) int {
	x := r.Max.X - canvas.Width(s)
	f.Text(x, y, s, style)
	return x
}
