package component

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/text"
	"jadewar/internal/base/userpath"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
)

// This file reads the disk for the [FilePicker], and makes file names safe to show.

// FindPath returns the file or folder that a typed, pasted or dropped text names. A relative path starts from a folder,
// or from the working directory if that is "". The information is nil if there is no such file.
//
// Like the [FilePicker], it must never be used for a guest who came by ssh.
func FindPath(folder, typed string) (string, fs.FileInfo) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return "", nil
	}
	for _, path := range []string{typed, userpath.Resolve(typed)} {
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		if info, err := os.Stat(path); err == nil {
			return filepath.Clean(path), info
		}
	}
	return "", nil
}

// SafeName returns a file's name or path as one line, without escape sequences or control characters.
// A name that is not UTF-8 is read as GBK, which is what an archive from Chinese Windows unpacks to.
func SafeName(name string) string {
	parts := strings.Split(name, string(filepath.Separator))
	for i, part := range parts {
		if !utf8.ValidString(part) {
			parts[i] = text.DecodeGBK([]byte(part))
		}
	}
	name = strings.Join(parts, string(filepath.Separator))
	return text.Clean(name, len(name))
}

// SafeError returns an error that may name a file, in the player's language and safe to show.
func SafeError(env *ui.Env, err error) string {
	const maxLength = 400
	return text.Clean(env.TranslateError(err), maxLength)
}

// ShortPath returns a path that is safe to show in width columns. It writes the home folder as ~, and cuts off the
// start if that is not enough.
func ShortPath(path string, width int) string {
	home, _ := os.UserHomeDir()
	rest, inHome := strings.CutPrefix(path, home)
	if inHome && home != "" && (rest == "" || os.IsPathSeparator(rest[0])) {
		path = "~" + rest
	}
	path = SafeName(path)
	if canvas.Width(path) <= width {
		return path
	}
	return "…" + canvas.Tail(path, width-1)
}

func formatSize(bytes int64) string {
	const kilobyte, megabyte = 1 << 10, 1 << 20
	switch {
	case bytes < kilobyte:
		return fmt.Sprintf("%d B", bytes)
	case bytes < megabyte:
		return fmt.Sprintf("%d KB", bytes/kilobyte)
	}
	return fmt.Sprintf("%d MB", bytes/megabyte)
}

type entryKind int

// The entries of a folder are listed in this order.
const (
	thisFolder entryKind = iota
	parentFolder
	subfolder
	plainFile
)

// A fileEntry is a row of the picker.
type fileEntry struct {
	kind entryKind
	// name is as the disk has it. label is safe to show, and folded is the label for searching and sorting.
	name, label, folded string
	size                int64
}

// readFolder returns the folders and the ordinary files in a folder. It follows symbolic links.
func readFolder(path string) ([]fileEntry, error) {
	found, err := os.ReadDir(path)
	var entries []fileEntry
	for _, file := range found {
		info, statErr := os.Stat(filepath.Join(path, file.Name()))
		if statErr != nil || !info.IsDir() && !info.Mode().IsRegular() {
			continue
		}
		entry := fileEntry{kind: plainFile, name: file.Name(), label: SafeName(file.Name()), size: info.Size()}
		entry.folded = text.Fold(entry.label)
		if info.IsDir() {
			entry.kind = subfolder
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b fileEntry) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.folded, b.folded))
	})
	return entries, disk.WithPath(path, err)
}
