package play

import (
	"slices"
	"strings"
	"time"

	"jadewar/table"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
)

const (
	// readingTime is how long the start of an entry must stay in view before it counts as read.
	readingTime = 2 * time.Second
	// maxSpeakerWidth is the widest name that is put in the column of speakers.
	maxSpeakerWidth = 10
	// minTextWidth is the room that the column of speakers must leave for the text.
	minTextWidth = 19
	// hangingIndent starts the later lines of an entry whose speaker's name does not fit in the column.
	hangingIndent = 2
)

// A talkLog is what has been said at the table, with the scroll position and what is unread.
// The lobby and the board show the same log.
type talkLog struct {
	component.Scrollback[logLine]
	play    *Screen
	entries []logEntry
	// width and height are the size of the window in which the entries were last drawn.
	width, height int
}

// A logEntry is one finished line of talk.
type logEntry struct {
	table.Talk
	unread bool
	// visibleSince is when the entry's first line came into view. It is zero while that line is out of view.
	visibleSince time.Time
}

// A logLine is one row of the log.
type logLine struct {
	entry   int // The index of the entry.
	isFirst bool
	isDraft bool
	seat    int
	speaker string // This is empty on all rows of an entry but the first.
	indent  int    // The column at which the text starts.
	text    string
}

func newTalkLog(p *Screen) *talkLog {
	l := &talkLog{play: p}
	l.EntryCount = func() int { return len(l.entries) }
	l.EntryLines = l.entryLines
	return l
}

// update takes in the talk of an update that has already been applied to the mirror.
func (l *talkLog) update(u table.Update) {
	if u.Reset {
		l.reload()
		return
	}
	for _, talk := range u.Talk {
		if talk.Done {
			l.entries = append(l.entries, logEntry{Talk: talk, unread: !l.play.playsHere(talk.Seat)})
			l.EntryAdded()
		}
	}
	// The log keeps as many lines as the table does.
	l.entries = l.entries[max(len(l.entries)-len(l.play.public.Talk.Lines), 0):]
}

// reload replaces the entries when the table sends all its talk again, as it does after a reconnection.
// The lines that were missed are unread, but those from before the player first came to the table are not.
func (l *talkLog) reload() {
	old := l.entries
	isFirstUpdate := l.play.board == nil
	l.entries = nil
	for _, talk := range l.play.public.Talk.Lines {
		entry := logEntry{Talk: talk, unread: !isFirstUpdate && !l.play.playsHere(talk.Seat)}
		i := slices.IndexFunc(old, func(e logEntry) bool { return e.Name == talk.Name && e.Text == talk.Text })
		if i >= 0 {
			entry.unread = old[i].unread
			entry.visibleSince = old[i].visibleSince
			old = old[i+1:]
		}
		l.entries = append(l.entries, entry)
	}
	l.ScrollToEnd()
}

// scroll moves back by some lines, or forwards if the number is negative. The player has read what they scroll past.
func (l *talkLog) scroll(lines int) {
	for i := range l.entries {
		if !l.entries[i].visibleSince.IsZero() {
			l.entries[i].unread = false
		}
	}
	l.Scroll(lines, l.height)
}

// scrollPages is like scroll. One line of a page stays in view on the next.
func (l *talkLog) scrollPages(pages int) { l.scroll(pages * max(l.height-1, 1)) }

func (l *talkLog) markAllRead() {
	for i := range l.entries {
		l.entries[i].unread = false
	}
}

// show records that a window of some height is on the screen, and returns its lines.
func (l *talkLog) show(height int, now time.Time) []logLine {
	l.height = height
	if l.LinesBelow() > 0 {
		// The window may have grown since the log was scrolled.
		l.Scroll(0, height)
	}
	window := l.Window(height)
	first, end := startedEntries(window)
	for i := range l.entries {
		entry := &l.entries[i]
		if entry.hasBeenRead(now) {
			entry.unread = false
		}
		if i < first || i >= end {
			entry.visibleSince = time.Time{}
		} else if entry.visibleSince.IsZero() {
			entry.visibleSince = now
		}
	}
	return window
}

func (e *logEntry) hasBeenRead(now time.Time) bool {
	return !e.unread || !e.visibleSince.IsZero() && now.Sub(e.visibleSince) >= readingTime
}

// startedEntries returns the range of the entries whose first lines are in a window.
func startedEntries(window []logLine) (first, end int) {
	if len(window) == 0 {
		return 0, 0
	}
	first = window[0].entry
	if !window[0].isFirst {
		first++
	}
	return first, window[len(window)-1].entry + 1
}

// note returns a few words on the talk that is outside a window, or "". It also returns the direction of that talk,
// in pages for scrollPages.
func (l *talkLog) note(window []logLine, now time.Time) (text string, pages int) {
	first, end := startedEntries(window)
	above := countUnread(l.entries[:first], now)
	below := countUnread(l.entries[end:], now)
	switch {
	case below > 0:
		return "↓ " + l.play.T("%d unread", below), -1
	case above > 0:
		return "↑ " + l.play.T("%d unread", above), 1
	case l.LinesBelow() > 0:
		return "↓ " + l.play.T("%d more", l.LinesBelow()), -1
	}
	return "", 0
}

func countUnread(entries []logEntry, now time.Time) (count int) {
	for i := range entries {
		if !entries[i].hasBeenRead(now) {
			count++
		}
	}
	return count
}

func (l *talkLog) entryLines(index int) []logLine {
	talk := l.entries[index].Talk
	lines := l.wrap(talk.Seat, l.play.public.shownName(talk.Name), l.play.translateTalk(talk))
	for i := range lines {
		lines[i].entry = index
	}
	return lines
}

// speakerColumn returns the width of the column of speakers, with the gap after it. Names that are too long for it
// are not counted.
func (l *talkLog) speakerColumn() int {
	widest := 0
	for _, player := range l.play.public.Players {
		width := canvas.Width(player.Name)
		if !player.Open && width <= maxSpeakerWidth && width < l.width-minTextWidth {
			widest = max(widest, width)
		}
	}
	return widest + 1
}

// wrap breaks what a player says into lines. A name that does not fit in the column is not cut: the text follows it.
func (l *talkLog) wrap(seat int, name, text string) []logLine {
	indent := l.speakerColumn()
	fitsColumn := canvas.Width(name) < indent
	if !fitsColumn {
		indent = hangingIndent
		name += ":"
		text = name + " " + text
	}
	var lines []logLine
	for _, row := range canvas.Wrap(text, l.width-indent) {
		lines = append(lines, logLine{seat: seat, indent: indent, text: row})
	}
	first := &lines[0]
	first.isFirst = true
	if fitsColumn {
		first.speaker = name
	} else if rest, found := strings.CutPrefix(first.text, name); found {
		first.speaker = name
		first.indent = canvas.Width(name)
		first.text = rest
	}
	return lines
}

// draftLines returns what the players in some seats are typing, in at most some rows. Where a draft has to be
// shortened, its end is kept, since that is where it changes.
func (l *talkLog) draftLines(seats []int, maxRows int) []logLine {
	var all []logLine
	for _, seat := range seats {
		name := l.play.public.Player(seat).Name
		draft := l.play.draft(seat) + draftCursor
		lines := l.wrap(seat, name, draft)
		if extra := len(lines) - max(maxRows/len(seats), 1); extra > 0 {
			lines = lines[extra:]
			first := &lines[0]
			first.speaker = canvas.Head(name, first.indent-1)
			if len(lines) == 1 {
				// The last wrapped row may hold only one word, so a single row is filled from the end.
				first.text = canvas.Tail(draft, l.width-first.indent)
			}
		}
		all = append(all, lines...)
	}
	for i := range all {
		all[i].isDraft = true
	}
	return all[:min(len(all), max(maxRows, 0))]
}
