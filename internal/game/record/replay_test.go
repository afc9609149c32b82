package record

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"jadewar/table"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestACutAtAnyByteLosesOnlyTheLastLine(t *testing.T) {
	for _, whole := range []string{cleanJade, cleanWar} {
		steps := strings.Index(whole, "\n\n") + 2
		for cut := steps; cut <= len(whole); cut++ {
			for _, zeros := range []string{"", "\x00\x00\x00\x00"} {
				r, err := Parse([]byte(whole[:cut] + zeros))
				if err != nil {
					t.Fatalf("cut after %q: %v", whole[:cut], err)
				}
				lines, midLine := strings.Count(whole[steps:cut], "\n"), whole[cut-1] != '\n' || zeros != ""
				dropped := len(r.Steps) == lines && midLine
				if len(r.Steps) < lines || dropped != (r.TruncatedLine != 0) {
					t.Fatalf("cut after %q: %d steps, and a notice for line %d",
						whole[:cut], len(r.Steps), r.TruncatedLine)
				}
			}
		}
	}
}

// longWar returns a war of any number of moves.
func longWar(moves int) []byte {
	text := []byte("game war\n")
	for seat := range 4 {
		text = fmt.Appendf(text, "layout %d %s\n", seat, someLayout)
	}
	for i := range moves {
		text = fmt.Appendf(text, "(%d,1,%d) (%[1]d,1,%[3]d)\n", i%4, 2-i/4%2, 1+i/4%2)
	}
	return text
}

func TestReplay(t *testing.T) {
	r, err := Parse(longWar(300))
	check(t, err)
	replay, err := r.Replay()
	check(t, err)
	for _, steps := range []int{300, 0, 127, 128, 129, 256} {
		short, _ := Parse(longWar(steps))
		if !reflect.DeepEqual(replay.StateAt(steps, table.Referee), short.State(table.Onlooker)) {
			t.Errorf("after %d steps, an unfinished war should be as an onlooker saw it", steps)
		}
	}
}

func TestAnAbandonedWarIsReplayedWithItsRanks(t *testing.T) {
	r, err := Parse(append(longWar(8), abandonedComment+"\n"...))
	check(t, err)
	replay, err := r.Replay()
	check(t, err)
	short, err := Parse(longWar(4))
	check(t, err)
	if r.IsOnlookerOnly() || !reflect.DeepEqual(replay.StateAt(4, table.Referee), short.State(table.Referee)) {
		t.Error("an abandoned war has nothing to hide, but the referee does not see its ranks")
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, moves := range []int{7000, 70000} {
		b.Run(fmt.Sprint(moves), func(b *testing.B) {
			for data := longWar(moves); b.Loop(); {
				r, err := Parse(data)
				check(b, err)
				_, err = r.Replay()
				check(b, err)
			}
		})
	}
}
