package console

import (
	"image"
	"strings"
	"testing"
)

func TestOnlyWhatHasChangedIsWritten(t *testing.T) {
	first := Picture{Lines: "a\nb\nc", Title: "t", Mouse: true}
	got := string(appendChanges(nil, nil, first))
	if !strings.Contains(got, mouseOn) || !strings.Contains(got, "\x1b]2;t\a") ||
		strings.Count(got, "\r") != 3 {
		t.Errorf("the first picture is written as %q", got)
	}
	for want, next := range map[string]Picture{
		"":                      first,
		"\x1b[2;1HB\r\x1b[1;2H": {Lines: "a\nB\nc", Title: "t", Mouse: true, Caret: &image.Point{1, 0}},
		mouseOff:                {Lines: first.Lines, Title: "t"},
	} {
		if got := string(appendChanges(nil, &first, next)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
