package tui

import (
	"image"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

// A frame is the picture being drawn, with the parts of it that answer the mouse.
type frame struct {
	canvas.Canvas
	*theme.Theme
	zones []zone
	caret *image.Point
}

type zone struct {
	image.Rectangle
	click func()
	wheel func(lines int)
}

func row(x, y, width int) image.Rectangle { return image.Rect(x, y, x+max(width, 0), y+1) }

func (f *frame) begin(size image.Point) {
	f.Reset(size.X, size.Y)
	f.zones, f.caret = f.zones[:0], nil
}

func (f *frame) onClick(r image.Rectangle, click func()) {
	f.zones = append(f.zones, zone{Rectangle: r, click: click})
}

func (f *frame) onWheel(r image.Rectangle, wheel func(lines int)) {
	f.zones = append(f.zones, zone{Rectangle: r, wheel: wheel})
}

// react hands a click or a turn of the wheel to the topmost zone that wants it.
func (f *frame) react(msg tea.MouseMsg, at image.Point) bool {
	for _, z := range slices.Backward(f.zones) {
		switch {
		case !at.In(z.Rectangle):
			continue
		case z.click != nil && isPress(msg):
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

// ink returns a player's colour. At Jade no usual one is a stone's, since nobody owns a stone.
func (f *frame) ink(game string, p table.Player) theme.Ink {
	if game == games.JadeName {
		return f.Seat(3*p.Seat, p.Colour)
	}
	return f.Seat(p.Seat, p.Colour)
}

// write draws one line, cut to the width of r.
func (f *frame) write(r image.Rectangle, y int, s string, style canvas.Style) int {
	return f.Text(r.Min.X, y, canvas.Fit(s, r.Dx()), style)
}

// paragraph draws as much of s as fits in r.
func (f *frame) paragraph(r image.Rectangle, s string, style canvas.Style) {
	y := r.Min.Y
	for _, line := range canvas.Wrap(s, r.Dx()) {
		if y < r.Max.Y {
			f.Text(r.Min.X, y, line, style)
			y++
		}
	}
}

func (f *frame) statusRow() image.Rectangle { return row(1, f.Height-2, f.Width-2) }

// status fills the line above the keys.
func (f *frame) status(s string, style canvas.Style) {
	r := f.statusRow()
	f.Fill(r, "")
	f.write(r, r.Min.Y, s, style)
}

// notice is status for what must be read whole: it takes the rows above if it needs them.
func (f *frame) notice(s string) {
	r := f.statusRow()
	r.Min.Y -= min(len(canvas.Wrap(s, r.Dx())), 4) - 1
	f.Fill(r, "")
	f.paragraph(r, s, f.Warning)
}

// button draws a label that can be pressed in brackets, and one that cannot dimmed and without them.
func (f *frame) button(r image.Rectangle, label string, style canvas.Style, live bool, click func()) {
	if !live {
		style = f.Faint
	}
	f.Fill(r, style)
	f.Centre(r.Min.X+1, r.Min.Y, r.Dx()-2, label, style)
	if live {
		f.Set(r.Min.X, r.Min.Y, '[', style)
		f.Set(r.Max.X-1, r.Min.Y, ']', style)
	}
	f.onClick(r, click)
}

// window draws a box in the middle of the frame, and returns its inside, less a margin.
func (f *frame) window(width, height int, title string) image.Rectangle {
	size := image.Pt(min(width+4, f.Width), min(height+2, f.Height-2))
	corner := image.Pt(f.Width, f.Height-2).Sub(size).Div(2)
	box := image.Rectangle{corner, corner.Add(size)}
	f.onClick(box, func() {})
	inside := f.Box(box, title, f.Accent, f.Accent)
	inside.Min.X, inside.Max.X = inside.Min.X+1, inside.Max.X-1
	return inside
}

// sheet draws the heading of a full screen, and returns the room below it, centred.
func (f *frame) sheet(heading string, height int) image.Rectangle {
	left, top := (f.Width-minWidth)/2+2, max((f.Height-height-4)/3, 0)
	f.Text(left, top, heading, f.Accent)
	return image.Rect(left, top+2, left+minWidth-4, min(top+2+height, f.Height-2))
}
