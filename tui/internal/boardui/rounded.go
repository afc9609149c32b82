package boardui

import (
	"image"

	"jadewar/tui/internal/canvas"
)

// A panel smaller than this cannot spare the rows and columns that a border takes.
const (
	minRoundedWidth  = 30
	minRoundedHeight = 7
)

// HasRoomForBorder reports whether [Frame.RoundedCard] draws a border round r.
func HasRoomForBorder(r image.Rectangle) bool {
	return r.Dx() >= minRoundedWidth && r.Dy() >= minRoundedHeight
}

// RoundedCard draws a panel with a heading, and a note at the right of it, and returns its padded inside.
// A small panel has no border, and its heading takes its first row.
func (f *Frame) RoundedCard(r image.Rectangle, heading, note string) image.Rectangle {
	if !HasRoomForBorder(r) {
		f.Clear(r, 0)
		inside := image.Rect(r.Min.X+1, r.Min.Y+1, r.Max.X-1, r.Max.Y)
		end := f.Line(inside, r.Min.Y, heading, f.Strong)
		if canvas.Width(note) < inside.Max.X-end {
			f.Right(inside, r.Min.Y, note, f.Faint)
		}
		return inside
	}
	inside := f.RoundedBorder(r, f.Border)
	end := f.Text(r.Min.X+1, r.Min.Y, " "+canvas.Fit(heading, inside.Dx())+" ", f.Strong)
	if note != "" && canvas.Width(note) < inside.Max.X-end {
		f.Right(r.Inset(1), r.Min.Y, " "+note+" ", f.Faint)
	}
	return inside
}

// RoundedBorder draws a border with no heading round r, and returns its padded inside.
func (f *Frame) RoundedBorder(r image.Rectangle, border canvas.Style) image.Rectangle {
	inside := f.Box(r, "", border, border)
	inside.Min.X++
	inside.Max.X--
	return inside
}
