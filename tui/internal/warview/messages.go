package warview

import (
	"image"
	"slices"
	"strconv"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/ui"
)

// messages words an event: its step first, then whatever followed from it.
func (b *board) messages(e table.Event) []string {
	state, report := &b.mirror.State, games.ReportOf(e)
	var lines []string
	switch {
	case report.Moved:
		line := report.Move.From.String() + "→" + report.Move.To.String() + " " + [...]string{b.T("moves"), b.T("wins"), b.T("loses"), b.T("both")}[report.Outcome]
		lines = append(lines, line)
		if b.view.Rules().Perishes(report.Move.To) && report.Outcome <= fourstate.Wins {
			lines = append(lines, b.T("dies in the base-depot"))
		}
	case e.Verb == table.Skip:
		lines = append(lines, b.T("%s is skipped", state.Player(e.Seat).Name))
	case e.Verb == table.Peace:
		lines = append(lines, b.T("all agreed to PEACE"))
	}
	for seat, at := range report.Shown {
		if at != 0 {
			lines = append(lines, b.T("%s's MARSHAL fell", state.Player(seat).Name))
		}
	}
	for _, d := range e.Defeats {
		lines = append(lines, Game{}.Defeat(b.Language, state.Player(d.Seat).Name, d.Cause))
	}
	return lines
}

// stepMessage chooses the message before or after the chosen one.
func (b *board) stepMessage(by int) {
	count := len(b.mirror.Events)
	if b.message == 0 {
		b.message = count + 1
	}
	b.message = max(b.message+by, 1)
	if b.message > count {
		b.message = 0
	}
	b.mouseAt, b.back = image.Point{}, 0
	if b.message > 0 {
		b.back = max(count-b.message-1, 0)
	}
}

// drawMessages draws the latest messages, and returns the points of the one chosen or pointed at.
func (b *board) drawMessages(f *ui.Frame, r image.Rectangle) (lit []fourstate.Point) {
	type message struct {
		event, seat int
		text        string
	}
	inside, events := f.Box(r, b.T("Messages"), f.Border, f.Faint), b.mirror.Events
	f.OnWheel(r, func(lines int) { b.back = max(min(b.back-lines, len(events)-1), 0) })
	if b.mirror.View == nil {
		f.Paragraph(image.Rect(inside.Min.X+1, inside.Min.Y, inside.Max.X, inside.Max.Y), b.deployingNote(), f.Faint)
	}
	var shown []message
	for i := len(events) - 1 - b.back; i >= 0 && len(shown) < inside.Dy(); i-- {
		for n, text := range slices.Backward(b.messages(events[i])) {
			seat := events[i].Seat
			if n > 0 || events[i].Verb == table.Peace {
				seat = -1
			}
			shown = append(shown, message{i, seat, text})
		}
	}
	shown = shown[:min(len(shown), inside.Dy())]
	for i, m := range shown {
		line, style := ui.Row(inside.Min.X, inside.Min.Y+len(shown)-1-i, inside.Dx()), f.Normal
		report := games.ReportOf(events[m.event])
		if m.seat < 0 || report.Outcome != fourstate.Moves {
			style = f.Strong
		}
		if b.message == m.event+1 || !b.keyboard && b.mouseAt.In(line) {
			style = f.Focus
			if report.Moved {
				lit = []fourstate.Point{report.Move.From, report.Move.To}
			}
		}
		if m.seat >= 0 {
			f.Text(line.Min.X, line.Min.Y, strconv.Itoa(m.seat), f.Seat(m.seat, b.mirror.Player(m.seat).Colour).Face)
			line.Min.X += 2
		}
		f.Line(line, line.Min.Y, m.text, style)
	}
	return lit
}

func (b *board) deployingNote() string {
	if b.view.Rules().CheckPlace(fourstate.Bomb, 0) != nil {
		return b.T("COLOURS on a { }.\nMINEs in the back two rows. No BOMB in front.\nNothing on a ( ).")
	}
	return b.T("COLOURS on a { }.\nMINEs in the back two rows.\nNothing on a ( ).")
}
