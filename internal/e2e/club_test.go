//go:build unix

package e2e

import (
	"crypto/ed25519"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"
)

// A club is the binary, serving one.
type club struct {
	*process
	join []string
	ssh  string
}

func (u *user) club(flags ...string) club {
	u.Helper()
	p := start(u, u.command(append([]string{"club"}, flags...)...))
	return club{p, slices.Clip(strings.Fields(p.await("jadewar join "))[1:]), "127.0.0.1:" + strings.Fields(p.await("ssh -p"))[2]}
}

var onLoopback = []string{"-listen=127.0.0.1:0", "-ssh=127.0.0.1:0"}

// member starts a member by pipe, and waits until they are in.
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
	client, err := ssh.Dial("tcp", c.ssh, &ssh.ClientConfig{User: "any", Auth: []ssh.AuthMethod{auth}, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	check(c, err)
	c.Cleanup(func() { _ = client.Close() })
	session, err := client.NewSession()
	check(c, err)
	return session
}

func (c club) visit(auth ssh.AuthMethod) *terminal {
	c.Helper()
	session := c.session(auth)
	in, _ := session.StdinPipe()
	out, _ := session.StdoutPipe()
	check(c, session.RequestPty("xterm-256color", 24, 80, nil))
	check(c, session.Shell())
	return emulate(c.TB, 80, 24, out, in)
}

func (c club) command(auth ssh.AuthMethod, line string) (output string, ok bool) {
	out, err := c.session(auth).CombinedOutput(line)
	return string(out), err == nil
}

func TestAClubOutlastsAKill(t *testing.T) {
	t.Parallel()
	keeper, annsHome, bosHome := newUser(t), newUser(t), newUser(t)
	c := keeper.club(onLoopback...)
	ann, bo := annsHome.member(append(c.join, "-name=Ann")...), bosHome.member(append(c.join, "-name=Bo")...)
	ann.say("open jade -rated")
	ann.await(`{"done":"open","number":1}`)
	bo.await(`"tables":[{"number":1`)
	bo.do("enter 1")
	ann.do("D1x")

	kill(c.cmd)
	kill(bo.cmd)
	again := keeper.club()
	if !slices.Equal(again.join, c.join) || again.ssh != c.ssh {
		t.Fatalf("the club was at %v and %s, and is at %v and %s", c.join, c.ssh, again.join, again.ssh)
	}
	newCode := strings.TrimSpace(keeper.output("club", "code"))
	// The code is typed once, and a new one puts no member out.
	bo = bosHome.member("join", c.join[1])
	ann.await(`"link":"back"`)
	bo.do("C2x")
	ann.do("B3x")
	bo.do("A3x", "leave")
	bo.say("ladder jade")
	bo.await(`{"ladder":[{"name":"Ann","rating":1579,"games":1`)
	if _, errs, _ := newUser(t).run(append(c.join, "-name=Eve", "-pipe")...); !strings.Contains(errs, "wrong join code") {
		t.Errorf("the old code gives %s", errs)
	}
	if _, errs, _ := newUser(t).run("join", c.join[1], newCode, "-name=ANN", "-pipe"); !strings.Contains(errs, "looks like, the member Ann") {
		t.Errorf("a look-alike gives %s", errs)
	}
	bo.say("word")
	word := regexp.MustCompile(`[a-z-]{20}`).FindString(bo.await(`{"word":`))
	newUser(t).member("join", c.join[1], newCode, "-word="+word)
	bo.await(`"code":"replaced"`)
	if members := keeper.output("club", "members"); !regexp.MustCompile(`^Ann\t.*\nBo\t.*\n$`).MatchString(members) {
		t.Errorf("the members are %q", members)
	}
	if _, errs, _ := keeper.run("club"); !strings.Contains(errs, "running already") {
		t.Errorf("a second club gives %s", errs)
	}
	check(t, again.cmd.Process.Signal(syscall.SIGTERM))
	again.await("msg=stopping")
	check(t, again.cmd.Wait())
}

// Every member knows a club's ID and its code. Here a copy of the database stands for that.
func TestAFalseClubGetsNoMembersToken(t *testing.T) {
	t.Parallel()
	keeper, forger, home := newUser(t), newUser(t), newUser(t)
	c := keeper.club(onLoopback...)
	home.member(append(c.join, "-name=Ann")...)
	keeper.output("club", "backup", filepath.Join(forger.home, "club"))
	kill(c.cmd)
	check(t, os.RemoveAll(filepath.Join(forger.home, "club", "tls")))
	forger.club()
	if _, errs, _ := home.run(append(c.join, "-name=Ann", "-pipe")...); !strings.Contains(errs, "looks like, the member Ann") {
		t.Errorf("the false club knows Ann: %s", errs)
	}
}

func TestAClubBySSH(t *testing.T) {
	t.Parallel()
	keeper, key := newUser(t), newKey(t)
	c := keeper.club(append(onLoopback, "-name=Friday")...)
	if out, ok := c.command(key, "jade list"); ok || !strings.Contains(out, "not a member") {
		t.Errorf("a stranger's command gives %s", out)
	}
	ann := c.visit(key)
	ann.see("JOIN THE CLUB")
	ann.press(c.join[2], enter, "Ann", enter, enter, enter)
	ann.see("Friday", "No table is open")
	ann.press("S", down, right, right, esc)
	ann.see("还没有棋桌")

	bo := c.visit(noKey)
	bo.see("JOIN THE CLUB")
	bo.press(c.join[2], enter, "Bo", enter, enter, enter)
	bo.see("this word")
	word := regexp.MustCompile(`[a-z]{6}-[a-z]{6}-[a-z]{6}`).FindString(bo.text())
	for _, line := range []string{"jade challenge Bo -size=3x4", "jade move 1 D1x your go"} {
		if out, ok := c.command(key, line); !ok || !strings.HasPrefix(out, "board 1\nJADE, 3x4") {
			t.Errorf("%s gives %s", line, out)
		}
	}
	for _, line := range []string{"sh", "cat /etc/passwd", "jade list; id", "jade board 1/../../club.db"} {
		if out, ok := c.command(key, line); ok || strings.Contains(out, keeper.home) {
			t.Errorf("%s gives %s", line, out)
		}
	}

	bo = c.visit(noKey)
	bo.see("JOIN THE CLUB")
	bo.press(down, down, word, enter, enter)
	bo.see("Your turn (1)")
	bo.press("\t", enter)
	bo.see("your go")
	bo.press(":C2x", enter)
	bo.see("C2x")
	bo.press(":resign", enter)
	bo.see("You lost")
	bo.press("q")
	bo.see("Ann beat Bo")
	bo.press("\t\t")
	bo.see("enter replay")
	bo.press(enter)
	bo.see("a analysis")
	bo.press(right, "cnote", enter, "q", "H")
	bo.see("Learn Jade", "Library")
	bo.press(click(bo.find("Library")))
	bo.see("study")
	if strings.Contains(bo.written(), keeper.home) || strings.Contains(bo.written(), "members/") || strings.Contains(bo.text(), "folder") {
		t.Error("a member was shown the club's disk")
	}
	// The key is enough, and the settings have followed it.
	c.visit(key).see("Friday", "还没有棋桌")
}

func TestBelongingsFollowAMemberToSSH(t *testing.T) {
	t.Parallel()
	c, home := newUser(t).club(onLoopback...), newUser(t)
	home.write("settings.toml", `pieces = "numbers"`)
	home.write("layouts.json", `{"jadewar": 1, "players": {"Ann": [{"name": "My wall", "layout": "`+raider+`"}]}}`)
	home.write("progress.json", `{"jadewar": 1, "games": {"jade": {"lessons": ["Bridges"], "puzzles": 9, "solved": 7}}}`)
	own := home.open(80, 24, append(c.join, "-name=Ann")...)
	own.see("1 here")
	own.press("A")
	own.see("Within ten minutes")
	ann := c.visit(newKey(t))
	ann.see("JOIN THE CLUB")
	ann.press(down, down, regexp.MustCompile(`[a-z]{6}-[a-z]{6}-[a-z]{6}`).FindString(own.text()), enter, enter)
	ann.see("No table is open")
	ann.press("S")
	ann.see("9 8 7")
	ann.press(esc)
	ann.see("No table is open")
	ann.press("H")
	ann.see("Puzzles")
	ann.press(click(ann.find("Puzzles")), "j")
	ann.see("Solved so far: 7")
	ann.press("qq:open war -two -d2=bot", enter)
	ann.see("Deploy")
	ann.press("l")
	ann.see("My wall")
}

func TestTheHallLeadsToATableAndBack(t *testing.T) {
	t.Parallel()
	c := newUser(t).club(onLoopback...)
	ann, bo := newUser(t).open(80, 24, c.join...), newUser(t).open(120, 30, append(c.join, "-name=Bo")...)
	chen := newUser(t).member(append(c.join, "-name=Chen")...)
	ann.see("choose the name")
	ann.press("Ann", enter, enter)
	ann.see("3 here")
	ann.press("fj")
	bo.see("rated, 10m+5s", "sit here")
	bo.press(click(bo.find("sit here")))
	ann.see("Parallel Bo")
	chen.do("watch 1")
	ann.press(":F6o", enter)
	bo.see("press W to swap")
	bo.press("W")
	ann.see("Bo has swapped", "Cross Bo")
	ann.press("w")
	ann.see("Chen")
	ann.press(esc)
	ann.lose("Onlookers")
	ann.press("q")
	ann.see("Leave, and lose this game?")
	ann.press("y")
	ann.see("Bo beat Ann. Bo +79, Ann -79")
	bo.see("You won!")
	ann.press("\t\t")
	ann.see("1  Bo", "1579?")
	ann.press(enter)
	ann.see("games: 1", "Bo beat Ann")
}

func TestTheFirstReleaseIsToldToUpdate(t *testing.T) {
	t.Parallel()
	first := os.Getenv("JADEWAR_V1")
	if first == "" {
		t.Skip("JADEWAR_V1 names no binary of the first release")
	}
	_, plain := newUser(t).host("jade", "-clock=60s")
	_, strict := newUser(t).host("jade", "-clock=5m+3s")
	for want, joins := range map[string][][]string{`{"table":`: {plain}, "update the older jadewar": {strict, newUser(t).club(onLoopback...).join}} {
		for _, join := range joins {
			cmd := newUser(t).command(append(join, "-pipe")...)
			cmd.Path = first
			start(t, cmd).await(want)
		}
	}
}
