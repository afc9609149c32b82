package desk

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/userpath"
	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/learning/study"
	"jadewar/internal/server/hosting"
	"jadewar/table"
	"jadewar/tui"
)

// This file lists and opens saved games for the library screen.

// ReadStartedGame reads a game file. It fails if the game has no position yet, because a player's layout is missing.
func ReadStartedGame(path string) (*record.Record, error) {
	rec, err := record.Read(path)
	if err != nil {
		return nil, err
	}
	if rec.Match == nil {
		return nil, disk.WithPath(path, record.ErrNoLayouts)
	}
	return rec, nil
}

// Replay prepares a record, which was read from path, for the screens to step through. If the game has hidden pieces
// and may still be continued, the screens get only what an onlooker sees.
func (l *Local) Replay(path string, rec *record.Record) (*tui.Replay, error) {
	storage.FillInBots(path, rec)
	// An abandoned game that has a saved sitting may still be continued. It is treated as not abandoned, which keeps
	// its pieces hidden.
	rec.Abandoned = rec.Abandoned && !storage.HasSitting(path, rec)
	game, err := rec.Replay()
	if err != nil {
		return nil, err
	}
	replay := &tui.Replay{
		Events: game.Events(),
		At:     game.StateAt,
		Live:   !rec.Abandoned && storage.IsLiveHumanGame(path, rec),
	}
	if rec.IsOnlookerOnly() {
		return replay, nil
	}
	replay.Text = rec.AnnotatedText()
	replay.PlayOn = func(steps int, players []table.Player) (*tui.Sitting, error) {
		start := game.RecordAt(steps)
		start.Date = time.Now()
		start.Bots = [table.MaxSeats]table.Display{}
		start.Abandoned = false
		return l.OpenSitting(hosting.Request{Source: start, Players: players})
	}
	return replay, nil
}

// listSaved lists the user's games, studies and correspondence boards, with the newest first. If a directory cannot
// be read, it returns the first such error together with all that it did find.
func (l *Local) listSaved() ([]tui.Saved, error) {
	var all []tui.Saved
	var firstErr error
	for _, list := range []func() ([]tui.Saved, error){l.listGames, l.listStudies, l.listBoards} {
		items, err := list()
		all = append(all, items...)
		if firstErr == nil {
			firstErr = err
		}
	}
	sortNewestFirst(all)
	return all, firstErr
}

// listGames lists the user's own games, including recent ones that were saved outside the games directory.
func (l *Local) listGames() ([]tui.Saved, error) {
	entries, listErr := l.savedGames.List(l.config.Home.GamesDir())
	for _, path := range hosting.ExternalGames(l.config.Home) {
		if _, err := os.Stat(path); err == nil {
			entries = append(entries, storage.ReadEntry(path))
		}
	}
	var items []tui.Saved
	for _, entry := range entries {
		item := l.newItem(entry)
		item.Resume = func() (*tui.Sitting, error) { return l.OpenSitting(hosting.Request{Path: entry.Path}) }
		items = append(items, item)
	}
	return items, listErr
}

func (l *Local) listStudies() ([]tui.Saved, error) {
	entries, listErr := l.savedGames.List(filepath.Join(l.config.Home.DataDir(), study.Folder))
	var items []tui.Saved
	for _, entry := range entries {
		item := l.newItem(entry)
		item.Shelf = i18n.N("study")
		item.Date = entry.ModTime
		item.Replay = func() (*tui.Replay, error) { return l.openStudy(entry.Path) }
		items = append(items, item)
	}
	return items, listErr
}

func (l *Local) listBoards() ([]tui.Saved, error) {
	entries, listErr := l.savedGames.List(l.config.Home.BoardsDir())
	var items []tui.Saved
	for _, entry := range entries {
		item := l.newItem(entry)
		item.Shelf = i18n.N("correspondence")
		item.Delete = nil // A correspondence board also belongs to the opponent.
		items = append(items, item)
	}
	return items, listErr
}

// listFolder lists the games in a folder whose path the user has typed, with the newest first.
// If the path is that of a file, it lists only that file.
func (l *Local) listFolder(typedPath string) ([]tui.Saved, error) {
	dir := userpath.Resolve(typedPath)
	info, err := os.Stat(dir)
	if err != nil {
		return nil, disk.WithPath(dir, err)
	}
	if !info.IsDir() {
		return []tui.Saved{l.newItem(storage.ReadEntry(dir))}, nil
	}
	entries, listErr := storage.List(dir)
	items := make([]tui.Saved, len(entries))
	for i, entry := range entries {
		items[i] = l.newItem(entry)
	}
	sortNewestFirst(items)
	return items, listErr
}

// newItem returns the library's item for a game file. The item can be replayed and deleted.
func (l *Local) newItem(entry storage.Entry) tui.Saved {
	path := entry.Path
	return tui.Saved{
		Date:   entry.Date,
		State:  entry.State,
		Err:    entry.Err,
		Path:   path,
		Delete: func() error { return storage.Delete(path) },
		Replay: func() (*tui.Replay, error) { return l.openReplay(path) },
	}
}

func (l *Local) openReplay(path string) (*tui.Replay, error) {
	rec, err := ReadStartedGame(path)
	if err != nil {
		return nil, err
	}
	return l.Replay(path, rec)
}

// openStudy opens a study as a replay whose changes are saved back to the same file.
func (l *Local) openStudy(path string) (*tui.Replay, error) {
	replay, err := l.openReplay(path)
	if err != nil {
		return nil, err
	}
	// The screens save changes to the notebook's page with this name, which is the same file.
	replay.Page = study.Folder + "/" + filepath.Base(path)
	return replay, nil
}

func sortNewestFirst(items []tui.Saved) {
	slices.SortStableFunc(items, func(a, b tui.Saved) int { return b.Date.Compare(a.Date) })
}
