package play

import (
	"cmp"
	"slices"
	"strings"

	"jadewar/internal/refusal"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
)

const longestTyped = table.MaxTalk + len("say ")

var errNoPass = refusal.New(
	"no-pass",
	"a turn can be passed only among strangers: at a rated table, or with -fair=etiquette",
)

func (p *Screen) enterTyped() {
	typed := p.typed.Value()
	p.typed = nil
	if typed != "" {
		p.do(table.ParseAction(typed), false)
	}
}

// do finds out whose an action is, and sends it. Where careful, it asks first about what cannot be undone.
func (p *Screen) do(a table.Action, careful bool) {
	send := func(c *localSeat) { p.send(c, a) }
	sure := func(title, question string, yes func()) {
		if careful {
			p.Confirm(title, question, yes)
		} else {
			yes()
		}
	}
	if p.ending != nil && a.Verb != table.Say && a.Verb != table.Quit {
		p.moveOn()
		if a.Verb == table.NewGame {
			return
		}
	}
	var refused error
	switch a.Verb {
	case table.Move, table.Deploy, table.Start, table.Sit:
		refused = boardui.ErrIf(p.keyboard == nil, errFaceDown)
	case table.Pass:
		refused = boardui.ErrIf(p.game.Traits().Passes && !p.public.Terms.Etiquette, errNoPass)
	case table.Redeploy, table.Undo, table.Quit:
		refused = p.refusal(a.Verb)
	}
	if refused != nil {
		p.ShowError(refused)
		return
	}
	switch a.Verb {
	case table.Move, table.Deploy, table.Start, table.Sit:
		p.Act(a)
	case table.Redeploy:
		p.who(p.T("REDEPLOY"), p.mayUse(a.Verb), send)
	case table.Undo:
		p.undo()
	case table.Say:
		p.who(p.T("Talk"), p.seats, send)
	case table.Surrender:
		title := strings.ToUpper(p.Translate(p.view.About().GiveUp))
		p.actor(title, func(c *localSeat) { sure(title, p.T("%s, give up this game?", c.name()), func() { send(c) }) })
	case table.Quit:
		// At a club nothing else is lost by going back to the hall.
		careful = careful && (p.club == nil || p.forfeits())
		sure(p.T("QUIT"), p.quitQuestion(), p.quit)
	case table.Pass:
		p.actor(p.T("PASS"), func(c *localSeat) {
			sure(p.T("PASS"), p.T("Pass? It counts as a missed turn, and the fifth defeats you."), func() { send(c) })
		})
	case table.Peace:
		p.actor(p.T("PEACE"), send)
	case table.Yes, table.No:
		if c := p.asked(); c != nil {
			send(c)
		} else {
			p.actor(p.T("Who is acting?"), send)
		}
	case table.NewGame, table.Resume:
		send(cmp.Or(p.keyboard, p.seats[0]))
	default:
		p.actor(p.T("Who is acting?"), send)
	}
}

// undo takes back the last move made at this terminal. Others here need not be asked.
func (p *Screen) undo() {
	asker := cmp.Or(p.lastMover(), p.keyboard, p.seats[0])
	p.send(asker, table.Action{Verb: table.Undo})
	if c := p.asked(); c != nil && c.Question.Verb == table.Undo && c.Question.By == asker.Seat {
		p.send(c, table.Action{Verb: table.Yes})
	}
}

// lastMover returns the seat that made the move now on the board, if it is played here.
func (p *Screen) lastMover() *localSeat {
	m, seats, last := p.public, p.game.Traits().Seats, table.AnySeat
	if m.Playing() {
		last = seats[(slices.Index(seats, *m.View.Turn)+len(seats)-1)%len(seats)]
	} else if len(m.Events) > 0 {
		last = m.Events[len(m.Events)-1].Seat
	}
	return p.firstActive(func(c *localSeat) bool { return c.Seat == last })
}

// forfeits reports whether quitting now would lose a game.
func (p *Screen) forfeits() bool {
	s := &p.public.State
	return s.Terms.Forfeit && s.Playing() && s.Networked() && len(p.active()) > 0 && !p.public.Lost
}

// bothSidesPlayed reports whether the game has gone far enough to have a result at a club.
func (p *Screen) bothSidesPlayed() bool {
	var steps []table.Step
	for _, event := range p.public.Events {
		steps = append(steps, event.Step)
	}
	return hall.BothSidesPlayed(p.game, p.public.Swapped, steps)
}

func (p *Screen) quitQuestion() string {
	switch s, hosts := &p.public.State, p.sitting.Hold != nil; {
	case p.forfeits() && p.club != nil && !p.bothSidesPlayed():
		return p.T("Leave, and cancel this game?")
	case p.forfeits():
		return p.T("Leave, and lose this game?")
	case hosts && s.Networked() && (!s.Playing() || len(p.seats) == 0):
		return p.T("Close the table for everyone?")
	case !s.Playing() || len(p.active()) == 0 || p.public.Lost:
		return p.T("Leave this table?")
	case s.Networked():
		return p.T("Quit, and end the sitting for everyone? The game is kept, and can be resumed.")
	}
	return p.T("Quit this game? It is kept, and can be resumed.")
}

func (p *Screen) quit() {
	p.leaving = true
	// A table in this program is told too, so that it is not kept as one that was only stopped.
	tells := p.public.Networked() || p.sitting.Hold != nil && !p.public.Playing()
	if len(p.seats) == 0 || !tells || p.public.Lost {
		p.Pop(p)
		return
	}
	if c := p.onTurn(); c != nil {
		p.send(c, table.Action{Verb: table.Quit})
		return
	}
	for _, c := range p.seats {
		p.send(c, table.Action{Verb: table.Quit})
	}
	if len(p.seats) > 1 {
		p.Pop(p)
	}
}

// asked returns the first seat here that has a question to answer.
func (p *Screen) asked() *localSeat {
	for _, c := range p.seats {
		if c.Question != nil && slices.Contains(c.Question.Waiting, c.Seat) && c.answered >= c.sent {
			return c
		}
	}
	return nil
}

func (p *Screen) answers() []boardui.Command {
	answer := func(verb table.Verb) func() {
		return func() {
			if len(p.seats) > 1 && p.Repeated() {
				p.Send(ui.StatusMsg{Text: p.T("One answer each: let go of the key for a moment.")})
				return
			}
			p.do(table.Action{Verb: verb}, false)
		}
	}
	return []boardui.Command{
		boardui.Bind("y", p.T("yes"), answer(table.Yes)),
		boardui.Bind("n", p.T("no"), answer(table.No)),
	}
}
