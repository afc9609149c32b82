package record

import (
	"errors"
	"testing"

	"jadewar/table"
)

func TestClocksAndTermsAreKept(t *testing.T) {
	const file = "jadewar 2\ngame jade\nsize 9x11\nfirst cross\nclock 5m+3s\nfair forfeit,swap\n\n" +
		"F6o [4m57.25s]\nA4x [5m1s]\nresign 0 timed-out\n"
	r := mustParse(t, file)
	if r.Text() != file || r.Steps[0].LeftMillis != 297_250 || r.Match.View(0).Defeats[0].Cause != table.TimedOut {
		t.Errorf("read %+v, and wrote\n%s", r.Steps, r.Text())
	}
	if position := r.PositionText(); position != "jade:size=9x11:first=cross:F6o+A4x+resign_0" {
		t.Errorf("its position is %s", position)
	}
	torn := mustParse(t, "game jade\nclock 5m+3s\nF6o [4m57.25s]\nA4x [5m")
	if len(torn.Steps) != 1 || torn.TruncatedLine == 0 {
		t.Errorf("a half-written clock gives %+v", torn.Steps)
	}
}

func TestWhatTermsAddIsToldFromATitle(t *testing.T) {
	const war = "layout 0 73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13\nlayout 2 73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13\n"
	for _, text := range []string{
		"game jade\nresign 0 left\n", war + "surrender 0 timed-out\n", war + "skip 0 [5s]\n", "Fair play\nF6o\n",
		"fair swap, strict\nF6o\n",
	} {
		if r := mustParse(t, text); len(r.Steps) != 1 || r.Sitting.Terms.Strict != (text[0] == 'f') {
			t.Errorf("%q gives %+v", text, r)
		}
	}
}

func TestClocksAsPeopleWriteThem(t *testing.T) {
	for typed, want := range map[string]string{
		"60": "1m0s", "0": "", "5m+3s": "5m+3s", "5+3": "5m+3s", "90s + 0": "1m30s+0s", "1h+30s": "1h+30s",
		"0s+3s": "", "5m+": "", "5m+-1s": "", "soon": "",
	} {
		var s table.Sitting
		err := SetClock(&s, typed)
		got := FormatClock(s.Clock, s.Terms)
		if got != want || errors.Is(err, errBadClock) != (want == "" && typed != "0") {
			t.Errorf("%q is %q, %v", typed, got, err)
		}
	}
}
