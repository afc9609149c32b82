package console

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/text"
)

// SingleKeys splits up the keys that Bubble Tea joins when they arrive together.
func SingleKeys(msg tea.KeyMsg) []tea.KeyMsg {
	if msg.Type != tea.KeyRunes || msg.Paste || len(msg.Runes) < 2 {
		return []tea.KeyMsg{msg}
	}
	keys := make([]tea.KeyMsg, len(msg.Runes))
	for i, r := range msg.Runes {
		keys[i] = tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}
	}
	return keys
}

// Pressed returns the name of the key that was pressed, even if an input method has made it full-width.
func Pressed(msg tea.KeyMsg) string { return text.ToHalfWidth(msg.String()) }

// Meanings returns the names that a key may stand for, the likeliest first.
// With Caps Lock on, a letter arrives in the other case.
func Meanings(msg tea.KeyMsg) []string {
	name := Pressed(msg)
	if len(name) != 1 {
		return []string{name}
	}
	return []string{name, strings.ToLower(name), strings.ToUpper(name)}
}
