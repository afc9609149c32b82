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
	b.cursor, b.keyboard = here, false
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
	case boardui.IsPress(msg) && msg.Button == tea.MouseButtonRight && b.picked == spot{}:
		b.mark()
	case boardui.IsPress(msg) && (msg.Button != tea.MouseButtonLeft || here == spot{}):
		b.picked, b.drag = spot{}, drag{}
	case boardui.IsPress(msg):
		b.drag = drag{from: here, picked: b.picked == spot{} || b.changesMind(here)}
		if b.drag.picked {
			b.pick(here)
		}
	case was.from == spot{}:
	case msg.Action == tea.MouseActionRelease:
		b.drag = drag{}
		if was.moved || !was.picked {
			b.drop(here)
		}
	case msg.Action == tea.MouseActionMotion && msg.Button == tea.MouseButtonNone:
		// The button was let go outside the window.
		b.picked, b.drag = spot{}, drag{}
	}
}
