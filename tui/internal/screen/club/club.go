// Package club is a club's hall, from which a member goes to the club's tables and correspondence boards.
//
// Start reading at [Screen.Update]. What the club sends is handled in news.go, the hall is laid out in view.go, and
// table.go connects the member's seat to the play screen.
package club

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// A Screen is the hall. It holds the member's one connection to the club, and stays open beneath the screen of a
// table, to which it passes that table's updates.
type Screen struct {
	screen.Context
	openTable OpenTable
	sitting   *backend.Sitting
	// lifetime ends when the hall closes.
	lifetime context.Context
	cancel   context.CancelFunc
	closed   bool

	lastActionID uint64
	onAnswer     map[uint64]func(table.Answer) // The key is the ID of an action.
	disconnected bool

	you        hall.You
	hall       hall.Hall
	ladder     []hall.Standing
	games      []hall.Game
	members    []hall.MemberInfo
	invitation *invitation // This is nil unless one is on offer.

	tournaments    map[int]*tournament // The key is the number.
	tournamentPage *tournamentPage     // This is nil unless one is open.

	at           hall.Location
	whyUnrated   *table.Refusal // This says why the member's table is not rated, if it was meant to be.
	table        *tableSeat     // This is nil in the hall.
	arriving     bool           // The next state belongs to a table or board that the member has just come to.
	onlookers    []string
	onlookerTalk []string

	tab        tab
	tables     tableList
	listings   [tabCount]listing // The tab of tables does not use its listing.
	talk       talkLog
	ladderGame int // This is the index of the game whose ladder and ratings are shown.
	sizes      panelSizes
	cache      viewCache
}

// Open opens the hall for a sitting, whose Club must have its first update waiting.
func Open(c screen.Context, sitting *backend.Sitting, openTable OpenTable) {
	s := &Screen{
		Context:     c,
		openTable:   openTable,
		sitting:     sitting,
		onAnswer:    map[uint64]func(table.Answer){},
		tournaments: map[int]*tournament{},
		ladderGame:  len(c.Games) - 1,
	}
	s.lifetime, s.cancel = context.WithCancel(c.Lifetime())
	s.tables.hall = s
	s.talk.init(s)
	for t := range s.listings {
		s.listings[t].table = component.NewTable(c.Env, rowZone)
	}
	s.Open(s)
	s.Drain()
	if sitting.Word != "" {
		text := s.T("Your ssh has no key, so to come back you will need this word:") + "\n\n" + sitting.Word
		kept := ui.NewKey("enter esc", s.T("I have kept it"), nil)
		s.Send(ui.OpenMsg{Screen: component.NewDialog(s.Env, s.T("Your word"), text, kept)})
	}
	s.Warn(sitting.Warning)
}

// An ownMsg carries a message to one hall. A member can join a second club from the home screen, so two may be open.
type ownMsg struct {
	owner *Screen
	msg   tea.Msg
}

// own addresses a message to this hall.
func (s *Screen) own(msg tea.Msg) tea.Msg { return ownMsg{owner: s, msg: msg} }

// updatesReadyMsg says that the club has sent something.
type updatesReadyMsg struct{}

// Init implements [tea.Model].
func (s *Screen) Init() tea.Cmd { return s.waitForUpdates }

// waitForUpdates is a [tea.Cmd].
func (s *Screen) waitForUpdates() tea.Msg {
	select {
	case <-s.sitting.Club.Ready():
		return s.own(updatesReadyMsg{})
	case <-s.lifetime.Done():
		return nil
	}
}

// Close implements [ui.Closer].
func (s *Screen) Close() {
	s.closed = true
	s.withdrawInvitation()
	s.cancel()
	s.sitting.Club.Close()
}

// Update implements [tea.Model].
func (s *Screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case ownMsg:
		if msg.owner == s {
			return s, s.handleOwn(msg.msg)
		}
	case tea.KeyMsg:
		s.handleKey(msg)
	case ui.ClickMsg:
		s.handleClick(msg)
	case ui.WheelMsg:
		s.handleWheel(msg)
	}
	return s, nil
}

func (s *Screen) handleOwn(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case updatesReadyMsg:
		s.Drain()
		return s.waitForUpdates
	case openTableMsg:
		msg.seat.drain = s.openTable(msg.sitting, msg.seat.commands)
	case countdownMsg:
		s.countDown(msg.tournament)
	case acceptInvitationMsg:
		s.acceptInvitation()
	case expireInvitationMsg:
		if msg.invitation == s.invitation {
			s.withdrawInvitation()
		}
	default:
		s.handleAction(msg)
	}
	return nil
}

// send gives an action the next ID and sends it to the club. The club's answer is later passed to onAnswer.
func (s *Screen) send(action table.Action, onAnswer func(table.Answer)) {
	// The club does not answer a line that is still being typed.
	if action.Verb != table.Type {
		s.lastActionID++
		action.ID = s.lastActionID
		s.onAnswer[action.ID] = onAnswer
	}
	s.sitting.Club.Send(action)
}

// sendRequest sends a request to the club, and shows the refusal if there is one.
func (s *Screen) sendRequest(verb table.Verb, text string) {
	s.send(table.Action{Verb: verb, Text: text}, func(answer table.Answer) {
		if answer.Refusal != nil {
			s.ShowError(answer.Refusal)
		}
	})
}
