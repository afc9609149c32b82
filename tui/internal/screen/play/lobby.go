package play

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// A lobby shows how others can join a table, who has which seat, and the talk. It covers the play screen.
//
// The line of talk that is being typed belongs to the play screen. So when the lobby closes by itself, the player goes
// on typing beside the board, and their keys are not taken for moves.
type lobby struct {
	screen.Context
	play *Screen
	// closesWhenFull says that the lobby closes when the last seat is taken.
	closesWhenFull bool
	// openedEarly says that it was opened before the game began, and closes when it does.
	openedEarly  bool
	selectedSeat int

	width, height int
	// header changes only with the table and the size, so layOut draws it and View reuses it.
	header string
}

func hasFreeSeat(s *table.State) bool {
	return slices.ContainsFunc(s.Players, func(p table.Player) bool { return p.Open })
}

func (p *Screen) openLobby() {
	if p.sitting.Reinvite != nil {
		p.sitting.Invitation = p.sitting.Reinvite()
	}
	s := &p.public.State
	l := &lobby{
		Context:        p.Context,
		play:           p,
		closesWhenFull: hasFreeSeat(s),
		openedEarly:    s.View == nil,
	}
	players := l.players()
	if i := slices.IndexFunc(players, func(player table.Player) bool { return player.Open || player.Away }); i >= 0 {
		l.selectedSeat = players[i].Seat
	}
	p.lobby = l
	p.Open(l)
}

// greet opens the lobby at a table that is still waiting for players. A guest whose game has begun gets the board.
func (p *Screen) greet() {
	s := &p.public.State
	if p.sitting.Rated && !p.sitting.Tournament && len(p.seats) > 0 && !hasFreeSeat(s) && !s.Over() {
		p.Send(ui.StatusMsg{Text: p.T("This game is rated. Once both sides have played, leaving it loses.")})
	}
	// A question that is already waiting must be above the lobby.
	if p.dialog != nil {
		p.Dismiss(p.dialog)
	}
	switch {
	case p.sitting.Word != "" && s.View == nil && s.Layout == "":
		p.openLobby()
		p.lobby.closesWhenFull = false
	case p.sitting.Word != "":
		p.showWord()
	case p.sitting.Tournament && p.game.Traits().Deploys:
		// The player has only a limited time to deploy, and can do nothing about the free seats.
	case hasFreeSeat(s) && (p.isHost() || s.View == nil) && (p.club == nil || len(p.seats) > 0):
		p.openLobby()
	case !hasFreeSeat(s):
		p.mentionSeats()
	}
	p.syncQuestion()
}

// mentionSeats says how to get to the lobby, at a full table whose players may still want to choose their allies.
func (p *Screen) mentionSeats() {
	canChoose := p.public.View == nil && len(p.game.Traits().Allies) > 0 && !p.sitting.Tournament
	if canChoose && len(p.seats) == 1 && p.hasPeopleElsewhere() {
		p.Send(ui.StatusMsg{Text: p.T("The table is full. Press L to see the teams, or to change seats.")})
	}
}

func (p *Screen) showWord() {
	text := i18n.JoinSentences(p.T("To get your seat back, you will need this word:"), p.sitting.Word)
	p.Send(ui.StatusMsg{Text: text, Level: ui.Warning, Sticky: true})
}

// syncLobby closes the lobby when the game needs the screen.
func (p *Screen) syncLobby() {
	l := p.lobby
	if l == nil {
		return
	}
	s := &p.public.State
	hasBegun := l.openedEarly && s.View != nil
	// A question that does not stop play has no dialog, and is answered from the board.
	askedOnBoard := p.askedSeat() != nil && !s.Held()
	if l.closesWhenFull && !hasFreeSeat(s) || askedOnBoard || hasBegun {
		p.Dismiss(l)
		p.mentionSeats()
	}
	if hasBegun && p.sitting.Word != "" {
		p.showWord()
	}
}

// Init implements [tea.Model].
func (*lobby) Init() tea.Cmd { return nil }

// Close implements [ui.Closer].
func (l *lobby) Close() { l.play.lobby = nil }

// Typing implements [ui.Typist].
func (l *lobby) Typing() bool { return l.play.talking != nil }

// Keys implements [ui.Screen].
func (l *lobby) Keys() []ui.Key {
	p := l.play
	scroll := ui.NewKeyGroup("pgup pgdown", "pgup", l.T("read earlier talk"))
	if l.Typing() {
		send := boardui.Bind("enter", l.T("send the line"), p.sendTalk)
		stop := boardui.Bind("esc", l.T("stop typing"), p.stopTalking)
		return append(asKeys(p.thenSyncQuestion(send, stop)), scroll)
	}
	seatAction := l.T("sit, or add a bot")
	if l.canTrade(l.selected()) {
		seatAction = l.T("change seats")
	}
	keys := []ui.Key{
		ui.NewKey("enter space", seatAction, nil).Unless(l.seatRefusal(l.selected())),
		ui.NewKey("esc L", l.T("to the board"), ui.CloseMsg{Screen: l}),
	}
	keys = append(keys, asKeys(p.clubCommands())...)
	talk := p.talkCommand().AsKey()
	talk.HelpOnly = false
	keys = append(keys, talk, ui.NewKeyGroup("up down k j", "↑↓", l.T("choose")), scroll.InHelpOnly())
	if len(p.sitting.Invitation) > 0 {
		keys = append(keys, ui.NewKey("y", l.T("copy"), nil).InHelpOnly())
	}
	typed := p.typeCommand().Before(func() { l.Dismiss(l) }).HelpOnly()
	return append(keys, typed.AsKey(), p.quitCommand().AsKey(), l.HelpKey())
}

// Update implements [tea.Model].
func (l *lobby) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		l.handleKey(msg)
	case ui.ClickMsg:
		l.handleClick(msg)
	case ui.WheelMsg:
		if _, onSeat := msg.In(seatZone); onSeat {
			l.moveSelection(msg.Lines)
		} else {
			l.play.log.scroll(-msg.Lines)
		}
	}
	return l, nil
}

func (l *lobby) handleKey(msg tea.KeyMsg) {
	switch name := msg.String(); {
	case msg.Type == tea.KeyPgUp:
		l.play.log.scrollPages(1)
	case msg.Type == tea.KeyPgDown:
		l.play.log.scrollPages(-1)
	case l.Typing() && msg.Type == tea.KeyUp:
		l.play.log.scroll(1)
	case l.Typing() && msg.Type == tea.KeyDown:
		l.play.log.scroll(-1)
	case l.Typing():
		l.play.typeTalk(msg)
	case name == "up" || name == "k":
		l.moveSelection(-1)
	case name == "down" || name == "j":
		l.moveSelection(1)
	case name == "y":
		l.copyInvitation()
	default:
		l.offerSeat(l.selected())
	}
}

func (l *lobby) handleClick(click ui.ClickMsg) {
	if _, found := click.In(copyZone); found {
		l.copyInvitation()
	}
	if _, found := click.In(talkZone); found && !l.Typing() {
		l.Send(ui.PressMsg{Name: "t"})
	}
	// The second click of a double click was aimed at whatever opened the lobby.
	if seat, found := click.In(seatZone); found && !click.Repeated {
		l.play.stopTalking()
		l.selectedSeat = seat
		l.offerSeat(l.selected())
		l.play.syncQuestion()
	}
}

func (l *lobby) copyInvitation() {
	l.Send(ui.CopyMsg{Text: l.play.sitting.Invitation[0]})
	l.Send(ui.StatusMsg{Text: l.T("The line has been copied, if your terminal allows that.")})
}
