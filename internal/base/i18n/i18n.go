// Package i18n puts the interface into a player's language. Each phrase is
// written in English where it is used, and that English is its key.
package i18n

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"jadewar/internal/refusal"
)

// A Language translates phrases. The zero Language is English.
type Language struct{ phrases map[string]string }

// T translates a phrase, and fills in its arguments as fmt.Sprintf does.
func (l Language) T(phrase string, args ...any) string {
	if len(args) == 0 {
		return l.Phrase(phrase)
	}
	return fmt.Sprintf(l.Phrase(phrase), args...)
}

// Phrase translates a phrase that was marked with N where it was written. What follows
// a | is not shown: it tells apart phrases that only English words alike.
func (l Language) Phrase(english string) string {
	if translated, found := l.phrases[english]; found {
		return translated
	}
	english, _, _ = strings.Cut(english, "|")
	return english
}

// N marks a phrase that is translated later, through Phrase.
func N(phrase string) string { return phrase }

// Error puts an error into words. Only a bare refusal can be translated.
func (l Language) Error(err error) string {
	if r, ok := errors.AsType[*refusal.Refusal](err); ok && r.Error() == err.Error() {
		return r.In(l.Phrase)
	}
	return err.Error()
}

// chinese maps each English phrase to Simplified Chinese. The translation is model-made.
//
//go:embed zh.json
var chinese []byte

// Chinese returns Simplified Chinese.
var Chinese = sync.OnceValue(func() (l Language) {
	// A test reads the same bytes.
	_ = json.Unmarshal(chinese, &l.phrases)
	return l
})
