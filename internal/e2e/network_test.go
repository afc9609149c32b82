//go:build unix

package e2e

import (
	"fmt"
	"image"
	"io"
	"net"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"
)

func TestFourPlayerWarWithCrashes(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	hostArgs := []string{"war", "-record=war.txt"}
	host, join := u.host(hostArgs...)
	var guests []*process
	for i, name := range []string{"Ann", "Bo", "Chen", "Dee"} {
		guests = append(guests, u.guest(join, "-name="+name))
		guests[i].do("layout "+[]string{raider, weak}[i%2], "start")
	}
	watcher := u.guest(join, "-watch")
	// Ann and Chen each play the raid against their right-hand neighbour, who only moves back and forth.
	moves := 0
	for round := 0; round < len(raid); round += 2 {
		for seat, guest := range guests {
			if round == len(raid)-1 && seat%2 == 1 {
				continue
			}
			renumber := strings.NewReplacer("(0,", fmt.Sprintf("(%d,", seat), "(2,", fmt.Sprintf("(%d,", seat|1))
			text := renumber.Replace(raid[round+seat%2])
			guest.do(text)
			moves++
		}
		switch round {
		case 2:
			before := guests[0].view(moves)
			kill(guests[0].cmd)
			guests[1].await(`"away":true`)
			_, stderr, _ := u.run(append(join, "-pipe", "-name=Eve", "-seat=0")...)
			if !strings.Contains(stderr, "seat 0 is taken by Ann") {
				t.Fatalf("Eve, who knows the code, was told %q", stderr)
			}
			guests[0] = u.guest(join, "-name=Ann")
			guests[0].await(`"move":"(0,0,4) (1,0,0)"`)
			if after := guests[0].view(moves); !reflect.DeepEqual(before, after) {
				t.Fatalf("Ann came back to another view: %+v", after)
			}
		case 6:
			kill(host.cmd)
			if _, again := u.host(hostArgs...); !slices.Equal(again, join) {
				t.Fatalf("the host came back as %v, not %v", again, join)
			}
		}
	}
	if v := watcher.view(moves); !v.Over || !slices.Equal(v.Winners, []int{0, 2}) {
		t.Errorf("the war ended as %+v", v)
	}
	guests[3].do("new", "start")
	if !strings.Contains(u.read("war-2.txt"), "first 1") || strings.Contains(u.read("war.txt"), join[2]) {
		t.Error("the next war should have a file of its own, and no record the code")
	}
}

func TestJadeBetweenTerminals(t *testing.T) {
	t.Parallel()
	ann := newUser(t).open(80, 24, "host", "jade", "-size=3x4", "-p0=Ann", "-listen=127.0.0.1:0")
	ann.waitFor("(free)", "jadewar join 127.0.0.1:", "esc to the board")
	join := ann.waitForJoinArgs()
	bo := newUser(t).open(100, 30, "join", join[1], "-name=Bo")
	bo.waitFor("Join code")
	bo.press(strings.ToLower(join[2]), enter)
	ann.waitFor("Parallel Bo")

	bo.waitFor("Cross Ann")
	bo.press("t", "q你好x", "\x7f")
	ann.waitFor("q你好▏")
	ann.press(":D1x", enter)
	bo.waitFor("D1x")
	bo.press("\x1b[200~ pasted\n\x1b[31m\u202e\x1b[201~", enter, esc)
	ann.waitFor("q你好 pasted")
	bo.waitUntil("the title and the bell of the turn", func(string) bool {
		written := bo.written()
		// A title also ends with the bell character.
		withoutTitles := regexp.MustCompile("\x1b]2;[^\a]*\a").ReplaceAllString(written, "")
		return strings.Contains(written, "\x1b]2;Bo: your move") && strings.Contains(withoutTitles, "\a")
	})
	ann.press("u")
	bo.waitFor("Ann asks to take back a move")
	bo.press("n")
	ann.waitFor("Bo said no")
	for i, move := range []string{"C2x", "B3x", "A3x"} {
		mover := []*terminal{bo, ann}[i%2]
		mover.waitFor([]string{"D1x", "C2x", "B3x"}[i])
		mover.press(":", move, enter)
	}
	ann.waitFor("Cross wins")
	bo.press("\x03")
	ann.waitFor("away")
}

func TestAFrozenGuestIsSeenAway(t *testing.T) {
	if testing.Short() {
		t.Skip("waits out the seven seconds of silence")
	}
	t.Parallel()
	u := newUser(t)
	_, join := u.host("jade")
	ann, bo := u.guest(join), u.guest(join)
	ann.view(0)
	check(t, bo.cmd.Process.Signal(syscall.SIGSTOP))
	ann.await(`"away":true`)
	ann.do("F6o")
	check(t, bo.cmd.Process.Signal(syscall.SIGCONT))
	bo.view(1)
	bo.do("A4x")
}

func TestTheClockRunsOutAndResumeFindsTheTable(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	host, join := u.host("jade", "-clock=1s")
	ann := u.guest(join, "-name=Ann")
	browser, err := net.Dial("tcp", join[1])
	check(t, err)
	_, _ = fmt.Fprint(browser, "GET / HTTP/1.1\r\n\r\n")
	_, _ = io.Copy(io.Discard, browser)
	check(t, browser.Close())
	kill(host.cmd)
	ann.await(`"link":"lost"`)
	start(t, u.command("resume")).await(strings.Join(join, " "))
	ann.await(`"link":"back"`)
	u.open(80, 24, join...).waitFor("Parallel wins: Ann ran out of time")
}

func TestDefeatedHostGoesOnServing(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	host := u.open(80, 24, "host", "war", "-debug", "-d2=here", "-listen=127.0.0.1:0")
	host.waitFor("esc to the board")
	join := host.waitForJoinArgs()
	bo, dee := u.guest(join), u.guest(join)
	bo.do("start")
	dee.do("start")
	host.waitFor("press 0")
	host.press("0", "s", "2", "s")
	bo.view(0)
	bo.writeLine("quit")
	bo.await("only on your own turn")
	host.press("q", "y")
	if end := dee.await(`"end"`); !strings.Contains(end, "ann has quit") || host.waitForExit() != 0 {
		t.Errorf("the sitting ended with %s", end)
	}

	host = u.open(80, 24, "host", "war", "-debug", "-listen=127.0.0.1:0")
	host.waitFor("esc to the board")
	join = host.waitForJoinArgs()
	guests := []*process{u.guest(join), u.guest(join), u.guest(join)}
	for _, guest := range guests {
		guest.do("start")
	}
	host.waitFor("Deploy your army", "s START WAR")
	host.press("s", "R", "y", "q", "y")
	host.waitFor("still playing")
	guests[0].do("(1,0,2) (4,1,2)")
	guests[1].writeLine("quit")
	if status := host.waitForExit(); status != 0 {
		t.Errorf("status %d", status)
	}
}

func TestEachFailureToJoinHasItsMessage(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	_, join := u.host("jade")
	u.guest(join)
	u.guest(join)
	closed, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, closed.Close())
	for want, args := range map[string][]string{
		"wrong join code: check":  {"join", join[1], "22222222", "-pipe"},
		"8 letters and digits":    {"join", join[1], "oops", "-pipe"},
		"the table is full":       append(join, "-pipe"),
		"there is no seat 3":      append(join, "-pipe", "-seat=3"),
		"is already in use":       {"host", "jade", "-headless", "-listen", join[1]},
		"cannot reach a table at": {"join", closed.Addr().String(), join[2], "-pipe"},
	} {
		if _, stderr, status := u.run(args...); status != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%v: status %d and %q, want %q", args, status, stderr, want)
		}
	}
}

func TestGameBySSH(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	host, join := u.host("jade", "-size=3x4", "-ssh=127.0.0.1:0")
	address := "127.0.0.1:" + strings.Fields(host.await("ssh -p"))[2]
	connect := func() *ssh.Client {
		config := &ssh.ClientConfig{User: "guest", HostKeyCallback: ssh.InsecureIgnoreHostKey()}
		client, err := ssh.Dial("tcp", address, config)
		check(t, err)
		t.Cleanup(func() { _ = client.Close() })
		return client
	}
	visit := func(client *ssh.Client) *terminal {
		session, err := client.NewSession()
		check(t, err)
		in, _ := session.StdinPipe()
		out, _ := session.StdoutPipe()
		check(t, session.RequestPty("xterm-256color", 24, 80, nil))
		check(t, session.Shell())
		term := newTerminal(t, 80, 24, out, in)
		term.waitFor("Join code")
		return term
	}

	client := connect()
	for name, try := range map[string]func(*ssh.Session) error{
		"a command": func(s *ssh.Session) error { return s.Run("true") },
		"sftp":      func(s *ssh.Session) error { return s.RequestSubsystem("sftp") },
		"forwarding": func(*ssh.Session) error {
			_, err := client.Dial("tcp", join[1])
			return err
		},
		"reverse forwarding": func(*ssh.Session) error {
			_, err := client.Listen("tcp", "127.0.0.1:0")
			return err
		},
	} {
		session, err := client.NewSession()
		check(t, err)
		if try(session) == nil {
			t.Errorf("%s was allowed", name)
		}
	}

	ann := visit(client)
	ann.press(join[2], enter, "Ann", enter)
	ann.waitFor("this word", "esc to the board")
	word := ann.waitForMatch(seatWordPattern)
	bo := u.guest(join, "-name=Bo")
	ann.waitFor("Parallel Bo", "Stones to join")
	ann.press(click(ann.find(" 1  ").Add(image.Pt(38, 0))))
	bo.view(1)
	if !strings.Contains(ann.written(), "48;5;") {
		t.Error("the guest got no colours")
	}
	check(t, client.Close())
	bo.await(`"away":true`)
	bo.do("C2x")

	ann = visit(connect())
	ann.press(join[2], enter, down, strings.ToUpper(word), enter)
	ann.waitFor("this word", "2 C2x")
	ann.press(":B3x", enter)
	bo.view(3)
	bo.do("A3x")
	ann.waitFor("Cross wins")
}
