// Package i18n translates the user interface into the player's language.
//
// Each phrase is written in English where it is used, and that English text is its key in zh.json. A test finds the
// phrases by searching the source for calls of [Language.T], [N] and [Errorf], so their first argument must be a
// string literal. Start with [Language].
package i18n

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"
)

// A Language translates phrases. The zero Language is English.
type Language struct {
	translations map[string]string // The key is the English phrase.
	isChinese    bool
}

// chineseJSON maps each English phrase to Simplified Chinese. The translation was made by a language model.
//
//go:embed zh.json
var chineseJSON []byte

// Chinese returns the Simplified Chinese language.
var Chinese = sync.OnceValue(func() Language {
	l := Language{isChinese: true}
	// This cannot fail, because zh.json is embedded, and the tests check that it parses.
	_ = json.Unmarshal(chineseJSON, &l.translations)
	return l
})

// JoinWords makes a list in words, such as "a, b and c".
func (l Language) JoinWords(items []string) string {
	if last := len(items) - 1; last > 0 {
		return l.T("%s and %s", strings.Join(items[:last], l.T(", ")), items[last])
	}
	return strings.Join(items, "")
}

// IsChinese reports whether the language is Chinese.
func (l Language) IsChinese() bool { return l.isChinese }

// T translates a phrase, and formats its arguments as [fmt.Sprintf] does.
func (l Language) T(phrase string, args ...any) string {
	if len(args) == 0 {
		return l.Translate(phrase)
	}
	return fmt.Sprintf(l.Translate(phrase), args...)
}

// Translate translates a phrase that is held in a variable. The phrase must be marked with [N] where it is written.
//
// A phrase may end with "|" and a note, as in "move|a column's heading". The note is never shown. It gives
// different keys to phrases that are the same in English but need different translations.
func (l Language) Translate(english string) string {
	if translated, found := l.translations[english]; found {
		return translated
	}
	withoutNote, _, _ := strings.Cut(english, "|")
	return withoutNote
}

// N returns its argument unchanged. It marks a phrase that will be translated later, like N_ in gettext.
func N(phrase string) string { return phrase }

// JoinSentences joins sentences with spaces, and skips empty ones. It adds no space after Chinese punctuation, whose
// glyphs already include one.
func JoinSentences(sentences ...string) string {
	const chinesePunctuation = "。！？："
	joined := ""
	for _, sentence := range sentences {
		last, _ := utf8.DecodeLastRuneInString(joined)
		if joined != "" && sentence != "" && !strings.ContainsRune(chinesePunctuation, last) {
			joined += " "
		}
		joined += sentence
	}
	return joined
}
