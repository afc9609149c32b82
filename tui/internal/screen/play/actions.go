package play

import (
	"cmp"
	"slices"
	"strings"

	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
)

var errNoPass = refusal.New("no-pass",
	"a turn can be passed only among strangers: at a rated table, or with -fair=etiquette")

// A confirmFunc calls proceed if the player confirms an action that cannot be undone.
type confirmFunc func(title, question string, proceed func())

// skipConfirmation is the confirmFunc for an action that the player has already typed out or chosen in a dialog.
func skipConfirmation(_, _ string, proceed func()) { proceed() }

func (p *Screen) submitTypedAction() {
	typed := p.actionInput.Value()
	p.actionInput = nil
	if typed != "" {
		p.perform(table.ParseAction(typed), skipConfirmation)
	}
}

// perform finds out which seat an action is for, and sends it.
func (p *Screen) perform(action table.Action, confirm confirmFunc) {
	if p.finished != nil && action.Verb != table.Say && action.Verb != table.Quit {
		p.showNextGame()
		if action.Verb == table.NewGame {
			return
		}
	}
	if err := p.checkAction(action.Verb); err != nil {
		p.ShowError(err)
		return
	}
	send := func(seat *localSeat) { p.send(seat, action) }
	switch action.Verb {
	case table.Move, table.Deploy, table.Start, table.Sit:
		p.Act(action)
	case table.Redeploy:
		p.chooseSeat(p.T("REDEPLOY"), p.seatsAllowed(action.Verb), send)
	case table.Undo:
		p.undo()
	case table.Say:
		p.chooseSeat(p.T("Talk"), p.seats, send)
	case table.Surrender:
		title := strings.ToUpper(p.Translate(p.view.About().GiveUp))
		p.chooseActor(title, func(seat *localSeat) {
			confirm(title, p.T("%s, give up this game?", seat.name()), func() { send(seat) })
		})
	case table.Quit:
		p.confirmQuit(confirm)
	case table.Pass:
		question := p.T("Pass? It counts as a missed turn, and the fifth defeats you.")
		p.chooseActor(p.T("PASS"), func(seat *localSeat) { confirm(p.T("PASS"), question, func() { send(seat) }) })
	case table.Peace:
		p.chooseActor(p.T("PEACE"), send)
	case table.Yes, table.No:
		if seat := p.askedSeat(); seat != nil {
			send(seat)
		} else {
			p.chooseActor(p.T("Who is acting?"), send)
		}
	case table.NewGame, table.Resume:
		send(cmp.Or(p.keyboard, p.seats[0]))
	default:
		p.chooseActor(p.T("Who is acting?"), send)
	}
}

// checkAction returns the refusals that the screen gives itself. The table checks everything else.
func (p *Screen) checkAction(verb table.Verb) error {
	switch verb {
	case table.Move, table.Deploy, table.Start, table.Sit:
		return boardui.ErrIf(p.keyboard == nil, errFaceDown)
	case table.Pass:
		return boardui.ErrIf(p.game.Traits().Passes && !p.public.Terms.Etiquette, errNoPass)
	case table.Redeploy, table.Undo, table.Quit:
		return p.refusal(verb)
	}
	return nil
}

// undo takes back the last move that was made at this terminal. An opponent at the same keyboard is not asked.
func (p *Screen) undo() {
	asker := cmp.Or(p.lastMover(), p.keyboard, p.seats[0])
	p.send(asker, table.Action{Verb: table.Undo})
	if seat := p.askedSeat(); seat != nil && seat.Question.Verb == table.Undo && seat.Question.By == asker.Seat {
		p.send(seat, table.Action{Verb: table.Yes})
	}
}

// lastMover returns the seat that made the latest move, or nil if it is not played at this terminal.
func (p *Screen) lastMover() *localSeat {
	game := p.public
	last := table.AnySeat
	if game.Playing() {
		seats := p.game.Traits().Seats
		last = seats[(slices.Index(seats, *game.View.Turn)+len(seats)-1)%len(seats)]
	} else if len(game.Events) > 0 {
		last = game.Events[len(game.Events)-1].Seat
	}
	return p.firstActiveSeat(func(seat *localSeat) bool { return seat.Seat == last })
}

// quitForfeits reports whether quitting now would lose a game.
func (p *Screen) quitForfeits() bool {
	s := &p.public.State
	return s.Terms.Forfeit && s.Playing() && s.Networked() && len(p.activeSeats()) > 0 && !p.public.Lost
}

func (p *Screen) confirmQuit(confirm confirmFunc) {
	if p.club != nil && !p.quitForfeits() {
		// Nothing is lost by going back to the club's hall.
		p.quit()
		return
	}
	confirm(p.T("QUIT"), p.quitQuestion(), p.quit)
}

func (p *Screen) quitQuestion() string {
	s := &p.public.State
	switch {
	case p.quitForfeits() && p.wouldBeCancelled(&p.public.Mirror):
		return p.T("Leave, and cancel this game?")
	case p.quitForfeits():
		return p.T("Leave, and lose this game?")
	case p.isHost() && s.Networked() && (!s.Playing() || len(p.seats) == 0):
		return p.T("Close the table for everyone?")
	case !s.Playing() || len(p.activeSeats()) == 0 || p.public.Lost:
		return p.T("Leave this table?")
	case s.Networked():
		return p.T("Quit, and end the sitting for everyone? The game is kept, and can be resumed.")
	}
	return p.T("Quit this game? It is kept, and can be resumed.")
}

func (p *Screen) quit() {
	p.leaving = true
	// Between games a local table is told too. Otherwise it would be saved as a sitting that can be resumed.
	notifiesTable := p.public.Networked() || p.isHost() && !p.public.Playing()
	if len(p.seats) == 0 || !notifiesTable || p.public.Lost {
		p.Pop(p)
		return
	}
	if seat := p.seatOnTurn(); seat != nil {
		p.send(seat, table.Action{Verb: table.Quit})
		return
	}
	for _, seat := range p.seats {
		p.send(seat, table.Action{Verb: table.Quit})
	}
	if len(p.seats) > 1 {
		p.Pop(p)
	}
}

// askedSeat returns the first seat at this terminal that has a question to answer, or nil.
func (p *Screen) askedSeat() *localSeat {
	for _, seat := range p.seats {
		if seat.Question != nil && slices.Contains(seat.Question.Waiting, seat.Seat) && seat.isSettled() {
			return seat
		}
	}
	return nil
}

func (p *Screen) answerCommands() []boardui.Command {
	return []boardui.Command{
		boardui.Bind("y", p.T("yes"), func() { p.answer(table.Yes) }),
		boardui.Bind("n", p.T("no"), func() { p.answer(table.No) }),
	}
}

func (p *Screen) answer(verb table.Verb) {
	// At a shared keyboard, a held key would answer for the next player too.
	if len(p.seats) > 1 && p.Repeated() {
		p.Send(ui.StatusMsg{Text: p.T("One answer each: let go of the key for a moment.")})
		return
	}
	p.perform(table.Action{Verb: verb}, skipConfirmation)
}
