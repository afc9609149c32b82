package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/paths"
	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/learning/study"
	"jadewar/internal/server/hosting"
	"jadewar/table"
	"jadewar/tui"
)

var errNotAFolder = i18n.Errorf("this is not a folder")

func (r *run) replay(args []string) error {
	if info, err := os.Stat(args[0]); err == nil && info.IsDir() {
		return r.screens(func(_ *backend, options *tui.Options) error {
			options.Folder = args[0]
			return nil
		})
	}
	rec, err := readBegun(args[0])
	if err != nil {
		return err
	}
	return r.screens(func(b *backend, options *tui.Options) (err error) {
		options.Replay, err = b.replayOf(args[0], rec)
		options.Warning = cmp.Or(rec.TornNotice(args[0]), options.Warning)
		return err
	})
}

// saved lists the player's own games, their studies and the correspondence boards.
func (b *backend) saved() (list []tui.Saved, err error) {
	own, errOwn := storage.List(b.home.Games())
	for _, path := range hosting.Elsewhere(b.home) {
		if _, err := os.Stat(path); err == nil {
			own = append(own, storage.ReadEntry(path))
		}
	}
	for _, e := range own {
		game := b.listed(e)
		game.Resume = func() (*tui.Sitting, error) { return b.openHere(hosting.Order{Record: e.Path}) }
		list = append(list, game)
	}
	studies, errStudies := storage.List(filepath.Join(b.home.Data(), study.Folder))
	for _, e := range studies {
		game := b.listed(e)
		open := game.Replay
		game.Shelf, game.Date, game.Replay = i18n.N("study"), e.Changed, func() (*tui.Replay, error) {
			replay, err := open()
			if err == nil {
				replay.Page = study.Folder + "/" + filepath.Base(e.Path)
			}
			return replay, err
		}
		list = append(list, game)
	}
	boards, errBoards := storage.List(b.home.Boards())
	for _, e := range boards {
		game := b.listed(e)
		// A board is its other player's too.
		game.Shelf, game.Delete = i18n.N("correspondence"), nil
		list = append(list, game)
	}
	return byDate(list), cmp.Or(errOwn, errStudies, errBoards)
}

func byDate(list []tui.Saved) []tui.Saved {
	slices.SortStableFunc(list, func(a, b tui.Saved) int { return b.Date.Compare(a.Date) })
	return list
}

func (b *backend) folder(typed string) ([]tui.Saved, error) {
	dir := paths.Find(typed)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, disk.Named(dir, cmp.Or(err, errNotAFolder))
	}
	entries, err := storage.List(dir)
	list := make([]tui.Saved, len(entries))
	for i, e := range entries {
		list[i] = b.listed(e)
	}
	return byDate(list), err
}

func (b *backend) listed(e storage.Entry) tui.Saved {
	path := e.Path
	return tui.Saved{
		Date: e.Date, State: e.State, Err: e.Err, Path: path,
		Delete: func() error { return storage.Delete(path) },
		Replay: func() (*tui.Replay, error) {
			rec, err := readBegun(path)
			if err != nil {
				return nil, err
			}
			return b.replayOf(path, rec)
		},
	}
}

// replayOf hands the screens a game. Of a war that may go on they get only what an onlooker sees.
func (b *backend) replayOf(path string, rec *record.Record) (*tui.Replay, error) {
	storage.NoteBots(path, rec)
	rec.Abandoned = rec.Abandoned && !storage.HasSitting(path, rec)
	game, err := rec.Replay()
	if err != nil {
		return nil, err
	}
	replay := &tui.Replay{Events: game.Events(), At: game.At, Live: !rec.Abandoned && storage.AgainstPeople(path, rec)}
	if rec.Sealed() {
		return replay, nil
	}
	replay.Text, replay.PlayOn = rec.Annotated(), func(steps int, players []table.Player) (*tui.Sitting, error) {
		from := game.Until(steps)
		from.Date, from.Bots, from.Abandoned = time.Now(), [table.MaxSeats]table.Display{}, false
		return b.openHere(hosting.Order{From: from, Players: players})
	}
	return replay, nil
}
