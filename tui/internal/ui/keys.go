package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// A Key is a key binding, with what the footer, the help page and a button need to know about it.
type Key struct {
	key.Binding
	// Msg is sent when the key is pressed. If it is nil, the screen's Update gets the [tea.KeyMsg] instead.
	Msg tea.Msg
	// Unavailable is the reason why the key cannot be used now, or nil. Pressing the key then shows that reason.
	Unavailable error
	// HelpOnly keeps the key out of the footer.
	HelpOnly bool
}

// NewKey returns a key that sends a message. The names are Bubble Tea's, separated by spaces, with "space" for the
// space bar. The first name is the one that is shown.
func NewKey(names, description string, msg tea.Msg) Key {
	shown, _, _ := strings.Cut(names, " ")
	k := NewKeyGroup(names, shown, description)
	k.Msg = msg
	return k
}

// NewKeyGroup returns several keys that are listed as one, such as the arrows. The screen gets the [tea.KeyMsg].
func NewKeyGroup(names, shown, description string) Key {
	keys := strings.Fields(names)
	if i := slices.Index(keys, "space"); i >= 0 {
		keys[i] = " "
	}
	return Key{Binding: key.NewBinding(key.WithKeys(keys...), key.WithHelp(shown, description))}
}

// InHelpOnly returns a copy of the key that stays out of the footer.
func (k Key) InHelpOnly() Key {
	k.HelpOnly = true
	return k
}

// Unless returns a copy of the key that is unavailable for a reason, if that is not nil.
func (k Key) Unless(reason error) Key {
	k.Unavailable = reason
	return k
}

// Has reports whether a key's name is one of those that k binds.
func (k Key) Has(name string) bool { return slices.Contains(k.Keys(), name) }

// BackKey returns the key that closes the top screen.
func (e *Env) BackKey() Key { return NewKey("esc q", e.T("back"), CloseMsg{}) }

// HelpKey returns the key that opens the help page. It should be the last of a screen's keys.
func (e *Env) HelpKey() Key { return NewKey("? f1", e.T("help"), HelpMsg{}) }

// KeyMsg returns the message for the key with a name, such as "q" or "shift+tab".
func KeyMsg(name string) tea.KeyMsg {
	if name == " " {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune(name)}
	}
	// Bubble Tea numbers its special keys downwards from zero, and its control keys by their ASCII codes.
	for special := tea.KeyF20; special <= tea.KeyBackspace; special++ {
		if special != tea.KeyRunes && special.String() == name {
			return tea.KeyMsg{Type: special}
		}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}
