package boardui

import (
	"image"

	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
)

// A panel smaller than this cannot spare the rows and columns that a border takes.
const (
	minBorderedWidth  = 30
	minBorderedHeight = 7
)

// A Panel is a [component.Card] at a place in a frame. Panels fill the corners that a board leaves free, so they cannot
// be joined to it as blocks of text.
type Panel struct {
	component.Card
	Corner image.Point
	// Tint is the background, or 0 for the terminal's own.
	Tint canvas.Colour
}

// NewPanel returns a panel with a border that fills r. The title and the note are plain text, and may be empty.
func (f *Frame) NewPanel(r image.Rectangle, title, note string) Panel {
	card := component.Card{
		Title: f.Strong.Render(title), Note: f.Faint.Render(note), Width: r.Dx(), Height: r.Dy(), Border: f.Border,
	}
	return Panel{Card: card, Corner: r.Min}
}

// NewAdaptivePanel is like [Frame.NewPanel], but leaves the border out if r is small.
func (f *Frame) NewAdaptivePanel(r image.Rectangle, title, note string) Panel {
	panel := f.NewPanel(r, title, note)
	panel.Borderless = r.Dx() < minBorderedWidth || r.Dy() < minBorderedHeight
	return panel
}

// Inside returns the part of the frame that shows the panel's contents.
func (p Panel) Inside() image.Rectangle {
	top, _, side := p.Margins()
	corner := p.Corner.Add(image.Pt(side, top))
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(p.InnerSize()))}
}

// Draw draws the panel with some styled lines, over whatever was there.
func (p Panel) Draw(f *Frame, lines ...string) {
	r := image.Rectangle{Min: p.Corner, Max: p.Corner.Add(image.Pt(p.Width, p.Height))}
	f.Clear(r, p.Tint)
	f.Place(r, p.Render(lines))
}

// Place draws a component's view in r. The view's zones answer the mouse through [Frame.OnZone], and a [ui.Cursor] in
// it moves the caret.
func (f *Frame) Place(r image.Rectangle, view string) {
	if r.Empty() {
		return
	}
	f.markers.Cursor = nil
	f.Within(r, func() { f.DrawStyled(r.Min, view, f.markers.Add) })
	if cursor := f.markers.Cursor; cursor != nil && cursor.In(r) {
		f.Caret = cursor
	}
}

// OnZone makes the left button call a function in each [ui.Zone] with a name. The function gets the zone's index.
func (f *Frame) OnZone(name string, click func(index int)) {
	f.targets = append(f.targets, mouseTarget{zone: name, click: click})
}
