package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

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
