package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// punctuationKeys maps Chinese punctuation to the ASCII key that types it in a Chinese input method. It lists only
// the marks that are not simply the full-width form of that key.
var punctuationKeys = map[rune]rune{
	'。': '.', '、': '/', '【': '[', '】': ']', '「': '[', '」': ']', '《': '<', '》': '>',
	'‘': '\'', '’': '\'', '“': '"', '”': '"', '—': '-', '–': '-', '−': '-',
}

// notationSymbols replaces the symbols that people write in board sizes and in lists.
var notationSymbols = strings.NewReplacer("×", "x", "、", ",", "､", ",")

// ToHalfWidth replaces full-width characters and Chinese punctuation with the ASCII characters of the keys that type
// them. Users therefore need not switch off their input method to type a command or an address.
func ToHalfWidth(s string) string {
	if isASCII(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		if key, found := punctuationKeys[r]; found {
			return key
		}
		if unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, width.Fold.String(s))
}

// Fold normalises s for parsing or comparing, by folding both case and width. It turns × into x, the Chinese list
// comma 、 into a comma, and other full-width characters into ASCII, and it returns the result in lower case.
func Fold(s string) string {
	if !isASCII(s) {
		s = ToHalfWidth(notationSymbols.Replace(s))
	}
	return strings.ToLower(s)
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
