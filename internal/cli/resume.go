package cli

import (
	"slices"

	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/server/hosting"
	"jadewar/table"
)

// resume implements "jadewar resume [FILE]".
func (a *app) resume(args []string) error {
	path, err := a.gameToResume(args)
	if err != nil {
		return err
	}
	// Opening a table on a missing file would start a new game, so the file is checked first.
	if _, err := record.Read(path); err != nil {
		return err
	}
	request := hosting.Request{Path: path, Clock: a.flags.clock, Terms: a.flags.terms, Hosting: a.flags.hosting}
	for seat, player := range a.flags.players {
		player.Seat = seat
		request.Players = append(request.Players, player)
	}

	// A headless table stays headless, unless the user asks for a seat at this terminal.
	previous := storage.ReadSummary(path).Hosting
	wasHeadless := previous != nil && previous.Headless
	wantsLocalSeat := slices.ContainsFunc(request.Players, func(p table.Player) bool { return p.Display == table.Here })
	if wasHeadless && (!wantsLocalSeat || !a.hasTerminal()) {
		request.Hosting.Headless = true
	}
	return a.runSitting(request)
}

// gameToResume returns the file named in args, or else that of the most recent game that can be resumed.
func (a *app) gameToResume(args []string) (path string, err error) {
	if len(args) > 0 {
		return args[0], nil
	}
	return hosting.LatestResumable(a.home)
}
