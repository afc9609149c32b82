package cli

import (
	"errors"
	"log/slog"
	"os/signal"
	"strings"
	"syscall"

	"jadewar/internal/cli/desk"
	"jadewar/internal/server/hosting"
	"jadewar/table"
)

// serveHeadless serves a table without a screen, until its sitting ends or a signal arrives.
func (a *app) serveHeadless(request hosting.Request) error {
	restoreSignals := a.catchSignals()
	defer restoreSignals()
	t, err := desk.OpenTable(a.home, request, a.serverLogger())
	if err != nil {
		return err
	}
	a.printError(t.Warning)
	if err := a.println(strings.Join(t.Invitation(), "\n")); err != nil {
		_ = a.closeTable(t)
		return err
	}
	a.waitForTable(t)
	return a.closeTable(t)
}

// serverLogger returns a logger that writes to standard error. It also makes the process ignore SIGPIPE, so that a
// server does not die when the program that reads its log exits.
func (a *app) serverLogger() *slog.Logger {
	signal.Ignore(syscall.SIGPIPE)
	return slog.New(slog.NewTextHandler(a.stderr, nil))
}

// waitForTable returns when the table's sitting has ended or a signal has arrived.
func (a *app) waitForTable(t *hosting.Table) {
	select {
	case <-t.Ended():
	case <-a.ctx.Done():
	}
}

// closeTable closes a table and prints any warning. It returns an error only if the table had failed.
func (a *app) closeTable(t *hosting.Table) error {
	warning := t.Close()
	a.printError(warning)
	if err := t.Err(); errors.Is(err, table.ErrBroken) {
		return err
	}
	return nil
}
