//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
)

func TestAKilledGameIsContinuedAndThenReplayed(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	term := u.open(80, 24, "jade", "-size=3x4", "-p0=Ann", "-p1=Bo")
	term.waitFor("Ann to move")
	term.press(":D1x", enter, ":C2x", enter)
	term.waitFor("1 D1x", "2 C2x")
	_, stderr, status := u.run("resume", "-headless", "-listen=127.0.0.1:0")
	if status != 1 || !strings.Contains(stderr, "another jadewar") {
		t.Errorf("a second writer got status %d and %q", status, stderr)
	}
	kill(term.cmd)
	saved, _ := filepath.Glob(filepath.Join(u.home, "games", "[0-9]*"))
	name := filepath.Join("games", filepath.Base(saved[0]))
	u.write(name, u.read(name)+"B3")

	term = u.open(80, 24)
	term.press(enter) // This answers the question about a name.
	term.press(click(term.find("Library")))
	term.waitFor("Ann v Bo", "move 2")
	term.press(right) // This lists only the games to continue.
	term.press(enter)
	term.waitFor("1 D1x", "2 C2x", "half written")
	term.press(":B3x", enter, ":A3x", enter)
	term.waitFor("Cross wins")
	term.press("q", "y")
	term.waitFor("1 of 1", "1-0")
	term.waitFor("Cross wins", "1-0")
	term.press(enter, " ")
	term.waitFor("4/4")
	term.press(left, left)
	term.waitFor("2/4")
	finished := u.read(name)
	term.press("b", "k", ":A1o", enter)
	term.waitFor("3 A1o")
	if u.read(name) != finished {
		t.Error("playing on changed the original")
	}
}

func TestReplayOfAWar(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	head := "game war\nplayer 2 Bo\nlayout 0 " + raider + "\nlayout 2 " + weak + "\n"
	u.write("finished", head+strings.Join(raid, "\n"))
	u.write("unfinished", head+strings.Join(raid[:4], "\n"))
	term := u.open(80, 24, "replay", "finished")
	term.waitFor("all pieces up")
	// The far flag stands on another piece, so it has its short name.
	term.waitFor("{FLG}", "{▁F▁}")
	term.press(">", ">")
	term.waitFor("3/13")
	term.press("v", "v")
	term.waitFor("as Bo saw it")
	term.waitUntil("one flag", func(screen string) bool {
		return strings.Count(screen, "FLG") == 1 && !strings.Contains(screen, "▁F▁")
	})

	term = u.open(80, 24, "replay", "unfinished")
	term.waitFor("as an onlooker")
	term.press("v", "b")
	term.waitFor("this war is unfinished")
	term.redraw()
	if strings.Contains(term.written(), "FLG") {
		t.Error("an unfinished war showed its ranks")
	}

	term = u.open(80, 24, "replay", ".")
	term.waitFor("unfinished")
	term.press("O", "unfinished", enter)
	term.waitFor("as an onlooker")
	term.redraw()
	if strings.Contains(term.written(), "FLG") {
		t.Error("an unfinished war showed its ranks when it was chosen in the file picker")
	}
}

func TestANewNameCountsAtOnceAndKeepsTheLayoutsOfNoName(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	term := u.open(80, 24, "war", "-two", "-d2=bot")
	term.press("f", "l", "K", "Old faithful", enter)
	term.waitFor("yours")
	// The first name is the answer to the first run's question, and the second is typed in the settings.
	for _, naming := range []struct{ name, before, after string }{{"Ann", "", enter}, {"Bob", "S\x15", "\t"}} {
		name := naming.name
		term = u.open(80, 24)
		term.waitFor("JADEWAR")
		term.press(naming.before + name + naming.after)
		term.waitFor("learn it", name)
		term.press("2", "l")
		term.waitFor("Layouts of "+name, "Old faithful")
	}
	term.press("d", "y")
	term.waitForGone("Old faithful")
}

func TestLayoutsBelongToAName(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("risky.txt", "B3618/2.5.4/72.13/9.4.5/6M7B2/MFM13")
	u.write("weak.txt", weak)
	term := u.open(80, 24, "war", "-two", "-rules=modern", "-p0=Ann", "-p2=Bo")
	term.waitFor("press 0")
	term.press("0", "l", "O", "risky.txt", enter)
	term.waitFor("the bomb at (0,0,0)")
	term.press("O", "weak.txt", enter, "l", "K", "Secret plan", enter)
	term.waitFor("Secret plan", "yours", weak)
	term.press("V", enter, "s", "2", "l")
	term.waitFor("Layouts of Bo")
	term.redraw()
	if screen := term.text(); strings.Contains(screen, "Secret plan") {
		t.Errorf("Bo is shown Ann's layout:\n%s", screen)
	}

	term = u.open(80, 24, "war", "-two", "-p0=Ann")
	term.waitFor("press 0")
	term.press("0", "l")
	term.waitFor("Secret plan")
	term.press("d", "y")
	term.waitForGone("Secret plan")
}

func TestCorrespondence(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	check(t, os.Chmod(u.home, 0o770))
	if out := u.output("jade", "challenge", "-size=3x4", "ann", "bo"); !strings.HasPrefix(out, "board 1\n") {
		t.Fatalf("the challenge printed:\n%s", out)
	}
	if info, err := os.Stat(filepath.Join(u.home, "boards", "1.txt")); err != nil || info.Mode().Perm() != 0o660 {
		t.Errorf("the board should follow the directory's permissions: %v, %v", info, err)
	}
	var accepted atomic.Int32
	var moves sync.WaitGroup
	for _, move := range []string{"A1x", "B1x", "C1x", "D1x", "A2x", "B2x"} {
		moves.Go(func() {
			if u.command("jade", "move", "1", "ann", move).Run() == nil {
				accepted.Add(1)
			}
		})
	}
	moves.Wait()
	if accepted.Load() != 1 {
		t.Fatalf("%d moves counted for one turn", accepted.Load())
	}
	for _, c := range [][2]string{
		{"undo 1 ann", "after 0 moves"},
		{"undo 1 ann", "no move of yours"},
		{"move 1 bo D1x", "not your turn"},
		{"move 1 eve D1x", "does not play on board 1"},
		{"move 2 ann D1x", "there is no board 2"},
		{"move 1 Ann d1X", "  A B C D\n 1 . . . x\n  2 . . . .\n"},
		{"undo 1 bo", "no move of yours"},
		{"move 1 bo C2x", "ann (Cross) to move"},
		{"undo 1 ann", "has been answered"},
		{"challenge -first=dee cy dee", "board 2"},
		{"resign 2 cy", "Parallel wins: cy resigned"},
		{"list", "board 1: ann (Cross) v bo (Parallel), 3x4, move 2, ann to move\nboard 2"},
	} {
		if out, stderr, _ := u.run(strings.Fields("jade " + c[0])...); !strings.Contains(out+stderr, c[1]) {
			t.Errorf("%s: want %q in:\n%s%s", c[0], c[1], out, stderr)
		}
	}
	term := u.open(80, 24, "jade", "open", "1", "ann")
	term.waitFor("1 D1x", "2 C2x")
	term.press(":B3x", enter)
	term.waitFor("bo to move")
	u.output("jade", "move", "1", "bo", "A3x")
	term.waitFor("Cross wins")
}

func TestALayoutInChinese(t *testing.T) {
	t.Parallel()
	const rows = "师连旅兵军\r\n排  团  营\r\n炸排  兵连\r\n司  营  团\r\n旅雷师炸排\r\n雷旗雷兵连\r\n"
	const codes = "73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13"
	u := newUser(t)
	gbk, err := simplifiedchinese.GBK.NewEncoder().String(rows)
	check(t, err)
	u.write("mine.txt", gbk)
	if out := u.output("convert", "mine.txt"); out != codes+"\n" {
		t.Errorf("convert printed %q", out)
	}
	for _, keys := range [][]string{
		{"l", "O", "mine.txt", enter},
		{":layout ", "\x1b[200~" + rows + "\x1b[201~", enter},
	} {
		player := newUser(t)
		player.write("mine.txt", gbk)
		term := player.open(80, 24, "war", "-two")
		term.waitFor("press 0")
		term.press("0")
		term.press(keys...)
		term.waitFor("press s to START WAR")
		term.press("l", "K", "Mine", enter)
		term.waitFor(codes)
	}
}

func TestAnAbandonedGameSaysSo(t *testing.T) {
	t.Parallel()
	// A QQ replay of two players with the same layout, whose one event is that the game was abandoned.
	replay := make([]byte, 412)
	copy(replay, "QQGame JQS")
	replay[26] = 1
	for i, colour := range []byte{0, 255, 2, 255} {
		replay[32+88*i] = colour
		for slot, code := range strings.ReplaceAll(raider, "/", "") {
			replay[32+88*i+28+slot] = byte(strings.IndexRune(". FMB987654321", code))
		}
	}
	u := newUser(t)
	u.write("fled.jgs", string(replay)+"\xf5\x05\x00\x06\x00\x00\x00\x00\x00\x00")
	u.write("fled.txt", u.output("convert", "fled.jgs"))
	for _, file := range []string{"fled.jgs", "fled.txt"} {
		for command, want := range map[string]string{
			"show":       "was abandoned",
			"convert":    "\n# abandoned",
			"show -json": `"over":false`,
		} {
			if out := u.output(append(strings.Fields(command), file)...); !strings.Contains(out, want) {
				t.Errorf("%s %s: want %q in\n%s", command, file, want, out)
			}
		}
		u.open(80, 24, "replay", file).waitFor("was abandoned", "all pieces up")
	}
	term := u.open(80, 24, "resume", "fled.txt")
	term.waitFor("press 0 to look")
	u.open(80, 24, "replay", "fled.txt").waitFor("as an onlooker")
}
