package record

import (
	"errors"
	"strings"
	"testing"
)

// checkList checks that a list gives the same steps in a file, and when it is pasted after that file's head.
func checkList(t *testing.T, head, list, want string) {
	t.Helper()
	start := mustParse(t, head)
	pasted, err := ParseMoves(list, start)
	if got := FormatSteps(start.Sitting.Setup, pasted.Steps); err != nil || got != want {
		t.Errorf("%q is pasted as %q, %v", list, got, err)
	}
	r, err := Parse([]byte(head + list + "\n"))
	if err != nil {
		t.Errorf("%q in a file: %v", list, err)
	} else if got := FormatSteps(r.Sitting.Setup, r.Steps[len(start.Steps):]); got != want {
		t.Errorf("%q in a file is read as %q", list, got)
	}
}

func TestJadeListsAsPeopleWriteThem(t *testing.T) {
	const want = "F6o\nA4x\n"
	for _, list := range []string{
		"F6o A4x", "F6o\nA4x", "F6o\rA4x\r", "F6o, A4x.", "F6o；A4x。", "1、F6o 2、A4x", "1. F6o 2. A4x 3.",
		"1.F6o.2.A4x", "1. F6o 1... A4x", "(1) F6o (2) A4x", "[1] F6o\n[2] A4x", "第1手 F6o\n第2手：A4x",
		"1 - F6o\n2 - A4x", "F6o/A4x", "F6o-A4x", "F6o -> A4x", "F6o→A4x", "F6o+A4x", "- F6o\n- A4x",
		"* F6o\n* A4x", "| 1 | F6o | A4x |", "F6o!! A4x?!", "F6o (a fine start to the game) A4x", "> F6o\n> A4x",
		"1\tF6o\n2\tA4x", "F6o A4x 1-0", "\x1b[32mF6o\x1b[0m\n\x1b[1mA4x\x1b[0m",
	} {
		checkList(t, "game jade\n", list, want)
		r, err := Parse([]byte(list + "\n"))
		if err != nil || FormatSteps(r.Sitting.Setup, r.Steps) != want {
			t.Errorf("%q with no header is read as %+v, %v", list, r, err)
		}
	}
}

func TestWarListsAsPeopleWriteThem(t *testing.T) {
	head, _, _ := strings.Cut(cleanWar, "(0,0,2)")
	for _, list := range []string{
		"(0,0,2) (4,2,1) (2,0,2) (4,2,1)", "1. (0,0,2)-(4,2,1), 2. (2,0,2)-(4,2,1) both.",
		"(1) (0,0,2)→(4,2,1)\n(2) (2,0,2)→(4,2,1)*", "(0,0,2) (4,2,1)?! (2,0,2) (4,2,1)?? both",
		"- (0,0,2) (4,2,1) (scouts)\n- (2,0,2) (4,2,1) both! ＃同归于尽", "1、（0，0，2）（4，2，1）；2、（2，0，2）（4，2，1）",
	} {
		checkList(t, head, list, "(0,0,2) (4,2,1)\n(2,0,2) (4,2,1) both\n")
	}
}

func TestAPastedListGoesOnFromThePositionAndLeavesItAlone(t *testing.T) {
	const head = "size 5x6\nC3o\nD2x\n"
	checkList(t, head, "3. A1o 4. B5x", "A1o\nB5x\n")
	start := mustParse(t, head)
	for list, cause := range map[string]string{
		"A1o C3x": "C3", "A1o\nB5": "line 2", "A1o {B5z}": "not a move", "hello": "hello", someLayout: "layout",
	} {
		_, err := ParseMoves(list, start)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", list, err, cause)
		}
	}
	if _, err := ParseMoves("A1o", start); err != nil {
		t.Errorf("a refused list changed the position: %v", err)
	}
}

func TestAWholeGameIsNotAListOfMoves(t *testing.T) {
	for _, start := range []*Record{nil, mustParse(t, "F6o")} {
		for _, text := range []string{cleanJade, cleanWar, printedBoard, "jade:size=3x4:B2x", "Title\nsize 5x5\nZ9x"} {
			if _, err := ParseMoves(text, start); !errors.Is(err, ErrWholeGame) {
				t.Errorf("%q: got %v", text, err)
			}
		}
	}
}

func TestALayoutInATable(t *testing.T) {
	var table strings.Builder
	table.WriteString("| row | a | b | c | d | e |\n")
	for i, row := range strings.Split(someLayout, "/") {
		cells := strings.Join(strings.Split(row, ""), " | ")
		table.WriteString("|---|---|\n| " + string(rune('1'+i)) + " | " + cells + " |\n")
	}
	if l, err := ParseLayout([]byte(table.String())); err != nil || l.String() != someLayout {
		t.Errorf("got %v, %v", l, err)
	}
}
