package tui

import (
	"slices"

	"jadewar/tui/internal/ui"
)

// sharedKeys are those of docs/commands.md, each with all the words that a screen may have for what it does.
var sharedKeys = map[string][]string{
	"?": {"help"},
	"q": {"back", "quit", "leave", "cancel"},
	":": {"type", "type a move, or the text of a position"},
	"[": {"look back", "step"},
	"h": {"hint"},
	"i": {"rules"},
	"S": {"settings"},
	"n": {"rematch", "NEW GAME", "to the next game", "new table", "skip", "next|lesson or puzzle"},
	"u": {"undo", "REDEPLOY", "try again", "undo the deletion"},
	"d": {"delete", "remove", "delete this move and all after it"},
	"r": {"review", "replay", "retry my mistakes"},
	"R": {"resign", "SURRENDER"},
	"p": {"PEACE"},
	"P": {"ask to stop the clock", "go on"},
	"t": {"talk"},
	"T": {"read earlier talk"},
	"K": {"keep a layout"},
}

// checkKeys fails if the screen on top has another use for a shared key. Questions and pages are let off: they have no help, and show every key.
func (r *program) checkKeys() {
	commands := r.Top().Commands()
	if !slices.ContainsFunc(commands, func(c ui.Command) bool { return c.Help().Desc == r.T("help") }) {
		return
	}
	for _, c := range commands {
		for _, key := range c.Keys() {
			says := func(words string) bool { return r.Phrase(words) == c.Help().Desc }
			if uses, shared := sharedKeys[key]; shared && !slices.ContainsFunc(uses, says) && !(key == "n" && says("no")) {
				r.Fatalf("%s is %q here:\n%s", key, c.Help().Desc, r.Text())
			}
		}
	}
}
