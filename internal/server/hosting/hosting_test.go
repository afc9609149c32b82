package hosting

import (
	"bytes"
	"cmp"
	"errors"
	stdnet "net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jadewar/fourstate"
	"jadewar/internal/base/disk"
	"jadewar/internal/profile/home"
	"jadewar/net"
	"jadewar/table"
	"jadewar/table/games"
)

var (
	duel   = games.War(fourstate.Rules{Two: true}).Setup()
	jade   = table.Setup{Game: games.JadeName}
	deploy = "layout " + fourstate.DefaultLayout().String()
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newHost(t *testing.T) Host {
	return Host{
		Home:    home.At(t.TempDir()),
		Listen:  func(string) (stdnet.Listener, error) { return net.Listen("127.0.0.1:0") },
		PlayBot: func(table.Seat) error { return nil },
	}
}

func (h Host) must(t *testing.T, o Request) *Table {
	t.Helper()
	opened, err := h.Open(o)
	check(t, err)
	t.Cleanup(func() { _ = opened.Close() })
	return opened
}

// do carries out lines that must be accepted, and returns the seat's latest state.
func do(t *testing.T, seat table.Seat, lines ...string) (state table.State) {
	t.Helper()
	for _, line := range lines {
		seat.Send(table.ParseAction(line))
	}
	for _, u := range seat.Take() {
		if u.Answer != nil && u.Answer.Refusal != nil {
			t.Fatalf("%v: %v", lines, u.Answer.Refusal)
		}
		state = *cmp.Or(u.State, &state)
	}
	return state
}

func join(t *testing.T, at *Table, name string) table.Seat {
	t.Helper()
	seat, err := at.Join(table.Guest{Name: name, Token: name, Seat: table.AnySeat})
	check(t, err)
	return seat
}

func TestResumeBringsBackASittingStoppedAtAnyPoint(t *testing.T) {
	life := []string{"", deploy, "start", "surrender", "new", "start"}
	for _, named := range []bool{false, true} {
		for stop := range len(life) + 1 {
			h, o := newHost(t), Request{Setup: duel, OpenToGuests: true}
			if named {
				o.Path = filepath.Join(t.TempDir(), "war.txt")
			}
			first := h.must(t, o)
			host := first.Here()[0]
			for _, line := range life[:stop] {
				if line == "" {
					do(t, join(t, first, "Bo"), deploy, "start")
				} else {
					do(t, host, line)
				}
			}
			code, before := first.ports.saved.Code, do(t, first.Here()[0])
			check(t, first.Close())

			path, err := LatestResumable(h.Home)
			check(t, err)
			again := h.must(t, Request{Path: path})
			after := do(t, again.Here()[0])
			if again.ports.saved.Code != code || after.Moment != before.Moment || after.Layout != before.Layout ||
				after.Player(2).Wins != before.Player(2).Wins {
				t.Errorf("stopped after %q:\n%+v\ncame back as\n%+v", life[:stop], before, after)
			}
		}
	}
}

func TestWhatIsNotResumed(t *testing.T) {
	h := newHost(t)
	check(t, h.must(t, Request{Setup: jade}).Close())
	for _, lines := range [][]string{{"quit"}, {"resign", "quit"}, {"resign", "new", "quit"}} {
		quit := h.must(t, Request{Setup: jade, OpenToGuests: true})
		if len(lines) > 1 {
			join(t, quit, "Bo")
		}
		do(t, quit.Here()[0], lines...)
		check(t, quit.Close())
	}
	path, err := LatestResumable(h.Home)
	if !errors.Is(err, errNothingToResume) {
		t.Errorf("an untouched game, or a sitting that was quit, is resumed: %s", path)
	}

	stopped := h.must(t, Request{Setup: jade})
	do(t, stopped.Here()[0], "F6o")
	check(t, stopped.Close())
	do(t, h.must(t, Request{Setup: jade}).Here()[0], "A1x")
	if path, _ := LatestResumable(h.Home); path != stopped.Path() {
		t.Errorf("got %s, and not the game that nobody has open", path)
	}
}

func TestTheSameCommandFindsEveryoneWhereTheySat(t *testing.T) {
	h := newHost(t)
	o := Request{Setup: duel, OpenToGuests: true, Path: filepath.Join(t.TempDir(), "war.txt"), Players: []table.Player{
		{Seat: 0, Name: "Ann", Display: table.Here}, {Seat: 2, Display: table.LAN},
	}}
	first := h.must(t, o)
	do(t, first.Here()[0], "sit 2", deploy, "start")
	do(t, join(t, first, "Bo"), "layout "+fourstate.DefaultLayout().Mirror().String(), "start")
	check(t, first.Close())

	private := disk.SidecarPath(o.Path, ".private")
	for _, damage := range []struct {
		name string
		do   func() error
	}{
		{"nothing", func() error { return nil }},
		{"a private file that does not hold the flags", func() error {
			data, _ := os.ReadFile(private)
			return os.WriteFile(private, bytes.ReplaceAll(data, []byte(`"asked"`), []byte(`"unknown"`)), 0o600)
		}},
		{"no private file", func() error { return os.Remove(private) }},
	} {
		check(t, damage.do())
		again := h.must(t, o)
		ann, bo := do(t, again.Here()[0]), do(t, join(t, again, "Bo"))
		if ann.Seat != 2 || bo.Seat != 0 || again.OwnerUnverified {
			t.Errorf("after %s, Ann has seat %d and Bo %d", damage.name, ann.Seat, bo.Seat)
		}
		check(t, again.Close())
	}
	check(t, os.Remove(private))
	nameless := h.must(t, Request{Path: o.Path, OpenToGuests: true})
	if !nameless.OwnerUnverified || !strings.Contains(nameless.Warning.Error(), "Bo in seat 0") {
		t.Errorf("a nameless host is given Bo's army, with the warning %v", nameless.Warning)
	}
}

func TestAnEditLosesNeitherAMoveNorItself(t *testing.T) {
	path := filepath.Join(t.TempDir(), "jade.txt")
	open := newHost(t).must(t, Request{Setup: jade, Path: path})
	seats := open.Here()
	read := func(path string) string {
		data, _ := os.ReadFile(path)
		return string(data)
	}
	do(t, seats[0], "F6o")
	stale := "# the final\r\n" + read(path)
	check(t, os.WriteFile(path, []byte(stale), 0o600))
	do(t, seats[1], "A4x")
	check(t, os.WriteFile(path, []byte(stale), 0o600))
	do(t, seats[0], "B2o")
	check(t, os.Remove(path))
	if warning := open.Close(); !errors.Is(warning, errEdited) || read(path) != stale+"A4x\nB2o\n" ||
		read(path+".1.edited") != stale {
		t.Errorf("the warning is %v, and the game %q", warning, read(path))
	}
}

func TestEveryNameOfAGameTakesOneLock(t *testing.T) {
	h, dir := newHost(t), t.TempDir()
	if err := os.Symlink("jade.txt", filepath.Join(dir, "link.txt")); err != nil {
		t.Skip(err)
	}
	open := h.must(t, Request{Setup: jade, Path: filepath.Join(dir, "link.txt")})
	do(t, open.Here()[0], "resign", "new")
	for _, name := range []string{"jade.txt", "link.txt", "jade-2.txt"} {
		if _, err := h.Open(Request{Path: filepath.Join(dir, name)}); !errors.Is(err, disk.ErrLocked) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestABrokenBotEndsOnlyItsTable(t *testing.T) {
	h := newHost(t)
	h.PlayBot = func(table.Seat) error { panic("MARSHAL") }
	healthy := h.must(t, Request{Setup: jade})
	broken := h.must(t, Request{Setup: duel, Players: []table.Player{{Seat: 2, Display: table.BotEasy}}})
	<-broken.Ended()
	if err := broken.Err(); !errors.Is(err, table.ErrBroken) || strings.Contains(err.Error(), "MARSHAL") {
		t.Errorf("the table ended with %v", err)
	}
	do(t, healthy.Here()[0], "F6o")
}

func TestAHostWithoutANameIsKnownToGuestsByTheirLogin(t *testing.T) {
	for _, c := range []struct {
		request Request
		want    string
	}{
		{Request{OpenToGuests: true, Login: "root"}, "root"},
		{Request{OpenToGuests: true, Login: "root", OwnName: "Ann"}, "Ann"},
		{Request{Login: "root"}, table.DefaultName(0)},
	} {
		c.request.Setup = jade
		var onlooker table.Mirror
		for _, u := range newHost(t).must(t, c.request).Watch().Take() {
			onlooker.Apply(u)
		}
		if got := onlooker.Player(0).Name; got != c.want {
			t.Errorf("with %+v the host is called %q, want %q", c.request, got, c.want)
		}
	}
}
