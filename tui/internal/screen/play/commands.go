package play

import (
	"cmp"
	"slices"

	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
)

// maxActionLength is the length of the longest action that can be typed after a colon.
const maxActionLength = table.MaxTalk + len("say ")

var errNoGuests = refusal.New("no-guests", "this table is not open to the network")

// Commands implements [boardui.Screen]. Where two commands have the same key, the first one gets it.
func (p *Screen) Commands() []boardui.Command {
	switch {
	case p.talking != nil:
		return p.thenSyncQuestion(p.typingCommands()...)
	case p.actionInput != nil:
		cancel := boardui.Bind("esc", p.T("cancel"), func() { p.actionInput = nil })
		return p.thenSyncQuestion(boardui.Bind("enter", p.T("do it"), p.submitTypedAction), cancel)
	case p.askedSeat() != nil && p.public.Held():
		return append(p.answerCommands(), p.talkCommand(), p.typeCommand())
	case p.finished != nil:
		return p.finishedGameCommands()
	}
	var answers []boardui.Command
	if p.askedSeat() != nil {
		answers = p.answerCommands()
	}
	// The commands that leave an earlier position come before the board's, so that they get Esc.
	lookBack := p.board.LookBack()
	return slices.Concat(
		answers,
		p.keyboardCommands(),
		p.reviewCommands(),
		p.occasionalCommands(),
		p.clubCommands(),
		lookBack[1:],
		p.board.Commands(),
		lookBack[:1],
		p.gameCommands(),
		p.tableCommands(),
	)
}

// finishedGameCommands are the commands while a finished game stays on the screen after the next one has begun.
func (p *Screen) finishedGameCommands() []boardui.Command {
	return slices.Concat(
		[]boardui.Command{p.nextGameCommand()},
		p.reviewCommands(),
		p.board.LookBack(),
		p.board.Commands(),
		[]boardui.Command{p.talkCommand(), p.typeCommand(), p.SettingsCommand()},
		[]boardui.Command{p.scrollCommand(), p.quitCommand(), p.HelpCommand(p.helpNotes)},
	)
}

func (p *Screen) helpNotes() string {
	return p.board.Legend() + "\n\n" + p.T("After : you can type a move, or one of: layout ROWS, start, redeploy, "+
		"peace, yes, no, surrender, undo, new, quit, say TEXT, pause, resume, pass, swap, sit N, trade N, "+
		"release N, bot N LEVEL, surrender N.")
}

// refusal returns why nobody at this terminal may use a verb now, or nil.
func (p *Screen) refusal(verb table.Verb) error {
	switch {
	case p.sitting.Verbs != nil && !slices.Contains(p.sitting.Verbs, verb):
		return table.ErrVerb.With(text.Quote(string(verb)))
	case p.sitting.Tournament && hall.IsBarredInTournament(verb):
		return hall.ErrTournamentTable
	case verb == table.Quit:
		return p.quitRefusal()
	case verb == table.Start:
		return p.startRefusal()
	case verb == table.Undo && p.public.Over() && len(p.public.View.Defeats) > 0:
		// Only a game that was won on the board can be taken back.
		return table.ErrOver
	case verb == table.Redeploy && p.keyboard != nil && isDeploying(p.keyboard):
		return p.keyboard.Allows(p.game, verb)
	}
	return p.anySeatRefusal(verb)
}

func (p *Screen) quitRefusal() error {
	if len(p.seats) == 0 || !p.public.Networked() || p.public.Lost {
		// The terminal can leave without the table's permission.
		return nil
	}
	if active := p.activeSeats(); len(active) > 0 {
		return cmp.Or(p.seatOnTurn(), active[0]).Allows(p.game, table.Quit)
	}
	return p.anySeatRefusal(table.Quit)
}

func (p *Screen) startRefusal() error {
	switch {
	case p.keyboard == nil && len(p.seats) > 0 && p.public.View == nil:
		return errFaceDown
	case !p.Settled():
		// The layout on the screen is newer than the one in the state, so the state cannot say if it is complete.
		return boardui.ErrIf(!isDeploying(p.keyboard), table.ErrReady)
	}
	return p.likelyActor().Allows(p.game, table.Start)
}

// anySeatRefusal returns nil if some seat at this terminal may use a verb, and otherwise the most relevant refusal.
func (p *Screen) anySeatRefusal(verb table.Verb) error {
	if len(p.seatsAllowed(verb)) > 0 {
		return nil
	}
	return p.likelyActor().Allows(p.game, verb)
}

// likelyActor returns the seat that a key most likely comes from.
func (p *Screen) likelyActor() *localSeat {
	if p.keyboard != nil {
		return p.keyboard
	}
	if active := p.activeSeats(); len(active) > 0 {
		return active[0]
	}
	return p.public
}

// seatsAllowed returns the seats at this terminal that may use a verb.
func (p *Screen) seatsAllowed(verb table.Verb) []*localSeat {
	isRefused := func(seat *localSeat) bool { return seat.Allows(p.game, verb) != nil }
	return slices.DeleteFunc(slices.Clone(p.seats), isRefused)
}

// command returns the command that sends a verb, after asking for confirmation if it cannot be undone.
func (p *Screen) command(keys, label string, verb table.Verb) boardui.Command {
	run := func() { p.perform(table.Action{Verb: verb}, p.Confirm) }
	return boardui.Bind(keys, label, run).Unless(p.refusal(verb))
}

// gameCommands are the commands that depend on which game is played.
func (p *Screen) gameCommands() []boardui.Command {
	traits := p.game.Traits()
	commands := []boardui.Command{p.newGameCommand()}
	if traits.Deploys {
		commands = append(commands,
			p.startCommand(), p.redeployCommand(), p.peaceCommand().HelpOnly(), p.surrenderCommand().HelpOnly())
	} else {
		commands = append(commands, p.command("u", p.T("undo"), table.Undo), p.surrenderCommand())
	}
	commands = append(commands, p.hintCommand())
	if len(traits.Allies) > 0 {
		commands = append(commands, p.allyCommand())
	}
	return commands
}

// tableCommands are the commands that every game has.
func (p *Screen) tableCommands() []boardui.Command {
	lobby := boardui.Bind("L", p.T("seats, and how to join"), p.openLobby).HelpOnly()
	if !p.public.Networked() && p.sitting.Invitation == nil {
		lobby = lobby.Unless(errNoGuests)
	}
	return []boardui.Command{
		p.talkCommand(), lobby, p.typeCommand(), p.SettingsCommand(), p.scrollCommand(), p.pauseCommand(),
		p.quitCommand(), p.HelpCommand(p.helpNotes),
	}
}

// occasionalCommands are listed only while they can be used. They come from a question or from the table's terms.
func (p *Screen) occasionalCommands() []boardui.Command {
	var commands []boardui.Command
	if question := p.public.Question; question != nil {
		mayWithdraw := func(seat *localSeat) bool { return seat.Seat == question.By || seat.Stalled() }
		if i := slices.IndexFunc(p.seats, mayWithdraw); i >= 0 {
			withdraw := func() { p.send(p.seats[i], table.Action{Verb: table.No}) }
			commands = append(commands, boardui.Bind("u", p.T("withdraw the question"), withdraw))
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

func (p *Screen) quitCommand() boardui.Command { return p.command("q", p.T("quit"), table.Quit) }

func (p *Screen) typeCommand() boardui.Command {
	open := func() { p.actionInput = boardui.NewInput("", maxActionLength) }
	return boardui.Bind(":", p.T("type"), open).Unless(boardui.ErrIf(len(p.seats) == 0, table.ErrOnlooker))
}

func (p *Screen) pauseCommand() boardui.Command {
	if clock := p.public.Clock; clock != nil && clock.Paused {
		return p.command("P", p.T("go on"), table.Resume)
	}
	return p.command("P", p.T("ask to stop the clock"), table.Pause).HelpOnly()
}
