// Package refusal defines errors that consist of a code and arguments. They can be sent over the network, and each
// player's program can show them in that player's language. Declare one with [New].
package refusal

import (
	"errors"
	"fmt"
	"strings"
)

// A Refusal is an error that can be sent over the network and translated.
// Two refusals match under [errors.Is] when their codes are equal.
type Refusal struct {
	Code string   `json:"code"`
	Args []string `json:"args,omitempty"`
}

// A message is the English text of a refusal.
type message struct {
	format          string
	firstArgIsPiece bool
}

// messages holds the message of each code. It needs no lock, because it is written only during initialisation.
var messages = map[string]message{}

var errFailed = New("failed", "%s")

// New declares a refusal with an English format string, in which each %s takes one argument. Call it only to
// initialise a package-level variable. It panics if the code is already declared.
func New(code, format string) *Refusal {
	return declare(code, message{format: format})
}

// AboutPiece declares a refusal whose first argument is the name of a kind of piece, and is translated too. No other
// argument is ever translated, because it could be a player's name. The rules of [New] apply.
func AboutPiece(code, format string) *Refusal {
	return declare(code, message{format: format, firstArgIsPiece: true})
}

func declare(code string, m message) *Refusal {
	if _, exists := messages[code]; exists {
		panic("refusal: code declared twice: " + code)
	}
	messages[code] = m
	return &Refusal{Code: code}
}

// From returns the refusal that err wraps. If there is none, it returns a generic refusal with the text of err.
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

// Error returns the message in English.
func (r *Refusal) Error() string { return r.In(func(english string) string { return english }) }

// In returns the message in another language. It calls translate on the format string and on the name of any piece.
//
// Another version of jadewar may send an unknown code, or a different number of arguments. In then returns the code
// and the arguments, separated by spaces.
func (r *Refusal) In(translate func(string) string) string {
	m, known := messages[r.Code]
	if !known || strings.Count(m.format, "%s") != len(r.Args) {
		return strings.Join(append([]string{r.Code}, r.Args...), " ")
	}
	args := make([]any, len(r.Args))
	for i, arg := range r.Args {
		args[i] = arg
	}
	if m.firstArgIsPiece {
		args[0] = translate(r.Args[0])
	}
	return fmt.Sprintf(translate(m.format), args...)
}
