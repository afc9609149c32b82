// Package app is the root Bubble Tea model. It keeps a stack of screens, routes messages to them, and draws the status
// line and the footer below them. Start reading at [Model.Update].
package app

import (
	"cmp"
	"context"
	"image"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/crash"
	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/ui"
)

// A terminal that is larger than this is used only up to this size.
const (
	maxWidth  = 1000
	maxHeight = 400
)

// A Router opens the screen that a message asks for, and reports whether the message was one of its own.
type Router func(tea.Msg) bool

// A Model is the root model of one terminal.
type Model struct {
	// Env is shared by all the screens, and Board is what the screens that draw a board use in its place.
	Env   *ui.Env
	Board *boardui.Context
	// Router may be nil.
	Router Router

	device   console.Device
	terminal Terminal
	screens  []ui.Screen
	size     image.Point
	commands []tea.Cmd // These have been returned by the screens during the current Update.
	alarms   []alarm

	status    ui.StatusMsg
	offer     ui.OfferMsg
	title     string
	lastPress press

	frame   boardui.Frame
	markers ui.Markers
	picture console.Picture
	footer  footer
}

// An alarm is a message that is to be sent at a later time.
type alarm struct {
	due time.Time
	msg tea.Msg
}

// New returns a root model that has no screens yet.
func New(ctx context.Context, device console.Device, terminal Terminal, chosen settings.Settings) *Model {
	m := &Model{Env: ui.NewEnv(ctx, device.Now), device: device, terminal: terminal}
	m.Board = boardui.NewContext(m.Env, m)
	m.applySettings(chosen)
	m.warnOfCharset()
	return m
}

// Init implements [tea.Model].
func (m *Model) Init() tea.Cmd {
	_, cmd := m.Update(nil)
	return cmd
}

// Update implements [tea.Model]. It handles a message and all that the screens send in turn, and then draws the frame.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, isKey := msg.(tea.KeyMsg); isKey && key.Type == tea.KeyCtrlC {
		return m, tea.Quit
	}
	m.deliverSent()
	if len(m.screens) > 0 {
		m.handle(msg)
		m.deliverSent()
	}
	m.drawAfter(msg)
	if len(m.screens) == 0 {
		return m, tea.Quit
	}
	cmd := tea.Batch(m.commands...)
	m.commands = nil
	return m, cmd
}

// deliverSent handles the messages that have been given to [ui.Env.Send]. Each message, and whatever is sent because
// of it, is handled before the next.
func (m *Model) deliverSent() {
	for _, msg := range m.Env.TakeSent() {
		m.handle(msg)
		m.deliverSent()
	}
}

func (m *Model) handle(msg tea.Msg) {
	if msg == nil {
		return
	}
	// Each of these reports whether the message was one of its own.
	for _, handler := range []Router{m.handleTerminal, m.handleNavigation, m.handleRequest, m.Router} {
		if handler == nil {
			continue
		}
		if handled := handler(msg); handled {
			return
		}
	}
	for _, screen := range slices.Clone(m.screens) {
		m.update(screen, msg)
	}
}

func (m *Model) handleTerminal(msg tea.Msg) bool {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		for _, key := range console.SingleKeys(msg) {
			m.handleKey(key)
			m.deliverSent()
		}
	case tea.MouseMsg:
		m.handleMouse(msg)
	case tea.WindowSizeMsg:
		// A serial line or a bare pseudo-terminal reports a size of zero.
		m.size.X = min(cmp.Or(msg.Width, ui.MinWidth), maxWidth)
		m.size.Y = min(cmp.Or(msg.Height, ui.MinHeight), maxHeight)
		m.resizeScreens()
	case console.Background:
		m.terminal.Background = msg
		m.applySettings(m.Env.Chosen)
	case console.TickMsg:
		m.ringAlarms()
	default:
		return false
	}
	return true
}

func (m *Model) handleNavigation(msg tea.Msg) bool {
	switch msg := msg.(type) {
	case ui.OpenMsg:
		m.Open(msg.Screen)
	case ui.CloseMsg:
		m.CloseFrom(cmp.Or(msg.Screen, m.Top()))
	case ui.CloseAboveMsg:
		if above := slices.Index(m.screens, msg.Screen) + 1; above > 0 && above < len(m.screens) {
			m.CloseFrom(m.screens[above])
		}
	case ui.HelpMsg:
		m.openHelp()
	case ui.PressMsg:
		m.pressByName(msg.Name)
	default:
		return false
	}
	return true
}

func (m *Model) handleRequest(msg tea.Msg) bool {
	switch msg := msg.(type) {
	case ui.StatusMsg:
		m.status = msg
	case ui.ExpireStatusMsg:
		if !m.status.Sticky {
			m.status = ui.StatusMsg{}
		}
	case ui.OfferMsg:
		m.offer = msg
	case ui.TitleMsg:
		m.title = msg.Text
	case ui.ApplySettingsMsg:
		m.applySettings(msg.Settings)
	case ui.BellMsg:
		if !m.Env.Chosen.NoBell {
			m.device.Bell()
		}
	case ui.CopyMsg:
		m.device.Copy(msg.Text)
	case ui.AfterMsg:
		m.alarms = append(m.alarms, alarm{due: m.Env.Now().Add(msg.Delay), msg: msg.Msg})
	case boardui.Then:
		msg()
	default:
		return false
	}
	return true
}

func (m *Model) ringAlarms() {
	now := m.Env.Now()
	alarms := m.alarms
	m.alarms = nil
	for _, a := range alarms {
		if a.due.After(now) {
			m.alarms = append(m.alarms, a)
		} else {
			m.Env.Send(a.msg)
		}
	}
}

// NextTick implements [console.Model]. An idle screen needs no tick.
func (m *Model) NextTick() time.Time {
	next := m.frame.RedrawAt()
	for _, a := range m.alarms {
		if next.IsZero() || a.due.Before(next) {
			next = a.due
		}
	}
	return next
}

func (m *Model) update(screen ui.Screen, msg tea.Msg) {
	_, cmd := screen.Update(msg)
	m.Run(cmd)
}

// Run starts a command when the current Update returns.
func (m *Model) Run(cmd tea.Cmd) {
	if cmd != nil {
		m.commands = append(m.commands, m.guard(cmd))
	}
}

// guard makes a panic in a command end the program with an error.
// Bubble Tea would print the panic's value, which could hold a hidden rank.
func (m *Model) guard(cmd tea.Cmd) tea.Cmd {
	return func() (msg tea.Msg) {
		if err := crash.Catch(func() { msg = cmd() }); err != nil {
			m.device.Fail(err)
		}
		if batch, isBatch := msg.(tea.BatchMsg); isBatch {
			for i := range batch {
				batch[i] = m.guard(batch[i])
			}
		}
		return msg
	}
}

// Fail ends the program with an error. It may be called from any goroutine.
func (m *Model) Fail(err error) { m.device.Fail(err) }
