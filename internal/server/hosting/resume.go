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

// mostElsewhere is how many games outside the saved games are remembered.
const mostElsewhere = 20

var errNothingToResume = i18n.Errorf("there is no unfinished game to resume: name a file, or start a new game")

// isIn reports whether a file lies in a directory, by whatever names.
func isIn(dir, path string) bool {
	a, errA := os.Stat(dir)
	b, errB := os.Stat(filepath.Dir(path))
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// Elsewhere returns the paths of the latest games that were kept outside the saved games. Some may have gone.
func Elsewhere(h home.Home) []string {
	data, _ := disk.Read(h.Elsewhere())
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
}

// remember notes a game that is kept outside the saved games, so that Latest
// finds it. The game can be resumed by name anyway, so a failure is ignored.
func remember(h home.Home, path string) {
	path, err := filepath.Abs(path)
	if err != nil || isIn(h.Games(), path) {
		return
	}
	lock, err := disk.WaitPrivateLock(h.Elsewhere())
	if err != nil {
		return
	}
	defer lock.Unlock()
	paths := slices.Insert(slices.DeleteFunc(Elsewhere(h), func(old string) bool { return old == path }), 0, path)
	_ = disk.Replace(h.Elsewhere(), []byte(strings.Join(paths[:min(len(paths), mostElsewhere)], "\n")+"\n"), disk.PrivateFile)
}

// Latest returns the game to resume: the latest that is unfinished, or that a table
// with guests was stopped at. Failing that, it is one that was stopped after its
// end at this keyboard. One that another program has open comes last.
func Latest(h home.Home) (string, error) {
	entries, err := storage.List(h.Games())
	for _, path := range Elsewhere(h) {
		entries = append(entries, storage.ReadEntry(path))
	}
	type candidate struct {
		path     string
		changed  time.Time
		fallback int // 1 for a finished game with no guests
	}
	var all []candidate
	for _, e := range entries {
		if e.Err != nil {
			continue
		}
		sitting := storage.Summarise(e.Path)
		c := candidate{path: e.Path, changed: slices.MaxFunc([]time.Time{e.Changed, sitting.Changed}, time.Time.Compare)}
		if e.State.Over() && sitting.Hosting == nil {
			c.fallback = 1
		}
		if !e.State.Over() || sitting.Going {
			all = append(all, c)
		}
	}
	if all == nil {
		return "", cmp.Or(err, errNothingToResume)
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Or(a.fallback-b.fallback, b.changed.Compare(a.changed)) })
	free := slices.IndexFunc(all, func(c candidate) bool { return !disk.IsLocked(c.path) })
	return all[max(free, 0)].path, nil
}
