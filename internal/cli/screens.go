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
// The screens never open a file or a socket themselves. They ask a [desk.Local], which reads the user's files, opens
// tables and joins remote ones for them. It is called local because it serves the user of this machine, and not a
// guest who comes by ssh.
//
// runScreens first calls prepare, which chooses the first screen by changing the options. If prepare is nil, the first
// screen is the menu.
func (a *app) runScreens(prepare func(*desk.Local, *tui.Options) error) (err error) {
	if !a.hasTerminal() {
		return errNoTerminal
	}
	restoreSignals := a.catchSignals()
	defer restoreSignals()

	localDesk := desk.New(a.deskConfig())
	// Close every table that the user has hosted from the screens.
	defer func() {
		for _, t := range localDesk.Tables() {
			closeErr := a.closeTable(t)
			if err == nil {
				err = closeErr
			}
		}
	}()

	options := localDesk.Options()
	if prepare != nil {
		if err := prepare(localDesk, &options); err != nil {
			return err
		}
	}
	terminal := tui.Terminal{In: a.stdin, Out: a.stdout, Env: environWithUser()}
	if err := tui.Run(a.ctx, terminal, options); err != nil {
		return err
	}
	return a.waitForGuests(localDesk)
}

func (a *app) deskConfig() desk.Config {
	return desk.Config{Home: a.home, Warn: a.deferWarning, NameIsExplicit: a.flags.name != ""}
}

// waitForGuests keeps the program running while guests still play at a table that the defeated host has left.
func (a *app) waitForGuests(localDesk *desk.Local) error {
	for _, t := range localDesk.Tables() {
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

// environWithUser returns the environment variables, and makes sure that they hold the user's login name if it is
// known. The screens read that name from USER, or else from USERNAME, which is what Windows sets.
func environWithUser() []string {
	current, err := user.Current()
	// If USERNAME is set, a default for USER is not needed, and would hide it.
	if err != nil || os.Getenv("USERNAME") != "" {
		return environ()
	}
	// The name from the system's user database is only a default: a real USER comes later in the list, and so wins.
	return append([]string{"USER=" + current.Username}, environ()...)
}
