package club

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/club/store"
	"jadewar/net"
)

// A Keeper looks after a club from its own machine, whether it is running or not.
type Keeper struct {
	dir   Dir
	store *store.Store
}

// OpenKeeper opens a club that has been started before.
func OpenKeeper(dir Dir) (*Keeper, error) {
	if _, err := os.Stat(dir.database()); err != nil {
		return nil, i18n.Errorf("there is no club in %s: name its directory with -dir", dir)
	}
	s, err := store.Open(dir.database())
	return &Keeper{dir, s}, err
}

// Close lets go of the database.
func (k *Keeper) Close() { k.store.Close() }

// Members lists them, by name.
func (k *Keeper) Members() ([]store.Member, error) { return k.store.Members() }

// Remove ends a membership. A running club shows them out within a second, and a game that they are playing is lost.
func (k *Keeper) Remove(name string) error {
	m, err := k.store.ByName(name)
	if err == nil && (m.ID == 0 || m.Bot) {
		err = errNoMember.With(strconv.Quote(name))
	}
	if err != nil {
		return err
	}
	return k.store.Remove(m.ID)
}

// CloseTable closes a table, and waits until a running club has. An unfinished game has no result.
func (k *Keeper) CloseTable(ctx context.Context, number int) error {
	find := func() (store.Table, error) {
		tables, err := k.store.Tables()
		if i := slices.IndexFunc(tables, func(t store.Table) bool { return t.Number == number }); i >= 0 {
			return tables[i], nil
		}
		return store.Table{}, cmp.Or(err, error(errNoTable.With(strconv.Itoa(number))))
	}
	t, err := find()
	if err == nil {
		err = k.store.AskToClose(t.ID)
	}
	ctx, stop := context.WithTimeout(ctx, 10*time.Second)
	defer stop()
	for err == nil && disk.IsLocked(k.dir.database()) {
		if now, _ := find(); now.ID != t.ID {
			break
		}
		select {
		case <-ctx.Done():
			err = i18n.Errorf("the club has not closed the table yet: see its log")
		case <-time.After(keeperEvery / 10):
		}
	}
	return err
}

// NewCode changes the code that newcomers need, and returns the new one. Members are not put out by it.
func (k *Keeper) NewCode() (string, error) {
	settings, err := k.store.Settings()
	if err != nil {
		return "", err
	}
	settings.Code = net.NewSecret().Code
	return settings.Code, k.store.SetSettings(settings)
}

// Backup copies the club into a new directory, in which it can be run as it stands.
func (k *Keeper) Backup(to string) error {
	if _, err := os.Lstat(to); err == nil {
		return i18n.Errorf("%s is there already: name a new directory", to)
	}
	// It gets its name only once it is whole. Being hidden meanwhile also keeps it from copying itself.
	partial, err := os.MkdirTemp(filepath.Dir(filepath.Clean(to)), ".jadewar-*.tmp")
	if err != nil {
		return disk.Named(to, err)
	}
	// The database comes first, so that every file that it names is there.
	if err = k.store.CopyTo(Dir(partial).database()); err == nil {
		err = k.copyFiles(Dir(partial))
	}
	if err == nil {
		err = os.Rename(partial, to)
	}
	if err != nil {
		_ = os.RemoveAll(partial)
	}
	return err
}

// copyFiles copies private files after their games, so that each is at least as new, as it is after a kill.
func (k *Keeper) copyFiles(to Dir) error {
	var games, private []string
	err := fs.WalkDir(os.DirFS(string(k.dir)), ".", func(name string, file fs.DirEntry, err error) error {
		switch hidden := name != "." && strings.HasPrefix(path.Base(name), "."); {
		case err != nil:
			return err
		case file.IsDir() && hidden:
			return fs.SkipDir
		case !file.Type().IsRegular() || path.Dir(name) == ".":
		case !hidden:
			games = append(games, name)
		case strings.HasSuffix(name, ".private"):
			private = append(private, name)
		}
		return nil
	})
	for _, name := range slices.Concat(games, private) {
		if err == nil {
			err = copyFile(k.dir.path(name), to.path(name))
		}
	}
	return err
}

// copyFile keeps the time of a file, from which a board's deadline runs. One that has gone meanwhile is passed over.
func copyFile(from, to string) error {
	info, errStat := os.Stat(from)
	data, errRead := os.ReadFile(from)
	if err := cmp.Or(errStat, errRead); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return cmp.Or(os.MkdirAll(filepath.Dir(to), disk.PrivateDir), os.WriteFile(to, data, disk.PrivateFile), os.Chtimes(to, time.Time{}, info.ModTime()))
}
