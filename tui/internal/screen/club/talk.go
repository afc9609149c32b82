package club

import (
	"hash/crc32"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

const (
	maxLogEntries = 300
	speakerWidth  = 10
)

// A talkLog is the panel of the hall's talk, results and invitations, with the line that the member is typing.
type talkLog struct {
	hall       *Screen
	entries    []hall.News
	input      *component.Input // This is nil unless the member is typing.
	scrollback component.Scrollback[string]
}

func (l *talkLog) init(s *Screen) {
	l.hall = s
	l.scrollback.EntryCount = func() int { return len(l.entries) }
	l.scrollback.EntryLines = func(index int) []string { return l.entryLines(l.entries[index]) }
}

// appendToLog adds an entry to a log, and drops the oldest one if the log is full.
func appendToLog[T any](log []T, entry T) []T {
	return append(log[max(len(log)+1-maxLogEntries, 0):], entry)
}

func (l *talkLog) add(news hall.News) {
	l.entries = appendToLog(l.entries, news)
	l.scrollback.EntryAdded()
	if l.scrollback.LinesBelow() > 0 {
		// A full log has dropped its oldest entry, which may have been in view.
		l.scroll(0)
	}
}

// height returns how many lines of the log are visible.
func (l *talkLog) height() int {
	height := l.hall.sizes.talk.InnerHeight()
	if l.input != nil {
		height--
	}
	return height
}

// scroll moves back by some lines, or forwards if the number is negative.
func (l *talkLog) scroll(lines int) { l.scrollback.Scroll(lines, l.height()) }

func (l *talkLog) entryText(news hall.News) string {
	switch {
	case news.Announced && news.Talk != nil:
		return l.hall.T("From the administrator: %s", news.Talk.Text)
	case news.Talk != nil:
		return news.Talk.Text
	case news.Tournament != nil:
		return l.hall.describeTournamentNews(&tournament{Tournament: *news.Tournament})
	case news.Invited != nil:
		return l.hall.describeInvitation(*news.Invited)
	default:
		return l.hall.announceResult(*news.Result)
	}
}

// entryLines wraps an entry, to the right of the column of speakers.
func (l *talkLog) entryLines(news hall.News) []string {
	s := l.hall
	lines := canvas.Wrap(l.entryText(news), s.sizes.talk.InnerWidth()-speakerWidth)
	for i, line := range lines {
		margin := strings.Repeat(" ", speakerWidth)
		switch {
		case news.Invited != nil:
			line = ui.Zone(invitationZone, news.Invited.Table, s.Styles.Accent.Render(line))
		case news.Tournament != nil:
			line = ui.Zone(tournamentZone, news.Tournament.Number, s.Styles.Accent.Render(line))
		case news.Announced:
			line = s.Styles.Warning.Render(line)
		case news.Result != nil:
			line = s.Styles.Faint.Render(line)
		case i == 0:
			margin = l.speakerView(news.Talk.Name)
		}
		lines[i] = margin + line
	}
	return lines
}

// speakerView draws a name in one of the seats' colours, which is always the same for that name.
func (l *talkLog) speakerView(name string) string {
	theme := l.hall.Theme
	ink := theme.Seat(int(crc32.ChecksumIEEE([]byte(name))%table.MaxSeats), "")
	return theme.Style(ink.Text).Render(canvas.Pad(name, speakerWidth-1)) + " "
}

// plainText returns the whole log, with the speakers' names in full.
func (l *talkLog) plainText() string {
	if len(l.entries) == 0 {
		return l.hall.T("Nobody has said anything yet.")
	}
	lines := make([]string, len(l.entries))
	for i, news := range l.entries {
		lines[i] = l.entryText(news)
		if news.Talk != nil && !news.Announced {
			lines[i] = news.Talk.Name + ": " + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

func (l *talkLog) view() string {
	s := l.hall
	panel := s.sizes.talk
	panel.Title = s.T("Talk")
	panel.Focused = l.input != nil
	if l.scrollback.LinesBelow() > 0 {
		panel.Note = "↓ " + s.T("%d more", l.scrollback.LinesBelow())
	}
	lines := l.scrollback.Window(l.height())
	if len(lines) == 0 && l.input == nil {
		lines = []string{s.Styles.Faint.Render(s.T("Nobody has said anything yet. Press t to talk."))}
	}
	if l.input != nil {
		lines = append(lines, make([]string, l.height()-len(lines))...)
		lines = append(lines, l.speakerView(s.you.Name)+l.input.View(s.Env, panel.InnerWidth()-speakerWidth, true))
	}
	return ui.Zone(talkZone, 0, panel.Render(s.Env, strings.Join(lines, "\n")))
}

func (s *Screen) startTalking() {
	if !s.Typing() {
		s.talk.input = component.NewInput("", table.MaxTalk)
		s.cache = viewCache{}
	}
}

func (s *Screen) stopTalking() {
	if s.Typing() {
		s.talk.input = nil
		s.talk.scrollback.ScrollToEnd()
		s.cache = viewCache{}
	}
}

func (s *Screen) handleTalkKey(msg tea.KeyMsg) {
	s.cache.talk = ""
	switch msg.Type {
	case tea.KeyEnter:
		s.sendLine()
	case tea.KeyEsc:
		s.stopTalking()
	case tea.KeyUp:
		s.talk.scroll(1)
	case tea.KeyDown:
		s.talk.scroll(-1)
	case tea.KeyPgUp:
		s.talk.scroll(s.talk.height())
	case tea.KeyPgDown:
		s.talk.scroll(-s.talk.height())
	default:
		s.talk.input.Update(s.Env, msg)
	}
}

// sendLine leaves the input open, so that the member's next line is not mistaken for keys. An empty line closes it.
func (s *Screen) sendLine() {
	line := s.talk.input.Value()
	if line == "" {
		s.stopTalking()
		return
	}
	s.talk.input.Reset()
	s.talk.scrollback.ScrollToEnd()
	s.sendRequest(table.Say, line)
}
