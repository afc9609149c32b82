// Package play is the screen of a sitting. It shows a game's board, and adds what both games share: talk, clocks,
// buttons, questions, the lobby and the passing of a shared keyboard. Start reading at [Open] and [Screen.Refresh].
package play

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// A Screen is the [boardui.Screen] of a sitting, and the [view.Stage] of its board.
type Screen struct {
	screen.Context
	sitting *backend.Sitting
	// seats are the seats that are played at this terminal. An onlooker has none.
	seats []*localSeat
	// public knows only what everyone at this terminal may see. It is the only seat, or else an onlooker's connection.
	public *localSeat
	// keyboard is the seat whose player has the keyboard. It is nil while the board is face down.
	keyboard *localSeat
	// stateTime is when the latest state arrived. The state's clock has been running since then.
	stateTime time.Time

	game  table.Game
	view  view.Game
	board view.Board
	shown viewpoint
	// finished is the previous game, for as long as it stays on the screen after the next one has begun.
	finished *table.Mirror

	log          *talkLog
	logRequested bool           // The player has asked for the log at a table where it is normally hidden.
	talking      *talkInput     // This is nil unless a line of talk is being typed.
	actionInput  *boardui.Input // This is nil unless an action is being typed.

	buttonViews      buttonCache
	hint             hintSearch
	lobby            *lobby
	dialog           *questionDialog
	bells            bells
	retryingQuestion bool // The question's dialog is due to be tried again.
	requestedNewGame bool // This terminal has asked for the next game.
	leaving          bool // The player has asked to quit.
	reviewing        bool // A review may be open over this screen.
	// closeReason is why the table closed while a review was open.
	closeReason error

	stopListening context.CancelFunc
	onClose       func(last *table.State)
	// club returns the commands that a club adds. It is nil unless the table is at a club.
	club func() []boardui.Command
}

// A viewpoint says whose view of which game the board holds.
type viewpoint struct {
	viewer     *localSeat
	seat       int
	gameNumber int
}

// Open opens the screen for a sitting, whose seats must each have their first update waiting. When the screen closes,
// it calls onClose with the last state. The function club returns a club's commands. Either function may be nil.
func Open(c screen.Context, s *backend.Sitting, onClose func(*table.State), club func() []boardui.Command) *Screen {
	p := &Screen{Context: c, sitting: s, onClose: onClose, club: club}
	p.log = newTalkLog(p)
	for _, seat := range s.Seats {
		p.seats = append(p.seats, &localSeat{conn: seat})
	}
	if len(p.seats) == 1 && !s.FaceDown {
		p.public = p.seats[0]
	} else {
		p.public = &localSeat{conn: s.Onlooker}
	}
	p.Push(p)
	ctx, cancel := context.WithCancel(p.Lifetime())
	p.stopListening = cancel
	for _, seat := range p.connections() {
		p.listen(ctx, seat)
	}
	p.Drain()
	if p.IsOpen(p) {
		p.greet()
	}
	p.Warn(s.Warning)
	return p
}

// Close implements [ui.Closer].
func (p *Screen) Close() {
	p.stopListening()
	p.hint.Stop()
	p.Send(ui.TitleMsg{Text: ""})
	backend.Leave(p.sitting)
	if p.onClose != nil {
		last := p.public.State
		last.Players = p.public.tablePlayers
		p.onClose(&last)
	}
}

// viewer returns the seat whose view is on the screen.
func (p *Screen) viewer() *localSeat { return cmp.Or(p.keyboard, p.public) }

// Refresh brings the keyboard's owner, the board, the lobby, the question and the title up to date.
func (p *Screen) Refresh() {
	p.reviewing = p.reviewing && p.Hidden(p)
	if p.closeReason != nil {
		p.closeBecause(p.closeReason)
		return
	}
	p.namePlayers()
	if err := p.syncBoard(); err != nil {
		p.closeBecause(err)
		return
	}
	p.syncLobby()
	p.syncHint()
	p.syncQuestion()
	p.announce()
}

// syncBoard gives the board the viewer's state. It fails only on a state that a broken host has sent.
func (p *Screen) syncBoard() error {
	game, err := games.Open(p.public.Setup)
	if err != nil {
		return err
	}
	for _, seat := range p.seats {
		if !slices.Contains(game.Traits().Seats, seat.Seat) {
			return table.ErrNoSeat.With(strconv.Itoa(seat.Seat))
		}
	}
	if name := p.public.Setup.Game; p.board == nil || p.view.About().Name != name {
		p.view = p.Games.Of(name)
		p.board = p.view.NewBoard(p.Context.Context, p, nil)
	}
	p.game = game
	if p.finished != nil {
		return p.board.Sync(p.finished)
	}
	p.assignKeyboard()
	viewer := p.viewer()
	current := viewpoint{viewer: viewer, seat: viewer.Seat, gameNumber: viewer.Moment.Number}
	if current != p.shown {
		p.shown = current
		p.board.Forget()
		if p.isHotSeat() {
			// A half-typed move or a status could give the previous viewer's pieces away.
			p.actionInput = nil
			p.Send(ui.StatusMsg{Text: ""})
		}
	}
	return p.board.Sync(&viewer.Mirror)
}

// Key implements [boardui.KeyTaker].
func (p *Screen) Key(msg tea.KeyMsg) bool {
	if p.talking != nil {
		return p.typeTalk(msg)
	}
	return p.actionInput != nil && p.actionInput.Take(msg)
}

// Mouse implements [boardui.MouseTaker].
func (p *Screen) Mouse(msg tea.MouseMsg) { p.board.Mouse(msg) }

// Draw implements [boardui.Screen].
func (p *Screen) Draw(f *boardui.Frame) {
	room := p.board.Draw(f, view.Needs{Talk: p.showsTalk(), TalkBoxes: p.talkBoxesNeeded(), Buttons: true})
	if !room.Buttons.Empty() {
		p.drawPhaseButtons(f, room.Buttons)
	}
	f.Status(p.status(), f.Accent)
	p.drawTalk(f, room)
	p.drawEnding(f, room)
	p.drawHandOver(f, room.Card)
	if p.actionInput != nil {
		row := f.StatusRow()
		f.Set(row.Min.X, row.Min.Y, ':', f.Accent)
		row.Min.X++
		p.actionInput.Draw(f, row, f.Normal)
	}
}

// CanAct implements [view.Stage].
func (p *Screen) CanAct() bool { return p.keyboard != nil && p.finished == nil }

// Act implements [view.Stage].
func (p *Screen) Act(action table.Action) {
	if p.keyboard != nil {
		p.send(p.keyboard, action)
	}
}

// Settled implements [view.Stage].
func (p *Screen) Settled() bool { return p.keyboard == nil || p.keyboard.isSettled() }

// Account implements [view.Stage].
func (p *Screen) Account() string {
	viewer := p.viewer()
	return (&table.State{Players: viewer.tablePlayers}).Player(viewer.Seat).Name
}

// Annotations implements [view.Stage].
func (*Screen) Annotations() *view.Annotations { return nil }
