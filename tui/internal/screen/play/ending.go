package play

import (
	"cmp"
	"image"
	"slices"

	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// keepEnding holds on to a finished game's board, when somebody elsewhere starts the next.
func (p *Screen) keepEnding(u table.Update) {
	if u.State == nil || u.State.Moment.Number == p.public.Moment.Number {
		return
	}
	if p.public.Over() && !p.renewing && p.ending == nil {
		p.ending = new(p.public.Mirror)
		if p.reviewing {
			p.Send(
				ui.StatusMsg{
					Text:   p.T("The next game has begun. Press q to go back to the table."),
					Level:  ui.Warning,
					Sticky: true,
				},
			)
		}
	}
	p.renewing = false
}

// moveOn leaves the kept board for the game that has followed it.
func (p *Screen) moveOn() {
	if p.ending != nil {
		p.ending = nil
		p.Refresh()
	}
}

func (p *Screen) moveOnCommand() boardui.Command {
	return boardui.Bind("enter n", p.T("to the next game"), p.moveOn)
}

var errReviewLater = refusal.New("review-later", "a game is reviewed once it is over: to give this one up, press R")

// reviewCommands start with the one that opens the review, which until the game is over only says why it cannot.
func (p *Screen) reviewCommands() []boardui.Command {
	m := cmp.Or(p.ending, &p.viewer().Mirror)
	review := boardui.Bind("r", p.T("review"), func() {
		r, err := record.FromState(&m.State, m.Events)
		if p.ShowError(err); err == nil {
			p.reviewing = true
			visit := screen.Visit{Review: true, Seat: boardui.Pick(len(p.seats) == 1, m.Seat, view.Nobody)}
			p.Send(screen.StudyMsg{Replay: &backend.Replay{Text: r.Text()}, Visit: visit})
		}
	})
	if !m.Over() {
		return []boardui.Command{review.Unless(boardui.Pick(len(p.active()) > 0, errReviewLater, table.ErrNotOver))}
	}
	commands := []boardui.Command{review}
	for _, keep := range p.view.Keep(p.Context.Context, &m.State, cmp.Or(p.Account(), view.OwnAccount(p.Context.Context))) {
		commands = append(commands, keep.HelpOnly())
	}
	return commands
}

// drawEnding draws the card of a finished game: the result, why, and what can be done next.
func (p *Screen) drawEnding(f *boardui.Frame, r image.Rectangle) {
	m := cmp.Or(p.ending, &p.viewer().Mirror)
	if !m.Over() || r.Empty() {
		return
	}
	next := []boardui.Command{
		p.command("n", p.Translate(p.view.About().Again), table.NewGame),
		p.command("q", p.T("quit"), table.Quit),
	}
	if p.ending != nil {
		next = []boardui.Command{p.moveOnCommand()}
	}
	next = slices.DeleteFunc(
		append(p.reviewCommands()[:1], next...),
		func(c boardui.Command) bool { return c.Off != nil },
	)
	result := view.Result(p.Language, p.view, &m.State)
	if len(p.seats) == 1 && len(m.View.Winners) > 0 {
		result = boardui.Pick(slices.Contains(m.View.Winners, m.Seat), p.T("You won!"), p.T("You lost."))
	}
	inside, margin := f.Card(r, "", ""), boardui.Pick(r.Dy() >= 9, 1, 0)
	band := image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1+2*margin)
	f.Fill(band, f.Focus)
	f.Centre(r.Min.X, r.Min.Y+margin, r.Dx(), result, f.Focus)
	why := view.Why(p.Language, p.view, &m.State)
	if len(p.seats) == 1 {
		why = view.Ending(p.Language, p.view, &m.State)
	}
	bottom := min(band.Max.Y+2*margin+len(canvas.Wrap(why, inside.Dx())), inside.Max.Y-1)
	f.Paragraph(image.Rect(inside.Min.X, band.Max.Y+margin, inside.Max.X, bottom), why, f.Normal)
	x := inside.Min.X
	for _, c := range next {
		label := c.Label()
		if x+canvas.Width(label)+2 > r.Max.X {
			break
		}
		f.PushButton(
			boardui.Row(x, boardui.Pick(margin > 0, bottom, inside.Max.Y-1), canvas.Width(label)+2),
			label,
			f.Button,
			true,
			p.Click(c),
		)
		x += canvas.Width(label) + 3
	}
}
