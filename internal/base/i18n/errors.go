package i18n

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"jadewar/internal/refusal"
)

// A translatable is an error that can return its message in a given language.
type translatable interface {
	In(Language) string
}

// A phraseError is a translatable error. Unlike a refusal it has no code, so it cannot be sent over the network.
type phraseError struct {
	phrase string
	args   []any
}

// Errorf returns an error that can be translated. It wraps every argument that is an error. Format such an
// argument with %s, not %w.
func Errorf(phrase string, args ...any) error { return &phraseError{phrase: phrase, args: args} }

func (e *phraseError) Error() string { return e.In(Language{}) }

// In returns the message in the language l.
func (e *phraseError) In(l Language) string {
	args := slices.Clone(e.args)
	for i, arg := range args {
		if err, isError := arg.(error); isError {
			args[i] = l.TranslateError(err)
		}
	}
	return fmt.Sprintf(l.Translate(e.phrase), args...)
}

func (e *phraseError) Unwrap() []error {
	var wrapped []error
	for _, arg := range e.args {
		if err, isError := arg.(error); isError {
			wrapped = append(wrapped, err)
		}
	}
	return wrapped
}

// TranslateError returns the message of err, with its phrases and refusals translated. A prefix that was added by
// wrapping, such as a path, stays as it is.
func (l Language) TranslateError(err error) string {
	switch e := err.(type) { //nolint:errorlint // Wrapped errors are translated one layer at a time.
	case *refusal.Refusal:
		return e.In(l.Translate)
	case translatable:
		return e.In(l)
	}
	inner := errors.Unwrap(err)
	if inner == nil {
		return l.translateSystemError(err)
	}
	if prefix, found := strings.CutSuffix(err.Error(), inner.Error()); found {
		return prefix + l.TranslateError(inner)
	}
	return err.Error()
}

// translateSystemError translates the most common file system errors. In English it keeps the system's own message.
func (l Language) translateSystemError(err error) string {
	switch {
	case !l.isChinese:
		return err.Error()
	case errors.Is(err, fs.ErrNotExist):
		return l.T("no such file or directory")
	case errors.Is(err, fs.ErrPermission):
		return l.T("permission denied")
	default:
		return err.Error()
	}
}
