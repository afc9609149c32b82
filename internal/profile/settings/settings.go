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
	NoCounts   bool // Jade's board does not show how many stones each colour still needs.
	NoWarnings bool // Jade's board does not warn of a move that lets the opponent win.
	OneKey     bool // Passing the keyboard takes one key and not two, as the pieces hide after each move.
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
			// Users write the empty value as "auto". It comes first, so the joined list starts with a comma.
			return i18n.Errorf("%s cannot be %s: give auto%s", c.name, text.Quote(c.value), strings.Join(c.valid, ", "))
		}
	}
	return nil
}
