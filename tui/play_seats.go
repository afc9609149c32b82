package tui

import (
	"context"
	"errors"
	"slices"
	"time"

	"jadewar/table"
)

// A chair is a seat at this terminal, and all that it knows.
type chair struct {
	table.Mirror
	seat           table.Seat
	sent, answered uint64
}

func (c *chair) name() string { return c.Player(c.Seat).Name }

func (p *play) all() []*chair {
	if slices.Contains(p.chairs, p.public) {
		return p.chairs
	}
	return append(slices.Clip(p.chairs), p.public)
}

func (p *play) listen(ctx context.Context, c *chair) {
	p.work(func() sequel {
		select {
		case <-c.seat.Ready():
			return func() {
				if p.drain(); p.open() {
					p.listen(ctx, c)
				}
			}
		case <-ctx.Done():
			return nil
		}
	})
}

// drain takes in all that has arrived, for every chair at once, so that no frame mixes old with new.
func (p *play) drain() {
	if !p.open() {
		return
	}
	changed := p.board == nil
	for _, c := range p.all() {
		for _, u := range c.seat.Take() {
			c.Apply(u)
			p.hear(c, u)
			changed = changed || u.State != nil || u.Answer != nil
		}
	}
	if changed {
		p.sync()
	}
	for _, c := range p.all() {
		if c.End != nil && p.open() && (c == p.public || !errors.Is(c.End, table.ErrLeft)) {
			p.ended(c.End)
		}
	}
}

func (p *play) hear(c *chair, u table.Update) {
	if isNews := len(u.Events) > 0 || u.Reset || u.End != nil; c == p.public && (u.Lost || isNews && p.notice != p.warning) {
		p.notice = ""
	}
	if u.Answer != nil {
		c.answered = max(c.answered, u.Answer.ID)
		if u.Answer.Refusal != nil {
			p.refuse(u.Answer.Refusal)
			p.leaving = false
		}
	}
	if c != p.public {
		return
	}
	if u.Notice != nil {
		p.notice = p.tell(&c.State, *u.Notice)
		if u.Notice.Verb != table.No {
			p.warning = p.notice
		}
	}
	if u.State != nil {
		p.clock.since = time.Now()
	}
}

// ended closes the screen, and says why unless the player asked for it.
func (p *play) ended(why error) {
	if !p.leaving {
		// Beneath the board, so that the program does not end with it.
		at := slices.Index(p.screens, screen(p))
		farewell := &dialog{p.app, p.T("The table is closed"), p.Error(why), []command{does("enter esc q", p.T("leave"), func() {})}}
		p.screens = slices.Insert(p.screens, at, screen(farewell))
	}
	p.pop(p)
}

// send hands a chair's action to the table. A table in this program has answered by the time it returns.
func (p *play) send(c *chair, a table.Action) {
	if a.Verb != table.Type {
		c.sent++
		a.ID, a.Seen = c.sent, c.Moment
	}
	if q := c.Question; q != nil && (a.Verb == table.Yes || a.Verb == table.No) {
		a.Question = q.Number
	}
	c.seat.Send(a)
	p.drain()
}

func (p *play) acts() bool { return p.at != nil }

func (p *play) act(a table.Action) {
	if p.at != nil {
		p.send(p.at, a)
	}
}

func (p *play) settled() bool { return p.at == nil || p.at.answered >= p.at.sent }
