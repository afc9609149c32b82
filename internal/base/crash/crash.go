// Package crash turns a panic into an error, so that a bug in one goroutine ends only that goroutine's work, and
// the program can still restore the terminal. See [Run].
package crash

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// An Error describes a recovered panic. It leaves out the panic's value and the arguments of the calls, because
// either could reveal the rank of a face-down piece.
type Error struct {
	Location string // The file and line of the panic, followed by those of its nearest callers.
}

func (e *Error) Error() string { return "a bug in jadewar, at " + e.Location }

// Run calls fn and returns its error. If fn panics, Run returns an [*Error].
func Run(fn func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = &Error{Location: panicLocation()}
		}
	}()
	return fn()
}

// Catch calls fn. It returns an [*Error] if fn panics, and nil otherwise.
func Catch(fn func()) error {
	return Run(func() error {
		fn()
		return nil
	})
}

// panicLocation returns a short stack trace of the current panic. Only the deferred function in Run may call it.
func panicLocation() string {
	const (
		skippedFrames = 3 // runtime.Callers, panicLocation and the deferred function.
		maxFrames     = 16
		maxLocations  = 3
	)
	callers := make([]uintptr, maxFrames)
	count := runtime.Callers(skippedFrames, callers)
	frames := runtime.CallersFrames(callers[:count])
	var locations []string
	for len(locations) < maxLocations {
		frame, more := frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") {
			locations = append(locations, fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line))
		}
		if !more {
			break
		}
	}
	return strings.Join(locations, " < ")
}
