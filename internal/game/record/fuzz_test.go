package record

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"jadewar/fourstate"
	"jadewar/table"
)

func samples() [][]byte {
	return [][]byte{
		[]byte(cleanJade), []byte(cleanWar), []byte("Title\n1. F6o 2. A4x\n"), sidewaysReplay(sidewaysEvents...),
		someJQL(), []byte(someLayout),
		[]byte(chineseLayout), []byte(printedBoard), []byte(annotated), []byte(commentsEverywhere),
	}
}

// checkRoundTrip checks that whatever is read is written again as the same game.
func checkRoundTrip(t *testing.T, data []byte) {
	if l, err := ParseLayout(data); err == nil {
		if again, _ := fourstate.ParseLayout(l.String()); again != l {
			t.Fatalf("%q: the layout %v comes back as %v", data, l, again)
		}
	}
	r, err := Parse(data)
	if err != nil {
		return
	}
	again, err := Parse([]byte(r.Text()))
	if err != nil || !reflect.DeepEqual(again.State(table.Referee), r.State(table.Referee)) {
		t.Fatalf("%q is written as\n%s\nwhich reads otherwise: %v", data, r.Text(), err)
	}
	annotated := r.AnnotatedText()
	again, err = Parse([]byte(annotated))
	if err != nil || again.AnnotatedText() != annotated {
		t.Fatalf("%q is written with its comments as\n%s\nwhich reads otherwise: %v", data, annotated, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range samples() {
		f.Add(sample)
	}
	f.Fuzz(checkRoundTrip)
}

func TestMangledFiles(t *testing.T) {
	rng, all := rand.New(rand.NewPCG(7, 8)), samples()
	for range 10000 {
		data := slices.Clone(all[rng.IntN(len(all))])
		for range 1 + rng.IntN(3) {
			from := rng.IntN(len(data))
			to, other := min(from+rng.IntN(6), len(data)-1), all[rng.IntN(len(all))]
			graft := other[rng.IntN(len(other)):]
			data = slices.Replace(data, from, to, graft[:min(rng.IntN(8), len(graft))]...)
		}
		checkRoundTrip(t, data)
	}
}
