// Package layouts stores the layouts that players save for the war. A layout is the starting arrangement of one army.
// Several players may share a computer, so each has their own list. See [File].
package layouts

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"jadewar/fourstate"
	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/base/userpath"
	"jadewar/internal/game/record"
	"jadewar/table"
)

const formatVersion = 1

// Store is the interface through which the screens use saved layouts. [File] implements it, and documents the
// methods.
type Store interface {
	List(player string) ([]NamedLayout, error)
	Save(player string, layout NamedLayout) error
	Delete(player, name string) error
	Import(path string) (fourstate.Layout, error)
}

// LastUsed is the name under which the screens store the layout of a player's last war, among their saved layouts.
// The player did not ask to save it, so it is not listed and never leaves their machine.
const LastUsed = "(last used)"

// A NamedLayout is a layout with the name under which a player saved it.
type NamedLayout struct {
	Name   string
	Layout fourstate.Layout
}

// A File stores the layouts of all players in one JSON file.
type File struct{ Path string }

// contents is the JSON form of the whole file.
type contents struct {
	Version int                `json:"jadewar"`
	Players map[string][]saved `json:"players"` // The key is the player's name.
}

// saved is the JSON form of a NamedLayout.
type saved struct {
	Name   string `json:"name"`
	Layout string `json:"layout"`
}

// List returns a player's layouts, with the most recently saved first.
func (f File) List(player string) ([]NamedLayout, error) {
	all, err := f.load()
	if err != nil {
		return nil, err
	}
	var list []NamedLayout
	for _, entry := range all.Players[player] {
		layout, err := fourstate.ParseLayout(entry.Layout)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", f.Path, text.Quote(entry.Name), err)
		}
		list = append(list, NamedLayout{Name: table.CleanName(entry.Name), Layout: layout})
	}
	return list, nil
}

// Save stores a layout for a player. It replaces any layout of theirs that has the same name.
func (f File) Save(player string, layout NamedLayout) error {
	return f.update(player, func(entries []saved) []saved {
		entry := saved{Name: layout.Name, Layout: layout.Layout.String()}
		return append([]saved{entry}, withoutName(entries, layout.Name)...)
	})
}

// Delete removes the player's layout that has the given name, if there is one.
func (f File) Delete(player, name string) error {
	return f.update(player, func(entries []saved) []saved { return withoutName(entries, name) })
}

// Import parses the layout in another file, whose path the user has typed or pasted. It does not save the layout.
func (File) Import(path string) (fourstate.Layout, error) {
	path = userpath.Resolve(path)
	// Reading a pipe or a device could block the screen.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fourstate.Layout{}, i18n.Errorf("%s is not an ordinary file", path)
	}
	data, err := disk.Read(path)
	if err != nil {
		return fourstate.Layout{}, err
	}
	layout, err := record.ParseLayout(data)
	return layout, disk.WithPath(path, err)
}

// load reads the file. A missing file counts as an empty one.
func (f File) load() (contents, error) {
	data, err := disk.Read(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return contents{}, nil
	}
	if err != nil {
		return contents{}, err
	}
	var all contents
	err = disk.DecodeJSON([]byte(text.Decode(data)), &all)
	// A newer format is the likely cause of any other error, so it is reported first.
	if all.Version > formatVersion {
		err = i18n.Errorf("this file has format version %d: use a newer jadewar", all.Version)
	}
	return all, disk.WithPath(f.Path, err)
}

// update replaces a player's layouts with the result of edit. It holds the file's lock from reading to writing.
func (f File) update(player string, edit func([]saved) []saved) error {
	lock, err := disk.WaitPrivateLock(f.Path)
	if err != nil {
		return err
	}
	defer lock.Unlock()
	all, err := f.load()
	if err != nil {
		return err
	}
	all.Version = formatVersion
	if all.Players == nil {
		all.Players = map[string][]saved{}
	}
	all.Players[player] = edit(all.Players[player])
	data, err := json.MarshalIndent(all, "", "\t")
	if err != nil {
		return err
	}
	return disk.WriteAtomic(f.Path, append(data, '\n'), disk.PrivateFile)
}

// withoutName returns the entries whose name is not the given one.
func withoutName(entries []saved, name string) []saved {
	var others []saved
	for _, entry := range entries {
		if table.CleanName(entry.Name) != name {
			others = append(others, entry)
		}
	}
	return others
}
