package warview

import (
	"image"
	"slices"
	"strconv"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

// A messageLog is the list of messages as styled lines. It is kept until the position or its key changes.
type messageLog struct {
	key   messageLogKey
	lines []string
	// spots are relative to the top left of the list.
	spots []messageSpot
}

type messageLogKey struct {
	theme               *theme.Theme
	size                image.Point
	tileWidth, scrolled int
}

// renderMessages returns the messages that fit in a size, each after the number of its move.
func (b *board) renderMessages(t *theme.Theme, size image.Point) *messageLog {
	key := messageLogKey{theme: t, size: size, tileWidth: b.lineTileWidth(), scrolled: b.scrolled}
	if b.log.key == key {
		return &b.log
	}
	numberWidth := 0
	if !b.byHand {
		numberWidth = len(strconv.Itoa(b.timeline.after(len(b.events())).move)) + 1
	}
	list := b.chooseMessages(t, size.Sub(image.Pt(numberWidth, 0)))
	log := messageLog{key: key}
	for i, m := range list.messages {
		if list.hasGapBefore(i) {
			log.lines = append(log.lines, "")
		}
		area := image.Rect(0, len(log.lines), size.X, len(log.lines)+len(m.lines))
		log.spots = append(log.spots, messageSpot{Rectangle: area, event: m.event})
		number := ""
		if numberWidth > 0 && b.mirror.Events[m.event].Verb == table.Move {
			number = t.Faint.Render(strconv.Itoa(b.timeline.after(m.event+1).move)) + " "
		}
		for _, line := range m.lines {
			log.lines = append(log.lines, component.RightAligned(number, numberWidth)+line.render())
			number = ""
		}
	}
	b.log = log
	return &b.log
}

// drawMessages fills a panel with some lines and then the messages. It puts the move that is pointed at in the scene.
func (b *board) drawMessages(f *boardui.Frame, panel boardui.Panel, heading []string, s *scene) {
	r := panel.Inside()
	r.Min.Y += len(heading)
	events := b.events()
	if len(events) == 0 {
		note := b.T("Every move and fight is told here.")
		if b.mirror.View == nil {
			note = b.deployingNote()
		}
		panel.Draw(f, append(heading, component.Paragraph(note, r.Dx(), f.Faint)...)...)
		return
	}
	log := b.renderMessages(f.Theme, r.Size())
	panel.Draw(f, slices.Concat(heading, log.lines)...)
	for _, spot := range log.spots {
		spot.Rectangle = spot.Add(r.Min)
		b.messageSpots = append(b.messageSpots, spot)
		b.highlightMessage(f, spot, s)
	}
	f.OnWheel(r, func(by int) { b.scrolled = max(min(b.scrolled-by, len(events)-1), 0) })
}

// highlightMessage marks a message if it is under the pointer or is being looked back at, and lets it be clicked.
func (b *board) highlightMessage(f *boardui.Frame, spot messageSpot, s *scene) {
	event := b.mirror.Events[spot.event]
	if b.stage.CanAct() && b.stage.Annotations() == nil {
		f.OnClick(spot.Rectangle, func() { b.lookBack(spot.event + 1) })
	}
	isUnderPointer := !b.keyboard && b.mouseAt.In(spot.Rectangle)
	if isUnderPointer || b.past > 0 && spot.event == len(b.events())-1 {
		f.Tint(spot.Rectangle, f.Panel)
		f.Set(spot.Min.X-1, spot.Min.Y, '›', f.Accent)
	}
	if isUnderPointer && event.Verb == table.Move {
		report := games.ReportOf(event)
		b.showMove(s, report.Seat, report.Move, b.timeline.after(spot.event+1).route)
	}
}

// A messageSpot is where the message of an event is drawn.
type messageSpot struct {
	image.Rectangle
	event int
}

// pointedMessage returns the words and the points of the move whose message is under the pointer, or "".
func (b *board) pointedMessage() string {
	for _, at := range b.messageSpots {
		if !b.keyboard && b.mouseAt.In(at.Rectangle) && at.event < len(b.mirror.Events) {
			return b.plainMessage(at.event) + "  " + view.Written(b.mirror.Events[at.event].Move)
		}
	}
	return ""
}

func (b *board) deployingNote() string {
	if b.view.Rules().CheckPlace(fourstate.Bomb, 0) != nil {
		return b.T("The flag goes in a base-depot, mines in the back two rows, and no bomb in front. " +
			"Safe-depots start empty.")
	}
	return b.T("The flag goes in a base-depot, and mines in the back two rows. Safe-depots start empty.")
}
