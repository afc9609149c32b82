// Package text makes what people type safe to show and easy to parse.
package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/width"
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

// punctuation is what a Chinese input method types for a key, where that is not the key's full-width twin.
var punctuation = map[rune]rune{
	'。': '.', '、': '/', '【': '[', '】': ']', '「': '[', '」': ']', '《': '<', '》': '>',
	'‘': '\'', '’': '\'', '“': '"', '”': '"', '—': '-', '–': '-', '−': '-',
}

// Narrow rewrites what a Chinese input method types as the ASCII of the keys that were pressed.
func Narrow(s string) string {
	if isASCII(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		if ascii, found := punctuation[r]; found {
			return ascii
		}
		if unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, width.Fold.String(s))
}

var notation = strings.NewReplacer("×", "x", "、", ",", "､", ",")

// Fold is Narrow in lower case, for notation: it reads × as x, and 、 as the comma that it is in a list.
func Fold(s string) string {
	if !isASCII(s) {
		s = Narrow(notation.Replace(s))
	}
	return strings.ToLower(s)
}
