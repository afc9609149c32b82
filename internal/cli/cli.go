// Package cli implements jadewar's command line: the commands, their flags and what they print.
//
// [Run] is the entry point, and commands.go lists every command. Package desk connects the screens to the disk and
// the network, and package pipe implements "join -pipe".
package cli

import (
	"context"
	"encoding/json"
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

// These are the program's exit statuses.
const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// A usageError is a mistake in the command line. It makes the program exit with exitUsage.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usagef returns a usageError that can be translated.
func usagef(phrase string, args ...any) error { return usageError{i18n.Errorf(phrase, args...)} }

// An app holds the state of one run of the program. The commands are its methods.
type app struct {
	ctx    context.Context
	stdin  io.Reader
	stdout io.Writer
	stderr io.Writer
	home   home.Home
	flags  flagValues

	// deferredWarnings are printed just before the program exits, because the screens would draw over them.
	deferredWarnings []error
}

// Run executes a command line, given without the program's name, and returns the exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{ctx: context.Background(), stdin: stdin, stdout: stdout, stderr: stderr, home: home.Default()}
	err := crash.Run(func() error { return a.dispatch(args) })
	for _, warning := range a.deferredWarnings {
		a.printError(warning)
	}
	if err == nil {
		return exitSuccess
	}
	a.printError(err)
	if _, isUsage := errors.AsType[usageError](err); isUsage {
		return exitUsage
	}
	return exitFailure
}

// dispatch parses the command line and runs the command that it names.
func (a *app) dispatch(commandLine []string) error {
	flags, positional, err := splitArgs(commandLine)
	if err != nil {
		return err
	}
	cmd, args := findCommand(positional)
	if cmd == nil {
		return usagef("%s is not a command: see jadewar -help", text.Quote(positional[0]))
	}
	if err := a.flags.parse(cmd, flags); err != nil {
		return err
	}
	minArgs, maxArgs := cmd.argCountRange()
	switch {
	case a.flags.help:
		return a.print(cmd.help(a.language()))
	case a.flags.version:
		return a.println(version())
	case len(args) > maxArgs:
		return usagef("%s was not expected: the usage is %s", text.Quote(args[maxArgs]), cmd.synopsis())
	case len(args) < minArgs:
		return usagef("something is missing: the usage is %s", cmd.synopsis())
	default:
		return cmd.run(a, args)
	}
}

// catchSignals makes the signals that would kill the program cancel a.ctx instead, so that the program can clean up.
// It returns a function that undoes this.
func (a *app) catchSignals() (restore func()) {
	parent := a.ctx
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	a.ctx = ctx
	return func() {
		stop()
		a.ctx = parent
	}
}

// language returns the language to use on standard output.
func (a *app) language() i18n.Language { return a.languageFor(a.stdout) }

// languageFor returns the user's language if w is a terminal. Other output is in English, as a script may parse it.
func (a *app) languageFor(w io.Writer) i18n.Language {
	if !isTerminal(w) {
		return i18n.Language{}
	}
	current, _ := settings.Load(a.home.SettingsFile())
	return locale.Env(environ()).Language(current.Language)
}

func (a *app) print(s string) error {
	_, err := io.WriteString(a.stdout, s)
	return err
}

func (a *app) println(line string) error { return a.print(line + "\n") }

func (a *app) printJSON(value any) error { return json.NewEncoder(a.stdout).Encode(value) }

// printError writes an error or a warning as one line on standard error. It does nothing if err is nil.
func (a *app) printError(err error) {
	const maxLength = 1000
	if err == nil {
		return
	}
	message := a.languageFor(a.stderr).TranslateError(err)
	_, _ = fmt.Fprintln(a.stderr, "jadewar:", text.Clean(message, maxLength))
}

func (a *app) deferWarning(err error) { a.deferredWarnings = append(a.deferredWarnings, err) }
