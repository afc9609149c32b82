package cli

import (
	"os"

	"jadewar/internal/cli/desk"
	"jadewar/tui"
)

// replay implements "jadewar replay FILE". Given a directory, it lists the games in it.
func (a *app) replay(args []string) error {
	path := args[0]
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return a.runScreens(func(_ *desk.Local, options *tui.Options) error {
			options.Folder = path
			return nil
		})
	}
	rec, err := desk.ReadStartedGame(path)
	if err != nil {
		return err
	}
	return a.runScreens(func(localDesk *desk.Local, options *tui.Options) (err error) {
		if warning := rec.TruncationWarning(path); warning != nil {
			options.Warning = warning
		}
		options.Replay, err = localDesk.Replay(path, rec)
		return err
	})
}
