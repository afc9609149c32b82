package component

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
)

// This file draws a screen's keys in the footer and on the help page. Both can be clicked.

const (
	keyZone    = "key"
	symbolZone = "symbol"
)

// symbolKeys gives the key for each symbol of a group such as "←→" or "[ ]", so that each can be clicked by itself.
var symbolKeys = map[rune]string{
	'←': "left", '→': "right", '↑': "up", '↓': "down",
	'[': "[", ']': "]", '{': "{", '}': "}", '<': "<", '>': ">", '-': "-", '+': "+",
}

// clickableSigns wraps each symbol of a key's label in a zone whose index is the symbol.
func clickableSigns(k ui.Key) string {
	var label strings.Builder
	for _, symbol := range k.Help().Key {
		if k.Has(symbolKeys[symbol]) {
			label.WriteString(ui.Zone(symbolZone, int(symbol), string(symbol)))
		} else {
			label.WriteRune(symbol)
		}
	}
	return label.String()
}

// ClickedKey returns the message for a click on one of the keys that [Footer] or a help page has drawn, or nil.
// A click on the description of a pair, such as "←→ step", presses the second key of the pair.
func ClickedKey(click ui.ClickMsg, keys []ui.Key) tea.Msg {
	index, found := click.In(keyZone)
	if !found || index >= len(keys) {
		return nil
	}
	if symbol, onSymbol := click.In(symbolZone); onSymbol {
		return ui.PressMsg{Name: symbolKeys[rune(symbol)]}
	}
	const maxPairLength = len("[ ]")
	// Bubble Tea's name for the space key is " ".
	label := []rune(strings.Replace(keys[index].Help().Key, "space", " ", 1))
	second := symbolKeys[label[len(label)-1]]
	switch {
	case keys[index].Has(string(label)):
		return ui.PressMsg{Name: string(label)}
	case len(label) <= maxPairLength && keys[index].Has(second):
		return ui.PressMsg{Name: second}
	}
	return nil
}

func newHelp(keyStyle, descriptionStyle lipgloss.Style) help.Model {
	return help.Model{Styles: help.Styles{ShortKey: keyStyle, ShortDesc: descriptionStyle}}
}

// keyView draws one key and its description as a zone. The label is padded to labelWidth columns.
func keyView(model help.Model, keys []ui.Key, index, labelWidth int) string {
	k := keys[index]
	label := clickableSigns(k) + strings.Repeat(" ", max(labelWidth-canvas.Width(k.Help().Key), 0))
	binding := key.NewBinding(key.WithKeys(k.Keys()...), key.WithHelp(label, k.Help().Desc))
	return ui.Zone(keyZone, index, model.ShortHelpView([]key.Binding{binding}))
}

// Footer draws as many of the available keys as fit in width columns.
// The last two, which leave the screen and open the help, are always shown.
func Footer(env *ui.Env, keys []ui.Key, width int) string {
	const (
		gap         = "  "
		alwaysShown = 2
	)
	var available []int
	for i, k := range keys {
		if k.Unavailable == nil && !k.HelpOnly {
			available = append(available, i)
		}
	}
	widthOf := func(index int) int { return canvas.Width(KeyLabel(keys[index])) + len(gap) }
	optional := max(len(available)-alwaysShown, 0)
	room := width + len(gap)
	for _, index := range available[optional:] {
		room -= widthOf(index)
	}
	model := newHelp(env.Styles.Strong, env.Styles.Faint)
	var shown []string
	for i, index := range available {
		if i < optional {
			if widthOf(index) > room {
				continue
			}
			room -= widthOf(index)
		}
		shown = append(shown, keyView(model, keys, index, 0))
	}
	return strings.Join(shown, gap)
}

// NewHelpPage returns a pager that lists some keys, and then some notes. The keys that are unavailable are dimmed.
func NewHelpPage(env *ui.Env, keys []ui.Key, notes string) *Pager {
	const labelWidth = 10
	keys = withoutShadowed(keys)
	var lines []string
	for i, k := range keys {
		model := newHelp(env.Styles.Strong, env.Styles.Plain)
		if k.Unavailable != nil {
			model = newHelp(env.Styles.Faint, env.Styles.Faint)
		}
		lines = append(lines, ui.Zone(keyZone, i, Fit(keyView(model, keys, i, labelWidth), PagerTextWidth)))
	}
	if notes != "" {
		lines = append(lines, "", Wrap(notes, PagerTextWidth))
	}
	page := newStyledPager(env, env.T("Keys"), strings.Join(lines, "\n"))
	page.onClick = func(click ui.ClickMsg) tea.Msg { return ClickedKey(click, keys) }
	return page
}

// withoutShadowed leaves out each key that can never be reached, because earlier keys have all of its names.
func withoutShadowed(keys []ui.Key) []ui.Key {
	var reachable []ui.Key
	for _, k := range keys {
		isFree := func(name string) bool {
			return !slices.ContainsFunc(reachable, func(earlier ui.Key) bool { return earlier.Has(name) })
		}
		if slices.ContainsFunc(k.Keys(), isFree) {
			reachable = append(reachable, k)
		}
	}
	return reachable
}
