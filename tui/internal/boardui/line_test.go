package boardui_test

import (
	"strings"
	"testing"

	"jadewar/tui/internal/boardui"
)

func TestPastedLinesDoNotRunTogether(t *testing.T) {
	for _, pasted := range []string{"one\rtwo\r", "one\r\ntwo", "one\ntwo\n"} {
		r := show(t, &sheet{})
		input := boardui.NewInput("", 20)
		r.Board.Prompt("Name", "Who?", input, func(string) {})
		r.Paste(pasted)
		if input.Value() != "one two" {
			t.Errorf("%q became %q", pasted, input.Value())
		}
	}
}

func TestAnInputSaysWhenTextDoesNotFit(t *testing.T) {
	const warning = "Only 5 characters fit"
	r := show(t, &sheet{})
	r.Board.Prompt("Name", "Who?", boardui.NewInput("", 5), func(string) {})
	r.Paste("abcdefg")
	r.Shows("abcde", warning)
	r.Press("\bx")
	r.Shows("abcdx", "!"+warning)
	r.Press("y")
	r.Shows(warning)
	r.Press("\x1b")
	r.Shows("!" + warning)
}

func TestAPasteThatIsNotUsedSaysSo(t *testing.T) {
	r := show(t, &sheet{})
	r.Paste("F6o")
	r.Shows("nothing here takes pasted text")
	input := boardui.NewTextInput("")
	r.Board.Prompt("Comment", "What?", input, func(string) {})
	r.Paste(strings.Repeat("x", boardui.LongestPaste))
	r.Shows("too long to paste")
	if input.Value() != "" {
		t.Error("a part of the paste was used")
	}
}
