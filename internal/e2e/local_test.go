//go:build unix

package e2e

import (
	"fmt"
	"image"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	xterm "golang.org/x/term"

	"jadewar/fourstate"
)

// These are two layouts. The weak one has its flag and a Sapper at the end of a railway, along which the Marshal
// of the raider can fight its way.
const (
	raider = "73619/2.5.4/B2.13/8.4.5/6M7B2/MFM13"
	weak   = "17968/2.5.4/2B.73/3.4.5/21B6M/3F1MM"
)

// raid lists the moves of a two-player war in which seat 0 takes the flag.
var raid = []string{
	"(0,0,4) (2,0,0)", "(2,2,4) (2,1,3)", "(2,0,0) (2,1,0)", "(2,1,3) (2,2,4)", "(2,1,0) (2,2,0)", "(2,2,4) (2,1,3)",
	"(2,2,0) (2,3,0)", "(2,1,3) (2,2,4)", "(2,3,0) (2,4,0)", "(2,2,4) (2,1,3)", "(2,4,0) (2,4,1)", "(2,1,3) (2,2,4)",
	"(2,4,1) (2,5,1)",
}

// screenPosition returns where a point of a two-player war is drawn in an 80x24 terminal.
func screenPosition(p fourstate.Point, viewer int) image.Point {
	row, col := p.Grid(fourstate.Seat(viewer))
	return image.Pt(6+4*col+min(col, 1)+col/16, row+max(row-11, 0))
}

func arrowKeys(from, to fourstate.Point, viewer int) string {
	fromRow, fromCol := from.Grid(fourstate.Seat(viewer))
	toRow, toCol := to.Grid(fourstate.Seat(viewer))
	d := image.Pt(toCol-fromCol, toRow-fromRow)
	across := strings.Repeat(right, max(d.X, 0)) + strings.Repeat(left, max(-d.X, 0))
	if from.Field() != to.Field() && d.Y < 0 {
		d.Y += 2 // the middle has three rows where the grid has five
	}
	return strings.Repeat(down, max(d.Y, 0)) + strings.Repeat(up, max(-d.Y, 0)) + across
}

func TestJadeByMouseKeysAndTyping(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	term := u.open(80, 24, "jade", "-size", "3x3", "-p0", "Ann", "--p1=Bo", "-record=game.txt")
	term.waitFor("short diagonal")
	// The first row's number is beside the first cell, and those of the next rows show the pitch.
	a, pitch := term.find(" 1  "), term.find(" 2  ").Sub(term.find(" 1  "))
	cell := func(row, col int) image.Point { return a.Add(image.Pt(3+pitch.X*(1+2*col+row), pitch.Y*row)) }
	term.press(click(cell(1, 1)))
	term.waitFor("B2 is barred")
	term.press(click(cell(0, 0)), rightClick(cell(2, 0)))
	term.waitFor("1 A1x", "2 A3o")
	term.press("u")
	term.waitForGone("A3o")
	term.press(":a3O", enter, right, "o", click(term.find("hand [x] o").Add(image.Pt(9, 0))), click(cell(2, 2)))
	term.waitFor("3 B3o", "4 C3o")
	term.press(up, up, "x", left, "x")
	term.waitFor("Parallel wins", "★1")
	if shown := u.output("show", "game.txt"); !strings.Contains(shown, "Parallel wins") {
		t.Errorf("the record ends otherwise:\n%s", shown)
	}
	term.press("n")
	term.waitFor("Cross Bo", "★1", "Parallel Ann")
	term.press("R", "y")
	term.waitFor("Bo resigned")
	term.press("q", "y")
	if status := term.waitForExit(); status != 0 || !strings.Contains(u.read("game-2.txt"), "resign 0") {
		t.Errorf("status %d, and the second game is:\n%s", status, u.read("game-2.txt"))
	}
}

func TestWarByMouse(t *testing.T) {
	t.Parallel()
	term := newUser(t).open(80, 24, "-two", "-p0", "Ann", "-c0", "red", "-p2", "Bo")
	names := strings.Fields(". 1 2 3 4 5 6 7 8 9 MIN BMB FLG")
	for i, text := range []string{raider, weak} {
		seat := 2 * i
		term.press(click(term.find("press " + strconv.Itoa(seat) + " to look")))
		term.waitFor("Deploy your army", "FLG")
		term.press(click(term.find("C clear")))
		term.waitFor("BMB×2")
		term.redraw()
		layout, _ := fourstate.ParseLayout(text)
		var drags []string
		for slot, kind := range layout {
			if kind != fourstate.None {
				rip := term.findInRIP(fmt.Sprintf("%2s", names[kind]))
				drags = append(drags, drag(rip, screenPosition(fourstate.Seat(seat).Home(slot), seat)))
			}
		}
		term.press(drags...)
		term.waitFor("s START WAR")
		term.press(click(term.find("START WAR  ")))
	}
	for i, text := range raid {
		seat := i % 2 * 2
		move, _ := fourstate.ParseMove(text)
		look := term.find("press " + strconv.Itoa(seat) + " to look")
		term.waitForGone("MIN")
		term.press(click(look))
		if from, to := screenPosition(move.From, seat), screenPosition(move.To, seat); seat == 0 {
			term.press(drag(from, to))
		} else {
			term.press(click(from), click(to))
		}
		if i < len(raid)-1 {
			term.waitFor("move " + strconv.Itoa(i+1))
			term.press(click(term.find("PASS ON")))
		}
	}
	term.waitFor("Ann wins: Bo lost the flag", "n NEW GAME")
}

// findInRIP returns the position of a text in the bottom left corner of a war at 80x24. It does not wait.
func (term *terminal) findInRIP(text string) image.Point {
	const row, width = 12, 27
	for y, line := range strings.Split(term.text(), "\n")[row:] {
		if before, _, found := strings.Cut(line, text); found && len([]rune(before)) < width {
			return image.Pt(len([]rune(before)), row+y)
		}
	}
	term.Fatalf("no %s in:\n%s", text, term.text())
	return image.Point{}
}

func TestWarByKeys(t *testing.T) {
	t.Parallel()
	term := newUser(t).open(80, 24)
	term.waitFor("What is your name?")
	// The seventh choice on the Friends page is a war for two at this keyboard.
	term.press(enter, "\t", strings.Repeat(down, 6), enter)
	for i, layout := range []string{raider, weak} {
		term.waitFor("press " + strconv.Itoa(2*i) + " to look")
		term.press(strconv.Itoa(2 * i))
		term.waitFor("FLG")
		term.press("C", left, left, strings.NewReplacer("/", "", ".", "").Replace(layout), "s")
	}
	for i, text := range raid {
		seat := i % 2 * 2
		move, _ := fourstate.ParseMove(text)
		term.waitFor("press " + strconv.Itoa(seat) + " to look")
		term.press(strconv.Itoa(seat), arrowKeys(fourstate.At(seat, 0, 2), move.From, seat), enter,
			arrowKeys(move.From, move.To, seat), enter)
		if i < len(raid)-1 {
			term.waitFor("PASS ON", "move "+strconv.Itoa(i+1))
			term.press(" ")
		}
	}
	term.waitFor("ann wins")
	term.press("q", "y")
	// The set-up has kept the score, and gives the other player the first move.
	term.waitFor("At this keyboard")
	term.press(down, enter, "w", up)
	term.waitFor("1 won", "‹ Player 2")
}

func TestHeldKeysAndDoubleClicksRevealNothing(t *testing.T) {
	t.Parallel()
	term := newUser(t).open(80, 24, "war", "-two", "-debug")
	term.waitFor("press 0")
	term.press("0", "s", "2", "s", "0", ":(0,0,4) (2,0,0)", strings.Repeat(enter, 20))
	pass := term.find("PASS ON")
	term.redraw()
	seen := len(term.written())
	term.press(click(pass), click(pass), strings.Repeat(" ", 20), strings.Repeat(enter, 20), "0", "t")
	term.waitFor("Who is acting?")
	term.redraw()
	if since := term.written()[seen:]; strings.Contains(since, "FLG") || strings.Contains(since, "MIN") {
		t.Errorf("ranks were drawn after the keyboard was passed:\n%q", since)
	}
}

func TestTerminalIsRestored(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*terminal){
		"ctrl-c":  func(term *terminal) { term.press("\x03") },
		"sigterm": func(term *terminal) { check(term, term.cmd.Process.Signal(syscall.SIGTERM)) },
		"quit":    func(term *terminal) { term.press("q", "y") },
	} {
		t.Run(name, func(t *testing.T) {
			cooked := newUser(t).open(80, 24, "-version")
			cooked.waitForExit()
			term := newUser(t).open(80, 24, "jade")
			term.waitFor("Cross")
			end(term)
			term.waitForExit()
			term.waitUntil("the main screen", func(string) bool {
				tail := term.written()
				tail = tail[max(len(tail)-200, 0):]
				return strings.Contains(tail, "\x1b[?1049l") && strings.Contains(tail, "\x1b[?1003l") &&
					strings.Contains(tail, "\x1b[?25h")
			})
			want, _ := xterm.GetState(int(cooked.pty.Fd()))
			if got, err := xterm.GetState(int(term.pty.Fd())); err != nil || *got != *want {
				t.Errorf("the terminal's modes were left changed: %v", err)
			}
		})
	}
}

func TestSmallTerminalAndResize(t *testing.T) {
	t.Parallel()
	term := newUser(t).open(79, 24, "jade")
	term.waitFor("80x24", "79x24")
	term.press("x", "\x03")
	term.waitForExit()
	term = newUser(t).open(60, 20, "jade")
	term.waitFor("60x20")
	term.mu.Lock()
	term.screen.Resize(140, 45)
	term.mu.Unlock()
	check(t, pty.Setsize(term.pty, &pty.Winsize{Cols: 140, Rows: 45}))
	term.waitFor("▅▇   ▇▅")
}

func TestBadCommandLines(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("bad.txt", "game jade\n\nF6o\nF6x\n")
	for line, want := range map[string]struct {
		status int
		cause  string
	}{
		"":                     {1, "no terminal"},
		"jade -size=2x9":       {2, `"2x9" is not a board size`},
		"war -house=fog":       {2, `"fog" is not a house rule`},
		"-two -first=1":        {2, "seat 1 does not play"},
		"jade -p2 Cy":          {2, "seat 2 does not play"},
		"war -c0 mauvish":      {2, "not a colour"},
		"war -d1 robot":        {2, "not a player"},
		"war -clock":           {2, "needs a value"},
		"jade -two":            {2, "not a flag of jadewar jade"},
		"chess":                {2, "not a command"},
		"show":                 {2, "FILE"},
		"show missing.txt":     {1, "missing.txt: no such file"},
		"-json show bad.txt":   {1, "bad.txt: line 4: F6 is already taken"},
		"jade -record bad.txt": {1, "line 4"},
	} {
		_, stderr, status := u.run(strings.Fields(line)...)
		if status != want.status || !strings.Contains(stderr, want.cause) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("jadewar %s: status %d and %q, want %d and %q", line, status, stderr, want.status, want.cause)
		}
	}
}

func TestShowHidesRanks(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for name, enemy := range map[string]string{"a": weak, "b": "16879/2.4.5/23.7B/5.3.4/B1M62/M1MF3"} {
		u.write(name, "game war\nlayout 0 "+raider+"\nlayout 2 "+enemy+"\n"+strings.Join(raid[:1], "\n"))
	}
	for _, flags := range []string{"", "-json", "-as=0", "-as 0 -json", "-as=all", "-as=2"} {
		a, b := u.output(strings.Fields("show a "+flags)...), u.output(strings.Fields("show b "+flags)...)
		if mayDiffer := flags == "-as=all" || flags == "-as=2"; (a != b) != mayDiffer {
			t.Errorf("show %s:\n%s\n%s", flags, a, b)
		}
	}
}
