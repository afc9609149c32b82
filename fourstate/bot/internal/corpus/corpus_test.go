package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jadewar/fourstate"
)

const war = "game war\nlayout 0 73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13\nlayout 2 73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13\n"

// writeGames returns a temporary folder that has a file for each game, in order.
func writeGames(t *testing.T, games ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i, game := range games {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".txt")), []byte(game), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestEveryFifthGameIsHeldOut(t *testing.T) {
	const marked = war + "peace\n"
	training, heldOut, err := Read(writeGames(t, marked, war, war, war, war, marked, war))
	isMarked := func(g Game) bool { return len(g.steps) > 0 }
	if err != nil || len(training) != 5 || len(heldOut) != 2 || slices.ContainsFunc(training, isMarked) {
		t.Errorf("got %v and %v, %v", training, heldOut, err)
	}
}

func TestAReplayTakesEveryKindOfStep(t *testing.T) {
	for end, want := range map[string]fourstate.Cause{"surrender 2": fourstate.NoCause, "peace": fourstate.Peace} {
		training, _, err := Read(writeGames(t, war, war+"(0,0,4) (2,0,0)\nskip 2\n(2,0,0) (2,1,1)\n"+end+"\n"))
		if err != nil {
			t.Fatal(err)
		}
		game := training[0]
		w, err := fourstate.New(game.Rules, game.Layouts)
		if err != nil {
			t.Fatal(err)
		}
		var movers []fourstate.Kind
		var moved []bool
		game.Replay(w,
			func(m fourstate.Move) { movers = append(movers, w.At(m.From).Kind) },
			func(r fourstate.Report) { moved = append(moved, r.Moved) })
		if !slices.Equal(movers, []fourstate.Kind{fourstate.General, fourstate.General}) ||
			!slices.Equal(moved, []bool{true, false, true, false}) {
			t.Errorf("%s: %v moved, in the reports %v", end, movers, moved)
		}
		if !w.Over() || w.Draw() != want || w.Won(2) {
			t.Errorf("%s: over is %t, with the draw %q", end, w.Over(), w.Draw())
		}
	}
}

func TestOnlyWarsFoughtFromTheirLayoutsAreRead(t *testing.T) {
	for _, game := range []string{
		"F6o\n", "game war\n", "game war\nset-by hand\nlayout 0 F(0,5,1) 2(0,2,2)\nlayout 2 F(2,5,1) 2(2,2,2)\n",
	} {
		_, _, err := Read(writeGames(t, war, game))
		if err == nil || !strings.HasPrefix(err.Error(), "1.txt: it is not") {
			t.Errorf("%q: got %v", game, err)
		}
	}
}
