package tui

import (
	"cmp"
	"slices"

	"jadewar/table"
)

const longestTyped = table.MaxTalk + len("say ")

func (p *play) enterTyped() {
	typed := p.typed.Value()
	if p.typed = nil; typed != "" {
		p.do(table.ParseAction(typed), false)
	}
}

// do finds out whose an action is, and sends it. Where careful, it asks first about what cannot be undone.
func (p *play) do(a table.Action, careful bool) {
	send := func(c *chair) { p.send(c, a) }
	sure := func(title, question string, yes func()) {
		if careful {
			p.confirm(title, question, yes)
		} else {
			yes()
		}
	}
	switch a.Verb {
	case table.Move, table.Deploy, table.Start, table.Sit:
		if !p.refuse(when(p.at == nil, errFaceDown)) {
			p.act(a)
		}
	case table.Redeploy:
		if !p.refuse(p.barred(a.Verb)) {
			p.who(p.T("REDEPLOY"), p.ready(), send)
		}
	case table.Undo:
		if !p.refuse(when(!p.traits.Undo, table.ErrVerb.With(string(a.Verb)))) {
			p.undo()
		}
	case table.Say:
		p.who(p.T("Talk"), p.chairs, send)
	case table.Surrender:
		title := either(p.T("RESIGN"), p.T("SURRENDER"))(p.traits.Deploys)
		p.actor(title, func(c *chair) { sure(title, p.T("%s, give up this game?", c.name()), func() { send(c) }) })
	case table.Quit:
		if !p.refuse(p.barred(a.Verb)) {
			sure(p.T("QUIT"), p.quitQuestion(), p.quit)
		}
	case table.Peace:
		p.actor(p.T("PEACE"), send)
	case table.Yes, table.No:
		if c := p.asked(); c != nil {
			send(c)
		} else {
			p.actor(p.T("Who is acting?"), send)
		}
	case table.NewGame, table.Resume:
		send(cmp.Or(p.at, p.chairs[0]))
	default:
		p.actor(p.T("Who is acting?"), send)
	}
}

// undo takes back the last move made at this terminal. Others here need not be asked.
func (p *play) undo() {
	asker := p.at
	if last := p.lastMover(); last != nil {
		asker = last
	}
	p.send(asker, table.Action{Verb: table.Undo})
	if c := p.asked(); c != nil && c.Question.Verb == table.Undo && c.Question.By == asker.Seat {
		p.send(c, table.Action{Verb: table.Yes})
	}
}

func (p *play) lastMover() *chair {
	jade, isJade := p.board.(*jadeBoard)
	if !isJade {
		return nil
	}
	return p.firstActive(func(c *chair) bool { return c.Seat == int(jade.game.Turn().Other()) })
}

func (p *play) quitQuestion() string {
	switch s, hosts := &p.public.State, p.sitting.Hold != nil; {
	case hosts && s.Networked() && (!s.Playing() || len(p.chairs) == 0):
		return p.T("Close the table for everyone?")
	case !s.Playing() || len(p.active()) == 0 || p.public.Lost:
		return p.T("Leave this table?")
	case s.Networked():
		return p.T("Quit, and end the sitting for everyone? The game is kept, and can be resumed.")
	}
	return p.T("Quit this game? It is kept, and can be resumed.")
}

func (p *play) quit() {
	p.leaving = true
	// A table in this program is told too, so that it is not kept as one that was only stopped.
	tells := p.public.Networked() || p.sitting.Hold != nil && !p.public.Playing()
	if len(p.chairs) == 0 || !tells || p.public.Lost {
		p.pop(p)
		return
	}
	if c := p.onTurn(); c != nil {
		p.send(c, table.Action{Verb: table.Quit})
		return
	}
	for _, c := range p.chairs {
		p.send(c, table.Action{Verb: table.Quit})
	}
	if len(p.chairs) > 1 {
		p.pop(p)
	}
}

// asked returns the first chair here that has a question to answer.
func (p *play) asked() *chair {
	for _, c := range p.chairs {
		if c.Question != nil && slices.Contains(c.Question.Waiting, c.Seat) && c.answered >= c.sent {
			return c
		}
	}
	return nil
}

func (p *play) answers() []command {
	answer := func(verb table.Verb) func() {
		return func() {
			if len(p.chairs) > 1 && p.echo.repeated {
				p.notice = p.T("One answer each: let go of the key for a moment.")
				return
			}
			p.do(table.Action{Verb: verb}, false)
		}
	}
	return []command{does("y", p.T("yes"), answer(table.Yes)), does("n", p.T("no"), answer(table.No))}
}
