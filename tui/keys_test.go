package tui

import (
	"slices"
	"strings"

	"jadewar/tui/internal/ui"
)

// meanings has the one meaning of every letter and sign, in all the words that the screens have for it.
var meanings = map[string][]string{
	"a": {"analysis"},
	"A": {"add another machine of mine"},
	"b": {"play on", "stop the bots"},
	"c": {"comment"},
	"C": {"clear", "clear all but the flag"},
	"d": {"delete", "remove", "delete this move and all after it"},
	"e": {"edit"},
	"E": {"tournament"},
	"J": {"sign up", "withdraw"},
	"U": {"mute", "unmute"},
	"X": {"abort", "decline", "call off"},
	"f": {"fill", "shuffle"},
	"F": {"find me a game"},
	"g": {"go to a move"},
	"h": {"hint", "better move"},
	"H": {"lessons and study", "lesson"},
	"i": {"rules"},
	"I": {"invite"},
	"K": {"keep a layout", "save mine"},
	"l": {"layouts"},
	"L": {"seats, and how to join"},
	"m": {"mark"},
	"M": {"make this variation the main line"},
	"n": {"rematch", "NEW GAME", "new table", "new tournament", "challenge", "skip"},
	"N": {"previous"},
	"O": {"open a file", "import"},
	"p": {"PEACE"},
	"P": {"ask to stop the clock", "go on"},
	"q": {"back", "quit"},
	"r": {"review", "replay", "retry my mistakes", "retry the mistakes", "try it again", "try moves"},
	"R": {"resign", "SURRENDER"},
	"s": {"START WAR", "start"},
	"S": {"settings"},
	"t": {"talk"},
	"T": {"read earlier talk"},
	"u": {"undo", "REDEPLOY", "try again", "undo the deletion", "withdraw the question"},
	"v": {"view"},
	"V": {"mirror", "mirror left and right"},
	"w": {"watch", "%d watching"},
	"W": {"swap roles", "whose turn"},
	"x": {"place"},
	"y": {"copy"},
	"Y": {"my page"},
	"z": {"size"},
	"?": {"help"},
	"!": {"list the skipped files"},
	"@": {"ask your ally"},
	"#": {"counter", "hide counter", "RIP|the dead", "others' RIP", "show the moves' numbers"},
	".": {"pass"},
	":": {"type", "type a move, or the text of a position"},
	"/": {"search"},
	"[": {"look back"},
	"{": {"mistakes"},
	"<": {"fights"},
	"-": {"level", "play faster or slower"},
}

// checkKeys fails if the screen on top has another use for a key. Digits are seats and pieces, and a question has its
// own answers.
func (r *program) checkKeys() {
	commands := r.Top().Keys()
	says := func(c ui.Key, words ...string) bool {
		return slices.ContainsFunc(words, func(phrase string) bool {
			return strings.HasSuffix(c.Help().Desc, strings.TrimPrefix(r.Env.Translate(phrase), "%d"))
		})
	}
	if !slices.ContainsFunc(commands, func(c ui.Key) bool { return says(c, "help") }) {
		return
	}
	for _, c := range commands {
		if key := c.Keys()[0]; len(key) == 1 && !strings.ContainsAny(key, " 0123456789") &&
			!says(c, meanings[key]...) &&
			!says(c, "yes", "no") {
			r.Fatalf("%s is %q here:\n%s", key, c.Help().Desc, r.Text())
		}
	}
}
