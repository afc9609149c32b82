package boardui

import (
	"image"
	"slices"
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
	Now time.Time
	// Caret is where typed text goes, or nil.
	Caret *image.Point

	targets []mouseTarget
	markers ui.Markers
	// redraw is when the picture will next have changed. It is zero if nothing in it moves.
	redraw time.Time
	// exceededLimit is the limit of an input on the top screen that was given more text than fits, or 0.
	exceededLimit int
}

// A mouseTarget is an area, or the zones with a name, that answers either clicks or the wheel.
type mouseTarget struct {
	area  image.Rectangle
	zone  string
	click func(zoneIndex int)
	wheel func(lines int)
}

// Row returns a rectangle that is one row high.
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
	f.targets = f.targets[:0]
	f.markers.Reset()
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
	f.targets = append(f.targets, mouseTarget{area: r, click: func(int) { click() }})
}

// OnWheel makes r answer the wheel.
func (f *Frame) OnWheel(r image.Rectangle, wheel func(lines int)) {
	f.targets = append(f.targets, mouseTarget{area: r, wheel: wheel})
}

// dispatchMouse gives a click or a turn of the wheel to the topmost target that wants it, and reports whether any did.
func (f *Frame) dispatchMouse(msg tea.MouseMsg) bool {
	at := image.Pt(msg.X, msg.Y)
	hits := f.markers.At(at)
	for _, target := range slices.Backward(f.targets) {
		index, isInZone := hits.In(target.zone)
		switch {
		case !isInZone && !at.In(target.area):
			continue
		case target.click != nil && IsPress(msg):
			if msg.Button == tea.MouseButtonLeft {
				target.click(index)
			}
		case target.wheel != nil && msg.Button == tea.MouseButtonWheelUp:
			target.wheel(-1)
		case target.wheel != nil && msg.Button == tea.MouseButtonWheelDown:
			target.wheel(1)
		default:
			continue
		}
		return true
	}
	return false
}

// Line draws one line, cut to the width of r, and returns the column after it.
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

// Status replaces the text of the line above the keys.
func (f *Frame) Status(s string, style canvas.Style) {
	r := f.StatusRow()
	f.Clear(r, 0)
	f.Line(r, r.Min.Y, s, style)
}

// Alert shows a status that must be read whole. It covers the rows above the status line if it needs them.
func (f *Frame) Alert(s string, style canvas.Style) {
	const maxRows = 4
	r := f.StatusRow()
	r.Min.Y -= min(len(canvas.Wrap(s, r.Dx())), maxRows) - 1
	f.Clear(r, 0)
	f.Paragraph(r, s, style)
}

// Body returns all of the frame above the status line.
func (f *Frame) Body() image.Rectangle { return image.Rect(0, 0, f.Width, f.Height-2) }

// Right draws a text against the right edge of r, and returns where it starts.
func (f *Frame) Right(r image.Rectangle, y int, s string, style canvas.Style) int {
	x := r.Max.X - canvas.Width(s)
	f.Text(x, y, s, style)
	return x
}
