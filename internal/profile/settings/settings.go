// Package settings loads and saves a user's preferences, in a TOML file that they can also edit by hand.
// Start with [Settings], [Load] and [Save].
package settings

import (
	"slices"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
)

// Settings are a user's preferences. The zero value holds the defaults, which is why most switches are negative.
// For Language, Theme, Pieces and Drawing, the empty string means that the value is chosen automatically.
//
// The fields must match those of tui.Settings, because the two types are converted into each other.
type Settings struct {
	Name       string // The user's name as a player.
	Language   string // "en" or "zh".
	Theme      string // "dark", "light", "colour-blind" or "colour-blind-light".
	Pieces     string // How the war's pieces are labelled: "english", "chinese" or "numbers".
	Drawing    string // The characters that boards are drawn with: "unicode" or "ascii".
	NoMouse    bool
	NoBell     bool
	NoMotion   bool // Moves and fights are not animated.
	NoCounts   bool // Jade does not show how many stones each colour still needs.
	NoWarnings bool // Jade does not warn of a move that lets the opponent win.
	OneKey     bool // When players share a keyboard, the pieces are hidden after each move without a key press.
}

// These are the valid values of the settings that offer a choice.
var (
	Languages    = []string{"", "en", "zh"}
	Themes       = []string{"", "dark", "light", "colour-blind", "colour-blind-light"}
	PieceSets    = []string{"", "english", "chinese", "numbers"}
	DrawingModes = []string{"", "unicode", "ascii"}
)

// Validate returns an error for the first setting that has an invalid value.
func (s Settings) Validate() error {
	choices := []struct {
		name, value string
		valid       []string
	}{
		{name: "language", value: s.Language, valid: Languages},
		{name: "theme", value: s.Theme, valid: Themes},
		{name: "pieces", value: s.Pieces, valid: PieceSets},
		{name: "drawing", value: s.Drawing, valid: DrawingModes},
	}
	for _, c := range choices {
		if !slices.Contains(c.valid, c.value) {
			// The first valid value is empty, so the list starts with the comma that follows "auto".
			return i18n.Errorf("%s cannot be %s: give auto%s", c.name, text.Quote(c.value), strings.Join(c.valid, ", "))
		}
	}
	return nil
}
