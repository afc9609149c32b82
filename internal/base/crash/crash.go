// Package crash turns a panic into an error, so that one goroutine's bug ends
// only its own work, and the program can still put the terminal right.
package crash

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// An Error is a panic that was caught. It leaves out the panic's value and the
// calls' arguments, since either could hold a hidden rank.
type Error struct {
	Where string // the file and line of the panic, and of the calls just before it
}

func (e *Error) Error() string { return "a bug in jadewar, at " + e.Where }

// Run returns the error of do, or an [*Error] if it panics.
func Run(do func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = &Error{Where: panicSite()}
		}
	}()
	return do()
}

// Catch is Run for work that returns no error.
func Catch(do func()) error { return Run(func() error { do(); return nil }) }

func panicSite() string {
	const skipped, shown = 3, 3 // runtime.Callers, panicSite and the deferred function are skipped
	calls := make([]uintptr, 16)
	frames := runtime.CallersFrames(calls[:runtime.Callers(skipped, calls)])
	var sites []string
	for more := true; more && len(sites) < shown; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") {
			sites = append(sites, fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line))
		}
	}
	return strings.Join(sites, " < ")
}
