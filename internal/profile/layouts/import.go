package layouts

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"jadewar/fourstate"
	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/table"
)

// This file imports a whole folder of QQ layouts.

const (
	qqExtension = ".jql"
	// maxFolderFiles limits the search when a folder such as the home directory is chosen by mistake.
	maxFolderFiles = 200_000
)

var errTooManyFiles = i18n.Errorf("there are more than %d files here: name a smaller folder", maxFolderFiles)

// An Adder saves many layouts at once. [File] is one, and [OneByOne] makes one from any store.
type Adder interface {
	// Add saves those of the layouts that the player does not have under any name, and returns how many it saved.
	// It never replaces a layout: if a name is taken, the new layout gets a number after it.
	Add(player string, layouts []NamedLayout) (added int, err error)
}

// Add implements [Adder]. It writes the file once, with the new layouts after those that the player had.
func (f File) Add(player string, layouts []NamedLayout) (int, error) {
	var added []NamedLayout
	err := f.update(player, func(entries []saved) []saved {
		existing := make([]NamedLayout, len(entries))
		for i, entry := range entries {
			// An entry that cannot be parsed stays in the file, and its name is taken.
			layout, _ := fourstate.ParseLayout(entry.Layout)
			existing[i] = NamedLayout{Name: table.CleanName(entry.Name), Layout: layout}
		}
		added = selectNew(existing, layouts)
		for _, layout := range added {
			entries = append(entries, saved{Name: layout.Name, Layout: layout.Layout.String()})
		}
		return entries
	})
	if err != nil {
		return 0, err
	}
	return len(added), nil
}

// OneByOne is an [Adder] for a store that can only save one layout at a time.
type OneByOne struct{ Store Store }

// Add implements [Adder]. It stops at the first error.
func (o OneByOne) Add(player string, layouts []NamedLayout) (int, error) {
	existing, err := o.Store.List(player)
	if err != nil {
		return 0, err
	}
	added := selectNew(existing, layouts)
	for i, layout := range added {
		if err := o.Store.Save(player, layout); err != nil {
			return i, err
		}
	}
	return len(added), nil
}

// selectNew returns the candidates that differ from the existing layouts and from each other, with unused names.
func selectNew(existing, candidates []NamedLayout) []NamedLayout {
	known := map[fourstate.Layout]bool{}
	taken := map[string]bool{LastUsed: true}
	for _, layout := range existing {
		if layout.Name != LastUsed {
			known[layout.Layout] = true
		}
		taken[layout.Name] = true
	}
	lastNumber := map[string]int{}
	var selected []NamedLayout
	for _, layout := range candidates {
		if known[layout.Layout] {
			continue
		}
		base := layout.Name
		for taken[layout.Name] {
			lastNumber[base] = max(lastNumber[base], 1) + 1
			suffix := " " + strconv.Itoa(lastNumber[base])
			layout.Name = table.CleanName(text.Clean(base, table.MaxName-len(suffix)) + suffix)
		}
		known[layout.Layout] = true
		taken[layout.Name] = true
		selected = append(selected, layout)
	}
	return selected
}

// A Folder is what [ReadFolder] has found.
type Folder struct {
	// Layouts are named after their files.
	Layouts []NamedLayout
	// Skipped has an error for each QQ layout or subfolder that could not be used. Each starts with a relative path.
	Skipped []error
	// OtherFiles counts the files that are not QQ layouts.
	OtherFiles int
}

// ReadFolder reads the QQ layouts in a folder and the folders below it, apart from hidden ones. It saves nothing.
func ReadFolder(ctx context.Context, store Store, dir string) (Folder, error) {
	root, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return Folder{}, disk.WithPath(dir, err)
	}
	var folder Folder
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch isHidden := strings.HasPrefix(filepath.Base(path), "."); {
		case ctx.Err() != nil:
			return ctx.Err()
		case path == root:
			return err
		case len(folder.Layouts)+len(folder.Skipped)+folder.OtherFiles >= maxFolderFiles:
			return errTooManyFiles
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case err != nil:
			folder.skip(root, path, err)
		case !isHidden && !entry.IsDir():
			folder.read(store, root, path)
		}
		return nil
	})
	if err != nil {
		return Folder{}, disk.WithPath(dir, err)
	}
	return folder, nil
}

func (f *Folder) read(store Store, root, path string) {
	if !strings.EqualFold(filepath.Ext(path), qqExtension) {
		f.OtherFiles++
		return
	}
	layout, err := store.Import(path)
	if err != nil {
		f.skip(root, path, err)
		return
	}
	// The default rules allow every layout that QQ's rules do.
	if err := (fourstate.Rules{}).CheckLayout(0, layout); err != nil {
		f.skip(root, path, err)
		return
	}
	file := decodeName(filepath.Base(path))
	name := table.CleanName(strings.TrimSuffix(file, filepath.Ext(file)))
	if name == "" {
		name = "QQ"
	}
	f.Layouts = append(f.Layouts, NamedLayout{Name: name, Layout: layout})
}

func (f *Folder) skip(root, path string, err error) {
	if cause := errors.Unwrap(err); cause != nil && strings.HasPrefix(err.Error(), path+": ") {
		err = cause
	}
	relative, _ := filepath.Rel(root, path)
	f.Skipped = append(f.Skipped, disk.WithPath(decodeName(relative), err))
}

// decodeName reads a name that is not UTF-8 as GBK, which is what an archive from Chinese Windows unpacks to.
func decodeName(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return text.DecodeGBK([]byte(name))
}
