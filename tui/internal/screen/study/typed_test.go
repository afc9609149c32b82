package study

import (
	"strings"
	"testing"
)

func TestAListOfMovesIsPlayedOnTheBoardThatIsShown(t *testing.T) {
	for _, list := range []string{"A1o B5x", "A1o\rB5x", "3. A1o 4. B5x", "A1o, B5x", "A1o?! # why\r\nB5x\r\n"} {
		for _, inPrompt := range []bool{false, true} {
			r, s := show(t, "size 5x6\n# a study\nC3o\nD2x\n")
			if inPrompt {
				r.Press(":")
			}
			r.Paste(list)
			if inPrompt {
				r.Press("\r")
			}
			if got := s.study.RecordAt(s.node()).PositionText(); got != "jade:size=5x6:first=cross:C3o+D2x+A1o+B5x" {
				t.Errorf("%q gives %s", list, got)
			}
		}
	}
}

func TestAListWithAFaultPlaysNothingAndSaysWhy(t *testing.T) {
	r, s := show(t, "size 5x6\n# a study\nC3o\nD2x\n")
	r.Paste("A1o\rB5")
	r.Shows("line 2", "not a move")
	if s.node().Number != 2 {
		t.Errorf("the board is at move %d", s.node().Number)
	}
}

func TestTheCommentEditorKeepsALongCommentAndItsLines(t *testing.T) {
	long := strings.Repeat("好", 2000)
	r, s := show(t, "# "+long+"\n# second\nF6o\n")
	r.Press("c")
	r.Paste(" line\rthird")
	r.Shows("second line¶third")
	r.Press("\r")
	if got := s.study.Root.Comment; got != long+"\nsecond line\nthird" {
		t.Errorf("the comment ends in %q", strings.TrimLeft(got, "好"))
	}
}
