// Package play is the screen of a sitting: a board, with talk, questions and the passing of the keyboard.
package play

import (
	"cmp"
	"context"
	"image"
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

// A Screen is the [boardui.Screen], and the board's [view.Stage].
type Screen struct {
	screen.Context
	sitting  *backend.Sitting
	seats    []*localSeat
	public   *localSeat // the onlooker's, or the only seat
	keyboard *localSeat // who has the keyboard; nil over the face-down board
	shown    showing
	game     table.Game
	view     view.Game
	board    view.Board

	typed     *boardui.Input // the action being typed
	talking   *talking
	hint      hinting
	lobby     *lobby
	dialog    *questionDialog
	retrying  bool // The question's dialog is due to be tried again.
	bells     bells
	heard     time.Time     // when the latest state came, with its clock
	ending    *table.Mirror // the last game, while it stays on the screen though the next has begun
	renewing  bool          // this terminal has asked for the next game
	myTurn    bool
	leaving   bool
	reviewing bool  // a review may be open over this screen
	closed    error // why the table closed meanwhile
	stop      context.CancelFunc
	left      func(last *table.State)
	club      func() []boardui.Command // nil unless the table is at one
}

// showing is whose view of which game the board holds.
type showing struct {
	viewer       *localSeat
	seat, number int
}

// Open opens the screen for a sitting, whose seats must each have their first update waiting. left and club may be nil.
func Open(c screen.Context, s *backend.Sitting, left func(*table.State), club func() []boardui.Command) *Screen {
	p := &Screen{Context: c, sitting: s, left: left, club: club}
	for _, seat := range s.Seats {
		p.seats = append(p.seats, &localSeat{conn: seat})
	}
	if len(p.seats) == 1 && !s.FaceDown {
		p.public = p.seats[0]
	} else {
		p.public = &localSeat{conn: s.Onlooker}
	}
	p.Push(p)
	var ctx context.Context
	ctx, p.stop = context.WithCancel(p.Lifetime())
	for _, c := range p.all() {
		p.listen(ctx, c)
	}
	p.Drain()
	if p.IsOpen(p) {
		p.greet()
	}
	p.Warn(s.Warning)
	return p
}

func (p *Screen) Close() {
	p.stop()
	p.hint.Stop()
	p.Send(ui.TitleMsg{Text: ""})
	backend.Leave(p.sitting)
	if p.left != nil {
		last := p.public.State
		last.Players = p.public.given
		p.left(&last)
	}
}

// viewer returns the seat whose view is on the screen.
func (p *Screen) viewer() *localSeat { return cmp.Or(p.keyboard, p.public) }

// Refresh brings the keyboard's owner, the board, the lobby, the question and the title up to date.
func (p *Screen) Refresh() {
	if p.reviewing = p.reviewing && p.Hidden(p); p.closed != nil {
		p.ended(p.closed)
		return
	}
	p.name()
	if err := p.syncBoard(); err != nil {
		p.ended(err)
		return
	}
	p.syncLobby()
	p.syncHint()
	p.syncQuestion()
	p.announce()
}

// syncBoard fails on what only a broken host would send.
func (p *Screen) syncBoard() error {
	game, err := games.Open(p.public.Setup)
	if err != nil {
		return err
	}
	for _, c := range p.seats {
		if !slices.Contains(game.Traits().Seats, c.Seat) {
			return table.ErrNoSeat.With(strconv.Itoa(c.Seat))
		}
	}
	if name := p.public.Setup.Game; p.board == nil || p.view.About().Name != name {
		p.view = p.Games.Of(name)
		p.board = p.view.NewBoard(p.Context.Context, p, nil)
	}
	p.game = game
	if p.ending != nil {
		return p.board.Sync(p.ending)
	}
	p.placeKeyboard()
	c := p.viewer()
	if now := (showing{c, c.Seat, c.Moment.Number}); now != p.shown {
		p.shown = now
		p.board.Forget()
		if p.hotSeat() {
			p.typed = nil
			p.Send(ui.StatusMsg{Text: ""})
		}
	}
	return p.board.Sync(&c.Mirror)
}

func (p *Screen) Key(msg tea.KeyMsg) bool {
	if p.talking != nil {
		return p.typeTalk(msg)
	}
	return p.typed != nil && p.typed.Take(msg)
}

func (p *Screen) Mouse(msg tea.MouseMsg) { p.board.Mouse(msg) }

func (p *Screen) Commands() []boardui.Command {
	switch {
	case p.talking != nil:
		return p.thenSyncQuestion(p.talkCommands()...)
	case p.typed != nil:
		cancel := boardui.Bind("esc", p.T("cancel"), func() { p.typed = nil })
		return p.thenSyncQuestion(boardui.Bind("enter", p.T("do it"), p.enterTyped), cancel)
	case p.asked() != nil && p.public.Held():
		return append(p.answers(), p.talkCommand(), p.typeCommand())
	case p.ending != nil:
		return slices.Concat(
			[]boardui.Command{p.moveOnCommand()},
			p.reviewCommands(),
			p.board.LookBack(),
			p.board.Commands(),
			[]boardui.Command{
				p.talkCommand(),
				p.typeCommand(),
				p.SettingsCommand(),
				p.command("q", p.T("quit"), table.Quit),
				p.HelpCommand(p.helpNotes),
			},
		)
	}
	back := p.board.LookBack()
	// Esc leaves the past before it does anything else.
	return slices.Concat(
		boardui.Pick(p.asked() != nil, p.answers(), nil),
		p.keyboardCommands(),
		p.reviewCommands(),
		p.occasionalCommands(),
		p.clubCommands(),
		back[1:],
		p.board.Commands(),
		back[:1],
		p.tableCommands(),
		[]boardui.Command{p.HelpCommand(p.helpNotes)},
	)
}

func (p *Screen) helpNotes() string {
	return p.board.Legend() + "\n\n" + p.T(
		"After : you can type a move, or one of: layout ROWS, start, redeploy, peace, yes, no, surrender, undo, new, quit, say TEXT, pause, resume, pass, swap, sit N, trade N, release N, bot N LEVEL, surrender N.",
	)
}

func (p *Screen) status() string {
	s := &p.public.State
	var away []int
	for _, player := range s.Players {
		if player.Away && !s.Over() && (s.View == nil || !s.View.Defeated(player.Seat)) {
			away = append(away, player.Seat)
		}
	}
	switch {
	case p.public.Lost:
		return boardui.Pick(
			p.club == nil,
			p.T("The host is out of reach. Trying again…"),
			p.T("The club is out of reach. Trying again…"),
		)
	case p.ending != nil && s.Clock != nil && s.Clock.Running && p.myTurn:
		return p.T("The next game has begun, and your clock is running. Press enter.")
	case p.ending != nil:
		return p.T("The next game has begun. Press enter when you have seen enough of this one.")
	case p.asked() != nil && !s.Held():
		return p.T("%s asks for PEACE: y or n. Play goes on meanwhile.", s.Player(s.Question.By).Name)
	case p.asked() != nil:
		return p.pendingQuestion()
	case p.refusal(table.Swap) == nil:
		return p.T("Your move. Or press W to swap roles, and take that first move as yours.")
	case away != nil && p.onTurn() == nil && !deploying(p.viewer()):
		return p.T("Away: %s. Press L for the seats.", view.Names(p.Language, s, away))
	case s.Held():
		return p.T("Waiting for %s to answer.", view.Names(p.Language, s, s.Question.Waiting))
	case len(p.seats) > 0 && len(p.active()) == 0 && s.Playing() && p.board.PointedAt() == "" && !p.peopleElsewhere():
		return p.T("You are out, and the bots play on. If you quit, you can continue later.")
	case s.Clock != nil && s.Clock.Paused:
		return p.T("The clock is stopped. Press P to go on.")
	}
	return p.board.Status()
}

func (p *Screen) Draw(f *boardui.Frame) {
	room := p.board.Draw(f, view.Needs{Talk: p.hasTalk(), Buttons: true})
	p.drawButtons(f, room.Buttons)
	p.drawTalk(f, room.Talk)
	p.drawEnding(f, room.Card)
	f.Status(p.status(), f.Accent)
	p.drawKeyboard(f, room.Card)
	if p.typed != nil {
		r := f.StatusRow()
		f.Set(r.Min.X, r.Min.Y, ':', f.Accent)
		p.typed.Draw(f, image.Rectangle{r.Min.Add(image.Pt(1, 0)), r.Max}, f.Normal)
	}
}
