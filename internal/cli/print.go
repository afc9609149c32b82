package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/record"
	"jadewar/table"
	"jadewar/tui"
)

// readBegun returns the game in a file, which must have a position.
func readBegun(path string) (*record.Record, error) {
	rec, err := record.Read(path)
	if err == nil && rec.Match == nil {
		return nil, disk.Named(path, record.ErrNoLayouts)
	}
	return rec, err
}

// read is readBegun for a command with no screen to show a notice on.
func (r *run) read(path string) (*record.Record, error) {
	rec, err := readBegun(path)
	r.warn(rec.TornNotice(path))
	return rec, err
}

func (r *run) show(args []string) error {
	as := text.Fold(r.flags.as)
	viewer, err := parseSeat(as)
	if as != "" && as != "all" && err != nil {
		return usagef("-as: %s, or all", err)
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
		return i18n.Errorf("-as: seat %d does not play in %s", viewer, args[0])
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

func (r *run) convert(args []string) error {
	rec, err := record.Read(args[0])
	if errors.Is(err, record.ErrIsLayout) {
		return r.convertLayout(args[0])
	}
	if err != nil {
		return err
	}
	r.warn(rec.TornNotice(args[0]))
	return r.print(rec.Annotated())
}

func (r *run) convertLayout(path string) error {
	data, err := disk.Read(path)
	if err != nil {
		return err
	}
	layout, err := record.ParseLayout(data)
	if err != nil {
		return disk.Named(path, err)
	}
	return r.print(fmt.Sprintln(layout))
}
