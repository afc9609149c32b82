package play

import (
	"image"
	"slices"
	"strings"

	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

const (
	// draftCursor ends a line that is still being typed.
	draftCursor = "▏"
	// minBorderedHeight is the height from which the log can spare two rows for a border.
	minBorderedHeight = 8
	// unreadZone is the count of unread lines. Its index is the number of pages that a click on it scrolls back.
	unreadZone = "unread"
)

// drawTalk puts the log and the talk boxes in the room that the board has left for them.
func (p *Screen) drawTalk(f *boardui.Frame, room view.Room) {
	for seat, box := range room.TalkBoxes {
		if !box.Empty() {
			p.drawTalkBox(f, box, seat)
		}
	}
	if room.Talk.Empty() {
		if p.talking != nil {
			f.Place(f.StatusRow(), p.inputLines(f.StatusRow().Dx(), 1)[0])
		}
		return
	}
	panel := boardui.Panel{Card: p.talkCard(room.Talk.Dx(), room.Talk.Dy()), Corner: room.Talk.Min}
	if panel.Borderless {
		panel.Tint = p.Theme.Panel
	}
	lines := p.fillTalkCard(&panel.Card, p.seatsTypingInLog(room.TalkBoxes))
	panel.Draw(f, lines...)
	f.OnWheel(room.Talk, func(lines int) { p.log.scroll(-lines) })
	if p.invitesTalk() {
		f.OnClick(room.Talk, p.Click(p.talkCommand()))
	}
	f.OnZone(unreadZone, p.log.scrollPages)
}

// invitesTalk reports whether a player at this terminal could start a line of talk now.
func (p *Screen) invitesTalk() bool { return p.talking == nil && p.canTalk() }

// seatsTypingInLog returns the seats whose typing comes from elsewhere, and has no box or does not fit in its box.
func (p *Screen) seatsTypingInLog(boxes [table.MaxSeats]image.Rectangle) []int {
	var seats []int
	for seat, box := range boxes {
		draft := p.draft(seat)
		if draft == "" || p.playsHere(seat) {
			continue
		}
		inside := p.talkBox(box).Inside()
		if box.Empty() || len(canvas.Wrap(draft+draftCursor, inside.Dx())) > inside.Dy() {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (p *Screen) talkBox(r image.Rectangle) boardui.Panel {
	card := component.Card{Width: r.Dx(), Height: r.Dy(), Borderless: true}
	return boardui.Panel{Card: card, Corner: r.Min, Tint: p.Theme.Panel}
}

// drawTalkBox draws the end of what a player is typing, or else of what they said last.
func (p *Screen) drawTalkBox(f *boardui.Frame, r image.Rectangle, seat int) {
	text, style := p.lastSaid(seat), f.Faint
	isTypingHere := p.talking != nil && p.talking.seat.Seat == seat
	if draft := p.draft(seat); draft != "" || isTypingHere {
		text, style = draft+draftCursor, f.Normal
	}
	box := p.talkBox(r)
	width := box.Inside().Dx()
	if r.Dy() == 1 {
		// The last wrapped row may hold only one word, so a single row is filled from the end.
		text = canvas.Tail(text, width)
	}
	lines := component.Paragraph(text, width, style)
	box.Draw(f, lines[max(len(lines)-r.Dy(), 0):]...)
	i := slices.IndexFunc(p.seats, func(local *localSeat) bool { return local.Seat == seat })
	if i >= 0 && p.canTalk() {
		f.OnClick(r, func() { p.startTalking(p.seats[i]) })
	}
}

// talkCard returns the empty card for the log.
func (p *Screen) talkCard(width, height int) component.Card {
	card := component.Card{Width: width, Height: height}
	switch {
	case height < minBorderedHeight:
		card.Borderless = true
	case p.talking != nil:
		card.Title = p.Theme.Accent.Render(p.T("Talk"))
		card.Border = canvas.Style{FG: p.Theme.Accent.FG}
	default:
		card.Title = p.Theme.Strong.Render(p.T("Talk"))
		card.Border = p.Theme.Border
	}
	return card
}

// fillTalkCard gives a card its note, and returns its lines: the log, the typing of some seats, and then either the
// line that is being typed here or a hint.
func (p *Screen) fillTalkCard(card *component.Card, typingSeats []int) []string {
	width, height := card.InnerSize()
	p.log.width = width
	var input []string
	if p.talking != nil {
		input = p.inputLines(width, max(height-1, 1))
	}
	height -= len(input)
	hasFooter := p.invitesTalk()
	if card.Borderless {
		hasFooter = p.needsCompactFooter(height, typingSeats)
	}
	if !hasFooter {
		lines, note := p.logLines(height, typingSeats)
		card.Note = note
		return append(lines, input...)
	}
	lines, note := p.logLines(height-1, typingSeats)
	if !card.Borderless {
		card.Note = note
		note = ""
	}
	return slices.Concat(lines, []string{p.talkFooter(width, note)}, input)
}

// needsCompactFooter reports whether a log with no border gives up its last row. It does so for a count of unread
// lines, but for the hint only if the row would be blank.
func (p *Screen) needsCompactFooter(height int, typingSeats []int) bool {
	rows := height - len(p.log.draftLines(typingSeats, maxDraftRows(height)))
	window := p.log.Window(rows)
	note, _ := p.log.note(window, p.Now())
	return height > 1 && (note != "" || p.invitesTalk() && len(window) < rows)
}

// talkFooter returns the row that says how to talk, with a styled note at its right end.
func (p *Screen) talkFooter(width int, note string) string {
	hint := ""
	if p.invitesTalk() {
		hint = p.T("t to talk")
	}
	style := p.Theme.Faint
	style.BG = p.Theme.Panel
	return style.Render(canvas.Pad(hint, width-canvas.StyledWidth(note))) + note
}

// maxDraftRows returns how many of the log's rows other people's typing may take.
func maxDraftRows(height int) int { return max(height*3/4, min(height, 1)) }

// logLines fills some rows with the visible entries and then the typing of some seats. It also returns the styled
// count of the lines that are out of view.
func (p *Screen) logLines(height int, typingSeats []int) (lines []string, note string) {
	drafts := p.log.draftLines(typingSeats, maxDraftRows(height))
	window := p.log.show(height-len(drafts), p.Now())
	lines = make([]string, max(height, 0))
	if len(p.log.entries) == 0 && len(drafts) == 0 && p.talking == nil {
		copy(lines, component.Paragraph(p.T("Nobody has said anything yet."), p.log.width, p.Theme.Faint))
	}
	for i, line := range slices.Concat(window, drafts) {
		text := line.text
		if line.isDraft {
			text = p.Theme.Faint.Render(text)
		}
		gap := strings.Repeat(" ", max(line.indent-canvas.Width(line.speaker), 0))
		lines[i] = p.speakerView(line.seat, line.speaker) + gap + text
	}
	if text, pages := p.log.note(window, p.Now()); text != "" {
		note = ui.Zone(unreadZone, pages, p.Theme.Accent.Render(text))
	}
	return lines, note
}

func (p *Screen) speakerView(seat int, name string) string {
	style := p.view.Ink(p.Theme, p.public.Player(seat)).Text
	style.Bold = true
	return style.Render(name)
}

// inputLines returns the rows of the line that is being typed here, with the cursor.
func (p *Screen) inputLines(width, maxRows int) []string {
	speaker := ""
	if len(p.seats) > 1 {
		// At a shared keyboard it must be clear who is talking.
		speaker = canvas.Head(p.talking.seat.name(), maxSpeakerWidth) + " "
	}
	indent := canvas.Width(speaker)
	input := wrapInput(p.talking.line, width-indent, maxRows)
	field := p.Theme.Field
	margin := p.speakerView(p.talking.seat.Seat, speaker)
	lines := make([]string, len(input.rows))
	for y, row := range input.rows {
		row = canvas.Pad(row, width-indent)
		lines[y] = margin + field.Render(row)
		if y == input.cursor.Y {
			before := canvas.Head(row, input.cursor.X)
			under := canvas.Head(input.underCursor, width-indent-canvas.Width(before))
			after := canvas.Tail(row, width-indent-canvas.Width(before+under))
			lines[y] = margin + field.Render(before) + ui.Cursor + p.Theme.Focus.Render(under) + field.Render(after)
		}
		margin = strings.Repeat(" ", indent)
	}
	return lines
}

// A wrappedInput is the visible part of a line that is being typed.
type wrappedInput struct {
	rows        []string
	cursor      image.Point
	underCursor string
}

// wrapInput wraps a line that is being typed. If it has too many rows, it keeps some that include the cursor.
func wrapInput(line *component.Input, width, maxRows int) wrappedInput {
	before, under, _ := line.Around()
	text := line.Value()
	// The last column is kept for the cursor.
	rows := canvas.Wrap(text, width-1)
	var cursor image.Point
	start := 0
	for y, row := range rows {
		if start > len(before) {
			break
		}
		cursor = image.Pt(min(canvas.Width(before[start:]), width-1), y)
		// Wrapping drops the spaces between two rows.
		start = len(text) - len(strings.TrimLeft(text[start+len(row):], " "))
	}
	top := max(cursor.Y+1-maxRows, 0)
	cursor.Y -= top
	return wrappedInput{rows: rows[top:min(top+maxRows, len(rows))], cursor: cursor, underCursor: under}
}
