package tui

import (
	"cmp"
	"image"
	"slices"

	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
)

var errNoGuests = refusal.New("no-guests", "this table is not open to the network")

const longestTyped = table.MaxTalk + len("say ")

// first returns the refusal of the first check that fails.
func first(checks ...error) error {
	for _, err := range checks {
		if err != nil {
			return err
		}
	}
	return nil
}

func when(failed bool, why error) error {
	if failed {
		return why
	}
	return nil
}

// barred returns why a button is dimmed. The table has the last word on what is sent.
func (p *play) barred(verb table.Verb) error {
	s := &p.viewer().State
	seated := when(len(p.chairs) == 0, table.ErrOnlooker)
	fighting := first(seated, when(s.View == nil, table.ErrNotBegun), when(s.Over(), table.ErrOver), when(len(p.active()) == 0, table.ErrDefeated))
	switch verb {
	case table.NewGame:
		return first(seated, when(!s.Over(), table.ErrNotOver))
	case table.Start:
		if err := first(seated, when(s.View != nil, table.ErrBegun), when(p.at == nil, errFaceDown), when(s.Player(s.Seat).Ready, table.ErrReady)); err != nil {
			return err
		}
		return p.board.(*warBoard).checkDraft()
	case table.Redeploy:
		return first(seated, when(s.View != nil, table.ErrBegun), when(len(p.ready()) == 0 || p.at != nil && deploying(p.at), table.ErrNotReady))
	case table.Undo:
		return first(seated, when(s.View == nil || s.View.Moves == 0, games.ErrNoUndo), when(s.Over() && len(s.View.Defeats) > 0, table.ErrOver))
	case table.Pause:
		return first(fighting, when(s.Clock == nil, table.ErrNoClock), when(s.Question != nil, table.ErrAsking))
	case table.Peace:
		return first(fighting, when(s.Question != nil, table.ErrAsking))
	case table.Quit:
		return when(fighting == nil && p.traits.QuitOnTurn && s.Networked() && p.onTurn() == nil && !p.public.Lost, table.ErrQuitOnTurn)
	default:
		return fighting
	}
}

func (p *play) ready() []*chair {
	return slices.DeleteFunc(p.active(), func(c *chair) bool { return !c.Player(c.Seat).Ready })
}

func (p *play) command(keys, what string, verb table.Verb) command {
	return does(keys, what, func() { p.do(table.Action{Verb: verb}, true) }).unless(p.barred(verb))
}

// buttons are x4war's six, in the order that they are drawn, row by row.
func (p *play) buttons() [6]command {
	return [...]command{
		p.command("n", p.T("NEW GAME"), table.NewGame), p.command("p", p.T("PEACE"), table.Peace).quietly(),
		p.command("s", p.T("START WAR"), table.Start), p.command("r", p.T("SURRENDER"), table.Surrender).quietly(),
		p.command("d", p.T("REDEPLOY"), table.Redeploy), p.command("q", p.T("QUIT"), table.Quit),
	}
}

func (p *play) drawCorner(f *frame, r image.Rectangle) {
	width := min((r.Dx()-1)/2, 15)
	r.Max.X -= min(r.Dx()-2*width-1, 1)
	for i, c := range p.buttons() {
		at := row(r.Max.X-(2-i%2)*(width+1)+1, r.Max.Y-6+i/2*2, width)
		f.button(at, c.binding.Help().Desc, f.Button, c.off == nil, p.click(c))
	}
}

func (p *play) tableCommands() []command {
	var commands []command
	if q := p.public.Question; q != nil {
		if asker := p.firstActive(func(c *chair) bool { return c.Seat == q.By }); asker != nil {
			commands = append(commands, does("w", p.T("withdraw the question"), func() { p.send(asker, table.Action{Verb: table.No}) }))
		}
	}
	if p.traits.Deploys {
		buttons := p.buttons()
		commands = append(commands, buttons[:5]...)
	} else {
		commands = append(commands, p.command("n", p.T("rematch"), table.NewGame),
			p.command("u", p.T("undo"), table.Undo), p.command("r", p.T("resign"), table.Surrender))
	}
	return append(commands,
		p.hintCommand(),
		p.talkCommand(),
		does("L", p.T("seats, and how to join"), p.openLobby).quietly().unless(when(!p.public.Networked() && p.sitting.Invitation == nil, errNoGuests)),
		does(": ：", p.T("type"), func() { p.typed = newLine("", longestTyped) }).unless(when(len(p.chairs) == 0, table.ErrOnlooker)),
		does("S", p.T("settings"), p.openSettings).quietly(),
		does("T", p.T("read earlier talk"), p.showTalk).quietly(),
		p.pauseCommand(),
		p.command("q", p.T("quit"), table.Quit))
}

func (p *play) pauseCommand() command {
	if c := p.public.Clock; c != nil && c.Paused {
		return p.command("P", p.T("go on"), table.Resume)
	}
	return p.command("P", p.T("ask to stop the clock"), table.Pause).quietly()
}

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
		p.undo()
	case table.Say:
		p.who(p.T("Talk"), p.chairs, send)
	case table.Surrender:
		title := map[bool]string{true: p.T("SURRENDER"), false: p.T("RESIGN")}[p.traits.Deploys]
		p.actor(title, func(c *chair) { sure(title, p.T("%s, give up this game?", c.name()), func() { send(c) }) })
	case table.Quit:
		if !p.refuse(p.barred(a.Verb)) {
			sure(p.T("QUIT"), p.quitQuestion(), p.quit)
		}
	case table.Peace:
		p.actor(p.T("PEACE"), send)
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
	switch s := &p.public.State; {
	case !s.Playing() || len(p.active()) == 0 || p.public.Lost:
		return p.T("Leave this table?")
	case s.Networked():
		return p.T("Quit, and end the sitting for everyone? The game is kept, and can be resumed.")
	}
	return p.T("Quit this game? It is kept, and can be resumed.")
}

func (p *play) quit() {
	if p.leaving = true; len(p.chairs) == 0 || !p.public.Networked() || p.public.Lost {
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
	c := p.asked()
	return []command{
		does("y Y", p.T("yes"), func() { p.send(c, table.Action{Verb: table.Yes}) }),
		does("n N", p.T("no"), func() { p.send(c, table.Action{Verb: table.No}) }),
	}
}
