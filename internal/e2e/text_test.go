//go:build unix

package e2e

import (
	"strings"
	"testing"
)

func TestConvertKeepsTheCommentsOfAGameThatIsNotAStudy(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("game.txt", "Club night\ngame jade # round 2\nF6o?! # bold\nA4x ＃好棋\n")
	out := u.output("convert", "game.txt")
	for _, want := range []string{"## Club night\n", "game jade  # round 2\n", "F6o  # ?! bold\n", "A4x  # 好棋\n"} {
		if !strings.Contains(out, want) {
			t.Errorf("%q is missing from\n%s", want, out)
		}
	}
}

func TestALayoutWithNumberedRowsIsPasted(t *testing.T) {
	t.Parallel()
	const paste = "\x1b[200~1. 73618\r2. 2.5.4\r3. B2.13\r4. 9.4.5\r5. 6M7B2\r6. MFM13\r\x1b[201~"
	for _, keys := range [][]string{{"l", paste}, {"l", "O", paste, enter}, {":layout ", paste, enter}} {
		term := newUser(t).open(80, 24, "war", "-two")
		term.waitFor("press 0")
		term.press("0")
		term.press(keys...)
		term.waitFor("press s to START WAR")
		term.press("l", "K", "Mine", enter)
		term.waitFor("73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13")
	}
}
