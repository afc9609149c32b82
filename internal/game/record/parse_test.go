package record

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"jadewar/jade"
	"jadewar/table"
)

const cleanJade = `jadewar 1
game jade
size 9x11
first cross
player 0 张伟 #1
colour 0 #ff0000
player 1 Bo

F6o
A4x
B2o
undo 0
resign 0
`

const cleanWar = `jadewar 1
game war
rules classic
house no-front-bomb
first 0
player 0 Ann
layout 0 73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13
layout 2 81637/4.5.2/31.2B/5.4.9/2B7M6/31MFM

(0,0,2) (4,2,1)
(2,0,2) (4,2,1) both
skip 0
surrender 2
`

func encoded(e encoding.Encoding) func(string) string {
	return func(s string) string {
		out, _ := e.NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
		return out
	}
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func prefixed(prefix string) func(string) string { return func(s string) string { return prefix + s } }

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, change := range map[string]func(string) string{
		"clean":           replacing(),
		"CRLF":            replacing("\n", "\r\n"),
		"CR":              replacing("\n", "\r"),
		"BOM":             prefixed("\ufeff"),
		"UTF-16":          encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 BE, bare": encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"GBK":             encoded(simplifiedchinese.GBK),
		"letter case": replacing("game jade", "GAME Jade", "F6o", "f6O", "MFM", "mfm", "both", "BOTH", "resign",
			"Resign", "classic", "Classic"),
		"tabs":            replacing("size ", "size\t", "player 0 ", "player\t0\t", ") (", ")\t(", "skip ", "skip\t"),
		"blank lines":     replacing("\n", "  \n\n"),
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"mail quoting": func(s string) string {
			return "On Monday, Bo wrote:\n> > " + strings.ReplaceAll(s, "\n", "\n> > ")
		},
		"a title":      prefixed("Game 3\nFirst game of the club's Q3 ladder, 2026-05-01\n四国军棋\n=====\n"),
		"comments":     replacing("F6o", "F6o # hm", "#ff0000", "#ff0000 # red", "game war", "# note\ngame war  #1"),
		"move numbers": replacing("F6o\nA4x\n", "1. F6o 2.A4x\n3) ", "(2,0,2)", "2. (2,0,2)"),
		"one line":     replacing("F6o\nA4x\nB2o\n", "F6o, A4x B2o ", "(4,2,1)\n", "(4,2,1) moves "),
		"sizes":        replacing("9x11", "9×11"),
		"colons":       replacing("size 9x11", "Size: 9 X 11", "rules ", "rules = "),
		"arrows":       replacing("(0,0,2) (4,2,1)", "(0, 0, 2) -> (4, 2, 1)", "(2,0,2) (4,2,1)", "（2，0，2）→（４，２，１）"),
	} {
		for _, clean := range []string{cleanJade, cleanWar} {
			if r, err := Parse([]byte(change(clean))); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if r.Text() != clean || r.TruncatedLine != 0 {
				t.Errorf("%s: read as\n%s", name, r.Text())
			}
		}
	}
}

func TestMovesAloneAreJade(t *testing.T) {
	r, err := Parse([]byte("F6o,A4x"))
	if err != nil || len(r.Steps) != 2 || r.Game.Setup().Options["size"] != "9x11" {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	war := func(old, changed string) string { return strings.Replace(cleanWar, old, changed, 1) }
	for _, c := range []struct {
		file  string
		line  int
		cause string
	}{
		{"", 1, "no game"},
		{"Dear Bo,\nsee you soon\n", 1, "no game"},
		{"jadewar 3\nnew things\n", 1, "format version 3"},
		{"gmae jade\nF6o\n", 1, "did you mean game"},
		{"sise 7x7\ngame jade\n", 1, "did you mean size"},
		{"board 7x7\nF6o\n", 1, "did you mean size"},
		{"playr 0 Ann\ngame jade\n", 1, "did you mean player"},
		{"game chess\n", 1, "not a game"},
		{"game jade\nfrist parallel\nF6o\n", 2, "did you mean first"},
		{"F6\nA4x\n", 1, "not a move"},
		{"F60\nA4x\n", 1, "not a move"},
		{"F6 o\nA4x\n", 1, "not a move"},
		{"1. F6z 2. A4x\nB2o\n", 1, "not a move"},
		{"1. F6z.\n2. A4x.\n3. B2x\n", 1, "not a move"},
		{"F6oo\nA4x\n", 1, "not a move"},
		{"F6-o\nA4x\n", 1, "not a move"},
		{"(F6o)\nA4x\n", 1, "not a move"},
		{"F6\u043e\nA4x\n", 1, "not a move"},
		{"F6o! what a start that was\nA4x\n", 1, "not a move"},
		{"size 5x5 board\nA4x\n", 1, "not a board size"},
		{"first-parallel\nA4x\n", 1, "did you mean first"},
		{"F6o\nF6z", 2, "not a move"},
		{"F6o\nsize 7x7\n", 2, "above the moves"},
		{"size 7x7\nsize 5x5\n", 2, "on line 1"},
		{"F6o\nresign cross\n", 2, "number of a seat"},
		{"F6o\nundo\n", 2, "number of a seat"},
		{"F6o\nresign 0\nA1x\n", 3, "over"},
		{"game jade\nrules modern\n", 2, "has no rules"},
		{"game war\n(0,0,2) (4,2,1)\n", 2, "no layouts"},
		{war("both", "wins"), 11, "is both, not wins"},
		{war("skip 0", "skip 2"), 12, "not on turn"},
		{war("layout 2", "layout 1"), 8, "seat 2 has no layout"},
		{war("73618/2.5.4/B", "B3618/2.5.4/7"), 7, "the BOMB at (0,0,0)"},
		{war("(4,2,1)", "(4,3,1)"), 10, "no point (4,3,1)"},
		{war("first 0", "first 1"), 5, "seat 1 does not play"},
	} {
		_, err := Parse([]byte(c.file))
		fault, ok := errors.AsType[*LineError](err)
		if !ok || fault.Line != c.line || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q: got %v, want line %d and %q", c.file, err, c.line, c.cause)
		}
	}
}

func TestAPlainResignationIsTheSeatOnTurns(t *testing.T) {
	writtenJade, _, _ := strings.Cut(cleanJade, "A4x")
	writtenWar, _, _ := strings.Cut(cleanWar, "skip")
	const torn = -1
	for file, want := range map[string]int{
		"1.e5x 2.c7o 3.g3x 4.resign\n":  1,
		"1.e5x 2.c7o 3.g3x 4.resign":    1,
		"F6o\nA4x\nresign":              0,
		"F6o\nresign ":                  1,
		"F6o\r\n2. Resigns. # oh\r\n":   1,
		"game jade\nresign":             0,
		"jadewar 1\ngame jade\nF6o\n认输": 1,

		writtenJade + "resign\n":                                 1,
		writtenJade + "surrender":                                1,
		writtenWar + "resign":                                    0,
		writtenWar[len("jadewar 1\n"):] + "surrender":            0,
		strings.ReplaceAll(writtenJade, "\n", "\r\n") + "resign": 1,

		writtenJade + "resign":   torn,
		writtenJade + "resign ":  torn,
		writtenWar + "surrender": torn,
	} {
		r, err := Parse([]byte(file))
		if err != nil {
			t.Errorf("%q: %v", file, err)
			continue
		}
		got := torn
		if defeats := r.Match.View(table.Referee).Defeats; len(defeats) == 1 {
			got = defeats[0].Seat
		}
		if got != want || (r.TruncatedLine > 0) != (want == torn) {
			t.Errorf("%q: seat %d gave up and line %d is torn, want %d", file, got, r.TruncatedLine, want)
		}
	}
}

func TestAHugeLineIsRefusedAtItsFirstBadMove(t *testing.T) {
	for _, move := range []string{"F6o ", "F6o,", "Ｆ６ｏ　", "1. F6o "} {
		for _, above := range []string{"", "game jade\n"} {
			data := []byte(above + strings.Repeat(move, 12<<20/len(move)))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := Parse(data)
			runtime.ReadMemStats(&after)
			// One copy is made, as a string.
			if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, jade.ErrTaken) || used > 13<<20 {
				t.Errorf("%q: got %v, with %d MB", move, err, used>>20)
			}
		}
	}
}

func TestALongLineIsReadWhole(t *testing.T) {
	const rounds = 1000
	r, err := Parse([]byte(strings.Repeat("１２．　Ｆ６ｏ,  undo 0; ", rounds) + strings.Repeat(" ", 3*lookahead) + "resign"))
	if err != nil || len(r.Steps) != 2*rounds+1 {
		t.Errorf("got %v", err)
	}
}

func BenchmarkHugeBadLine(b *testing.B) {
	data := []byte(strings.Repeat("F6o ", 3<<20))
	for b.Loop() {
		_, _ = Parse(data)
	}
}
