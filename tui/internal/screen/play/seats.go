package play

import (
	"context"
	"errors"
	"slices"

	"jadewar/table"
	"jadewar/tui/internal/ui"
)

// A localSeat is a seat at this terminal, and all that it knows.
type localSeat struct {
	table.Mirror
	conn           table.Seat
	sent, answered uint64
}

func (c *localSeat) name() string { return c.Player(c.Seat).Name }

func (p *Screen) all() []*localSeat {
	if slices.Contains(p.seats, p.public) {
		return p.seats
	}
	return append(slices.Clip(p.seats), p.public)
}

func (p *Screen) listen(ctx context.Context, c *localSeat) {
	p.Work(func() ui.Then {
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
	for _, c := range p.all() {
		for _, u := range c.conn.Take() {
			c.Apply(u)
			p.hear(c, u)
			changed = changed || u.State != nil || u.Answer != nil
		}
	}
	if changed {
		p.Refresh()
	}
	for _, c := range p.all() {
		if c.End != nil && p.IsOpen(p) && (c == p.public || !errors.Is(c.End, table.ErrLeft)) {
			p.ended(c.End)
		}
	}
}

func (p *Screen) hear(c *localSeat, u table.Update) {
	if c == p.public && u.Lost {
		p.Notify("")
	} else if c == p.public && (len(u.Events) > 0 || u.Reset || u.End != nil) {
		p.MakeWayForNews()
	}
	if u.Answer != nil {
		c.answered = max(c.answered, u.Answer.ID)
		if u.Answer.Refusal != nil {
			p.Refuse(u.Answer.Refusal)
			p.leaving = false
		}
	}
	if c != p.public {
		return
	}
	if u.Notice != nil {
		ui.Pick(u.Notice.Verb == table.No, p.Notify, p.Announce)(p.tell(&c.State, *u.Notice))
	}
	if u.State != nil {
		p.heard = p.Now()
	}
}

// ended closes the screen, and says why unless the player asked for it.
func (p *Screen) ended(why error) {
	p.Pop(p)
	if !p.leaving {
		p.Ask(p.T("The table is closed"), p.Error(why), ui.Bind("enter esc q", p.T("leave"), func() {}))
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
	c.conn.Send(a)
	p.Drain()
}

func (p *Screen) CanAct() bool { return p.keyboard != nil }

func (p *Screen) Act(a table.Action) {
	if p.keyboard != nil {
		p.send(p.keyboard, a)
	}
}

func (p *Screen) Settled() bool { return p.keyboard == nil || p.keyboard.answered >= p.keyboard.sent }
