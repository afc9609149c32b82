package play

import (
	"cmp"
	"image"
	"slices"

	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/backend"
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
			p.Announce(p.T("The next game has begun. Press q to go back to the table."))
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

func (p *Screen) moveOnCommand() ui.Command {
	return ui.Bind("enter n", p.T("to the next game"), p.moveOn)
}

var errReviewLater = refusal.New("review-later", "a game is reviewed once it is over: to give this one up, press R")

// reviewCommands start with the one that opens the review, which until the game is over only says why it cannot.
func (p *Screen) reviewCommands() []ui.Command {
	m := cmp.Or(p.ending, &p.viewer().Mirror)
	review := ui.Bind("r", p.T("review"), func() {
		r, err := record.FromState(&m.State, m.Events)
		if p.Refuse(err); err == nil {
			p.reviewing = true
			p.Go.Study(&backend.Replay{Text: r.Text()}, screen.Visit{Review: true, Seat: ui.Pick(len(p.seats) == 1, m.Seat, view.Nobody)})
		}
	})
	if !m.Over() {
		return []ui.Command{review.Unless(ui.Pick(len(p.active()) > 0, errReviewLater, table.ErrNotOver))}
	}
	commands := []ui.Command{review}
	for _, keep := range p.view.Keep(p.Context.Context, &m.State, cmp.Or(p.Account(), view.OwnAccount(p.Context.Context))) {
		commands = append(commands, keep.HelpOnly())
	}
	return commands
}

// drawEnding draws the card of a finished game: the result, why, and what can be done next.
func (p *Screen) drawEnding(f *ui.Frame, r image.Rectangle) {
	m := cmp.Or(p.ending, &p.viewer().Mirror)
	if !m.Over() || r.Empty() {
		return
	}
	next := []ui.Command{p.command("n", p.Translate(p.view.About().Again), table.NewGame), p.command("q", p.T("quit"), table.Quit)}
	if p.ending != nil {
		next = []ui.Command{p.moveOnCommand()}
	}
	next = slices.DeleteFunc(append(p.reviewCommands()[:1], next...), func(c ui.Command) bool { return c.Off != nil })
	result := view.Result(p.Language, p.view, &m.State)
	if len(p.seats) == 1 && len(m.View.Winners) > 0 {
		result = ui.Pick(slices.Contains(m.View.Winners, m.Seat), p.T("You won!"), p.T("You lost."))
	}
	inside, margin := f.Card(r, "", ""), ui.Pick(r.Dy() >= 9, 1, 0)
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
		f.PushButton(ui.Row(x, ui.Pick(margin > 0, bottom, inside.Max.Y-1), canvas.Width(label)+2), label, f.Button, true, p.Click(c))
		x += canvas.Width(label) + 3
	}
}
