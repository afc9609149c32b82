package pipe

import (
	"strings"
	"testing"

	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

func TestEachLineIsAnsweredInTurn(t *testing.T) {
	tab, err := table.Open(table.Config{Game: games.Jade(jade.Rules{Size: jade.Size{Rows: 3, Cols: 4}})})
	if err != nil {
		t.Fatal(err)
	}
	defer tab.Close()
	var out strings.Builder
	lines := "\ufeffd1x\r\n\nC2x\n" + strings.Repeat("x", 2*maxLineLength) + "\nleave\nsay <hi>\nquit\n"
	if err := Run(t.Context(), tab.Here()[0], strings.NewReader(lines), &out); err != nil {
		t.Fatal(err)
	}
	rest := out.String()
	for _, want := range []string{
		`{"table":`, `"moves":0`, `"move":"D1x"`, `"moves":1`, `{"done":"move"}`,
		`"code":"not-your-turn"`, `"code":"too-long"`,
		`"code":"not-your-turn"`, `"text":"<hi>"`, `{"done":"say"}`, `"code":"quit"`,
	} {
		_, after, found := strings.Cut(rest, want)
		if !found {
			t.Fatalf("no %s in its place in\n%s", want, &out)
		}
		rest = after
	}
}
