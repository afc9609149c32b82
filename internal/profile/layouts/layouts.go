// Package layouts keeps the layouts that players save, each under its player's name.
package layouts

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/paths"
	"jadewar/internal/base/text"
	"jadewar/internal/game/record"
	"jadewar/table"
)

const version = 1

// Layouts keeps the layouts that players save.
type Layouts interface {
	List(player string) ([]NamedLayout, error)
	Save(player string, layout NamedLayout) error
	Delete(player, name string) error
	Import(path string) (fourstate.Layout, error)
}

// A NamedLayout is a layout that a player has saved.
type NamedLayout struct {
	Name   string
	Layout fourstate.Layout
}

// A File is the file of saved layouts.
type File struct{ Path string }

type contents struct {
	Version int                `json:"jadewar"`
	Players map[string][]saved `json:"players"`
}

type saved struct {
	Name   string `json:"name"`
	Layout string `json:"layout"`
}

func (f File) read() (contents, error) {
	var c contents
	data, err := disk.Read(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return c, err
	}
	err = json.Unmarshal([]byte(text.Decode(data)), &c)
	if c.Version > version {
		err = i18n.Errorf("this file has format version %d: use a newer jadewar", c.Version)
	}
	return c, disk.Named(f.Path, err)
}

// List returns a player's layouts.
func (f File) List(player string) ([]NamedLayout, error) {
	c, err := f.read()
	if err != nil {
		return nil, err
	}
	var list []NamedLayout
	for _, s := range c.Players[player] {
		layout, err := fourstate.ParseLayout(s.Layout)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", f.Path, text.Quote(s.Name), err)
		}
		list = append(list, NamedLayout{Name: table.CleanName(s.Name), Layout: layout})
	}
	return list, nil
}

// Save keeps a layout, in place of the player's other one of that name.
func (f File) Save(player string, l NamedLayout) error {
	return f.change(player, l.Name, saved{l.Name, l.Layout.String()})
}

// Delete drops one of a player's layouts.
func (f File) Delete(player, name string) error { return f.change(player, name) }

func (f File) change(player, name string, add ...saved) error {
	lock, err := disk.WaitPrivateLock(f.Path)
	if err != nil {
		return err
	}
	defer lock.Unlock()
	c, err := f.read()
	if err != nil {
		return err
	}
	c.Version = version
	if c.Players == nil {
		c.Players = map[string][]saved{}
	}
	others := slices.DeleteFunc(c.Players[player], func(s saved) bool { return table.CleanName(s.Name) == name })
	c.Players[player] = append(add, others...)
	data, err := json.MarshalIndent(c, "", "\t")
	if err != nil {
		return err
	}
	return disk.Replace(f.Path, append(data, '\n'), disk.PrivateFile)
}

// Import reads the layout in a file, whose path may be as a shell or a file manager gives it.
func (File) Import(path string) (fourstate.Layout, error) {
	path = paths.Find(path)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fourstate.Layout{}, i18n.Errorf("%s is not an ordinary file", path)
	}
	data, err := disk.Read(path)
	if err != nil {
		return fourstate.Layout{}, err
	}
	layout, err := record.ParseLayout(data)
	return layout, disk.Named(path, err)
}
