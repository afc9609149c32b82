package ssh

import (
	"errors"
	"net"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"jadewar/internal/profile/home"
	"jadewar/internal/server/club"
)

func checkRefused(t *testing.T, client *gossh.Client, command, reason string) {
	t.Helper()
	session, err := client.NewSession()
	check(t, err)
	said, err := session.CombinedOutput(command)
	exit, exited := errors.AsType[*gossh.ExitError](err)
	if !exited || exit.ExitStatus() != 1 || !strings.Contains(string(said), reason) {
		t.Errorf("a command of %d bytes gave %v and %q, want %q", len(command), err, said, reason)
	}
}

func TestATableRefusesALongCommandWithAReason(t *testing.T) {
	checkRefused(
		t,
		newTestServer(t, withDefaultLimits).connect().client,
		strings.Repeat("a", 2*maxCommandBytes),
		"only the game",
	)
}

func TestAClubRefusesALongCommandWithAReason(t *testing.T) {
	h := home.At(t.TempDir())
	dir := club.Dir(h.ClubDir())
	c, err := club.Open(club.Config{Dir: dir})
	check(t, err)
	t.Cleanup(c.Close)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	server, err := ServeClub(listener, ClubKey(h, dir), Club{Club: c}, nil)
	check(t, err)
	t.Cleanup(server.Close)
	client, err := dial(listener.Addr().String(), libraryVersion, gossh.PublicKeys(seededKey(t, 1)))
	check(t, err)
	t.Cleanup(func() { _ = client.Close() })

	const start = "jade say 1 "
	for size, reason := range map[int]string{
		maxCommandBytes:      "not a member",
		maxCommandBytes + 1:  "too long",
		20 * maxCommandBytes: "too long",
	} {
		checkRefused(t, client, start+strings.Repeat("a", size-len(start)), reason)
	}
}
