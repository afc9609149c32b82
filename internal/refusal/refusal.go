// Package refusal carries the reason why something was not allowed as a code
// with arguments, so that each player can read it in their own language.
package refusal

import (
	"errors"
	"fmt"
	"strings"
)

// A Refusal is an error that can cross the wire and be translated.
// Two refusals match under [errors.Is] when their codes are equal.
type Refusal struct {
	Code string   `json:"code"`
	Args []string `json:"args,omitempty"`
}

// These are filed by code, and written only while packages initialise.
var (
	english    = map[string]string{}
	aboutPiece = map[string]bool{}
)

// New declares a refusal and its English wording, in which each %s takes one
// argument. Call it only to initialise a package's variables.
func New(code, wording string) *Refusal {
	if _, taken := english[code]; taken {
		panic("refusal: code declared twice: " + code)
	}
	english[code] = wording
	return &Refusal{Code: code}
}

// AboutPiece is New for a refusal whose first argument is the name of a kind of
// piece. No other argument is ever translated, as it may be a player's name.
func AboutPiece(code, wording string) *Refusal {
	aboutPiece[code] = true
	return New(code, wording)
}

var errFailed = New("failed", "%s")

// From returns the refusal inside err, or one that quotes err.
func From(err error) *Refusal {
	if r, ok := errors.AsType[*Refusal](err); ok {
		return r
	}
	return errFailed.With(err.Error())
}

// With returns a copy of r that has the given arguments.
func (r *Refusal) With(args ...string) *Refusal { return &Refusal{Code: r.Code, Args: args} }

// Is reports whether target is a refusal with the same code.
func (r *Refusal) Is(target error) bool {
	other, ok := target.(*Refusal)
	return ok && other.Code == r.Code
}

func (r *Refusal) Error() string { return r.In(func(s string) string { return s }) }

// In puts r into words, passing the wording and the name of any piece through translate.
// A code from a later version is spelled out as it stands.
func (r *Refusal) In(translate func(string) string) string {
	wording, known := english[r.Code]
	if !known || strings.Count(wording, "%s") != len(r.Args) {
		return strings.Join(append([]string{r.Code}, r.Args...), " ")
	}
	args := make([]any, len(r.Args))
	for i, arg := range r.Args {
		args[i] = arg
	}
	if aboutPiece[r.Code] {
		args[0] = translate(r.Args[0])
	}
	return fmt.Sprintf(translate(wording), args...)
}
