package play

import (
	"context"
	"errors"
	"slices"

	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// A localSeat is a seat at this terminal, and all that it knows.
type localSeat struct {
	table.Mirror
	conn           table.Seat
	given          []table.Player // as the table names them; the Mirror has them as they are shown
	sent, answered uint64
	lastAsker      int // the seat that asked the latest question
}

func (c *localSeat) name() string { return c.Player(c.Seat).Name }

// shownName returns what the screen calls the player to whom the table gives a name.
func (c *localSeat) shownName(given string) string {
	if i := slices.IndexFunc(c.given, func(p table.Player) bool { return p.Name == given }); i >= 0 {
		return c.Players[i].Name
	}
	return given
}

func (c *localSeat) withNames(r *table.Refusal) *table.Refusal {
	args := slices.Clone(r.Args)
	for i := range args {
		args[i] = c.shownName(args[i])
	}
	return r.With(args...)
}

// name gives the players the names that they are shown by.
func (p *Screen) name() {
	own := view.Nobody
	if len(p.seats) == 1 {
		own = p.seats[0].Seat
	}
	for _, c := range p.all() {
		c.Players = view.Named(p.Context.Context, c.given, own)
	}
}

func (p *Screen) Account() string {
	c := p.viewer()
	return (&table.State{Players: c.given}).Player(c.Seat).Name
}

func (p *Screen) all() []*localSeat {
	if slices.Contains(p.seats, p.public) {
		return p.seats
	}
	return append(slices.Clip(p.seats), p.public)
}

func (p *Screen) listen(ctx context.Context, c *localSeat) {
	p.Work(func() boardui.Then {
		select {
		case <-c.conn.Ready():
			return func() {
				p.Drain()
				if p.IsOpen(p) {
					p.listen(ctx, c)
				}
			}
		case <-ctx.Done():
			return nil
		}
	})
}

// Drain takes in all that has arrived, for every seat at once, so that no frame mixes old with new.
func (p *Screen) Drain() {
	if !p.IsOpen(p) {
		return
	}
	changed := p.board == nil
	talked := false
	for _, c := range p.all() {
		for _, u := range c.conn.Take() {
			if c == p.public {
				p.keepEnding(u)
			}
			if u.State != nil && c.View == nil && u.State.View != nil {
				p.Send(ui.ExpireStatusMsg{})
			}
			if q := c.Question; q != nil {
				c.lastAsker = q.By
			}
			c.Apply(u)
			if u.State != nil {
				c.given = c.Players
				p.name()
			}
			p.hear(c, u)
			changed = changed || u.State != nil || u.Answer != nil
			talked = talked || len(u.Talk) > 0
		}
	}
	if changed {
		p.Refresh()
	}
	if p.lobby != nil && (changed || talked) {
		p.lobby.layOut()
	}
	for _, c := range p.all() {
		if c.End != nil && p.IsOpen(p) && (c == p.public || !errors.Is(c.End, table.ErrLeft)) {
			p.ended(c.withNames(c.End))
		}
	}
}

func (p *Screen) hear(c *localSeat, u table.Update) {
	if c == p.public && u.Lost {
		p.Send(ui.StatusMsg{Text: ""})
	} else if c == p.public && (len(u.Events) > 0 || u.Reset || u.End != nil) {
		p.Send(ui.ExpireStatusMsg{})
	}
	if u.Answer != nil {
		c.answered = max(c.answered, u.Answer.ID)
		if u.Answer.Refusal != nil {
			p.ShowError(c.withNames(u.Answer.Refusal))
			p.leaving, p.renewing = false, false
		}
	}
	if c != p.public {
		return
	}
	p.hearBots(u)
	switch n := u.Notice; {
	case n == nil:
	case n.Verb != table.No:
		p.Send(ui.StatusMsg{Text: p.tell(&c.State, *n), Level: ui.Warning, Sticky: true})
	case n.Seat == c.lastAsker:
		p.Send(ui.StatusMsg{Text: p.T("%s has withdrawn the question.", c.Player(n.Seat).Name)})
	default:
		p.Send(ui.StatusMsg{Text: p.T("%s said no.", c.Player(n.Seat).Name)})
	}
	if u.State != nil {
		p.heard = p.Now()
	}
}

// ended closes the screen, and says why unless the player asked for it.
func (p *Screen) ended(why error) {
	if p.reviewing && p.Hidden(p) {
		// The review goes on, and Refresh comes back here.
		p.closed = why
		return
	}
	p.Pop(p)
	if !p.leaving && (p.club == nil || !errors.Is(why, table.ErrLeft)) {
		p.Ask(p.T("The table is closed"), p.TranslateError(why), boardui.Bind("enter esc q", p.T("leave"), func() {}))
	}
}

// send hands a seat's action to the table. A table in this program has answered by the time it returns.
func (p *Screen) send(c *localSeat, a table.Action) {
	if a.Verb != table.Type {
		c.sent++
		a.ID, a.Seen = c.sent, c.Moment
	}
	if q := c.Question; q != nil && (a.Verb == table.Yes || a.Verb == table.No) {
		a.Question = q.Number
	}
	p.renewing = p.renewing || a.Verb == table.NewGame
	c.conn.Send(a)
	p.Drain()
}

func (p *Screen) CanAct() bool { return p.keyboard != nil && p.ending == nil }

func (p *Screen) Act(a table.Action) {
	if p.keyboard != nil {
		p.send(p.keyboard, a)
	}
}

func (p *Screen) Settled() bool { return p.keyboard == nil || p.keyboard.answered >= p.keyboard.sent }

func (p *Screen) Annotations() *view.Annotations { return nil }
