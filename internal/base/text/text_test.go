package text

import "testing"

func TestCleanLeavesOnlyText(t *testing.T) {
	for in, want := range map[string]string{
		"plain 你好":              "plain 你好",
		"a\x1b[2Jb":             "ab",
		"a\x1b]0;title\x07b":    "ab",
		"a\u009b31mb":           "a31mb",
		"a\u202eb\u2066c\u200f": "abc",
		"a\r\nb\tc\u2028d":      "a b c d",
		"bell\x07\x00\x7f\xff":  "bell",
		"👩\u200d🚀":              "👩\u200d🚀",
		"0123456789abcdef":      "0123456789ab",
	} {
		if got := Clean(in, 12); got != want {
			t.Errorf("Clean(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestFold(t *testing.T) {
	if got, want := Fold("（０，１、２）\u3000Ｆ６Ｏ 9×11"), "(0,1,2) f6o 9x11"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNarrowGivesTheKeysThatWerePressed(t *testing.T) {
	if got, want := ToHalfWidth("１０。０．１：Ａb【】？——、“”\u3000张"), `10.0.1:Ab[]?--/"" 张`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
