package storage

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"jadewar/internal/base/disk"
	"jadewar/internal/game/record"
	"jadewar/table"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileWith(t testing.TB, contents string) string {
	path := filepath.Join(t.TempDir(), "game.txt")
	check(t, os.WriteFile(path, []byte(contents), 0o600))
	return path
}

func contentsOf(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func TestGoingOnFromAnyFile(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("game jade # mine\r\nF6o\r\n")
	check(t, err)
	for name, contents := range map[string]string{
		"torn":       "game jade # mine\nF6o\nA4",
		"no newline": "game jade # mine\nF6o",
		"UTF-16":     utf16,
	} {
		path := fileWith(t, contents)
		store, r, err := Open(path)
		check(t, err)
		tab, err := table.Open(table.Config{Game: r.Game, Sitting: r.Sitting, Steps: r.Steps, Keeper: store})
		check(t, err)
		if contentsOf(t, path) != contents {
			t.Errorf("%s: opening changed the file", name)
		}
		tab.Here()[1].Send(table.ParseAction("b2x"))
		store.Close()
		if got := strings.ReplaceAll(contentsOf(t, path), "\r", ""); got != "game jade # mine\nF6o\nB2x\n" {
			t.Errorf("%s: the file is now %q", name, got)
		}
	}
}

func TestOneWriterAndOneReader(t *testing.T) {
	store, err := Create(t.TempDir(), "jade")
	check(t, err)
	r, _ := record.Parse([]byte("game jade\nF6o\n"))
	check(t, store.Keep(r.Sitting))
	if _, _, err := Open(store.Path()); !errors.Is(err, disk.ErrLocked) {
		t.Errorf("a second writer got %v", err)
	}
	store.Close()
	for _, path := range []string{store.Path(), PrivatePath(store.Path())} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
	again, _, err := Open(store.Path())
	check(t, err)
	again.Close()
}

func TestWhatCannotBeReadIsLeftAlone(t *testing.T) {
	newer := fileWith(t, "jadewar 3\ngame go\n")
	_, _, err := Open(newer)
	if err == nil || !strings.Contains(err.Error(), newer+": line 1: this file has format version 3") {
		t.Errorf("got %v", err)
	}
	if files, _ := os.ReadDir(filepath.Dir(newer)); len(files) != 1 || contentsOf(t, newer) != "jadewar 3\ngame go\n" {
		t.Errorf("left %v", files)
	}
	check(t, os.Truncate(newer, disk.MaxSize+1))
	if _, err := record.Read(newer); !errors.Is(err, disk.ErrTooBig) {
		t.Errorf("got %v", err)
	}
}

// These files were written by the first release. They must never be changed.
func TestVersion1Files(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/v1")))
	store, war, err := Open(filepath.Join(dir, "war.txt"))
	check(t, err)
	store.Close()
	bo := war.Sitting.Place(2)
	v := war.Match.View(0)
	if v.Moves != 2 || len(v.Pieces) != 48 || bo.Name != "Bo" || bo.Token == "" ||
		len(store.Hosting().Code) != 8 {
		t.Errorf("the war opens as %+v", war)
	}
	jade, err := record.Read(filepath.Join(dir, "jade.txt"))
	check(t, err)
	v = jade.Match.View(0)
	if v.Moves != 2 || !reflect.DeepEqual(v.Winners, []int{1}) || jade.Players()[0].Colour != "red" {
		t.Errorf("the game of Jade opens as %+v", jade)
	}
}

func TestASwapMovesTheNamesOnceAndKeepsComments(t *testing.T) {
	const before, after = "player 0 Ann\nplayer 1 Bo\n\nF6o  # bold\n", "player 0 Bo\nplayer 1 Ann\n\nF6o  # bold\n"
	path := fileWith(t, before)
	// run keeps the swapped sitting with some names in turn, in one run of a host.
	run := func(seatings ...[2]string) {
		t.Helper()
		store, r, err := Open(path)
		check(t, err)
		defer store.Close()
		for _, names := range seatings {
			s := table.Sitting{Number: 1, Setup: r.Sitting.Setup, Begun: true, Swapped: true}
			for seat, name := range names {
				s.Places = append(s.Places, table.Place{Player: table.Player{Seat: seat, Name: name}})
			}
			check(t, store.Keep(s))
		}
		if text := contentsOf(t, path); !strings.HasSuffix(text, after) {
			t.Errorf("after %v the file is\n%s", seatings, text)
		}
	}
	run([2]string{"Bo", "Ann"})
	// The host was killed between writing the private file and the game.
	check(t, os.WriteFile(path, []byte(before), 0o600))
	run([2]string{"Bo", "Ann"}, [2]string{"BOT 0", "Ann"})
	run([2]string{"Eve", "Ann"})
}

func TestAnImportedStudyKeepsItsCommentsAndBecomesAGame(t *testing.T) {
	study, err := record.Parse([]byte("game jade # round 2\n# a study\nF6o # bold\nA4x { E7x # better\n}\n"))
	check(t, err)
	store, err := Create(t.TempDir(), "jade")
	check(t, err)
	defer store.Close()
	check(t, store.Import(study))
	const want = "jadewar 1\ngame jade  # round 2\nsize 9x11\nfirst cross\n\nF6o  # bold\nA4x\n"
	if got := contentsOf(t, store.Path()); got != want {
		t.Errorf("the copy is\n%s", got)
	}
	if !study.IsStudy || study.Variations == nil {
		t.Error("the original has changed")
	}
}
