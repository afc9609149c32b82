//go:build unix

package e2e

import (
	"crypto/ed25519"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"
)

// A club is a running "jadewar club" process.
type club struct {
	*process
	join []string
	ssh  string
}

func (u *user) club(flags ...string) club {
	u.Helper()
	p := start(u, u.command(append([]string{"club"}, flags...)...))
	join := slices.Clip(strings.Fields(p.await("jadewar join "))[1:])
	sshPort := strings.Fields(p.await("ssh -p"))[2]
	return club{p, join, "127.0.0.1:" + sshPort}
}

var onLoopback = []string{"-listen=127.0.0.1:0", "-ssh=127.0.0.1:0"}

// member joins a club with -pipe, and waits until the member has logged in.
func (u *user) member(args ...string) *process {
	u.Helper()
	p := start(u, u.command(append(args, "-pipe")...))
	p.await(`{"you":`)
	return p
}

func newKey(t testing.TB) ssh.AuthMethod {
	_, private, err := ed25519.GenerateKey(nil)
	check(t, err)
	signer, err := ssh.NewSignerFromKey(private)
	check(t, err)
	return ssh.PublicKeys(signer)
}

var noKey = ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })

func (c club) session(auth ssh.AuthMethod) *ssh.Session {
	c.Helper()
	config := &ssh.ClientConfig{
		User:            "any",
		Auth:            []ssh.AuthMethod{auth},
		HostKeyCallback: ssh.InsecureIgnoreHostKey(),
	}
	client, err := ssh.Dial("tcp", c.ssh, config)
	check(c, err)
	c.Cleanup(func() { _ = client.Close() })
	session, err := client.NewSession()
	check(c, err)
	return session
}

func (c club) openSSH(auth ssh.AuthMethod) *terminal {
	c.Helper()
	session := c.session(auth)
	in, _ := session.StdinPipe()
	out, _ := session.StdoutPipe()
	check(c, session.RequestPty("xterm-256color", 24, 80, nil))
	check(c, session.Shell())
	return newTerminal(c.TB, 80, 24, out, in)
}

func (c club) command(auth ssh.AuthMethod, line string) (output string, ok bool) {
	out, err := c.session(auth).CombinedOutput(line)
	return string(out), err == nil
}

func TestAClubSaysIfItsDefaultPortIsTaken(t *testing.T) {
	t.Parallel()
	// If this fails, the port is taken already, which does just as well.
	if other, err := net.Listen("tcp", "127.0.0.1:2292"); err == nil {
		t.Cleanup(func() { _ = other.Close() })
	}
	admin := newUser(t)
	p := start(admin, admin.command("club", "-listen=127.0.0.1:0"))
	warning := p.await("port 2292 is taken")
	if port := strings.Fields(p.await("ssh -p"))[2]; !strings.Contains(warning, "keep using port "+port) {
		t.Errorf("ssh is on port %s, and the club wrote %q", port, warning)
	}
}

func TestAClubOutlastsAKill(t *testing.T) {
	t.Parallel()
	admin, annsHome, bosHome := newUser(t), newUser(t), newUser(t)
	c := admin.club(onLoopback...)
	ann, bo := annsHome.member(append(c.join, "-name=Ann")...), bosHome.member(append(c.join, "-name=Bo")...)
	ann.writeLine("open jade -rated")
	ann.await(`{"done":"open","number":1}`)
	bo.await(`"tables":[{"number":1`)
	bo.do("enter 1")
	ann.do("D1x")

	kill(c.cmd)
	kill(bo.cmd)
	again := admin.club()
	if !slices.Equal(again.join, c.join) || again.ssh != c.ssh {
		t.Fatalf("the club was at %v and %s, and is at %v and %s", c.join, c.ssh, again.join, again.ssh)
	}
	newCode := strings.TrimSpace(admin.output("club", "code"))
	// A member needs the code only once, and changing it locks out no existing member.
	bo = bosHome.member("join", c.join[1])
	ann.await(`"link":"back"`)
	bo.do("C2x")
	ann.do("B3x")
	bo.do("A3x", "leave")
	// The club rates a game in the background, and then tells its players.
	ann.await(`"ratings":{"jade":{"rating":1579`)
	bo.writeLine("ladder jade")
	bo.await(`{"ladder":[{"name":"Ann","rating":1579,"games":1`)
	_, stderr, _ := newUser(t).run(append(c.join, "-name=Eve", "-pipe")...)
	if !strings.Contains(stderr, "wrong join code") {
		t.Errorf("the old code gives %s", stderr)
	}
	_, stderr, _ = newUser(t).run("join", c.join[1], newCode, "-name=ANN", "-pipe")
	if !strings.Contains(stderr, "looks like, the member Ann") {
		t.Errorf("a look-alike gives %s", stderr)
	}
	bo.writeLine("word")
	word := regexp.MustCompile(`[a-z-]{20}`).FindString(bo.await(`{"word":`))
	newUser(t).member("join", c.join[1], newCode, "-word="+word)
	bo.await(`"code":"replaced"`)
	if members := admin.output("club", "members"); !regexp.MustCompile(`^Ann\t.*\nBo\t.*\n$`).MatchString(members) {
		t.Errorf("the members are %q", members)
	}
	if _, stderr, _ := admin.run("club"); !strings.Contains(stderr, "running already") {
		t.Errorf("a second club gives %s", stderr)
	}
	check(t, again.cmd.Process.Signal(syscall.SIGTERM))
	again.await("msg=stopping")
	check(t, again.cmd.Wait())
}

// Every member knows a club's ID and its code. This test gets them by copying the database.
func TestAFalseClubGetsNoMembersToken(t *testing.T) {
	t.Parallel()
	admin, forger, home := newUser(t), newUser(t), newUser(t)
	c := admin.club(onLoopback...)
	home.member(append(c.join, "-name=Ann")...)
	admin.output("club", "backup", filepath.Join(forger.home, "club"))
	kill(c.cmd)
	check(t, os.RemoveAll(filepath.Join(forger.home, "club", "tls")))
	forger.club()
	_, stderr, _ := home.run(append(c.join, "-name=Ann", "-pipe")...)
	if !strings.Contains(stderr, "looks like, the member Ann") {
		t.Errorf("the false club knows Ann: %s", stderr)
	}
}

func TestAClubBySSH(t *testing.T) {
	t.Parallel()
	admin, key := newUser(t), newKey(t)
	c := admin.club(append(onLoopback, "-name=Friday")...)
	if out, ok := c.command(key, "jade list"); ok || !strings.Contains(out, "not a member") {
		t.Errorf("a stranger's command gives %s", out)
	}
	ann := c.openSSH(key)
	ann.waitFor("Join the club")
	ann.press(c.join[2], enter, "Ann", enter)
	ann.waitFor("Friday", "No table is open")
	ann.press("S", down, right, right, esc)
	ann.waitFor("还没有棋桌")

	bo := c.openSSH(noKey)
	bo.waitFor("Join the club")
	bo.press(c.join[2], enter, "Bo", enter)
	bo.waitFor("this word")
	word := bo.waitForMatch(memberWordPattern)
	for _, line := range []string{"jade challenge Bo -size=3x4", "jade move 1 D1x your go"} {
		if out, ok := c.command(key, line); !ok || !strings.HasPrefix(out, "board 1\nJADE, 3x4") {
			t.Errorf("%s gives %s", line, out)
		}
	}
	for _, line := range []string{"sh", "cat /etc/passwd", "jade list; id", "jade board 1/../../club.db"} {
		if out, ok := c.command(key, line); ok || strings.Contains(out, admin.home) {
			t.Errorf("%s gives %s", line, out)
		}
	}

	bo = c.openSSH(noKey)
	bo.waitFor("Join the club")
	bo.press(down, down, word, enter)
	bo.waitFor("Your turn (1)")
	bo.press("\t", enter)
	bo.waitFor("your go")
	bo.press(":C2x", enter)
	bo.waitFor("2 C2x")
	bo.press(":resign", enter)
	bo.waitFor("You lost")
	bo.press("q")
	bo.waitFor("Ann beat Bo")
	bo.press("\t\t")
	bo.waitFor("enter replay")
	bo.press(enter)
	bo.waitFor("a analysis")
	bo.press(right, "cnote", enter, "q", "H")
	bo.waitFor("Learn", "Library")
	bo.press(click(bo.find("Library")))
	bo.waitFor("1 of 1", "study")
	bo.redraw()
	if strings.Contains(bo.written(), admin.home) || strings.Contains(bo.written(), "members/") ||
		strings.Contains(bo.text(), "folder") {
		t.Error("a member was shown the club's disk")
	}
	// The ssh key alone identifies the member, and their settings are restored.
	c.openSSH(key).waitFor("Friday", "还没有棋桌")
}

func TestBelongingsFollowAMemberToSSH(t *testing.T) {
	t.Parallel()
	c, home := newUser(t).club(onLoopback...), newUser(t)
	home.write("settings.toml", `pieces = "numbers"`)
	home.write("layouts.json", `{"jadewar": 1, "players": {"Ann": [{"name": "My wall", "layout": "`+raider+`"}]}}`)
	home.write("progress.json",
		`{"jadewar": 1, "games": {"jade": {"lessons": ["Bridges"], "puzzles": 9, "solved": 7}}}`)
	own := home.open(80, 24, append(c.join, "-name=Ann")...)
	own.waitFor("1 here")
	own.press("A")
	own.waitFor("Within ten minutes")
	ann := c.openSSH(newKey(t))
	ann.waitFor("Join the club")
	ann.press(down, down, own.waitForMatch(memberWordPattern), enter)
	ann.waitFor("No table is open")
	ann.press("S")
	ann.waitFor("9 8 7")
	ann.press(esc)
	ann.waitFor("No table is open")
	ann.press("H")
	ann.waitFor("Puzzles")
	ann.press(click(ann.find("Puzzles")))
	ann.waitFor("Solved so far: 7")
	ann.press("qq:open war -two -d2=bot", enter)
	ann.waitFor("Deploy")
	ann.press("l")
	ann.waitFor("My wall")
}

func TestTheHallLeadsToATableAndBack(t *testing.T) {
	t.Parallel()
	c := newUser(t).club(onLoopback...)
	ann, bo := newUser(t).open(80, 24, c.join...), newUser(t).open(120, 30, append(c.join, "-name=Bo")...)
	chen := newUser(t).member(append(c.join, "-name=Chen")...)
	ann.waitFor("choose the name")
	ann.press("Ann", enter)
	ann.waitFor("3 here")
	ann.press("fj")
	bo.waitFor("rated, 10m+5s", "sit here")
	bo.press(click(bo.find("sit here")))
	ann.waitFor("Parallel Bo")
	chen.do("watch 1")
	ann.press(":F6o", enter)
	bo.waitFor("press W to swap")
	bo.press("W")
	ann.waitFor("Bo has swapped", "Cross Bo")
	ann.press("w")
	ann.waitFor("Chen")
	ann.press(esc)
	ann.waitForGone("Onlookers")
	ann.press("q")
	ann.waitFor("Leave, and lose this game?")
	ann.press("y")
	ann.waitFor("Bo beat Ann. Bo +79, Ann -79")
	bo.waitFor("You won!")
	ann.press("\t\t")
	ann.waitFor("1  Bo", "1579?")
	ann.press(enter)
	ann.waitFor("games: 1", "Bo beat Ann")
}

func TestTheFirstReleaseIsToldToUpdate(t *testing.T) {
	t.Parallel()
	first := os.Getenv("JADEWAR_V1")
	if first == "" {
		t.Skip("JADEWAR_V1 names no binary of the first release")
	}
	_, plain := newUser(t).host("jade", "-clock=60s")
	_, strict := newUser(t).host("jade", "-clock=5m+3s")
	for want, joins := range map[string][][]string{
		`{"table":`:                {plain},
		"update the older jadewar": {strict, newUser(t).club(onLoopback...).join},
	} {
		for _, join := range joins {
			cmd := newUser(t).command(append(join, "-pipe")...)
			cmd.Path = first
			start(t, cmd).await(want)
		}
	}
}

func TestAnEveningWithATournamentAndALostKey(t *testing.T) {
	t.Parallel()
	admin := newUser(t)
	server := admin.club(onLoopback...)
	ann := newUser(t).member(append(server.join, "-name=Ann")...)
	bo := newUser(t).member(append(server.join, "-name=Bo")...)
	ann.writeLine("tournament jade -size=3x4 -break=0s")
	ann.await(`{"done":"tournament","number":1}`)
	ann.do("signup 1")
	bo.do("signup 1")
	ann.do("begin 1")
	bo.await(`{"at":{"table":1,"tournament":1}}`)

	word := strings.TrimSpace(admin.output("club", "word", "Bo"))
	boAgain := start(t, newUser(t).command(append(server.join, "-pipe", "-word="+word)...))
	boAgain.await(`{"at":{"table":1,"tournament":1}}`)
	admin.output("club", "say", "Last", "Game")
	boAgain.await(`"text":"Last Game"`, `"announced":true`)
	boAgain.do("resign")
	ann.await(`"stage":"over"`)
	ann.expect("standings 1", "standings", `[{"name":"Ann","points":1,"games":1,`, `"over":true`)
	if results := admin.output("club", "results", "1"); !strings.Contains(results, "Ann,1,Bo,0") {
		t.Errorf("the results are\n%s", results)
	}
}
