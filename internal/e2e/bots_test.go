//go:build unix

package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"jadewar/internal/engine"
)

func TestANewcomerPlaysBotsFromTheMenu(t *testing.T) {
	t.Parallel()
	term := newUser(t).open(80, 24)
	term.waitFor("What is your name?", "ann")
	term.press(enter, right, right, enter, down, left, left, left)
	term.waitFor("easy bot")
	term.press("s", "h")
	term.waitFor("Hint: ")
	term.press(enter)
	// The bot's turn may be too short to be drawn, so this waits for its move, which is the second in the list.
	term.waitForMatch(`\b2 [A-Z]\d+[xo]`)
	term.waitFor("Easy bot", "ann to move")
	term.press("u")
	term.waitForGone("Last move")
	term.press("q", "y", esc)
	term.waitFor("1 play: level 2")

	term.press("2", "f", "s")
	term.waitFor("Your move")
	term.press("h")
	term.waitFor("Hint: ")
	term.press(enter)
	term.waitFor("move 4")
	if strings.Contains(term.written(), "Pass the keyboard") {
		t.Error("one person was asked to pass the keyboard")
	}
}

func TestHintIsRepeatableAndCannotPeek(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("jade", "size 3x4\nD1x C2x B3x")
	if got := u.output("hint", "jade", "-level=easy"); got == "A3x\n" || len(got) != 4 {
		t.Errorf("Parallel's hint is %q", got)
	}
	u.write("a", "game war\nlayout 0 "+raider+"\nlayout 2 "+weak)
	u.write("b", "game war\nlayout 0 "+raider+"\nlayout 2 "+raider)
	a, b := u.output("hint", "a", "-sims=200", "-seed=5"), u.output("hint", "b", "-sims", "200", "-seed", "5")
	if a != b || !strings.Contains(u.output("show", "a", "-as=0", "-json"), strings.TrimSpace(a)) {
		t.Errorf("the hints are %q and %q", a, b)
	}
}

func TestAnalyseIsRepeatableAndCannotPeek(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("a", "game war\nlayout 0 "+raider+"\nlayout 2 "+weak)
	u.write("b", "game war\nlayout 0 "+raider+"\nlayout 2 "+raider)
	analyse := func(args ...string) (a engine.Analysis, printed string) {
		printed = u.output(append([]string{"analyse", "-json", "-sims=40", "-seed=5"}, args...)...)
		if err := json.Unmarshal([]byte(printed), &a); err != nil {
			t.Fatal(err)
		}
		return a, printed
	}
	a, first := analyse("a", "-as=0")
	if _, second := analyse("b", "-as=0"); first != second || len(a.Moves) == 0 || len(a.Odds) != 25 {
		t.Errorf("the analyses are %s and %s", first, second)
	}
	if a, printed := analyse("a", "-as=2"); a.Seat != 2 || !strings.Contains(printed, `"moves":[]`) {
		t.Errorf("the seat that waits has %s", printed)
	}
	u.write("jade", "size 3x3\nA1x")
	onTurn, _ := analyse("jade")
	waiting, _ := analyse("jade", "-as=0")
	if onTurn.Seat != 1 || onTurn.Proved == "" || waiting.Proved == "" || onTurn.Chance+waiting.Chance != 1 {
		t.Errorf("a small board gives %+v and %+v", onTurn, waiting)
	}
}

func TestReviewIsRepeatableAndTakesAPosition(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("war", "game war\nlayout 0 "+raider+"\nlayout 2 "+weak+"\n"+strings.Join(raid[:4], "\n"))
	if _, stderr, status := u.run("review", "war"); status != 2 || !strings.Contains(stderr, "-as") {
		t.Errorf("an unfinished war gave status %d and %q", status, stderr)
	}
	var review engine.Review
	printed := u.output("review", "war", "-as=0", "-json", "-sims=20", "-seed=3")
	if err := json.Unmarshal([]byte(printed), &review); err != nil || len(review.Moves) != 2 ||
		review.Moves[1].Number != 3 ||
		printed != u.output("review", "war", "-as=0", "-json", "-sims=20", "-seed=3") {
		t.Errorf("got %s, %v", printed, err)
	}
	const position = "jade:size=3x4:D1x+C2x+B3x"
	for command, want := range map[string]string{
		"review":  "proved from move 1",
		"hint":    "\n",
		"show":    "after 3 moves",
		"convert": "\nC2x\n",
		"analyse": "Seat 1",
	} {
		if got := u.output(command, position); !strings.Contains(got, want) {
			t.Errorf("%s printed %q", command, got)
		}
	}
	u.open(80, 24, "resume", position).waitFor("3 B3x")
}
