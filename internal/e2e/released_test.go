//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jadewar/jade"
	"jadewar/net"
	"jadewar/table"
	"jadewar/table/games"
)

// releasedUser returns a user with a copy of a home directory that a release wrote.
// The files under testdata must never be changed.
func releasedUser(t *testing.T, version, home string) *user {
	u := newUser(t)
	check(t, os.CopyFS(u.home, os.DirFS(filepath.Join("testdata", version, home))))
	return u
}

func TestAWarHostedByVersion1GoesOn(t *testing.T) {
	t.Parallel()
	// The port that the file names may be in use here.
	free, err := net.Listen("127.0.0.1:0")
	check(t, err)
	check(t, free.Close())
	join := []string{"join", free.Addr().String(), "4CA87353"}
	start(t, releasedUser(t, "v1", "host").command("resume", "-listen="+join[1])).await(strings.Join(join, " "))

	out, _, status := newUser(t).run(append(join, "-pipe", "-name=Ann", "-seat=0")...)
	if status != 1 || strings.Contains(out, raider) {
		t.Fatalf("somebody with Ann's name and no token got status %d and %s", status, out)
	}
	var guests []*process
	for _, c := range []struct{ home, name, layout string }{{"guest", "", weak}, {"ann", "Ann", raider}} {
		guest := start(t, releasedUser(t, "v1", c.home).command(append(join, "-pipe", "-name="+c.name)...))
		if seated := guest.await(`{"table":`); !strings.Contains(seated, c.layout) {
			t.Fatalf("%s did not get their own army back: %s", c.home, seated)
		}
		guests = slices.Insert(guests, 0, guest)
	}
	for i := 4; i < len(raid); i++ {
		guests[i%2].view(i)
		guests[i%2].do(raid[i])
	}
	if v := guests[1].view(len(raid)); !slices.Equal(v.Winners, []int{0}) {
		t.Errorf("the war ended as %+v", v)
	}
}

func TestABoardOfVersion1GoesOn(t *testing.T) {
	t.Parallel()
	u := releasedUser(t, "v1", "post")
	if kept, mailed := u.output("show", "boards/1.txt"), u.output("show", "mailed.txt"); kept != mailed {
		t.Errorf("the board is\n%s\nand its print reads as\n%s", kept, mailed)
	}
	u.output("jade", "move", "1", "ann", "B3x")
	if out := u.output("jade", "move", "1", "张伟", "A3x"); !strings.Contains(out, "Cross wins") {
		t.Errorf("the game ended as\n%s", out)
	}
	if out := u.output("jade", "challenge", "cy", "dee"); !strings.HasPrefix(out, "board 2\n") {
		t.Errorf("the next challenge printed\n%s", out)
	}
}

// A laterGame has an option that a later release might add.
type laterGame struct{ table.Game }

func (g laterGame) Setup() table.Setup {
	setup := g.Game.Setup()
	setup.Options["swap"] = "yes"
	return setup
}

func TestAGuestAtANewerHostIsToldToUpdate(t *testing.T) {
	t.Parallel()
	later, err := table.Open(table.Config{
		Game:    laterGame{games.Jade(jade.Rules{Size: jade.DefaultSize()})},
		Sitting: table.Sitting{Places: []table.Place{{Player: table.Player{Seat: 1, Display: table.LAN}}}},
	})
	check(t, err)
	defer later.Close()
	listener, err := net.Listen("127.0.0.1:0")
	check(t, err)
	secret := net.NewSecret()
	host, err := net.Serve(listener, later, secret)
	check(t, err)
	defer host.Close()
	newUser(t).open(80, 24, "join", listener.Addr().String(), secret.Code).waitFor(`"swap"`, "update")
}
