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

// KeepCopy saves a finished game in dir, from what a seat was told of it. Its
// name ends in a digest of the game, so that coming back to the table makes no second copy.
func KeepCopy(dir string, m *table.Mirror) error {
	r, err := record.Of(&m.State, m.Events)
	if err != nil {
		return err
	}
	digest := sha256.Sum256(fmt.Append(nil, m.Moment.Number, r.Text()))
	ending := fmt.Sprintf("%s-%x.txt", m.Setup.Game, digest[:4])
	if err := os.MkdirAll(dir, disk.PrivateDir); err != nil {
		return disk.Named(dir, err)
	}
	files, _ := os.ReadDir(dir)
	if slices.ContainsFunc(files, func(f os.DirEntry) bool { return strings.HasSuffix(f.Name(), ending) }) {
		return nil
	}
	r.Date = time.Now()
	return disk.Replace(filepath.Join(dir, r.Date.Format(nameFormat)+ending), []byte(r.Text()+r.Result()), disk.PrivateFile)
}
