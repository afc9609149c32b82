// Package cli is jadewar's commands and flags. It is the only place that wires
// the screens, the tables, the records, the network and the bots together.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/locale"
	"jadewar/internal/base/text"
	"jadewar/internal/profile/home"
	"jadewar/internal/profile/settings"
)

// The exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// A usageError is a fault in the command line itself.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(phrase string, args ...any) error { return usageError{i18n.Errorf(phrase, args...)} }

// A run is one use of the program.
type run struct {
	ctx      context.Context
	in       io.Reader
	out, err io.Writer
	home     home.Home
	flags    flags
	warnings []error // held back until the end, when any screens have gone
}

// Run carries out a command line, and returns the exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	r := &run{ctx: context.Background(), in: stdin, out: stdout, err: stderr, home: home.Find()}
	err := crash.Run(func() error { return r.dispatch(args) })
	for _, warning := range r.warnings {
		r.warn(warning)
	}
	if err == nil {
		return exitDone
	}
	r.warn(err)
	if _, usage := errors.AsType[usageError](err); usage {
		return exitUsage
	}
	return exitFailed
}

// warn writes an error, unless it is nil, as one line on standard error.
func (r *run) warn(err error) {
	const longest = 1000
	if err != nil {
		_, _ = fmt.Fprintln(r.err, "jadewar:", text.Clean(r.languageOf(r.err).Error(err), longest))
	}
}

// languageOf returns the player's language for a terminal, and English for what a program may read.
func (r *run) languageOf(out io.Writer) (l i18n.Language) {
	if !isTerminal(out) {
		return l
	}
	chosen, _ := settings.Load(r.home.Settings())
	return locale.Env(environ()).Language(chosen.Language)
}

func (r *run) language() i18n.Language { return r.languageOf(r.out) }

func (r *run) print(s string) error {
	_, err := io.WriteString(r.out, s)
	return err
}

// catchSignals makes the signals that would kill the program end r.ctx, so that it can tidy up.
func (r *run) catchSignals() (release func()) {
	outer := r.ctx
	ctx, stop := signal.NotifyContext(outer, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	r.ctx = ctx
	return func() {
		stop()
		r.ctx = outer
	}
}

func (r *run) dispatch(args []string) error {
	given, words, err := splitArgs(args)
	if err != nil {
		return err
	}
	c, words := commandOf(words)
	if c == nil {
		return usagef("%s is not a command: see jadewar -help", text.Quote(words[0]))
	}
	if err := r.flags.parse(c, given); err != nil {
		return err
	}
	switch least, most := c.arity(); {
	case r.flags.help:
		return r.print(c.help(r.language()))
	case r.flags.version:
		return r.print(version() + "\n")
	case len(words) > most:
		return usagef("%s was not expected: the usage is %s", text.Quote(words[most]), c.synopsis())
	case len(words) < least:
		return usagef("something is missing: the usage is %s", c.synopsis())
	}
	return c.run(r, words)
}
