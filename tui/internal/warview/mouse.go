package warview

import (
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/boardui"
)

// A drag is a press of the mouse button that has not been released.
type drag struct {
	from   spot
	picked bool // the press itself picked the piece up
	moved  bool
}

func (b *board) spotAt(at image.Point) spot {
	for _, rip := range b.ripSpots {
		if at.In(rip.Rectangle) {
			return spot{inRIP: true, kind: rip.kind}
		}
	}
	if p, found := b.layout.PointAt(at); found && !b.view.Rules().Closed(p) {
		return mapSpot(p)
	}
	return spot{}
}

func (b *board) Mouse(msg tea.MouseMsg) {
	b.mouseAt = image.Pt(msg.X, msg.Y)
	here := b.spotAt(b.mouseAt)
	b.cursor = here
	b.keyboard = false
	if here != b.stale {
		b.stale = spot{}
	}
	if b.drag.from != (spot{}) && here != b.drag.from && !b.drag.moved && !boardui.IsPress(msg) {
		b.drag.moved = true
		if !b.drag.picked {
			b.pick(b.drag.from)
		}
	}
	switch was := b.drag; {
	case boardui.IsPress(msg):
		b.press(msg.Button, here)
	case was.from == spot{}:
	case msg.Action == tea.MouseActionRelease:
		b.drag = drag{}
		if was.moved || !was.picked {
			b.drop(here)
		}
	case msg.Action == tea.MouseActionMotion && msg.Button == tea.MouseButtonNone:
		// The button was let go outside the window.
		b.putBack()
	}
}

func (b *board) press(button tea.MouseButton, here spot) {
	switch {
	case button == tea.MouseButtonRight && b.picked == spot{}:
		b.mark()
	case button != tea.MouseButtonLeft || here == spot{}:
		b.putBack()
	default:
		b.drag = drag{from: here, picked: b.picked == spot{} || b.changesMind(here)}
		if b.drag.picked {
			b.pick(here)
		}
	}
}

// putBack leaves the picked piece where it was, and ends any drag.
func (b *board) putBack() {
	b.picked = spot{}
	b.drag = drag{}
}
