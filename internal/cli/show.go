package cli

import (
	"encoding/json"
	"fmt"
	"slices"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/text"
	"jadewar/internal/record"
	"jadewar/table"
	"jadewar/tui"
)

// begun returns the game in a file, which must have a position.
func begun(path string) (*record.Record, error) {
	rec, err := record.Read(path)
	if err == nil && rec.Match == nil {
		return nil, disk.Named(path, record.ErrNoLayouts)
	}
	return rec, err
}

// read is begun for a command with no screen to show a notice on.
func (r *run) read(path string) (*record.Record, error) {
	rec, err := begun(path)
	r.warnIfTorn(path, rec)
	return rec, err
}

func (r *run) warnIfTorn(path string, rec *record.Record) {
	if notice := rec.TornNotice(path); notice != nil {
		r.warn(notice)
	}
}

func (r *run) show(args []string) error {
	as := text.Fold(r.flags.as)
	viewer, err := parseSeat(as)
	if as != "" && as != "all" && err != nil {
		return usagef("-as: %w, or all", err)
	}
	rec, err := r.read(args[0])
	if err != nil {
		return err
	}
	switch traits := rec.Game.Traits(); {
	case as == "all", as == "" && !traits.HasSecrets():
		viewer = table.Referee
	case as == "":
		viewer = table.Onlooker
	case !slices.Contains(traits.Seats, viewer):
		return fmt.Errorf("-as: seat %d does not play in %s", viewer, args[0])
	}
	state := rec.State(viewer)
	if r.flags.json {
		return json.NewEncoder(r.out).Encode(state.View.Position)
	}
	return r.printBoard(state)
}

func (r *run) printBoard(state *table.State) error {
	board, err := tui.Plain(state)
	if err != nil {
		return err
	}
	return r.print(board)
}
