package storage

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/game/record"
	"jadewar/table"
)

// SaveGuestCopy saves a guest's copy of a finished game in dir, built from the updates that their seat received.
// The file's name ends in a digest of the game, so a guest who reconnects does not save a second copy.
func SaveGuestCopy(dir string, m *table.Mirror) error {
	r, err := record.FromState(&m.State, m.Events)
	if err != nil {
		return err
	}
	digest := sha256.Sum256(fmt.Append(nil, m.Moment.Number, r.Text()))
	suffix := fmt.Sprintf("%s-%x.txt", m.Setup.Game, digest[:4])
	if err := os.MkdirAll(dir, disk.PrivateDir); err != nil {
		return disk.WithPath(dir, err)
	}
	files, _ := os.ReadDir(dir)
	if slices.ContainsFunc(files, func(f os.DirEntry) bool { return strings.HasSuffix(f.Name(), suffix) }) {
		return nil
	}
	r.Date = time.Now()
	path := filepath.Join(dir, r.Date.Format(fileTimeFormat)+suffix)
	return disk.WriteAtomic(path, []byte(r.Text()+r.ResultComment()), disk.PrivateFile)
}
