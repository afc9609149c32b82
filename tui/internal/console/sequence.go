package console

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// readable matches the escape sequences that Bubble Tea always reads whole, as a key, as a mouse report or as a
// sequence to ignore. It would read any other sequence as Alt with one character, followed by typed letters.
var readable = regexp.MustCompile(`^\x1b(?:` +
	`\[<\d+;\d+;\d+[Mm]` + // This is a mouse report.
	`|\[[0-9;]+[@-~]|\[[A-DFHZa-d]` + // These are keys in the standard form.
	`|O[A-DP-S]` + // These are the arrows and F1 to F4 in application mode.
	`|\[\[[A-E]` + // These are F1 to F5 on the Linux console.
	`|\[[78]\$|\[O[A-Da-d]|\x1b\[[A-D]` + // These are keys with Shift, Ctrl or Alt in rxvt.
	`)$`)

// applicationKeys gives the usual form of the keys that Bubble Tea does not know in xterm's application mode.
var applicationKeys = map[string]string{
	"\x1bOH": "\x1b[H", "\x1bOF": "\x1b[F", "\x1bOM": "\r", "\x1bOI": "\t", "\x1bOX": "=",
	"\x1bOj": "*", "\x1bOk": "+", "\x1bOl": ",", "\x1bOm": "-", "\x1bOn": ".", "\x1bOo": "/",
	"\x1bOp": "0", "\x1bOq": "1", "\x1bOr": "2", "\x1bOs": "3", "\x1bOt": "4",
	"\x1bOu": "5", "\x1bOv": "6", "\x1bOw": "7", "\x1bOx": "8", "\x1bOy": "9",
}

// forBubbleTea returns a unit in the form that Bubble Tea understands, or nil if Bubble Tea must not read it.
func forBubbleTea(unit []byte) []byte {
	switch {
	case len(unit) == 1 && unit[0] < utf8.RuneSelf:
		return unit
	case unit[0] != ansi.ESC, len(unit) > maxSequenceLength, string(unit) == ansi.BracketedPasteStart:
		return nil
	case isAltKey(unit), bytes.HasPrefix(unit, []byte(x10Report)), readable.Match(unit):
		return unit
	}
	usual, known := applicationKeys[string(unit)]
	if !known {
		return nil
	}
	return []byte(usual)
}

// isAltKey reports whether a unit that starts with an escape is Alt with an ASCII key. Alt with [ or O is not counted,
// because Bubble Tea would join it with the bytes that follow.
func isAltKey(unit []byte) bool {
	return len(unit) == introducerSize && unit[1] < utf8.RuneSelf && unit[1] != '[' && unit[1] != 'O'
}
