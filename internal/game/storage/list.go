package storage

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/parallel"
	"jadewar/internal/game/record"
	"jadewar/table"
)

// An Entry is a game file in a directory.
type Entry struct {
	Path    string
	ModTime time.Time    // the file's modification time
	Date    time.Time    // the date that is written in the file, or else ModTime
	State   *table.State // the game as an onlooker sees it, or nil if Err is set
	Err     error
}

// maxListed is the most files that List accepts in a folder, including its subfolders.
const maxListed = 200_000

var errTooMany = i18n.Errorf("there are more than %d files here: name a smaller folder", maxListed)

// List reads and checks every game in dir and its subfolders, and returns them with the most recently changed first.
// A missing dir has no games, and is not an error.
func List(dir string) ([]Entry, error) { return listWith(dir, ReadEntry) }

// listWith is like [List], but makes each entry with read, which it calls from several goroutines.
func listWith(dir string, read func(path string) Entry) ([]Entry, error) {
	var paths []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		hidden := strings.HasPrefix(path.Base(name), ".")
		switch {
		case name == ".":
			return err
		case hidden && file.IsDir():
			return fs.SkipDir
		case len(paths) == maxListed:
			return errTooMany
		case err != nil, !hidden && !file.IsDir() && !strings.HasSuffix(name, editedSuffix):
			// Any visible file may be a game, except a copy that File.Repair made.
			// A folder that cannot be read is listed too, so that its entry shows an error.
			paths = append(paths, filepath.Join(dir, filepath.FromSlash(name)))
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, disk.WithPath(dir, err)
	}
	entries := make([]Entry, len(paths))
	parallel.For(len(paths), func(_, i int) { entries[i] = read(paths[i]) })
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.ModTime.Compare(a.ModTime) })
	return entries, nil
}

// ReadEntry reads and checks one game.
func ReadEntry(path string) Entry {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return Entry{Path: path, Err: disk.WithPath(path, errNotAFile)}
	}
	e := Entry{Path: path, ModTime: info.ModTime(), Date: info.ModTime()}
	// A file that causes a panic must not keep the others from being listed.
	if err := crash.Catch(e.readGame); err != nil {
		e.Err = disk.WithPath(path, err)
	}
	return e
}

func (e *Entry) readGame() {
	r, err := record.Read(e.Path)
	if err != nil {
		e.Err = err
		return
	}
	FillInBots(e.Path, r)
	e.State = r.State(table.Onlooker)
	if view := e.State.View; view != nil {
		// Cloning drops the slice's spare capacity, which adds up in a long list.
		view.Pieces = slices.Clone(view.Pieces)
	}
	if !r.Date.IsZero() {
		e.Date = r.Date
	}
}

// A Summary is what a game's private file says about its sitting.
type Summary struct {
	ModTime time.Time // the modification time of the private file, or zero if there is none
	Active  bool      // The sitting is still at this game, or was when its program stopped.
	Hosting *Hosting
}

// ReadSummary reads a game's private file. It returns the zero Summary if that is missing or damaged.
func ReadSummary(path string) Summary {
	path = PrivatePath(resolveSymlinks(path))
	info, err := os.Stat(path)
	if err != nil {
		return Summary{}
	}
	data, err := disk.Read(path)
	if err != nil {
		return Summary{}
	}
	var p privateFile
	if err := json.Unmarshal(data, &p); err != nil {
		return Summary{}
	}
	return Summary{ModTime: info.ModTime(), Active: p.Active, Hosting: p.Hosting}
}

// savedPlaces returns the places in a game's private file, or nil if it has none.
func savedPlaces(path string, r *record.Record) []table.Place {
	if saved, _ := readPrivate(resolveSymlinks(path), r); saved != nil {
		return saved.Sitting.Places
	}
	return nil
}

// HasSitting reports whether a table has been opened on the game at path.
func HasSitting(path string, r *record.Record) bool { return savedPlaces(path, r) != nil }

// FillInBots fills in r.Bots from the game's private file, if the game file itself names no bots.
func FillInBots(path string, r *record.Record) {
	if r.Bots != [table.MaxSeats]table.Display{} {
		return
	}
	for _, place := range savedPlaces(path, r) {
		if place.Display.IsBot() && !place.StandIn && r.Sitting.Place(place.Seat) != nil {
			r.Bots[place.Seat] = place.Display
		}
	}
}

// IsLiveHumanGame reports whether the game at path is unfinished, and has at least two human players.
// If there is no private file, every player who has a name and is not marked as a bot counts as human.
func IsLiveHumanGame(path string, r *record.Record) bool {
	if _, playing := r.Match.Turn(); !playing || r.IsStudy {
		return false
	}
	places := savedPlaces(path, r)
	// The seat of a stand-in bot still belongs to the absent person.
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
	lock, err := disk.TryLock(resolveSymlinks(path), disk.PrivateFile)
	if err != nil {
		return err
	}
	defer lock.Unlock()
	if err := os.Remove(path); err != nil {
		return disk.WithPath(path, err)
	}
	_ = os.Remove(clockPath(path))
	if err := os.Remove(PrivatePath(path)); !errors.Is(err, fs.ErrNotExist) {
		return disk.WithPath(PrivatePath(path), err)
	}
	return nil
}
