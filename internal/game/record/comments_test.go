package record

import (
	"maps"
	"strings"
	"testing"
)

const commentsEverywhere = `jadewar 1
game jade  # the club's usual
size 9x11  # 标准
first cross
colour 0 #ff0000  # red

## Club night
##
## a study
F6o  # ?! first line
#
#   an indented line
## result: unclear
A4x  # the main line
{  # first note
  # second note
  E7x
  G5o  # that line loses
}
C8x
`

func TestCommentsAreWrittenBackWhereTheyStood(t *testing.T) {
	want := strings.Replace(commentsEverywhere, "jadewar 1", "jadewar 2", 1)
	if got := mustParse(t, commentsEverywhere).AnnotatedText(); got != want {
		t.Errorf("the file became\n%s", got)
	}
}

func TestLongCommentsAreKeptWhole(t *testing.T) {
	for _, comment := range []string{
		strings.Repeat("y", 999) + "Z",
		strings.Repeat("好", 5000) + "\n第二段",
		strings.Repeat("a line of a long note\n", 50000) + "the end",
	} {
		r := mustParse(t, "F6o # "+strings.ReplaceAll(comment, "\n", "\n# ")+"\nA4x\n")
		again := mustParse(t, r.AnnotatedText())
		if r.Comments[1] != comment || again.Comments[1] != comment {
			t.Errorf("of %d bytes, %d came back", len(comment), len(again.Comments[1]))
		}
	}
}

func TestEachCommentGoesToItsMove(t *testing.T) {
	for text, want := range map[string]map[int]string{
		"F6o\u3000＃\u3000好棋":                  {1: "好棋"},
		"F6o A4x ＃好棋":                         {2: "好棋"},
		"F6o＃好棋\n＃再说一句\nA4x#good":             {1: "好棋\n再说一句", 2: "good"},
		"F6o // see http://a.example/#top":    {1: "see http://a.example/#top"},
		"F6o?! A4x ?? # why\nB2o！":            {1: "?!", 2: "?? why", 3: "!"},
		"F6o! [4m] A4x [3m] ?":                {1: "!", 2: "?"},
		"1. F6o {A Good Start} 2. A4x（太早）B2o": {1: "A Good Start", 2: "太早"},
		"F6o A4x { # no moves\n} B2o":         {2: "no moves"},
		"F6o A4x {} # after nothing":          {2: "after nothing"},
		"F6o A4x {E7x} B2o # main":            {3: "main"},
		"F6o A4x {E7x}\n# main":               {2: "main"},
		"F6o A4x {E7x} # not main":            {},
		"F6o A4x resign 1-0":                  {3: "1-0"},
		"F6o\n# result: a draw\n":             {1: "result: a draw"},
		"F6o resign\n# result: Bo was tired":  {2: "result: Bo was tired"},
		"F6o resign\n# result: won by se":     {},
		"Club night\n# round 2\nF6o":          {0: "Club night\nround 2"},
		"size 5x5\nsize 5x5 # again\nA1x":     {0: "size: again"},
	} {
		r, err := Parse([]byte(text))
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if !maps.Equal(r.Comments, want) {
			t.Errorf("%q has the comments %#v, want %#v", text, r.Comments, want)
		}
	}
}

func TestACommentAfterABraceBelongsToTheVariation(t *testing.T) {
	for _, text := range []string{"F6o A4x {E7x # weak\n} # it loses\nC8x", "F6o A4x ｛E7x ＃weak\n｝ (it loses) C8x"} {
		r := mustParse(t, text)
		if got := r.Variations[1][0].Comments[1]; got != "weak\nit loses" || r.Comments != nil {
			t.Errorf("%q: the variation has %q, and the main line %v", text, got, r.Comments)
		}
	}
}

func TestACommentOnAHeaderThatIsNotWrittenIsKept(t *testing.T) {
	file := strings.Replace(cleanWar, "first 0", "players 2 # a duel", 1)
	file = strings.Replace(file, "MFM13", "MFM13 ＃ 常用", 1)
	got := mustParse(t, file).AnnotatedText()
	if !strings.Contains(got, "## players: a duel\n") || !strings.Contains(got, "MFM13  # 常用\n") {
		t.Errorf("the file became\n%s", got)
	}
}
