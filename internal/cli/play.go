package cli

import (
	"os"
	"slices"

	"jadewar/internal/base/locale"
	"jadewar/internal/cli/desk"
	"jadewar/internal/game/catalog"
	"jadewar/internal/game/record"
	"jadewar/internal/server/hosting"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui"
)

// runDefault implements "jadewar" with no command. It opens the menu, or starts a game if any flag is given.
func (a *app) runDefault([]string) error {
	if !a.flags.anyGiven {
		return a.runScreens(nil)
	}
	// With -record and no option of the default game, the file decides which game is played.
	if rec, err := record.Read(a.flags.recordPath); err == nil && len(a.flags.gameOptions) == 0 {
		return a.play(rec.Game.Setup().Game)
	}
	return a.play(defaultGame.Name)
}

// play implements "jadewar GAME".
func (a *app) play(gameName string) error {
	request, err := a.requestFromFlags(gameName)
	if err != nil {
		return err
	}
	return a.runSitting(request)
}

// host implements "jadewar host GAME", which also opens the free seats to guests.
func (a *app) host(gameName string) error {
	request, err := a.requestFromFlags(gameName)
	if err != nil {
		return err
	}
	request.OpenToGuests = true
	return a.runSitting(request)
}

// requestFromFlags returns a description of the sitting that the flags ask for.
func (a *app) requestFromFlags(gameName string) (hosting.Request, error) {
	setup := table.Setup{Game: gameName, Options: a.flags.gameOptions}
	game, err := games.Open(setup)
	if err != nil {
		return hosting.Request{}, usageError{err}
	}
	players, err := a.playersFromFlags(game.Traits().Seats)
	if err != nil {
		return hosting.Request{}, err
	}
	request := hosting.Request{
		Setup:        setup,
		Players:      players,
		OwnName:      desk.PlayerName(a.home),
		Login:        locale.Env(environWithUser()).Username(),
		Clock:        a.flags.clock,
		Terms:        a.flags.terms,
		Path:         a.flags.recordPath,
		NoDeductions: a.flags.noDeductions,
		Hosting:      a.flags.hosting,
	}
	if a.flags.defaultLayout {
		request.Layout = catalog.Find(gameName).DefaultLayout
	}
	return request, nil
}

// playersFromFlags returns a player for each of the seats that the game uses.
func (a *app) playersFromFlags(seats []int) ([]table.Player, error) {
	var players []table.Player
	for seat, player := range a.flags.players {
		isUsed := slices.Contains(seats, seat)
		switch {
		case !isUsed && player != table.Player{}:
			return nil, usagef("seat %d does not play in this game: its seats are %d and %d", seat, seats[0], seats[1])
		case player.Display == table.Here && a.flags.hosting.Headless:
			return nil, usagef("-d%d: with -headless there is no screen to play here on", seat)
		case isUsed:
			player.Seat = seat
			players = append(players, player)
		}
	}
	return players, nil
}

// runSitting opens a table and runs it, either on the screens or headless.
func (a *app) runSitting(request hosting.Request) error {
	if request.Hosting.Headless {
		return a.serveHeadless(request)
	}
	if !a.hasTerminal() {
		// An invalid file is reported first, because a terminal would not help the user.
		if err := checkExistingRecord(request.Path); err != nil {
			return err
		}
		return errNoTerminal
	}
	return a.runScreens(func(local *desk.Local, options *tui.Options) (err error) {
		options.Sitting, err = local.OpenSitting(request)
		return err
	})
}

// checkExistingRecord returns an error if path is a file that is neither empty nor a valid game file.
func checkExistingRecord(path string) error {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return nil
	}
	_, err := record.Read(path)
	return err
}
