package ui

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/tui/internal/canvas"
)

// A view is only a string, so it says where the mouse can click and where the cursor belongs with invisible markers.
// The root model finds them after the whole frame has been laid out.

const (
	cursorLabel  = "cursor"
	zoneEndLabel = "end"
)

// Cursor marks the place in a view where the terminal's cursor rests. Put it at the focused item: screen readers follow
// the cursor, and an input method opens its candidates there. If a view has several, the last one counts.
var Cursor = canvas.Marker(cursorLabel)

// Zone marks part of a view as something that answers the mouse. The name must be ASCII, without spaces or colons.
// The index tells apart the zones that share a name, such as the rows of a list. Zones may be nested.
func Zone(name string, index int, view string) string {
	start := canvas.Marker(name + ":" + strconv.Itoa(index))
	end := canvas.Marker(zoneEndLabel)
	// Each line is marked by itself, because a join may put other text between them.
	return start + strings.ReplaceAll(view, "\n", end+"\n"+start) + end
}

// Hits are the zones under the mouse pointer, from the innermost outwards.
type Hits []zoneID

type zoneID struct {
	name  string
	index int
}

// In reports whether the pointer is in a zone with a name, and returns that zone's index.
func (h Hits) In(name string) (index int, found bool) {
	for _, id := range h {
		if id.name == name {
			return id.index, true
		}
	}
	return 0, false
}

// A ClickMsg says that the left mouse button was pressed.
type ClickMsg struct {
	Hits
	// Repeated says that this is the second click of a double click. It may have been aimed at the previous screen.
	Repeated bool
}

// A WheelMsg says that the wheel was turned. Lines is negative for a turn upwards.
type WheelMsg struct {
	Hits
	Lines int
}

// Markers collects the markers of a frame as it is drawn.
type Markers struct {
	// Cursor is nil if the frame has no [Cursor] marker.
	Cursor *image.Point
	open   []zoneRow
	closed []zoneRow
}

type zoneRow struct {
	id   zoneID
	area image.Rectangle
}

// Reset forgets all the markers.
func (m *Markers) Reset() { *m = Markers{open: m.open[:0], closed: m.closed[:0]} }

// Add records one marker. It is the callback for [canvas.Canvas.DrawStyled].
func (m *Markers) Add(label string, at image.Point) {
	switch name, index, isStart := strings.Cut(label, ":"); {
	case isStart:
		number, _ := strconv.Atoi(index)
		m.open = append(m.open, zoneRow{id: zoneID{name: name, index: number}, area: image.Rectangle{Min: at}})
	case label == cursorLabel:
		m.Cursor = &at
	case len(m.open) > 0:
		row := m.open[len(m.open)-1]
		m.open = m.open[:len(m.open)-1]
		row.area.Max = image.Pt(at.X, row.area.Min.Y+1)
		m.closed = append(m.closed, row)
	}
}

// At returns the zones that contain a point.
func (m *Markers) At(point image.Point) Hits {
	var hits Hits
	for _, row := range m.closed {
		if point.In(row.area) && !slices.Contains(hits, row.id) {
			hits = append(hits, row.id)
		}
	}
	return hits
}
