package storage

import (
	"io/fs"
	"os"
	"sync"
)

// A Cache lists folders of games, and reads a game again only if its files have changed. Reading a game replays all
// its moves, which takes far longer than checking its files. The zero Cache is ready to use, from any goroutine.
type Cache struct {
	// mu is held for a whole listing, so that a second caller waits for the first one's work and does not repeat it.
	mu sync.Mutex
	// folders holds the latest listing of each folder. The inner key is the path of a game.
	folders map[string]map[string]cachedEntry
}

// A cachedEntry is an Entry, with the versions of the files from which it was read.
type cachedEntry struct {
	Entry
	gameVersion    fs.FileInfo
	privateVersion fs.FileInfo // This is nil if there is no private file.
}

// List returns the same as the function [List]. Callers share the entries' states, and must not change them.
func (c *Cache) List(dir string) ([]Entry, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	previous := c.folders[dir]
	current := map[string]cachedEntry{}
	var currentMu sync.Mutex
	entries, err := listWith(dir, func(path string) Entry {
		entry := readIfChanged(path, previous[path])
		currentMu.Lock()
		defer currentMu.Unlock()
		current[path] = entry
		return entry.Entry
	})
	if c.folders == nil {
		c.folders = map[string]map[string]cachedEntry{}
	}
	c.folders[dir] = current
	return entries, err
}

// readIfChanged returns old if it is still valid, and otherwise reads the game. A game that could not be read is always
// tried again, because the cause may lie outside the file.
func readIfChanged(path string, old cachedEntry) cachedEntry {
	// The versions are taken first, so that a change during the reading is noticed the next time.
	gameVersion, _ := os.Stat(path)
	privateVersion, _ := os.Stat(PrivatePath(resolveSymlinks(path)))
	unchanged := sameVersion(gameVersion, old.gameVersion) && sameVersion(privateVersion, old.privateVersion)
	if unchanged && old.State != nil {
		return old
	}
	return cachedEntry{Entry: ReadEntry(path), gameVersion: gameVersion, privateVersion: privateVersion}
}
