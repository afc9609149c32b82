package record

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

const annotated = `jadewar 2
game jade
size 3x4
first cross
player 1 Bo
# seat 1 is played by the hard bot

# a study
## a study
D1x  # a {strong} start # really
C2x
{
  C2o  # 切断
  B2x
  {
    B2o
  }
}
{
  A1o
}
B3x
A3x
# result: won by seat 0 (PLAYER 0)
`

func mustParse(t *testing.T, text string) *Record {
	t.Helper()
	r, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAStudyReadsBackHoweverItWasMailed(t *testing.T) {
	for _, text := range []string{
		annotated, "> " + strings.ReplaceAll(annotated, "\n", "\r\n> "),
		strings.Replace(annotated, "{\n  A1o\n}", "{a1o}", 1),
	} {
		if got := mustParse(t, text).AnnotatedText(); got != annotated {
			t.Errorf("%s\nbecame\n%s", text, got)
		}
	}
}

func TestOnlyVariationsNeedTheNewVersion(t *testing.T) {
	r := mustParse(t, annotated)
	if text := r.Text(); !strings.HasPrefix(text, "jadewar 1\n") || !strings.HasSuffix(text, "\nD1x\nC2x\nB3x\nA3x\n") {
		t.Errorf("the game alone is\n%s", text)
	}
	if r.Variations = nil; !strings.HasPrefix(r.AnnotatedText(), "jadewar 1\n") {
		t.Errorf("with comments alone it is\n%s", r.AnnotatedText())
	}
}

func TestFaultsInVariationsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"F6o\n{\nA1x\n":                        "line 2: this variation has no }",
		"F6o\n}\n":                             "line 2: there is no variation",
		"F6o\n{ {A1x} }\n":                     "line 2: a variation must follow",
		"F6o\nA1x\n{\nF6x\n}\n":                "line 4: F6",
		"F6o\n" + strings.Repeat("{A1x", 2000): "more than 1000 variations",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %s", text, err, want)
		}
	}
}

var shellSafe = regexp.MustCompile(`^[\w:=+@./-]+$`)

func TestEveryPositionHasATextThatReadsBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 5))
	house, _ := fourstate.ParseHouse("three-bombs,quiet-limit=30")
	var starts []*Record
	for _, rules := range []fourstate.Rules{{}, {Two: true, First: 2}, {Modern: true, House: house}} {
		r := New(games.War(rules))
		for i := range r.Sitting.Places {
			r.Sitting.Places[i].Layout = rules.Fill(fourstate.Layout{}, rng).String()
		}
		starts = append(starts, r)
	}
	starts = append(starts, New(games.Jade(jade.Rules{Size: jade.Size{Rows: 4, Cols: 12}, First: jade.Parallel})),
		mustParse(t, "game war\nset-by hand\nlayout 0 9(4,1,1) F(0,5,1)\nlayout 1 B(4,0,0) F(1,5,3)\n"+
			"layout 2 none\nlayout 3 1(0,0,0) F(3,5,1)"))
	for _, r := range starts {
		if err := r.Begin(); err != nil {
			t.Fatal(err)
		}
		for range 40 {
			again, err := Read(r.PositionText())
			if err != nil || !shellSafe.MatchString(r.PositionText()) ||
				!reflect.DeepEqual(again.Match.View(table.Referee), r.Match.View(table.Referee)) {
				t.Fatalf("%s reads back as %+v, %v", r.PositionText(), again, err)
			}
			step, legal := table.Step{Verb: table.Move}, r.Match.View(table.Referee).Legal
			if turn, _ := r.Match.Turn(); len(legal) == 0 || rng.IntN(20) == 0 {
				step = table.Step{Verb: table.Skip, Seat: turn}
			} else {
				step.Move = legal[rng.IntN(len(legal))]
			}
			_ = r.Apply(step) // It fails only once the game is over.
		}
	}
}

func TestAWarSetUpByHandMustBePossible(t *testing.T) {
	for army, want := range map[string]string{
		"9(4,1,1)":                   "needs its COLOURS",
		"F(0,5,1) M(0,5,0)":          "a piece that can move",
		"F(0,5,1) 9(4,1,1) 9(4,1,0)": "one MARSHAL too many",
		"F(0,5,1) 2(0,0,0) M(4,1,1)": "outside its own field",
		"F(0,5,1) 2(0,0,0) M(0,0,1)": "back two rows",
		"F(0,5,1) 2(2,0,0)":          "two pieces on (2,0,0)",
		"F(0,5,1) ?(0,0,0)":          "not a piece on an open point",
		"F(0,5,1) 2(1,0,0)":          "not a piece on an open point",
		"none":                       "each side needs an army",
	} {
		_, err := Parse([]byte("game war\nset-by hand\nlayout 2 F(2,5,1) 2(2,0,0)\nlayout 0 " + army))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", army, err, want)
		}
	}
}
