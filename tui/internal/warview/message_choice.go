package warview

import (
	"image"
	"slices"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/theme"
)

// This file chooses the messages that fit in a panel. message_list.go draws them.

const (
	// maxSearchedEvents is how far back the list looks for messages to show.
	maxSearchedEvents = 200
	// minSpacedRows is the height from which a list has a blank row between all its messages.
	minSpacedRows = 12
)

// A spacing says where a list has blank rows.
type spacing uint8

const (
	noGaps spacing = iota
	gapsBetweenTiles
	gapsBetweenMessages
)

// A listedMessage is the wrapped message of an event.
type listedMessage struct {
	event int
	lines []sentence
}

// A messageList is some messages that fit in a size, in the order of their events.
type messageList struct {
	board    *board
	theme    *theme.Theme
	size     image.Point
	spacing  spacing
	messages []listedMessage
}

// hasGapBefore reports whether a blank row comes before the message with an index.
func (l *messageList) hasGapBefore(i int) bool {
	if i == 0 || l.spacing == noGaps {
		return false
	}
	above := l.messages[i-1].lines
	return l.spacing == gapsBetweenMessages || above[len(above)-1].hasTile() && l.messages[i].lines[0].hasTile()
}

func (l *messageList) height() (rows int) {
	for i, m := range l.messages {
		rows += len(m.lines)
		if l.hasGapBefore(i) {
			rows++
		}
	}
	return rows
}

func (l *messageList) find(event int) (index int, found bool) {
	return slices.BinarySearchFunc(l.messages, event, func(m listedMessage, event int) int { return m.event - event })
}

func (l *messageList) wrap(event int, w wording) []sentence {
	return narrator{board: l.board, theme: l.theme, wording: w}.lines(event, l.size.X)
}

// add shows some lines for an event, in place of any that it has, and reports whether they fit.
func (l *messageList) add(event int, lines []sentence) bool {
	if len(lines) == 0 {
		return true
	}
	before := slices.Clone(l.messages)
	i, isShown := l.find(event)
	if !isShown {
		l.messages = slices.Insert(l.messages, i, listedMessage{event: event})
	}
	l.messages[i].lines = lines
	if l.height() > l.size.Y {
		l.messages = before
		return false
	}
	return true
}

// addLatest shows the wanted events, from the last one back, and reports whether all of them fit.
func (l *messageList) addLatest(last int, isWanted func(event int) bool) bool {
	for event := last; event >= max(last-maxSearchedEvents, 0); event-- {
		if _, isShown := l.find(event); isShown || !isWanted(event) {
			continue
		}
		// A short list has room for the whole round only in the brief wording, and only a fight is worth a longer one.
		full, brief := l.wrap(event, fullWording), l.wrap(event, briefWording)
		isFight := Game{}.IsFight(l.board.mirror.Events[event])
		prefersFull := l.spacing == gapsBetweenMessages && (isFight || len(full) <= len(brief))
		isAdded := prefersFull && l.add(event, full)
		if !isAdded && !l.add(event, brief) {
			return false
		}
	}
	return true
}

// addAll shows every one of some events. Each gets its first lines before any gets its full wording.
// It reports whether each has at least the whole of its brief wording.
func (l *messageList) addAll(events []int) (isComplete bool) {
	const linesOfLongFight = 2
	isComplete = true
	for _, maxLines := range []int{1, linesOfLongFight, l.size.Y} {
		for _, event := range events {
			lines := l.wrap(event, briefWording)
			isAdded := l.add(event, lines[:min(len(lines), max(maxLines, 0))])
			isComplete = isComplete && isAdded
		}
	}
	for _, event := range events {
		l.add(event, l.wrap(event, fullWording))
	}
	return isComplete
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

// chooseMessages returns the messages that fit in a size. What happened to the viewer's pieces comes first, then the
// latest round, and then earlier fights. A list that is scrolled back leaves nothing out.
func (b *board) chooseMessages(t *theme.Theme, size image.Point) *messageList {
	events := b.events()
	last := len(events) - 1 - b.scrolled
	l := &messageList{board: b, theme: t, size: size, spacing: gapsBetweenTiles}
	if size.Y >= minSpacedRows {
		l.spacing = gapsBetweenMessages
	}
	anyEvent := func(int) bool { return true }
	if b.scrolled > 0 || b.past > 0 {
		l.addLatest(last, anyEvent)
		return l
	}
	// The blank rows are given up if the news needs them.
	news := b.newsOfOwnPieces()
	isComplete := l.addAll(news)
	for !isComplete && l.spacing > noGaps {
		l.spacing--
		l.messages = nil
		isComplete = l.addAll(news)
	}
	isInLatestRound := func(event int) bool { return event > last-len(b.view.Rules().Seats()) }
	isNotable := func(event int) bool { return Game{}.IsFight(events[event]) || events[event].Verb != table.Move }
	if l.addLatest(last, isInLatestRound) && l.addLatest(last, isNotable) {
		l.addLatest(last, anyEvent)
	}
	return l
}
