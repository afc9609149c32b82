package play

import (
	"image"
	"slices"
	"strings"

	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/view"
)

const (
	// draftCursor ends a line that is still being typed.
	draftCursor = "▏"
	// minBorderedHeight is the height from which the log can spare two rows for a border.
	minBorderedHeight = 8
)

// drawTalk draws the log and the talk boxes in the room that the board has left for them.
func (p *Screen) drawTalk(f *boardui.Frame, room view.Room) {
	for seat, box := range room.TalkBoxes {
		if !box.Empty() {
			p.drawTalkBox(f, box, seat)
		}
	}
	switch {
	case !room.Talk.Empty():
		p.drawTalkPanel(f, room.Talk, p.seatsTypingInLog(room.TalkBoxes))
	case p.talking != nil:
		p.drawTalkInput(f, f.StatusRow())
	}
}

// seatsTypingInLog returns the seats whose typing comes from elsewhere, and has no box or does not fit in its box.
func (p *Screen) seatsTypingInLog(boxes [table.MaxSeats]image.Rectangle) []int {
	var seats []int
	for seat, box := range boxes {
		draft := p.draft(seat)
		if draft == "" || p.playsHere(seat) {
			continue
		}
		if box.Empty() || len(canvas.Wrap(draft+draftCursor, padded(box).Dx())) > box.Dy() {
			seats = append(seats, seat)
		}
	}
	return seats
}

// padded returns a rectangle without its first and last columns.
func padded(r image.Rectangle) image.Rectangle {
	r.Min.X++
	r.Max.X--
	return r
}

// drawTalkBox draws the end of what a player is typing, or else of what they said last.
func (p *Screen) drawTalkBox(f *boardui.Frame, box image.Rectangle, seat int) {
	text, style := p.lastSaid(seat), f.Faint
	isTypingHere := p.talking != nil && p.talking.seat.Seat == seat
	if draft := p.draft(seat); draft != "" || isTypingHere {
		text, style = draft+draftCursor, f.Normal
	}
	f.Clear(box, f.Panel)
	inside := padded(box)
	lines := canvas.Wrap(text, inside.Dx())
	for i, line := range lines[max(len(lines)-inside.Dy(), 0):] {
		f.Text(inside.Min.X, inside.Min.Y+i, line, style)
	}
	i := slices.IndexFunc(p.seats, func(local *localSeat) bool { return local.Seat == seat })
	if i >= 0 && p.canTalk() {
		f.OnClick(box, func() { p.startTalking(p.seats[i]) })
	}
}

// drawTalkPanel draws the log, and below it the line that is being typed here.
func (p *Screen) drawTalkPanel(f *boardui.Frame, r image.Rectangle, typingSeats []int) {
	f.OnWheel(r, func(lines int) { p.log.scroll(-lines) })
	if p.talking == nil && p.canTalk() {
		f.OnClick(r, p.Click(p.talkCommand()))
	}
	if r.Dy() < minBorderedHeight {
		p.drawCompactTalk(f, r, typingSeats)
		return
	}
	border, title := f.Border, f.Strong
	if p.talking != nil {
		border, title = canvas.Style{FG: f.Accent.FG}, f.Accent
	}
	inside := padded(f.Box(r, "", border, title))
	f.Text(r.Min.X+1, r.Min.Y, " "+p.T("Talk")+" ", title)
	if p.talking != nil {
		inside.Max.Y -= p.drawTalkInput(f, inside)
	} else if p.canTalk() {
		inside.Max.Y--
		p.drawTalkHint(f, boardui.Row(inside.Min.X, inside.Max.Y, inside.Dx()))
	}
	window := p.drawLog(f, inside, typingSeats)
	p.drawLogNote(f, boardui.Row(r.Min.X, r.Min.Y, r.Dx()-1), window)
}

// drawCompactTalk draws the talk with no border. Its last row has the hint or the note only if the log does not need
// that row, or if there is a note.
func (p *Screen) drawCompactTalk(f *boardui.Frame, r image.Rectangle, typingSeats []int) {
	f.Clear(r, f.Panel)
	inside := padded(r)
	if p.talking != nil {
		inside.Max.Y -= p.drawTalkInput(f, inside)
	}
	p.log.width = inside.Dx()
	rows := inside.Dy() - len(p.log.draftLines(typingSeats, maxDraftRows(inside.Dy())))
	window := p.log.Window(rows)
	note, _ := p.log.note(window, f.Now)
	showsHint := p.talking == nil && p.canTalk() && (len(window) < rows || note != "")
	if inside.Dy() < 2 || note == "" && !showsHint {
		p.drawLog(f, inside, typingSeats)
		return
	}
	inside.Max.Y--
	lastRow := boardui.Row(inside.Min.X, inside.Max.Y, inside.Dx())
	if showsHint {
		p.drawTalkHint(f, lastRow)
	}
	p.drawLogNote(f, lastRow, p.drawLog(f, inside, typingSeats))
}

// maxDraftRows returns how many of the log's rows other people's typing may take.
func maxDraftRows(height int) int { return max(height*3/4, min(height, 1)) }

// drawLog draws the visible entries and then the typing of some seats. It returns the lines of those entries.
func (p *Screen) drawLog(f *boardui.Frame, r image.Rectangle, typingSeats []int) []logLine {
	p.log.width = r.Dx()
	drafts := p.log.draftLines(typingSeats, maxDraftRows(r.Dy()))
	window := p.log.show(r.Dy()-len(drafts), f.Now)
	if len(p.log.entries) == 0 && len(drafts) == 0 && p.talking == nil {
		f.Paragraph(r, p.T("Nobody has said anything yet."), f.Faint)
	}
	for i, line := range slices.Concat(window, drafts) {
		style := f.Normal
		if line.isDraft {
			style = f.Faint
		}
		p.drawSpeaker(f, image.Pt(r.Min.X, r.Min.Y+i), line.seat, line.speaker)
		f.Text(r.Min.X+line.indent, r.Min.Y+i, line.text, style)
	}
	return window
}

func (p *Screen) drawSpeaker(f *boardui.Frame, at image.Point, seat int, name string) {
	if name == "" {
		return
	}
	style := p.view.Ink(f.Theme, p.public.Player(seat)).Text
	style.Bold = true
	f.Text(at.X, at.Y, name, style)
}

// drawLogNote draws the count of unread lines at the right end of a row. A click on it scrolls towards them.
func (p *Screen) drawLogNote(f *boardui.Frame, row image.Rectangle, window []logLine) {
	note, pages := p.log.note(window, f.Now)
	if note == "" {
		return
	}
	row.Min.X = f.Right(row, row.Min.Y, " "+note+" ", f.Accent)
	f.OnClick(row, func() { p.log.scrollPages(pages) })
}

func (p *Screen) drawTalkHint(f *boardui.Frame, row image.Rectangle) {
	f.Clear(row, f.Panel)
	f.Line(row, row.Min.Y, p.T("t to talk"), f.Faint)
}

// drawTalkInput draws the line that is being typed here at the bottom of r, and returns how many rows it took.
// It leaves a row for the log if it can.
func (p *Screen) drawTalkInput(f *boardui.Frame, r image.Rectangle) int {
	field := r
	speaker := ""
	if len(p.seats) > 1 {
		// At a shared keyboard it must be clear who is talking.
		speaker = canvas.Head(p.talking.seat.name(), maxSpeakerWidth)
		field.Min.X += canvas.Width(speaker) + 1
	}
	input := wrapInput(p.talking.line, field.Dx(), max(r.Dy()-1, 1))
	field.Min.Y = field.Max.Y - len(input.rows)
	f.Clear(image.Rect(r.Min.X, field.Min.Y, r.Max.X, r.Max.Y), f.Panel)
	p.drawSpeaker(f, image.Pt(r.Min.X, field.Min.Y), p.talking.seat.Seat, speaker)
	f.Fill(field, f.Field)
	for i, row := range input.rows {
		f.Text(field.Min.X, field.Min.Y+i, row, f.Field)
	}
	caret := field.Min.Add(input.cursor)
	f.Text(caret.X, caret.Y, input.underCursor, f.Focus)
	f.Caret = &caret
	return len(input.rows)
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
