package club

import (
	"crypto/ecdsa"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/storage"
	"jadewar/internal/server/club/store"
	"jadewar/net"
)

// A Dir is the directory that holds everything of a club.
type Dir string

// These names are relative to the club's directory, and are written with slashes on every system.
const (
	gamesFolder   = "games"
	boardsFolder  = "boards"
	membersFolder = "members"
	sshFolder     = "ssh"
	tlsFolder     = "tls"
	tlsKeyName    = tlsFolder + "/key.der"

	tablesPerFolder = 1000
)

// gameFileName returns the name of one of a table's game files. They are numbered from 1.
func gameFileName(tableID, fileNumber int) string {
	stem := fmt.Sprintf("%s/%d/table-%d-game", gamesFolder, tableID/tablesPerFolder, tableID)
	if fileNumber == 1 {
		return stem + ".txt"
	}
	return fmt.Sprintf("%s-%d.txt", stem, fileNumber)
}

func boardFileName(number int) string { return fmt.Sprintf("%s/%d.txt", boardsFolder, number) }

func (d Dir) path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }
func (d Dir) database() string        { return d.path("club.db") }
func (d Dir) tlsKeyFile() string      { return d.path(tlsKeyName) }

func (d Dir) memberHome(memberID int) string { return d.path(fmt.Sprint(membersFolder, "/", memberID)) }

// HostKey returns the path of the club's ssh host key.
func (d Dir) HostKey() string { return d.path(sshFolder + "/host_ed25519") }

// TLSKey returns the key by which members' programs recognise the club. It creates the key the first time.
// A damaged key is an error and is never replaced, because a new key would lock those programs out.
func (d Dir) TLSKey() (*ecdsa.PrivateKey, error) {
	data, err := disk.Read(d.tlsKeyFile())
	if errors.Is(err, fs.ErrNotExist) {
		return d.createTLSKey()
	}
	if err != nil {
		return nil, err
	}
	key, err := x509.ParseECPrivateKey(data)
	return key, disk.WithPath(d.tlsKeyFile(), err)
}

func (d Dir) createTLSKey() (*ecdsa.PrivateKey, error) {
	key := net.NewKey()
	data, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		return nil, err
	}
	if err := disk.MakeDir(d.path(tlsFolder)); err != nil {
		return nil, err
	}
	return key, disk.WriteAtomic(d.tlsKeyFile(), data, disk.PrivateFile)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func hasContents(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}

// hasClubFiles reports whether the directory has files that only a club with a database could have written.
func (d Dir) hasClubFiles() bool {
	for _, folder := range []string{gamesFolder, boardsFolder, membersFolder, tlsFolder} {
		if entries, _ := os.ReadDir(d.path(folder)); len(entries) > 0 {
			return true
		}
	}
	return false
}

func (d Dir) errDatabaseLost() error {
	return i18n.Errorf("%s has a club's files, but its club.db is missing or empty: "+
		"restore a backup, or name another directory with -dir", d)
}

// openDatabase opens the club's database, and creates it for a new club. It refuses to create one beside the files
// of an existing club, because a new database would give those files to new members.
func (d Dir) openDatabase() (*store.Store, error) {
	// SQLite would delete a write-ahead log that it finds beside an empty database.
	if !hasContents(d.database()) && (d.hasClubFiles() || hasContents(d.database()+"-wal")) {
		return nil, d.errDatabaseLost()
	}
	db, err := store.Open(d.database())
	if err != nil {
		return nil, err
	}
	settings, err := db.Settings()
	if err != nil {
		db.Close()
		return nil, disk.WithPath(d.database(), err)
	}
	if settings.ID == "" && d.hasClubFiles() {
		db.Close()
		return nil, d.errDatabaseLost()
	}
	return db, nil
}

var firstNumber = regexp.MustCompile(`\d+`)

// highestNumber takes the first number in each name in a folder, such as 12 in "table-12-game-3.txt", and returns the
// highest of them.
func (d Dir) highestNumber(folder string) (highest int) {
	// A folder that cannot be read counts as empty. That is safe, because the club never replaces an existing file.
	entries, _ := os.ReadDir(d.path(folder))
	for _, entry := range entries {
		isTemporary := filepath.Ext(entry.Name()) == ".tmp"
		number, err := strconv.ParseInt(firstNumber.FindString(entry.Name()), 10, 32)
		if err == nil && !isTemporary {
			highest = max(highest, int(number))
		}
	}
	return highest
}

// reserveUsedNumbers keeps the database from giving out a number that already has files.
// There can be such files when the database comes from a backup that is older than they are.
func (d Dir) reserveUsedNumbers(db *store.Store) error {
	latestGames := fmt.Sprint(gamesFolder, "/", d.highestNumber(gamesFolder))
	return db.ReserveUpTo(d.highestNumber(membersFolder), d.highestNumber(latestGames), d.highestNumber(boardsFolder))
}

// currentGameFile returns the number of the file that holds a table's current game, or [store.NoGameFile].
func (d Dir) currentGameFile(db *store.Store, t store.Table) (int, error) {
	if t.GameFile != store.UnrecordedGameFile {
		return t.GameFile, nil
	}
	// Release 0.2.0 numbered a table's files from 1 without gaps. A missing file of a finished game is still listed.
	for number := 1; ; number++ {
		name := gameFileName(t.ID, number)
		listed, err := db.IsListed(name)
		if err != nil {
			return 0, err
		}
		if !listed && !storage.Exists(d.path(name)) {
			return number - 1, nil
		}
	}
}
