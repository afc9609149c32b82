package ui

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/profile/settings"
)

// The root model handles these messages. A screen sends them with [Env.Send], or names them in a [Key].
type (
	// OpenMsg opens a screen above the others.
	OpenMsg struct{ Screen Screen }
	// CloseMsg closes a screen and all those above it. If Screen is nil, it closes the top screen.
	// The program ends when no screen is left.
	CloseMsg struct{ Screen Screen }
	// CloseAboveMsg closes all the screens above one.
	CloseAboveMsg struct{ Screen Screen }
	// HelpMsg opens the help page of the top screen.
	HelpMsg struct{}
	// PressMsg acts as if one of the top screen's [Key] values had been pressed, even while the player is typing.
	PressMsg struct{ Name string }
	// ApplySettingsMsg changes the settings at once. It does not save them.
	ApplySettingsMsg struct{ Settings settings.Settings }
	// BellMsg rings the terminal's bell, unless the player has switched that off.
	BellMsg struct{}
	// CopyMsg puts a text on the player's clipboard, if their terminal allows that.
	CopyMsg struct{ Text string }
	// TitleMsg puts some news in the title of the terminal's window. An empty text removes it.
	TitleMsg struct{ Text string }
	// AfterMsg sends Msg to the screens after a delay. Unlike [tea.Tick], it follows the clock that tests control.
	AfterMsg struct {
		Delay time.Duration
		Msg   tea.Msg
	}
	// OfferMsg shows something that the player can accept from any screen, such as an invitation. It stays on the
	// status line until it is accepted or replaced. An empty text withdraws it.
	OfferMsg struct {
		Text   string
		Accept tea.Msg
	}
	// ExpireStatusMsg clears the status line to make room for newer news, unless its message is sticky.
	ExpireStatusMsg struct{}
)

// A StatusMsg puts a text on the status line, until the next key or click.
type StatusMsg struct {
	Text  string
	Level Level
	// Sticky protects the text from an [ExpireStatusMsg].
	Sticky bool
}

// A Level says how a status is shown.
type Level int

// These are the levels of a status.
const (
	Info Level = iota
	Warning
)

type (
	// HiddenMsg is sent to a screen when another one, which is not an overlay, is opened above it.
	HiddenMsg struct{}
	// ShownMsg is sent to a screen when the screen that hid it has closed.
	ShownMsg struct{}
)
