// Package text makes what people type safe to show and easy to parse.
package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const zeroWidthJoiner = '\u200d'

// Clean returns at most limit characters of s as one line of plain text: no
// escape sequence, and no control, direction or other invisible character but
// the joiner inside an emoji. Line breaks and tabs become spaces.
func Clean(s string, limit int) string {
	s = strings.ToValidUTF8(s, "")
	if strings.ContainsRune(s, ansi.ESC) {
		s = ansi.Strip(s)
	}
	kept := 0
	return strings.Map(func(r rune) rune {
		switch {
		case kept == limit:
			return -1
		case r == '\t' || r == '\n' || unicode.In(r, unicode.Zl, unicode.Zp):
			r = ' '
		case r != zeroWidthJoiner && unicode.In(r, unicode.Cc, unicode.Cf):
			return -1
		}
		kept++
		return r
	}, s)
}

// Quote returns the start of s in quotation marks, fit for an error message.
func Quote(s string) string {
	const most = 40
	if cut := Clean(s, most); utf8.RuneCountInString(s) > most {
		s = cut + "..."
	}
	return strconv.Quote(s)
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
