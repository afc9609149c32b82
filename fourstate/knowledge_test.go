package fourstate

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// knowledgeAfter plays moves from a war's start, and returns what a viewer then knows.
func knowledgeAfter(t *testing.T, rules Rules, viewer Seat, moves ...string) *Knowledge {
	t.Helper()
	w, h := opening(rules), NewHistory(rules)
	for _, move := range moves {
		w.turn = w.At(must(ParseMove(move)).From).Seat
		h.Add(must(w.try(move)))
	}
	return Deduce(w.View(viewer), h, [4]Layout{})
}

func codes(kinds Kinds) string {
	var b strings.Builder
	for _, kind := range kinds.List() {
		b.WriteString(kind.Code())
	}
	return b.String()
}

func TestDeductions(t *testing.T) {
	// Seats 0 and 2 have 73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13, and 1 and 3 have 81637/4.5.2/31.2B/5.4.9/2B7M6/31MFM.
	marshalDies := []string{
		"(1,3,4) (1,3,3)", "(1,3,3) (1,2,2)", "(1,2,2) (1,1,1)", "(1,0,0) (4,2,2)", "(1,1,1) (1,0,0)",
		"(0,2,0) (0,1,1)", "(0,0,2) (4,2,1)", "(0,1,1) (0,0,2)", "(0,0,3) (0,1,3)",
		"(1,0,0) (0,0,4)", "(0,0,2) (0,0,4)",
	}
	for _, c := range []struct {
		name     string
		rules    Rules
		viewer   Seat
		moves    []string
		at, want string
	}{
		{"an empty point", Rules{}, 0, nil, "(4,1,1)", ""},
		{"a piece in sight", Rules{}, 0, nil, "(0,0,0)", "7"},
		{"the front row", Rules{}, 0, nil, "(1,0,0)", "123456789B"},
		{"the modern front row", Rules{Modern: true}, 0, nil, "(1,0,0)", "123456789"},
		{"a base-depot", Rules{}, Onlooker, nil, "(1,5,1)", "123456789MBF"},
		{"what moves is no MINE", Rules{}, 0, []string{"(1,4,0) (1,3,1)"}, "(1,3,1)", "123456789B"},
		{"what turns is a SAPPER", Rules{}, 0, []string{"(1,0,2) (4,1,1)", "(1,0,1) (4,1,2)"}, "(4,1,2)", "1"},
		{"what beats an M_GENERAL", Rules{}, 0, []string{"(0,0,0) (4,2,0)", "(1,0,0) (4,2,0)"}, "(4,2,0)", "89"},
		{
			"a chain of hidden fights",
			Rules{},
			Onlooker,
			[]string{
				"(0,0,0) (3,0,4)", "(0,0,1) (0,0,0)", "(0,0,0) (3,1,4)",
				"(3,0,3) (3,1,3)", "(3,0,2) (3,0,4)", "(3,0,4) (3,1,4)",
			},
			"(3,1,4)", "3456789",
		},
		{"the COLOURS show", Rules{}, Onlooker, marshalDies, "(1,5,1)", "12345678MB"},
		{"the MARSHAL is dead", Rules{}, 0, marshalDies, "(1,0,4)", "12345678B"},
	} {
		got := codes(knowledgeAfter(t, c.rules, c.viewer, c.moves...).Possible(must(ParsePoint(c.at))))
		if got != c.want {
			t.Errorf("%s: %s can be %q, want %q", c.name, c.at, got, c.want)
		}
	}
}

func TestMatchingCountsGroups(t *testing.T) {
	big := setOf(General) | setOf(Marshal)
	got := matchArmy(Army{Marshal: 1, General: 1, Major: 1}, []Kinds{big, big | setOf(Major), big})
	if got[0] != big || got[1] != setOf(Major) || got[2] != big {
		t.Errorf("two pieces that share the top ranks leave the third %q", codes(got[1]))
	}
}

func TestDeduceSurvivesContradiction(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	anywhere := func() Point { return Point(rng.IntN(Points)) }
	for round := range 200 {
		w, h := opening(Rules{Two: round%3 == 0}), NewHistory(Rules{Two: round%2 == 0})
		for range 300 {
			r := Report{Moved: true, Move: Move{anywhere(), anywhere()}, Outcome: Outcome(rng.IntN(4))}
			r.Shown[rng.IntN(4)] = anywhere()
			h.Add(r)
		}
		k := Deduce(w.View(0), h, [4]Layout{1: DefaultLayout()})
		for p := range Point(Points) {
			if (k.Possible(p) == 0) != (w.At(p).Kind == None) {
				t.Fatalf("%v holds %v, but can be %q", p, w.At(p).Kind, codes(k.Possible(p)))
			}
		}
	}
}
