package play

import (
	"cmp"
	"image"
	"slices"

	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
)

// refusal returns why nobody at this terminal may use a verb now, or nil.
func (p *Screen) refusal(verb table.Verb) error {
	switch atKeyboard := verb == table.Start || verb == table.Redeploy && p.keyboard != nil && deploying(p.keyboard); {
	case p.sitting.Verbs != nil && !slices.Contains(p.sitting.Verbs, verb):
		return table.ErrVerb.With(text.Quote(string(verb)))
	case verb == table.Quit && (len(p.seats) == 0 || !p.public.Networked() || p.public.Lost):
		// Leaving is then this terminal's own affair.
		return nil
	case verb == table.Undo && p.public.Over() && len(p.public.View.Defeats) > 0:
		// Only a game that was won on the board can be taken back.
		return table.ErrOver
	case verb == table.Start && p.keyboard == nil && len(p.seats) > 0 && p.public.View == nil:
		return errFaceDown
	case verb == table.Start && !p.Settled():
		// The layout on the screen is newer than the one in the state.
		return boardui.ErrIf(!deploying(p.keyboard), table.ErrReady)
	case verb == table.Quit && len(p.active()) > 0:
		return cmp.Or(p.onTurn(), p.active()[0]).Allows(p.game, verb)
	case !atKeyboard && len(p.mayUse(verb)) > 0:
		return nil
	}
	return cmp.Or(p.keyboard, cmp.Or(append(p.active(), p.public)...)).Allows(p.game, verb)
}

func (p *Screen) mayUse(verb table.Verb) []*localSeat {
	return slices.DeleteFunc(slices.Clone(p.seats), func(c *localSeat) bool { return c.Allows(p.game, verb) != nil })
}

func (p *Screen) command(keys, what string, verb table.Verb) boardui.Command {
	return boardui.Bind(keys, what, func() { p.do(table.Action{Verb: verb}, true) }).Unless(p.refusal(verb))
}

// buttons are x4war's six, in the order that they are drawn, row by row.
func (p *Screen) buttons() [6]boardui.Command {
	redeploy := p.command("u", p.T("REDEPLOY"), table.Redeploy)
	if p.public.Playing() {
		redeploy = redeploy.Unless(errNoUndo)
	}
	return [...]boardui.Command{
		p.command("n", p.Translate(p.view.About().Again), table.NewGame),
		p.command("s", p.T("START WAR"), table.Start),
		redeploy,
		p.command("p", p.T("PEACE"), table.Peace).HelpOnly(),
		p.command("R", p.Translate(p.view.About().GiveUp), table.Surrender).
			HelpOnly(),
		p.command("q", p.T("QUIT"), table.Quit),
	}
}

// drawButtons draws them in two rows of three, or in one row if that is all there is.
func (p *Screen) drawButtons(f *boardui.Frame, r image.Rectangle) {
	if r.Empty() {
		return
	}
	across := boardui.Pick(r.Dy() > 1, 3, 6)
	width := min((r.Dx()+1)/across, 20)
	left, buttons := r.Min.X+(r.Dx()+1-across*width)/2, p.buttons()
	if p.ending != nil {
		buttons[0].Run, buttons[0].Off = p.moveOnCommand().Run, nil
	}
	for i, c := range buttons {
		c = boardui.Pick(p.ending != nil && i > 0 && i < len(buttons)-1, c.Unless(table.ErrOver), c)
		f.PushButton(
			boardui.Row(left+i%across*width, r.Min.Y+i/across*2, width-1),
			c.Help().Desc,
			f.Button,
			c.Off == nil,
			p.Click(c),
		)
	}
}

func (p *Screen) tableCommands() []boardui.Command {
	var commands []boardui.Command
	if p.game.Traits().Deploys {
		buttons := p.buttons()
		commands = append(commands, buttons[:5]...)
	} else {
		commands = append(
			commands,
			p.command("n", p.Translate(p.view.About().Again), table.NewGame),
			p.command(
				"u",
				p.T("undo"),
				table.Undo,
			),
			p.command("R", p.Translate(p.view.About().GiveUp), table.Surrender),
		)
	}
	commands = append(commands, p.hintCommand())
	if len(p.game.Traits().Allies) > 0 {
		commands = append(commands, p.allyCommand())
	}
	return append(
		commands,
		p.talkCommand(),
		boardui.Bind("L", p.T("seats, and how to join"), p.openLobby).
			HelpOnly().
			Unless(boardui.ErrIf(!p.public.Networked() && p.sitting.Invitation == nil, errNoGuests)),
		p.typeCommand(),
		p.SettingsCommand(),
		boardui.Bind("T", p.T("read earlier talk"), p.showTalk).HelpOnly(),
		p.pauseCommand(),
		p.command("q", p.T("quit"), table.Quit),
	)
}

// occasionalCommands are those of a question and of the table's terms, while they can be used.
func (p *Screen) occasionalCommands() (commands []boardui.Command) {
	if q := p.public.Question; q != nil {
		if i := slices.IndexFunc(p.seats, func(c *localSeat) bool { return c.Seat == q.By || c.Stalled() }); i >= 0 {
			asker := p.seats[i]
			commands = append(
				commands,
				boardui.Bind("u", p.T("withdraw the question"), func() { p.send(asker, table.Action{Verb: table.No}) }),
			)
		}
	}
	if p.refusal(table.Swap) == nil {
		commands = append(commands, p.command("W", p.T("swap roles"), table.Swap))
	}
	if p.refusal(table.Pass) == nil && p.keyboard != nil {
		commands = append(commands, p.command(".", p.T("pass"), table.Pass))
	}
	return commands
}

func (p *Screen) clubCommands() []boardui.Command {
	if p.club == nil {
		return nil
	}
	return p.club()
}

func (p *Screen) typeCommand() boardui.Command {
	return boardui.Bind(":", p.T("type"), func() { p.typed = boardui.NewInput("", longestTyped) }).
		Unless(boardui.ErrIf(len(p.seats) == 0, table.ErrOnlooker))
}

func (p *Screen) pauseCommand() boardui.Command {
	if c := p.public.Clock; c != nil && c.Paused {
		return p.command("P", p.T("go on"), table.Resume)
	}
	return p.command("P", p.T("ask to stop the clock"), table.Pause).HelpOnly()
}

var (
	errNoGuests = refusal.New("no-guests", "this table is not open to the network")
	errNoUndo   = refusal.New("no-undo-in-war", "the war has begun, and nothing in it can be taken back")
)
