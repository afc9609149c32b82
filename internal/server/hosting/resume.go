package hosting

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/storage"
	"jadewar/internal/profile/home"
)

// maxExternalGames is how many paths of games outside the folder of saved games are remembered.
const maxExternalGames = 20

var errNothingToResume = i18n.Errorf("there is no unfinished game to resume: name a file, or start a new game")

// isInDir reports whether a file is directly inside a directory, even if the two paths name that directory differently.
func isInDir(dir, path string) bool {
	a, errA := os.Stat(dir)
	b, errB := os.Stat(filepath.Dir(path))
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// ExternalGames returns the paths of the latest games that were saved outside the folder of saved games.
// Some of the files may no longer exist.
func ExternalGames(h home.Home) []string {
	data, _ := disk.Read(h.ExternalGamesFile())
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
}

// rememberExternalGame records the path of a game outside the folder of saved games, so that [LatestResumable] finds
// it. It ignores errors, because the game can still be resumed by name.
func rememberExternalGame(h home.Home, path string) {
	path, err := filepath.Abs(path)
	if err != nil || isInDir(h.GamesDir(), path) {
		return
	}
	lock, err := disk.WaitPrivateLock(h.ExternalGamesFile())
	if err != nil {
		return
	}
	defer lock.Unlock()
	paths := slices.DeleteFunc(ExternalGames(h), func(old string) bool { return old == path })
	paths = slices.Insert(paths, 0, path)
	paths = paths[:min(len(paths), maxExternalGames)]
	_ = disk.WriteAtomic(h.ExternalGamesFile(), []byte(strings.Join(paths, "\n")+"\n"), disk.PrivateFile)
}

// A resumable is a game that [LatestResumable] may choose.
type resumable struct {
	path    string
	changed time.Time
	rank    int // A lower rank is preferred, however old the game is.
}

// LatestResumable returns the path of the game to resume. It prefers the latest game that is unfinished, or whose table
// had guests and was stopped. Next comes a finished game whose table had no guests and was stopped. A game that another
// program has open is chosen only if there is no other.
func LatestResumable(h home.Home) (string, error) {
	entries, listErr := storage.List(h.GamesDir())
	for _, path := range ExternalGames(h) {
		entries = append(entries, storage.ReadEntry(path))
	}
	games := resumableGames(entries)
	if len(games) == 0 {
		if listErr != nil {
			return "", listErr
		}
		return "", errNothingToResume
	}
	for _, game := range games {
		if !disk.IsLocked(game.path) {
			return game.path, nil
		}
	}
	return games[0].path, nil
}

// resumableGames returns the entries that can be resumed, in order of preference.
func resumableGames(entries []storage.Entry) []resumable {
	var games []resumable
	for _, e := range entries {
		if e.Err != nil {
			continue
		}
		sitting := storage.ReadSummary(e.Path)
		game := resumable{path: e.Path, changed: e.ModTime}
		if sitting.ModTime.After(game.changed) {
			game.changed = sitting.ModTime
		}
		if e.State.Over() && sitting.Hosting == nil {
			game.rank = 1 // This game is over and no guest is waiting for the next, so other games come first.
		}
		if !e.State.Over() || sitting.Active {
			games = append(games, game)
		}
	}
	slices.SortStableFunc(games, func(a, b resumable) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), b.changed.Compare(a.changed))
	})
	return games
}
