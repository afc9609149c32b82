// Package join asks a guest for whatever their invitation lacks, and takes them to the table or the club.
// Start reading at [Screen].
package join

import (
	"cmp"
	"context"
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

const (
	maxAddress = 100
	maxCode    = 12
	maxWord    = 24
)

// A Screen is a form that shows only the fields that the guest has to fill in. Usually that is the code alone.
type Screen struct {
	screen.Context
	invitation backend.Invitation
	form       *component.Form
	search     *screen.Search
	lastClub   string

	address, code, name, word       *component.Input
	asksAddress, asksName, asksWord bool

	joining       bool
	ctx           context.Context // This ends when the screen closes.
	stop          context.CancelFunc
	width, height int
}

type (
	// submitMsg joins with what has been typed.
	submitMsg struct{ watch bool }
	// addressMsg accepts an address. If it is empty, the address is the one that has been typed.
	addressMsg struct{ address string }
	// moreMsg shows the fields that were filled in for the guest.
	moreMsg struct{}
	// joinedMsg is the host's answer.
	joinedMsg struct {
		owner   *Screen
		sitting *backend.Sitting
		err     error
		// claim takes over the duty to leave the sitting. It reports false if the sitting has already been left.
		claim func() bool
	}
)

// Open opens the screen, filled in with as much of an invitation as is known. The desk must be able to join.
func Open(c screen.Context, in backend.Invitation) {
	s := &Screen{Context: c, invitation: in, search: screen.NewSearch(c)}
	s.ctx, s.stop = context.WithCancel(c.Lifetime())
	name := cmp.Or(in.Name, c.Chosen.Name)
	// A whole invitation without a name comes from a command line that a club has refused for that reason.
	s.asksName = s.bySSH() || in.Club || name == "" && in.Code != ""
	s.asksWord = s.bySSH() || in.Club
	s.asksAddress = !s.bySSH() && in.Address == ""
	if !s.asksName {
		name = cmp.Or(name, table.CleanName(c.Login))
	}
	s.address = component.NewNarrowInput(in.Address, maxAddress)
	s.code = component.NewNarrowInput(in.Code, maxCode)
	s.name = component.NewInput(name, table.MaxName)
	s.word = component.NewNarrowInput(in.Word, maxWord)
	s.form = component.NewForm(c.Env, s.rows)
	s.form.TabMovesFocus = true
	if c.Desk.LastClub != nil && !in.Watch {
		s.lastClub = c.Desk.LastClub()
	}
	if s.asksName && in.Code != "" {
		s.focusOn(s.name)
	}
	c.Open(s)
}

// bySSH reports whether the guest is already on the host's machine, where there is only one table to join.
func (s *Screen) bySSH() bool { return s.Desk.Find == nil }

// Init implements [tea.Model].
func (s *Screen) Init() tea.Cmd {
	if s.asksAddress {
		return s.search.Start()
	}
	if s.isLastClub() && s.code.Value() == "" {
		return s.submit(false)
	}
	return nil
}

// isLastClub reports whether the address is that of the player's own club, which needs no code.
func (s *Screen) isLastClub() bool { return s.lastClub != "" && s.address.Value() == s.lastClub }

// Close implements [ui.Closer].
func (s *Screen) Close() {
	s.search.Stop()
	s.stop()
}

// Typing implements [ui.Typist].
func (s *Screen) Typing() bool { return s.form.Typing() }

// TakesPaste implements [ui.PasteTaker]. A host's invitation can be pasted wherever the focus is.
func (*Screen) TakesPaste() bool { return true }

// Keys implements [ui.Screen].
func (s *Screen) Keys() []ui.Key {
	leave := s.BackKey()
	if s.IsFirst(s) {
		leave = ui.NewKey("esc q", s.T("quit"), ui.CloseMsg{})
	}
	help := s.HelpKey()
	if s.Typing() {
		help = ui.NewKey("f1", s.T("help"), ui.HelpMsg{})
	}
	return append(s.form.Keys(), leave, help)
}

// Update implements [tea.Model].
func (s *Screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		s.handleKey(msg)
	case ui.ClickMsg:
		// The second click of a double click was aimed at whatever opened the screen.
		if !msg.Repeated {
			s.form.Update(msg)
		}
	case ui.WheelMsg:
		s.form.Update(msg)
	case moreMsg:
		s.asksAddress = true
		s.asksName = true
		s.focusOn(s.name)
	case addressMsg:
		return s, s.acceptAddress(msg.address)
	case submitMsg:
		return s, s.submit(msg.watch)
	case joinedMsg:
		if msg.owner == s {
			s.handleAnswer(msg)
		}
	default:
		return s, s.search.Update(msg)
	}
	return s, nil
}

func (s *Screen) handleKey(msg tea.KeyMsg) {
	pasted, isInvitation := backend.ParseJoinCommand(string(msg.Runes))
	switch {
	case msg.Paste && isInvitation:
		s.address.SetValue(pasted.Address)
		s.code.SetValue(pasted.Code)
		s.focusOn(s.code)
	case !msg.Paste || s.Typing():
		s.form.Update(msg)
	}
}

func (s *Screen) acceptAddress(picked string) tea.Cmd {
	address := cmp.Or(picked, s.address.Value(), s.firstFound())
	if address == "" {
		s.askForAddress()
		return nil
	}
	s.address.SetValue(address)
	s.focusOn(s.code)
	if s.isLastClub() {
		return s.submit(false)
	}
	return nil
}

// firstFound returns the address of the first table on the LAN that still answers, or "".
func (s *Screen) firstFound() string {
	for _, result := range s.search.Results {
		if !result.Gone() {
			return result.Address
		}
	}
	return ""
}

func (s *Screen) askForAddress() {
	s.focusOn(s.address)
	s.Send(ui.StatusMsg{Text: s.T("Type the address that the host's screen shows.")})
}

func (s *Screen) submit(watch bool) tea.Cmd {
	if s.joining {
		return nil
	}
	if !s.bySSH() && s.address.Value() == "" {
		s.askForAddress()
		return nil
	}
	s.joining = true
	in := backend.Invitation{
		Address: s.address.Value(), Code: s.code.Value(), Name: s.name.Value(), Word: s.word.Value(),
		Seat: s.invitation.Seat, Watch: watch,
	}
	return func() tea.Msg {
		sitting, err := s.Desk.Join(s.ctx, in)
		if err != nil {
			return joinedMsg{owner: s, err: err}
		}
		// If the screen closes before this message arrives, nobody else would leave the seat.
		claim := context.AfterFunc(s.ctx, func() { s.Catch(func() { backend.Leave(sitting) }) })
		return joinedMsg{owner: s, sitting: sitting, claim: claim}
	}
}

func (s *Screen) handleAnswer(msg joinedMsg) {
	s.joining = false
	if msg.err != nil {
		s.handleRefusal(msg.err)
		return
	}
	if stillHeld := msg.claim(); stillHeld {
		s.Send(ui.CloseMsg{Screen: s})
		s.Send(screen.PlayMsg{Sitting: msg.sitting})
	}
}

// handleRefusal shows an error, and any field that the guest needs in order to correct it.
func (s *Screen) handleRefusal(err error) {
	nameTaken := errors.Is(err, hall.ErrNameTaken)
	if nameTaken || errors.Is(err, hall.ErrNoName) || errors.Is(err, table.ErrWhose) {
		s.asksName = true
		s.asksWord = s.asksWord || nameTaken
		s.focusOn(s.name)
	}
	s.ShowError(err)
}
