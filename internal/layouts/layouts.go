// Package layouts keeps the layouts that players save, each under its player's name.
package layouts

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/base/disk"
	"jadewar/internal/base/paths"
	"jadewar/internal/base/text"
	"jadewar/internal/record"
	"jadewar/table"
	"jadewar/tui"
)

const version = 1

// A Drawer is the file of saved layouts.
type Drawer struct{ Path string }

type contents struct {
	Version int                `json:"jadewar"`
	Players map[string][]saved `json:"players"`
}

type saved struct {
	Name   string `json:"name"`
	Layout string `json:"layout"`
}

func (d Drawer) read() (contents, error) {
	var c contents
	data, err := disk.Read(d.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return c, err
	}
	err = json.Unmarshal([]byte(text.Decode(data)), &c)
	if c.Version > version {
		err = fmt.Errorf("this file has format version %d: use a newer jadewar", c.Version)
	}
	return c, disk.Named(d.Path, err)
}

// List returns a player's layouts.
func (d Drawer) List(player string) ([]tui.NamedLayout, error) {
	c, err := d.read()
	if err != nil {
		return nil, err
	}
	var list []tui.NamedLayout
	for _, s := range c.Players[player] {
		layout, err := fourstate.ParseLayout(s.Layout)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", d.Path, text.Quote(s.Name), err)
		}
		list = append(list, tui.NamedLayout{Name: table.CleanName(s.Name), Layout: layout})
	}
	return list, nil
}

// Save keeps a layout, in place of the player's other one of that name.
func (d Drawer) Save(player string, l tui.NamedLayout) error {
	return d.change(player, l.Name, saved{l.Name, l.Layout.String()})
}

// Delete drops one of a player's layouts.
func (d Drawer) Delete(player, name string) error { return d.change(player, name) }

func (d Drawer) change(player, name string, add ...saved) error {
	if err := os.MkdirAll(filepath.Dir(d.Path), disk.PrivateDir); err != nil {
		return disk.Named(d.Path, err)
	}
	lock, err := disk.WaitLock(d.Path, disk.PrivateFile)
	if err != nil {
		return err
	}
	defer lock.Unlock()
	c, err := d.read()
	if err != nil {
		return err
	}
	if c.Version = version; c.Players == nil {
		c.Players = map[string][]saved{}
	}
	others := slices.DeleteFunc(c.Players[player], func(s saved) bool { return table.CleanName(s.Name) == name })
	c.Players[player] = append(add, others...)
	data, err := json.MarshalIndent(c, "", "\t")
	if err != nil {
		return err
	}
	return disk.Replace(d.Path, append(data, '\n'), disk.PrivateFile)
}

// Import reads the layout in a file, whose path may be as a shell or a file manager gives it.
func (Drawer) Import(path string) (fourstate.Layout, error) {
	path = paths.Find(path)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fourstate.Layout{}, fmt.Errorf("%s is not an ordinary file", path)
	}
	data, err := disk.Read(path)
	if err != nil {
		return fourstate.Layout{}, err
	}
	layout, err := record.ParseLayout(data)
	return layout, disk.Named(path, err)
}
