package tui

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/table"
	"jadewar/table/games"
)

// play is the screen of a sitting: a board, with talk, questions and the passing of the keyboard.
type play struct {
	*app
	sitting *Sitting
	chairs  []*chair
	public  *chair // the onlooker's, or the only chair
	at      *chair // whose the keyboard is; nil over the face-down board
	shown   showing
	game    string
	traits  table.Traits
	board   board

	typed   *line // the action being typed
	talking *talking
	hint    *hinting
	lobby   *lobby
	clock   ticker
	myTurn  bool
	leaving bool
	stop    context.CancelFunc
	left    func(last *table.State) // told how the sitting stood when the screen closed
}

// showing is whose view of which game the board holds.
type showing struct {
	chair        *chair
	seat, number int
}

// sit opens the screen for a sitting, whose seats must each have their first update waiting.
func (a *app) sit(s *Sitting) *play {
	p := &play{app: a, sitting: s}
	for _, seat := range s.Seats {
		p.chairs = append(p.chairs, &chair{seat: seat})
	}
	if len(p.chairs) == 1 && !s.FaceDown {
		p.public = p.chairs[0]
	} else {
		p.public = &chair{seat: s.Onlooker}
	}
	a.push(p)
	var ctx context.Context
	ctx, p.stop = context.WithCancel(a.ctx)
	for _, c := range p.all() {
		p.listen(ctx, c)
	}
	p.drain()
	if p.open() {
		p.greet()
	}
	a.warn(s.Warning)
	return p
}

func (p *play) open() bool { return slices.Contains(p.screens, screen(p)) }

func (p *play) close() {
	p.stop()
	p.dropHint()
	p.setTitle("")
	p.sitting.leave()
	if p.left != nil {
		p.left(&p.public.State)
	}
}

// viewer returns the chair whose view is on the screen.
func (p *play) viewer() *chair { return cmp.Or(p.at, p.public) }

// sync brings the keyboard's owner, the board, the clock and the title up to date.
func (p *play) sync() {
	game, err := games.Open(p.public.Setup)
	for _, c := range p.chairs {
		if err == nil && !slices.Contains(game.Traits().Seats, c.Seat) {
			err = table.ErrNoSeat.With(strconv.Itoa(c.Seat))
		}
	}
	if err == nil {
		if p.board == nil || p.game != p.public.Setup.Game {
			p.game = p.public.Setup.Game
			p.board = newBoard(p.app, p, p.game)
		}
		p.traits = game.Traits()
		p.placeKeyboard()
		c := p.viewer()
		if now := (showing{c, c.Seat, c.Moment.Number}); now != p.shown {
			if p.shown = now; p.hotSeat() {
				p.typed, p.notice = nil, ""
			}
			p.board.forget()
		}
		err = p.board.sync(&c.Mirror)
	}
	if err != nil {
		p.ended(err)
		return
	}
	p.syncLobby()
	p.syncHint()
	p.announceTurn()
	p.tick()
}

func (p *play) announceTurn() {
	c := p.onTurn()
	if c != nil && !p.myTurn && p.public.Networked() && !p.settings.NoBell {
		p.output.Bell()
	}
	if p.myTurn = c != nil; p.myTurn {
		p.setTitle(p.T("%s: your move", c.name()))
	} else {
		p.setTitle("")
	}
}

func (p *play) key(msg tea.KeyMsg) bool {
	var l *line
	switch {
	case msg.Type == tea.KeyEnter || msg.Type == tea.KeyEsc:
		return false
	case p.talking != nil:
		l = p.talking.line
	case p.typed != nil:
		l = p.typed
	default:
		return false
	}
	if p.talking != nil && msg.Type == tea.KeyPgUp {
		return false
	}
	if l.edit(msg) && p.talking != nil {
		p.send(p.talking.chair, table.Action{Verb: table.Type, Text: l.Value()})
	}
	return true
}

func (p *play) mouse(msg tea.MouseMsg) { p.board.mouse(msg) }

func (p *play) commands() []command {
	switch {
	case p.talking != nil:
		return p.talkCommands()
	case p.typed != nil:
		return []command{does("enter", p.T("do it"), p.enterTyped), does("esc", p.T("cancel"), func() { p.typed = nil })}
	case p.asked() != nil:
		return append(p.answers(), p.talkCommand(), p.typeCommand())
	}
	return slices.Concat(p.keyboardCommands(), p.board.commands(), p.tableCommands(), []command{p.helpCommand(p, p.helpNotes)})
}

func (p *play) helpNotes() string {
	return p.board.legend() + "\n\n" + p.T("After : you can type a move, or one of: layout ROWS, start, redeploy, peace, yes, no, surrender, undo, new, quit, say TEXT, pause, resume, sit N, release N, bot N LEVEL, surrender N.")
}

func (p *play) status() string {
	s := &p.public.State
	var away []int
	for _, player := range s.Players {
		if player.Away && !s.Over() && (s.View == nil || !s.View.Defeated(player.Seat)) {
			away = append(away, player.Seat)
		}
	}
	switch {
	case p.public.Lost:
		return p.T("The host is out of reach. Trying again…")
	case away != nil && p.onTurn() == nil && !deploying(p.viewer()):
		return p.T("Away: %s. Press L for the seats.", p.namesOf(s, away))
	case s.Question != nil:
		return p.T("Waiting for %s to answer.", p.namesOf(s, s.Question.Waiting))
	case s.Clock != nil && s.Clock.Paused:
		return p.T("The clock is stopped. Press P to go on.")
	}
	return p.board.status()
}

func (p *play) draw(f *frame) {
	area, strip := split(f, p.board.stripRows())
	p.board.draw(f, area)
	p.drawTalk(f, strip)
	f.status(p.status(), f.Accent)
	p.drawKeyboard(f)
	if p.typed != nil {
		r := f.statusRow()
		f.Set(r.Min.X, r.Min.Y, ':', f.Accent)
		p.typed.draw(f, image.Rectangle{r.Min.Add(image.Pt(1, 0)), r.Max}, "")
	}
	if c := p.asked(); c != nil {
		title, text := p.question(&c.State)
		if len(p.chairs) > 1 {
			text = p.T("%s answers.", c.name()) + "\n" + text
		}
		p.drawQuestion(f, title, text, p.answers())
	}
}
