package cli

import (
	"os"
	"os/user"

	"golang.org/x/term"

	"jadewar/internal/base/i18n"
	"jadewar/internal/cli/desk"
	"jadewar/tui"
)

// This file starts the full-screen interface.

var errNoTerminal = i18n.Errorf("there is no terminal to play in: " +
	"run jadewar in one, or use show, hint, join -pipe or host -headless")

// runScreens runs the full-screen interface until the user leaves it.
//
// It first calls prepare, which chooses the first screen by changing the options. If prepare is nil, the first
// screen is the menu.
func (a *app) runScreens(prepare func(*desk.Local, *tui.Options) error) (err error) {
	if !a.hasTerminal() {
		return errNoTerminal
	}
	restoreSignals := a.catchSignals()
	defer restoreSignals()

	local := desk.New(a.deskConfig())
	defer func() {
		for _, t := range local.Tables() {
			closeErr := a.closeTable(t)
			if err == nil {
				err = closeErr
			}
		}
	}()

	options := local.Options()
	if prepare != nil {
		if err := prepare(local, &options); err != nil {
			return err
		}
	}
	terminal := tui.Terminal{In: a.stdin, Out: a.stdout, Env: environWithUser()}
	if err := tui.Run(a.ctx, terminal, options); err != nil {
		return err
	}
	return a.waitForGuests(local)
}

func (a *app) deskConfig() desk.Config {
	return desk.Config{Home: a.home, Warn: a.deferWarning, NameIsExplicit: a.flags.name != ""}
}

// waitForGuests keeps the program running while guests still play at a table that the defeated host has left.
func (a *app) waitForGuests(local *desk.Local) error {
	for _, t := range local.Tables() {
		if !t.ServesOthers() {
			continue
		}
		notice := a.language().T("The others are still playing, and this program serves their table. Ctrl-C stops it.")
		if err := a.println(notice); err != nil {
			return err
		}
		a.waitForTable(t)
	}
	return nil
}

// hasTerminal reports whether both standard input and standard output are terminals.
func (a *app) hasTerminal() bool { return isTerminal(a.stdin) && isTerminal(a.stdout) }

// isTerminal reports whether stream, which is an io.Reader or an io.Writer, is a terminal.
func isTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// environWithUser returns the environment variables, with a default for USER from the system's user database.
func environWithUser() []string {
	current, err := user.Current()
	if err != nil || os.Getenv("USERNAME") != "" {
		return environ()
	}
	// The last value of a variable wins, so a real USER overrides this one.
	return append([]string{"USER=" + current.Username}, environ()...)
}
