package warview

import (
	"image"
	"maps"
	"slices"
	"strconv"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

const (
	// maxSearchedEvents is how far back the list looks for messages to show.
	maxSearchedEvents = 200
	// minSpacedRows is the height from which a list has a blank row between messages, so that tiles do not touch.
	minSpacedRows = 12
)

// A messageList chooses the messages that fit in a panel.
type messageList struct {
	board       *board
	theme       *theme.Theme
	width       int
	gap         int                // blank rows between messages
	freeRows    int                // includes the gap that the last message does not need
	shown       map[int][]sentence // by event
	first, last int                // the events to choose from
}

// add shows an event's message if it fits, cut to maxLines unless that is 0. It replaces any earlier wording.
func (l *messageList) add(event int, w wording, maxLines int) bool {
	lines := l.board.messageLines(l.theme, w, event, l.width)
	if maxLines > 0 {
		lines = lines[:min(len(lines), maxLines)]
	}
	rows := len(lines) + l.gap
	if old, isShown := l.shown[event]; isShown {
		rows = len(lines) - len(old)
	}
	if rows > l.freeRows {
		return false
	}
	l.freeRows -= rows
	l.shown[event] = lines
	return true
}

// addLatest shows the wanted events, from the latest back, until one does not fit.
func (l *messageList) addLatest(isWanted func(event int) bool) bool {
	for event := l.last; event >= l.first; event-- {
		if _, isShown := l.shown[event]; isShown || !isWanted(event) {
			continue
		}
		// A short list has room for the whole round only in the brief wording.
		isAdded := l.gap > 0 && l.add(event, fullWording, 0)
		if !isAdded && !l.add(event, briefWording, 0) {
			return false
		}
	}
	return true
}

// addAll shows every one of some events. Each gets its first lines before any gets its full wording.
func (l *messageList) addAll(events []int) {
	const linesOfLongFight = 2
	for _, maxLines := range []int{1, linesOfLongFight, 0} {
		for _, event := range events {
			l.add(event, briefWording, maxLines)
		}
	}
	for _, event := range events {
		l.add(event, fullWording, 0)
	}
}

// newsOfOwnPieces returns the events that affected the viewer's pieces, from the latest back to the viewer's last move.
func (b *board) newsOfOwnPieces() []int {
	if b.me() < 0 {
		return nil
	}
	var news []int
	events := b.events()
	for i := len(events) - 1; i >= max(len(events)-maxSearchedEvents, 0); i-- {
		report := games.ReportOf(events[i])
		isOwnMove := report.Moved && report.Seat == b.me()
		isAttacked := b.byHand || b.timeline.after(i+1).defender.Field() == int(b.me())
		isOwnFight := report.Outcome != fourstate.Moves && (isOwnMove || isAttacked)
		perished := isOwnMove && b.view.Rules().Perishes(report.Move.To)
		if isOwnFight || perished || report.Defeats[b.me()] != fourstate.NoCause {
			news = append(news, i)
		}
		if isOwnMove {
			break
		}
	}
	return news
}

// chooseMessages returns the lines of the messages that fit in a size, by event. What happened to the viewer's pieces
// comes first, then the latest round, and then earlier fights. A list that is scrolled back leaves nothing out.
func (b *board) chooseMessages(t *theme.Theme, size image.Point, gap int) map[int][]sentence {
	events := b.events()
	l := messageList{board: b, theme: t, width: size.X, gap: gap, freeRows: size.Y + gap, shown: map[int][]sentence{}}
	l.last = len(events) - 1 - b.scrolled
	l.first = max(l.last-maxSearchedEvents, 0)
	anyEvent := func(int) bool { return true }
	if b.scrolled > 0 || b.past > 0 {
		l.addLatest(anyEvent)
		return l.shown
	}
	l.addAll(b.newsOfOwnPieces())
	isInLatestRound := func(event int) bool { return event > l.last-len(b.view.Rules().Seats()) }
	isNotable := func(event int) bool { return Game{}.IsFight(events[event]) || events[event].Verb != table.Move }
	if l.addLatest(isInLatestRound) && l.addLatest(isNotable) {
		l.addLatest(anyEvent)
	}
	return l.shown
}

// drawMessageList fills r with messages, and puts the move that is pointed at in the scene.
func (b *board) drawMessageList(f *boardui.Frame, r image.Rectangle, s *scene) {
	events := b.events()
	switch {
	case b.mirror.View == nil:
		f.Paragraph(r, b.deployingNote(), f.Faint)
		return
	case len(events) == 0:
		f.Paragraph(r, b.T("Every move and fight is told here."), f.Faint)
		return
	}
	f.OnWheel(r, func(by int) { b.scrolled = max(min(b.scrolled-by, len(events)-1), 0) })
	numberWidth := 0
	if !b.byHand {
		numberWidth = len(strconv.Itoa(b.timeline.after(len(events)).move)) + 1
	}
	gap := 0
	if r.Dy() >= minSpacedRows {
		gap = 1
	}
	shown := b.chooseMessages(f.Theme, image.Pt(r.Dx()-numberWidth, r.Dy()), gap)
	y := r.Min.Y
	for _, event := range slices.Sorted(maps.Keys(shown)) {
		area := image.Rect(r.Min.X, y, r.Max.X, y+len(shown[event]))
		b.drawMessage(f, area, event, numberWidth, s)
		for i, line := range shown[event] {
			f.Within(area, func() { line.draw(f, r.Min.X+numberWidth, y+i) })
		}
		y = area.Max.Y + gap
	}
}

// drawMessage draws the number and the highlight of a message, and makes it answer the mouse.
func (b *board) drawMessage(f *boardui.Frame, r image.Rectangle, index, numberWidth int, s *scene) {
	if b.stage.CanAct() && b.stage.Annotations() == nil {
		f.OnClick(r, func() { b.lookBack(index + 1) })
	}
	event := b.mirror.Events[index]
	if event.Verb != table.Move {
		return
	}
	numberStyle := f.Faint
	isUnderPointer := !b.keyboard && b.mouseAt.In(r)
	if isUnderPointer || b.past > 0 && index == len(b.events())-1 {
		numberStyle = f.Accent
		f.Tint(r, f.Panel)
		f.Set(r.Min.X-1, r.Min.Y, '›', f.Accent)
	}
	if isUnderPointer {
		report := games.ReportOf(event)
		b.showMove(s, report.Seat, report.Move, b.timeline.after(index+1).route)
	}
	if numberWidth > 0 {
		number := strconv.Itoa(b.timeline.after(index + 1).move)
		f.Right(boardui.Row(r.Min.X, r.Min.Y, numberWidth-1), r.Min.Y, number, numberStyle)
	}
	b.messageSpots = append(b.messageSpots, messageSpot{Rectangle: r, event: index})
}

// A messageSpot is where the last frame drew the message of a move.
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
