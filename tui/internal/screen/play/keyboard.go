package play

import (
	"image"
	"slices"
	"strconv"

	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

// This file decides who has the keyboard when several players share it.

var errFaceDown = refusal.New("face-down", "the board is face down: take the keyboard first")

// isHotSeat reports whether this terminal is shared by people who must not see each other's pieces.
func (p *Screen) isHotSeat() bool {
	return len(p.seats) > 0 && p.public != p.seats[0] && p.game.Traits().HasSecrets()
}

// nextAtKeyboard returns the seat that the keyboard should go to now, or nil.
func (p *Screen) nextAtKeyboard() *localSeat {
	if active := p.activeSeats(); len(active) == 1 {
		return active[0]
	}
	if p.public.View == nil {
		return p.firstActiveSeat(isDeploying)
	}
	return p.seatOnTurn()
}

// assignKeyboard decides whose view the screen shows. In hot-seat play it can only turn the board face down, because
// a player's pieces are shown only after that player has pressed their own key.
func (p *Screen) assignKeyboard() {
	onTurn := p.seatOnTurn()
	switch {
	case len(p.seats) == 0:
	case !p.isHotSeat() && onTurn != nil:
		p.keyboard = onTurn
	case !p.isHotSeat(), p.public.Over(), len(p.activeSeats()) == 0:
		if p.keyboard == nil {
			p.keyboard = p.seats[0]
		}
	case p.keyboard != nil && p.mustTurnFaceDown():
		p.keyboard = nil
	}
	if p.isHost() {
		// The clock stops while the keyboard is on its way to the player on turn.
		p.sitting.Hold(onTurn != nil && onTurn != p.keyboard)
	}
}

// mustTurnFaceDown reports whether the player at the keyboard loses it without pressing a key.
func (p *Screen) mustTurnFaceDown() bool {
	seat := p.keyboard
	isOut := !slices.Contains(p.activeSeats(), seat)
	isNewGame := seat.Moment.Number != p.shown.gameNumber
	hasDeployed := seat.View == nil && !isDeploying(seat)
	anotherMovesFirst := seat.View != nil && seat.Moment.Steps == 0 && seat != p.seatOnTurn()
	passesAtOnce := p.Settings().OneKey && p.mustPassKeyboard()
	return isOut || isNewGame || hasDeployed || anotherMovesFirst || passesAtOnce || p.askedSeat() != nil
}

// mustPassKeyboard reports whether the player at the keyboard has had their turn.
func (p *Screen) mustPassKeyboard() bool {
	return p.isHotSeat() && p.keyboard != nil && p.public.Playing() && len(p.activeSeats()) > 1 &&
		p.keyboard != p.seatOnTurn()
}

// giveKeyboard shows a seat's view, or with nil the face-down board.
func (p *Screen) giveKeyboard(seat *localSeat) {
	p.stopTalking()
	if seat != nil && len(p.seats) == 1 {
		// The only player at this terminal has confirmed that the army is theirs, so it need not be hidden again.
		p.public = seat
	}
	p.keyboard = seat
	p.shown.gameNumber = p.public.Moment.Number
	p.Refresh()
}

// turnFaceDown hides the pieces of the player at the keyboard, if others at this terminal must not see them.
func (p *Screen) turnFaceDown() {
	if p.isHotSeat() && p.keyboard != nil && !p.public.Over() {
		p.giveKeyboard(nil)
	}
}

// keyboardCommands returns the command that passes the keyboard on or takes it, if either applies. It is taken with
// the seat's number, because no turn ends with that key, so the previous player cannot press it by accident.
func (p *Screen) keyboardCommands() []boardui.Command {
	if p.finished != nil {
		return nil
	}
	if p.mustPassKeyboard() {
		pass := p.unlessRepeated(p.turnFaceDown)
		return []boardui.Command{boardui.Bind("space enter", p.T("pass the keyboard"), pass)}
	}
	if next := p.nextAtKeyboard(); p.isHotSeat() && p.keyboard == nil && next != nil {
		take := p.unlessRepeated(func() { p.giveKeyboard(next) })
		return []boardui.Command{boardui.Bind(strconv.Itoa(next.Seat), p.T("I am %s", next.name()), take)}
	}
	return nil
}

// unlessRepeated returns a function that calls run, except for a held key or the second half of a double click.
func (p *Screen) unlessRepeated(run func()) func() {
	return func() {
		if !p.Repeated() {
			run()
		}
	}
}

// drawHandOver draws the button that passes the keyboard on, or the card that asks the next player to take it.
func (p *Screen) drawHandOver(f *boardui.Frame, card image.Rectangle) {
	const zone = "hand-over"
	commands := p.keyboardCommands()
	if len(commands) == 0 {
		return
	}
	f.OnZone(zone, func(int) { p.Click(commands[0])() })
	button := func(label string) string { return ui.Zone(zone, 0, component.Button(p.Env, label, component.Focused)) }
	if p.mustPassKeyboard() {
		row := f.StatusRow()
		f.Place(row, component.Spread(f.Accent.Render(p.status()), button(p.T("space: PASS ON")), row.Dx()))
		return
	}
	// The card may cover the talk, and the digit on it would only be typed into the line.
	if p.askedSeat() != nil || p.talking != nil {
		return
	}
	next := p.nextAtKeyboard()
	panel := f.NewPanel(card, "", "")
	panel.Border = f.Accent
	width, height := panel.InnerSize()
	lines := []string{
		f.Strong.Render(p.T("Pass the keyboard to")),
		p.view.Ink(f.Theme, next.Player(next.Seat)).Face.Render(" " + next.name() + " "),
		"",
		button(p.T("press %d to look", next.Seat)),
	}
	for i, line := range lines {
		lines[i] = component.Centred(line, width)
	}
	panel.Draw(f, append(make([]string, max(height-len(lines), 0)/2), lines...)...)
}

// chooseSeat calls act with one of some seats. If there are several, it asks which of them is acting.
func (p *Screen) chooseSeat(title string, seats []*localSeat, act func(*localSeat)) {
	if len(seats) == 1 {
		act(seats[0])
		return
	}
	p.turnFaceDown()
	var answers []boardui.Command
	for _, seat := range seats {
		answers = append(answers, boardui.Bind(strconv.Itoa(seat.Seat), seat.name(), func() { act(seat) }))
	}
	p.Ask(title, p.T("Who is acting?"), append(answers, p.Cancel())...)
}

// chooseActor is chooseSeat for an action that any active player may take. It does not ask while a player rightly has
// the keyboard.
func (p *Screen) chooseActor(title string, act func(*localSeat)) {
	active := p.activeSeats()
	switch {
	case p.keyboard != nil && !p.mustPassKeyboard():
		act(p.keyboard)
	case len(active) > 0:
		p.chooseSeat(title, active, act)
	default:
		p.ShowError(table.ErrOnlooker)
	}
}
