// Package text prepares text that comes from users, files or the network.
//
// [Clean] and [Quote] make it safe to show in a terminal. [ToHalfWidth] and [Fold] normalise it for parsing. [Decode]
// converts a file to UTF-8.
package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Clean returns at most maxRunes characters of s as one line of plain text. It turns line breaks and tabs into
// spaces. It removes escape sequences, control characters and invisible formatting characters, except for the
// zero-width joiner, which emoji need.
func Clean(s string, maxRunes int) string {
	const (
		zeroWidthJoiner = '\u200d'
		drop            = -1 // This result makes strings.Map drop the character.
	)
	s = strings.ToValidUTF8(s, "")
	if strings.ContainsRune(s, ansi.ESC) {
		s = ansi.Strip(s)
	}
	count := 0
	return strings.Map(func(r rune) rune {
		switch {
		case count == maxRunes:
			return drop
		case r == '\t' || r == '\n' || unicode.In(r, unicode.Zl, unicode.Zp):
			r = ' '
		case r != zeroWidthJoiner && unicode.In(r, unicode.Cc, unicode.Cf):
			return drop
		}
		count++
		return r
	}, s)
}

// Quote returns s in quotation marks for use in an error message. It shortens a long string.
func Quote(s string) string {
	const maxRunes = 40
	if utf8.RuneCountInString(s) > maxRunes {
		s = Clean(s, maxRunes) + "..."
	}
	return strconv.Quote(s)
}
