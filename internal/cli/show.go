package cli

import (
	"slices"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/cli/desk"
	"jadewar/internal/game/record"
	"jadewar/table"
	"jadewar/tui"
)

// show implements "jadewar show FILE".
func (a *app) show(args []string) error {
	path := args[0]
	viewer, err := parseViewer(a.flags.viewer)
	if err != nil {
		return err
	}
	rec, err := a.readGame(path)
	if err != nil {
		return err
	}
	switch viewer {
	case table.Referee:
		// The referee may see any game.
	case table.Onlooker:
		// A game without hidden information has nothing to keep from an onlooker, so it is shown in full.
		if !rec.Game.Traits().HasSecrets() {
			viewer = table.Referee
		}
	default:
		if err := checkSeatPlays(rec, viewer, path); err != nil {
			return err
		}
	}
	state := rec.State(viewer)
	if a.flags.json {
		return a.printJSON(state.View.Position)
	}
	return a.printPosition(state)
}

// parseViewer parses the value of show's flag -as. It returns a seat, table.Referee or table.Onlooker.
func parseViewer(value string) (int, error) {
	value = text.Fold(value)
	switch value {
	case "":
		return table.Onlooker, nil
	case "all":
		return table.Referee, nil
	}
	seat, err := parseSeat(value)
	if err != nil {
		return 0, usagef("-as: %s, or all", err)
	}
	return seat, nil
}

// checkSeatPlays returns an error if the seat given with -as is not used in the game that was read from path.
func checkSeatPlays(rec *record.Record, seat int, path string) error {
	if !slices.Contains(rec.Game.Traits().Seats, seat) {
		return i18n.Errorf("-as: seat %d does not play in %s", seat, path)
	}
	return nil
}

// readGame reads a game that has started. It prints a warning if the file's last line was only half written.
func (a *app) readGame(path string) (*record.Record, error) {
	rec, err := desk.ReadStartedGame(path)
	if err != nil {
		return nil, err
	}
	a.printError(rec.TruncationWarning(path))
	return rec, nil
}

// printPosition prints a position as plain text.
func (a *app) printPosition(state *table.State) error {
	diagram, err := tui.Plain(state)
	if err != nil {
		return err
	}
	return a.print(diagram)
}
