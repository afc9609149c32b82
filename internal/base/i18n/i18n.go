// Package i18n puts the interface into a player's language. Each phrase is
// written in English where it is used, and that English is its key.
package i18n

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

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

// Sentences joins those that are not empty. Chinese punctuation has its own space after it.
func Sentences(sentences ...string) (text string) {
	for _, next := range sentences {
		if last, _ := utf8.DecodeLastRuneInString(text); text != "" && next != "" && !strings.ContainsRune("。！？：", last) {
			text += " "
		}
		text += next
	}
	return text
}

// N marks a phrase that is translated later, through Phrase.
func N(phrase string) string { return phrase }

// A phraseError is an error that stays in this program, where a refusal is one that can cross the wire.
type phraseError struct {
	phrase string
	args   []any
}

// Errorf returns an error that [Language.Error] can translate. It wraps any errors among its arguments, which take %s.
func Errorf(phrase string, args ...any) error { return &phraseError{phrase, args} }

func (e *phraseError) Error() string { return e.In(Language{}) }

func (e *phraseError) In(l Language) string {
	args := slices.Clone(e.args)
	for i, arg := range args {
		if err, isError := arg.(error); isError {
			args[i] = l.Error(err)
		}
	}
	return fmt.Sprintf(l.Phrase(e.phrase), args...)
}

func (e *phraseError) Unwrap() (wrapped []error) {
	for _, arg := range e.args {
		if err, isError := arg.(error); isError {
			wrapped = append(wrapped, err)
		}
	}
	return wrapped
}

// Error puts an error into words, as far as it is made of phrases and refusals. What is put before one, such as a path, stays as it is.
func (l Language) Error(err error) string {
	switch e := err.(type) { //nolint:errorlint // Each layer words itself.
	case *refusal.Refusal:
		return e.In(l.Phrase)
	case interface{ In(Language) string }:
		return e.In(l)
	}
	if inner := errors.Unwrap(err); inner != nil {
		if before, found := strings.CutSuffix(err.Error(), inner.Error()); found {
			return before + l.Error(inner)
		}
	} else if l.phrases != nil {
		return l.systemError(err)
	}
	return err.Error()
}

// systemError translates what the system most often says of a file. In English its own words stand.
func (l Language) systemError(err error) string {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return l.T("no such file or directory")
	case errors.Is(err, fs.ErrPermission):
		return l.T("permission denied")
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
