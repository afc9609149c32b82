package warview

import (
	"strings"
	"testing"

	"jadewar/fourstate"
	"jadewar/tui/internal/canvas"
)

func kindsWithCodes(codes string) (kinds fourstate.Kinds) {
	for code := range strings.SplitSeq(codes, "") {
		kind, _ := fourstate.ParseKind(code)
		kinds |= 1 << kind
	}
	return kinds
}

func TestAGuessSumsUpWhatAPieceCanBe(t *testing.T) {
	cases := []struct{ codes, english, chinese string }{
		{codes: "7", english: "7", chinese: "师 长"},
		{codes: "789", english: "≥7", chinese: "≥师"},
		{codes: "789M", english: "≥7M", chinese: "≥师雷"},
		{codes: "7B", english: "7/B", chinese: "师/炸"},
		{codes: "12345", english: "≤5", chinese: "≤团"},
		{codes: "456", english: "4-6", chinese: "营-旅"},
		{codes: "MF", english: "M/F", chinese: "雷/旗"},
		{codes: "789B"},
		{codes: "123456789"},
	}
	for _, c := range cases {
		english := plainEnglish.Guess(kindsWithCodes(c.codes), 3, false)
		chinese := plainChinese.Guess(kindsWithCodes(c.codes), 5, false)
		if english != c.english || chinese != c.chinese {
			t.Errorf("%s is written %q and %q, want %q and %q", c.codes, english, chinese, c.english, c.chinese)
		}
	}
}

func TestEveryGuessFitsItsTile(t *testing.T) {
	for possible := fourstate.Kinds(0); possible < 1<<fourstate.Hidden; possible += 1 << fourstate.Sapper {
		for names := range letters {
			for width := 2; width <= 5; width++ {
				if guess := names.Guess(possible, width, false); canvas.Width(guess) > width {
					t.Fatalf("%v is written %q in %d columns", possible.List(), guess, width)
				}
			}
		}
	}
}

func TestTheReleasedStylesRemain(t *testing.T) {
	for names, want := range map[Names]string{English: "7MGN", Chinese: "7 师", plainEnglish: "7", plainChinese: "师长"} {
		if got := names.Of(fourstate.MajorGeneral, 4); got != want {
			t.Errorf("style %d writes %q, want %q", names, got, want)
		}
	}
}
