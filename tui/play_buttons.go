package tui

import (
	"cmp"
	"image"
	"slices"

	"jadewar/internal/base/refusal"
	"jadewar/table"
	"jadewar/table/games"
)

// barred returns why a button is dimmed. The table has the last word on what is sent.
func (p *play) barred(verb table.Verb) error {
	s := &p.viewer().State
	seated := when(len(p.chairs) == 0, table.ErrOnlooker)
	fighting := cmp.Or(seated, when(s.View == nil, table.ErrNotBegun), when(s.Over(), table.ErrOver), when(len(p.active()) == 0, table.ErrDefeated))
	switch verb {
	case table.NewGame:
		return cmp.Or(seated, when(!s.Over(), table.ErrNotOver))
	case table.Start:
		if err := cmp.Or(seated, when(s.View != nil, table.ErrBegun), when(p.at == nil, errFaceDown), when(s.Player(s.Seat).Ready, table.ErrReady)); err != nil {
			return err
		}
		return p.board.(*warBoard).checkDraft()
	case table.Redeploy:
		return cmp.Or(seated, when(s.View != nil, table.ErrBegun), when(len(p.ready()) == 0 || p.at != nil && deploying(p.at), table.ErrNotReady))
	case table.Undo:
		return cmp.Or(seated, when(s.View == nil || s.View.Moves == 0, games.ErrNoUndo), when(s.Over() && len(s.View.Defeats) > 0, table.ErrOver))
	case table.Pause:
		return cmp.Or(fighting, when(s.Clock == nil, table.ErrNoClock), when(s.Question != nil && !s.Stalled(), table.ErrAsking))
	case table.Peace:
		return cmp.Or(fighting, when(s.Question != nil && !s.Stalled(), table.ErrAsking))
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
		if i := slices.IndexFunc(p.chairs, func(c *chair) bool { return c.Seat == q.By || c.Stalled() }); i >= 0 {
			asker := p.chairs[i]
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
		p.typeCommand(),
		does("S", p.T("settings"), p.openSettings).quietly(),
		does("T", p.T("read earlier talk"), p.showTalk).quietly(),
		p.pauseCommand(),
		p.command("q", p.T("quit"), table.Quit))
}

func (p *play) typeCommand() command {
	return does(":", p.T("type"), func() { p.typed = newLine("", longestTyped) }).unless(when(len(p.chairs) == 0, table.ErrOnlooker))
}

func (p *play) pauseCommand() command {
	if c := p.public.Clock; c != nil && c.Paused {
		return p.command("P", p.T("go on"), table.Resume)
	}
	return p.command("P", p.T("ask to stop the clock"), table.Pause).quietly()
}

var errNoGuests = refusal.New("no-guests", "this table is not open to the network")
