package ssh

import (
	"os"
	"path/filepath"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"jadewar/internal/profile/home"
	"jadewar/internal/server/club"
)

const (
	clubPort  = 2292
	otherPort = 2293
)

func fingerprint(t *testing.T, source KeySource, port int) string {
	t.Helper()
	key, err := source(port)
	check(t, err)
	return gossh.FingerprintSHA256(key.PublicKey())
}

// storedKey returns the fingerprint of the key in a file. Like release 0.2.0, it makes a new key if there is none.
func storedKey(t *testing.T, path string) string {
	t.Helper()
	key, err := hostKey(path, generateKey)
	check(t, err)
	return gossh.FingerprintSHA256(key.PublicKey())
}

func checkShown(t *testing.T, who string, source KeySource, port int, want string) {
	t.Helper()
	got := fingerprint(t, source, port)
	if got != want {
		t.Errorf("%s shows %s on port %d, want %s", who, got, port, want)
	}
}

// inEachPlace runs a test with a club in the home's own club directory, and with a club elsewhere.
func inEachPlace(t *testing.T, test func(*testing.T, home.Home, club.Dir)) {
	t.Run("at home", func(t *testing.T) {
		h := home.At(t.TempDir())
		test(t, h, club.Dir(h.ClubDir()))
	})
	t.Run("elsewhere", func(t *testing.T) { test(t, home.At(t.TempDir()), club.Dir(t.TempDir())) })
}

func TestANewClubTakesTheTablesKeyIntoItsDirectory(t *testing.T) {
	inEachPlace(t, func(t *testing.T, h home.Home, dir club.Dir) {
		want := fingerprint(t, TableKey(h), clubPort)
		checkShown(t, "the club", ClubKey(h, dir), clubPort, want)

		restored := club.Dir(t.TempDir())
		check(t, os.CopyFS(string(restored), os.DirFS(string(dir))))
		checkShown(t, "a backup on another machine", ClubKey(home.At(t.TempDir()), restored), clubPort, want)
	})
}

func TestAFirstTableTakesTheClubsKey(t *testing.T) {
	inEachPlace(t, func(t *testing.T, h home.Home, dir club.Dir) {
		want := fingerprint(t, ClubKey(h, dir), clubPort)
		checkShown(t, "the table", TableKey(h), clubPort, want)
		checkShown(t, "the table", TableKey(h), otherPort, want)
	})
}

func TestAFirstTableTakesTheKeyOfAClubThatHasNotRunSinceItWasUpgraded(t *testing.T) {
	h := home.At(t.TempDir())
	want := storedKey(t, club.Dir(h.ClubDir()).HostKey())
	fingerprint(t, ClubKey(h, club.Dir(t.TempDir())), otherPort)
	checkShown(t, "the table", TableKey(h), clubPort, want)

	h = home.At(t.TempDir())
	want = storedKey(t, club.Dir(h.ClubDir()).HostKey())
	checkShown(t, "the table", TableKey(h), clubPort, want)
}

func TestWhereTheKeysDifferTheClubsKeyIsShownOnItsPort(t *testing.T) {
	inEachPlace(t, func(t *testing.T, h home.Home, dir club.Dir) {
		tableKey := storedKey(t, h.HostKeyFile())
		clubKey := storedKey(t, dir.HostKey())
		checkShown(t, "the club", ClubKey(h, dir), clubPort, clubKey)
		checkShown(t, "the table", TableKey(h), clubPort, clubKey)
		checkShown(t, "the table", TableKey(h), otherPort, tableKey)
		checkShown(t, "a later club", ClubKey(h, club.Dir(t.TempDir())), clubPort, clubKey)
	})
}

func TestAClubNeedsNoHome(t *testing.T) {
	notADirectory := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(notADirectory, nil, 0o600))
	dir := club.Dir(t.TempDir())
	source := ClubKey(home.At(notADirectory), dir)
	want := fingerprint(t, source, clubPort)
	checkShown(t, "the club", source, clubPort, want)
	if storedKey(t, dir.HostKey()) != want {
		t.Error("the club's directory does not hold its key")
	}
}
