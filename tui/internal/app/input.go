package app

import (
	"image"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/ui"
)

const (
	// repeatInterval is longer than a keyboard's delay before it repeats a key, and than a double click.
	repeatInterval = 700 * time.Millisecond
	// offerKey accepts an offer. It is a control key, because it must work on every screen and while typing.
	offerKey  = "ctrl+o"
	offerZone = "offer"
)

var (
	errLongPaste = i18n.Errorf("this is too long to paste, so none of it was used: open it as a file instead")
	errNoPaste   = i18n.Errorf("nothing here takes pasted text, so it was not used")
)

// A press is a key or a click.
type press struct {
	key      string // This is empty for a click.
	at       image.Point
	time     time.Time
	repeated bool // It is the same as the press just before it.
}

// recordPress notes a key or a click, which also clears the status line.
func (m *Model) recordPress(key string, at image.Point) {
	last := m.lastPress
	now := m.Env.Now()
	moved := at.Sub(last.at)
	samePlace := max(moved.X, -moved.X, moved.Y, -moved.Y) <= 1
	repeated := key == last.key && samePlace && now.Sub(last.time) < repeatInterval
	m.lastPress = press{key: key, at: at, time: now, repeated: repeated}
	m.status = ui.StatusMsg{}
}

// Repeated reports whether the latest key or click may be only a held key or a double click.
func (m *Model) Repeated() bool { return m.lastPress.repeated }

// takesInput reports whether the player can see the screen that input would go to. Keys may be typed before the
// terminal's size is known.
func (m *Model) takesInput() bool { return len(m.screens) > 0 && (m.fits() || m.size == image.Point{}) }

func (m *Model) handleKey(msg tea.KeyMsg) {
	if msg.Type == tea.KeyCtrlZ {
		m.status = ui.StatusMsg{
			Text: m.Env.T("There is no shell here to go back to. Ctrl-C leaves, and the game is kept."),
		}
		return
	}
	if !m.takesInput() {
		return
	}
	m.recordPress(console.Pressed(msg), image.Point{})
	switch {
	case msg.Paste && len(string(msg.Runes)) >= console.LongestPaste:
		// The driver stops reading a paste at this length, so the end of it may be missing.
		m.Env.ShowError(errLongPaste)
	case msg.String() == offerKey:
		m.acceptOffer()
	default:
		m.routeKey(msg)
	}
}

func (m *Model) routeKey(msg tea.KeyMsg) {
	top := m.Top()
	if board, isBoard := top.(*boardui.Model); isBoard {
		if taken := board.TakeKey(msg); taken {
			return
		}
	}
	typist, canType := top.(ui.Typist)
	typing := canType && typist.Typing()
	pasteTaker, canPaste := top.(ui.PasteTaker)
	switch {
	case typing && (msg.Type == tea.KeyRunes || msg.Type == tea.KeySpace),
		msg.Paste && canPaste && pasteTaker.TakesPaste():
		m.update(top, msg)
		return
	case msg.Paste:
		m.Env.ShowError(errNoPaste)
		return
	}
	keys := top.Keys()
	for _, name := range console.Meanings(msg) {
		if i := slices.IndexFunc(keys, func(k ui.Key) bool { return k.Has(name) }); i >= 0 {
			m.press(keys[i], name)
			return
		}
	}
	if typing {
		m.update(top, msg)
	}
}

func (m *Model) pressByName(name string) {
	if m.Top() == nil {
		return
	}
	keys := m.Top().Keys()
	if i := slices.IndexFunc(keys, func(k ui.Key) bool { return k.Has(name) }); i >= 0 {
		m.press(keys[i], name)
	}
}

// press carries out one of the top screen's keys.
func (m *Model) press(k ui.Key, name string) {
	switch {
	case k.Unavailable != nil:
		m.Env.ShowError(k.Unavailable)
	case k.Msg != nil:
		m.handle(k.Msg)
	default:
		m.update(m.Top(), ui.KeyMsg(name))
	}
}

func (m *Model) acceptOffer() {
	accept := m.offer.Accept
	m.offer = ui.OfferMsg{}
	m.handle(accept)
}

func (m *Model) handleMouse(msg tea.MouseMsg) {
	if !m.takesInput() {
		return
	}
	at := image.Pt(msg.X, msg.Y)
	if boardui.IsPress(msg) {
		m.recordPress("", at)
	}
	click := ui.ClickMsg{Hits: m.markers.At(at), Repeated: m.Repeated()}
	isClick := boardui.IsPress(msg) && msg.Button == tea.MouseButtonLeft
	_, onOffer := click.In(offerZone)
	board, isBoard := m.Top().(*boardui.Model)
	switch {
	case isClick && onOffer:
		m.acceptOffer()
	case isClick && at.Y == m.size.Y-1:
		m.handle(component.ClickedKey(click, m.footer.keys))
	case isBoard:
		board.TakeMouse(&m.frame, msg)
	case isClick:
		m.update(m.Top(), click)
	case msg.Button == tea.MouseButtonWheelUp:
		m.update(m.Top(), ui.WheelMsg{Hits: click.Hits, Lines: -1})
	case msg.Button == tea.MouseButtonWheelDown:
		m.update(m.Top(), ui.WheelMsg{Hits: click.Hits, Lines: 1})
	}
}

// openHelp lists the top screen's keys, and those that work everywhere.
func (m *Model) openHelp() {
	env := m.Env
	keys := append(m.Top().Keys(), ui.NewKey("ctrl+l", env.T("draw the screen again"), nil))
	if m.device.CanSuspend() {
		keys = append(keys, ui.NewKey("ctrl+z", env.T("go to the shell; fg comes back"), nil))
	}
	keys = append(keys, ui.NewKey("ctrl+c", env.T("leave at once; the game is kept"), nil))
	notes := ""
	if documented, ok := m.Top().(ui.Documented); ok {
		notes = documented.HelpNotes()
	}
	m.Open(component.NewHelpPage(env, keys, notes))
}
