//go:build unix

package e2e

import (
	"strings"
	"testing"
)

func TestANewcomerPlaysBotsFromTheMenu(t *testing.T) {
	t.Parallel()
	term := newUser(t).open(80, 24)
	term.see("Play Jade")
	term.press(enter, right, enter, "e", "h")
	term.see("Hint: ")
	term.press(enter)
	term.see("Easy bot to move")
	term.see("ann to move")
	term.press("u")
	term.lose("Last move")
	term.press("q", "y", esc)
	term.see("Play the war")

	term.press(down, enter, right, enter, "n", "f", "s")
	term.see("Your move")
	term.press("h")
	term.see("Hint: ")
	term.press(enter)
	term.see("move 4")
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
