package storage

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/cores"
	"jadewar/internal/base/crash"
	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/table"
)

// An Entry is a game file in a directory.
type Entry struct {
	Path    string
	Changed time.Time
	Date    time.Time    // that the file gives, or else Changed
	State   *table.State // as an onlooker sees it; nil if there is an Err
	Err     error
}

// mostListed is how many files a folder may hold, with those in the folders below it.
const mostListed = 200_000

var errTooMany = i18n.Errorf("there are more than %d files here: name a smaller folder", mostListed)

// List referees every game in dir and the folders below it, and returns them with the latest first. A missing dir has none.
func List(dir string) ([]Entry, error) {
	var paths []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		switch hidden := name != "." && strings.HasPrefix(path.Base(name), "."); {
		case name == ".":
			return err
		case hidden && file.IsDir():
			return fs.SkipDir
		case len(paths) == mostListed:
			return errTooMany
		case err != nil, !hidden && !file.IsDir() && !strings.HasSuffix(name, editedSuffix):
			// A folder that cannot be read is listed as a fault.
			paths = append(paths, filepath.Join(dir, filepath.FromSlash(name)))
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, disk.Named(dir, err)
	}
	entries := make([]Entry, len(paths))
	cores.Spread(len(paths), func(_, i int) { entries[i] = ReadEntry(paths[i]) })
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Changed.Compare(a.Changed) })
	return entries, nil
}

// ReadEntry referees one game.
func ReadEntry(path string) Entry {
	e := Entry{Path: path}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		e.Err = disk.Named(path, errNotAFile)
		return e
	}
	e.Changed, e.Date = info.ModTime(), info.ModTime()
	bug := crash.Catch(func() {
		r, err := record.Read(path)
		if e.Err = err; err != nil {
			return
		}
		NoteBots(path, r)
		if e.State = r.State(table.Onlooker); e.State.View != nil {
			e.State.View.Pieces = slices.Clone(e.State.View.Pieces) // to drop its spare room
		}
		if !r.Date.IsZero() {
			e.Date = r.Date
		}
	})
	e.Err = cmp.Or(disk.Named(path, bug), e.Err)
	return e
}

// A Summary is what the private file beside a game says of its sitting.
type Summary struct {
	Changed time.Time // zero if there is no private file
	Going   bool      // the sitting was at this game when its program stopped, or still is
	Hosting *Hosting
}

// Summarise reads the private file beside a game, if there is one.
func Summarise(path string) Summary {
	path = PrivatePath(resolve(path))
	info, errStat := os.Stat(path)
	data, errRead := disk.Read(path)
	var p private
	if err := cmp.Or(errStat, errRead, json.Unmarshal(data, &p)); err != nil {
		return Summary{}
	}
	return Summary{info.ModTime(), p.Going, p.Hosting}
}

// keptPlaces returns the seats as the private file beside a game has them, or nothing.
func keptPlaces(path string, r *record.Record) []table.Place {
	if kept, _ := readPrivate(resolve(path), r); kept != nil {
		return kept.Sitting.Places
	}
	return nil
}

// HasSitting reports whether a table has been opened on the game at path.
func HasSitting(path string, r *record.Record) bool { return keptPlaces(path, r) != nil }

// NoteBots fills in the bots' levels from the private file, if the game's own file names none.
func NoteBots(path string, r *record.Record) {
	if r.Bots != [table.MaxSeats]table.Display{} {
		return
	}
	for _, place := range keptPlaces(path, r) {
		if place.Display.IsBot() && !place.StandIn && r.Sitting.Place(place.Seat) != nil {
			r.Bots[place.Seat] = place.Display
		}
	}
}

// AgainstPeople reports whether the game at path is unfinished, and two people or more play in it.
// Where no private file says who they are, a person is whoever has a name and is not said to be a bot.
func AgainstPeople(path string, r *record.Record) bool {
	if _, playing := r.Match.Turn(); !playing || r.Study {
		return false
	}
	places := keptPlaces(path, r)
	isPerson := func(p table.Place) bool { return !p.Display.IsBot() || p.StandIn }
	if places == nil {
		places = r.Sitting.Places
		isPerson = func(p table.Place) bool {
			return p.Name != "" && p.Name != table.BotName(p.Seat) && r.Bots[p.Seat] == ""
		}
	}
	first := slices.IndexFunc(places, isPerson)
	return first >= 0 && slices.ContainsFunc(places[first+1:], isPerson)
}

// Delete removes a game and its private file, unless a program has it open.
func Delete(path string) error {
	lock, err := disk.TryLock(resolve(path), disk.PrivateFile)
	if err != nil {
		return err
	}
	defer lock.Unlock()
	if err := os.Remove(path); err != nil {
		return disk.Named(path, err)
	}
	_ = os.Remove(clockPath(path))
	if err := os.Remove(PrivatePath(path)); !errors.Is(err, fs.ErrNotExist) {
		return disk.Named(PrivatePath(path), err)
	}
	return nil
}
