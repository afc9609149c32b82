package fourstate

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func opening(rules Rules) *War {
	a, b := DefaultLayout(), must(ParseLayout("81637/4.5.2/31.2B/5.4.9/2B7M6/31MFM"))
	if rules.Two {
		return must(New(rules, [4]Layout{0: a, 2: b}))
	}
	return must(New(rules, [4]Layout{a, b, a, b}))
}

// position builds a war from words such as 0:9(4,1,1). Every seat also gets its
// COLOURS on (w,5,1) and, unless it is listed in bare, a CAPTAIN on (w,2,2).
func position(rules Rules, pieces string, bare ...Seat) *War {
	w := &War{board: board{rules: rules}}
	for _, s := range rules.Seats() {
		w.put(At(int(s), 5, 1), Piece{s, Colours})
		if !slices.Contains(bare, s) {
			w.put(At(int(s), 2, 2), Piece{s, Captain})
		}
	}
	for word := range strings.FieldsSeq(pieces) {
		kind, _ := ParseKind(word[2:3])
		w.put(must(ParsePoint(word[3:])), Piece{Seat(word[0] - '0'), kind})
	}
	return w
}

func (w *War) try(move string) (Report, error) { return w.Play(must(ParseMove(move))) }

func TestMap(t *testing.T) {
	links, railways := 0, 0
	for p := range Point(Points) {
		for _, link := range p.Links() {
			links++
			if link.Railway {
				railways++
			}
		}
		if got, ok := OnGrid(p.Grid(0)); !ok || got != p || must(ParsePoint(p.String())) != p {
			t.Errorf("%v does not survive the grid or its name", p)
		}
	}
	if links != 2*288 || railways != 2*92 {
		t.Errorf("%d links of which %d are railway, want 288 and 92", links/2, railways/2)
	}
}

func perft(w *War, depth int) int {
	var room [512]Move
	moves := w.AppendLegal(room[:0])
	if depth == 1 {
		return len(moves)
	}
	total := 0
	for _, m := range moves {
		next := *w
		next.PlayListed(m)
		total += perft(&next, depth-1)
	}
	return total
}

func TestPerft(t *testing.T) {
	for rules, want := range map[Rules][4]int{
		{}:                        {42, 1779, 74173, 3121085},
		{Modern: true}:            {42, 1779, 74173, 3121085},
		{Two: true}:               {43, 1862, 81875, 3615138},
		{Two: true, Modern: true}: {53, 2896, 201321, 14284246},
	} {
		for i, count := range want {
			if got := perft(opening(rules), i+1); got != count {
				t.Errorf("%+v, %d moves: %d sequences, want %d", rules, i+1, got, count)
			}
		}
	}
}

func TestFights(t *testing.T) {
	for _, c := range []struct {
		attacker, defender Kind
		classic, modern    Outcome
	}{
		{Marshal, General, Wins, Wins},
		{Sapper, Lieutenant, Loses, Loses},
		{Major, Major, Both, Both},
		{Bomb, Mine, Both, Both},
		{Marshal, Bomb, Both, Both},
		{Bomb, Colours, Both, Both},
		{Sapper, Mine, Wins, Wins},
		{Marshal, Mine, Loses, Loses},
		{Sapper, Colours, Both, Wins},
	} {
		classic, modern := Rules{}.Fight(c.attacker, c.defender), Rules{Modern: true}.Fight(c.attacker, c.defender)
		if classic != c.classic || modern != c.modern {
			t.Errorf("%v on %v: %v and %v, want %v and %v",
				c.attacker, c.defender, classic, modern, c.classic, c.modern)
		}
	}
}

func TestRefusedMoves(t *testing.T) {
	const army = "0:9(0,0,0) 0:1(0,0,4) 0:M(0,4,2) 0:4(0,5,3) 0:5(0,2,0) 2:3(0,1,0) 2:3(0,0,2) 2:4(0,3,1)"
	for _, c := range []struct {
		rules Rules
		move  string
		want  error
	}{
		{Rules{}, "(0,4,2) (0,4,3)", ErrImmobile},
		{Rules{}, "(0,5,1) (0,4,1)", ErrColours},
		{Rules{}, "(0,0,0) (4,1,1)", ErrTurn},
		{Rules{}, "(0,0,4) (4,1,1)", nil},
		{Rules{}, "(0,0,0) (3,4,4)", nil},
		{Rules{}, "(0,0,0) (0,0,3)", ErrBlocked},
		{Rules{}, "(0,0,0) (0,2,1)", ErrTooFar},
		{Rules{}, "(0,0,0) (0,1,0)", ErrAllyPiece},
		{Rules{}, "(0,0,0) (0,0,4)", ErrOwnPiece},
		{Rules{}, "(0,1,0) (0,1,1)", ErrNotYours},
		{Rules{}, "(4,1,1) (4,1,2)", ErrNoPiece},
		{Rules{}, "(0,5,3) (0,4,3)", nil},
		{Rules{Modern: true}, "(0,5,3) (0,4,3)", ErrInBase},
		{Rules{Two: true}, "(0,2,0) (0,3,1)", ErrSheltered},
		{Rules{Two: true}, "(0,0,0) (3,0,4)", ErrClosed},
		{Rules{Two: true, Modern: true}, "(0,0,0) (3,0,4)", nil},
	} {
		if _, got := position(c.rules, army).try(c.move); !errors.Is(got, c.want) {
			t.Errorf("%+v %s: got %v, want %v", c.rules, c.move, got, c.want)
		}
	}
}

func TestBaseDepot(t *testing.T) {
	const pieces, move = "0:9(1,4,3) 1:2(1,5,3)", "(1,4,3) (1,5,3)"
	classic := position(Rules{}, pieces)
	r := must(classic.try(move))
	if r.Outcome != Wins || classic.At(At(1, 5, 3)).Kind != None || r.Shown[0] != At(0, 5, 1) {
		t.Errorf("classic: the MARSHAL should win, die and show the COLOURS: %+v", r)
	}
	if got := classic.View(3).At(At(0, 5, 1)).Kind; got != Colours {
		t.Errorf("seat 3 sees %v, want the COLOURS", got)
	}
	modern := position(Rules{Modern: true}, pieces)
	if r := must(modern.try(move)); modern.At(At(1, 5, 3)).Kind != Marshal || r.Shown[0] != 0 {
		t.Errorf("modern: the MARSHAL should stay: %+v", r)
	}
}

func TestDefeats(t *testing.T) {
	w := position(Rules{}, "0:1(1,4,1)")
	if r := must(w.try("(1,4,1) (1,5,1)")); r.Defeats[1] != Captured || w.Count(1) != 0 || w.Turn() != 2 || w.Over() {
		t.Fatalf("seat 1 should be out and seat 2 on turn: %+v", r)
	}
	must(w.Surrender(2))
	if w.Turn() != 3 {
		t.Fatalf("the turn should pass on from a surrender, to 3 and not %d", w.Turn())
	}
	for skip := 1; skip <= 4; skip++ {
		must(w.Skip())
		must(w.try([...]string{"(0,2,1) (0,2,2)", "(0,2,2) (0,2,1)"}[skip%2]))
	}
	if r := must(w.Skip()); r.Defeats[3] != TimedOut || !w.Won(0) || !w.Won(2) || w.Won(1) {
		t.Errorf("the fifth skip should win the war for 0 and the defeated 2: %+v", r)
	}
}

func TestLastPiecesFallTogether(t *testing.T) {
	w := position(Rules{Two: true}, "0:5(4,1,1) 2:5(4,0,1)", 0, 2)
	if r := must(w.try("(4,1,1) (4,0,1)")); r.Defeats != [4]Cause{2: WalledIn} || !w.Won(0) {
		t.Errorf("the attacked player is tested first, and loses: %+v", r)
	}
}

func TestStuckIsNotWalledIn(t *testing.T) {
	w := position(Rules{Two: true}, "2:5(2,1,2) 2:M(2,0,2) 0:4(2,1,1) 0:4(2,1,3) 0:4(2,3,2)", 2)
	must(w.try("(2,3,2) (2,2,2)"))
	if !w.Stuck() || w.Over() || len(w.AppendLegal(nil)) != 0 {
		t.Error("a piece among sheltered enemies has no move, but is not defeated")
	}
}

func TestQuietLimit(t *testing.T) {
	for rules, want := range map[Rules]int{{Modern: true}: 71, {House: House{QuietLimit: 6}}: 6, {}: 200} {
		w, moves := position(rules, ""), 0
		for ; !w.Over() && moves < 200; moves++ {
			there, back := At(int(w.turn), 2, 1), At(int(w.turn), 2, 2)
			if moves/4%2 == 1 {
				there, back = back, there
			}
			must(w.Play(Move{back, there}))
		}
		if moves != want || (w.Draw() == Quiet) != (want < 200) {
			t.Errorf("%+v: %d moves and %v, want %d", rules, moves, w.Draw(), want)
		}
	}
}

func TestWhoSeesWhat(t *testing.T) {
	for _, c := range []struct {
		rules  Rules
		viewer Seat
		want   string // the seats seen, after seat 1 has surrendered
	}{
		{Rules{}, 0, "0"},
		{Rules{}, Onlooker, ""},
		{Rules{}, Referee, "023"},
		{Rules{}, 1, "023"},
		{Rules{Modern: true}, 1, ""},
		{Rules{House: House{DefeatedBlind: true}}, 1, ""},
		{Rules{House: House{DefeatedBlind: true, AlliesSee: true}}, 1, "3"},
		{Rules{House: House{AlliesSee: true}}, 0, "02"},
		{Rules{House: House{Open: true}}, Onlooker, "023"},
	} {
		w := opening(c.rules)
		must(w.Surrender(1))
		got := ""
		for _, s := range []Seat{0, 2, 3} {
			if w.View(c.viewer).At(s.Home(0)).Kind != Hidden {
				got += string(rune('0' + s))
			}
		}
		if got != c.want {
			t.Errorf("%+v: viewer %d sees %q, want %q", c.rules, c.viewer, got, c.want)
		}
	}
}

func TestLayoutFaults(t *testing.T) {
	three := Rules{House: House{ThreeBombs: true}}
	for _, c := range []struct {
		rules  Rules
		layout string
		want   error
	}{
		{Rules{}, "B3618/2.5.4/72.13/9.4.5/6M7B2/MFM13", nil},
		{Rules{Modern: true}, "B3618/2.5.4/72.13/9.4.5/6M7B2/MFM13", ErrFrontBomb},
		{Rules{House: House{NoFrontBomb: true}}, "B3618/2.5.4/72.13/9.4.5/6M7B2/MFM13", ErrFrontBomb},
		{Rules{}, "73618/2.5.4/B2.13/M.4.5/697B2/MFM13", ErrMinePlace},
		{Rules{}, "73618/2.5.4/B2.13/9.4.5/6M7B2/FMM13", ErrColoursPlace},
		{Rules{}, ".3618/275.4/B2.13/9.4.5/6M7B2/MFM13", ErrOnSafeDepot},
		{Rules{}, ".3618/2.5.4/B2.13/9.4.5/6M7B2/MFM13", ErrUnfinished},
		{Rules{}, "73618/B.5.4/B2.13/9.4.5/6M7B2/MFM13", ErrTooMany},
		{three, "73618/B.5.4/B2.13/9.4.5/6M7B2/MFM13", nil},
		{three, "73618/2.5.4/B2.13/9.4.5/6M7B2/MBM13", ErrNoColours},
	} {
		if got := c.rules.CheckLayout(0, must(ParseLayout(c.layout))); !errors.Is(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.layout, got, c.want)
		}
	}
}

func TestFillFinishesAnyDraft(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range 1000 {
		rules := Rules{Modern: i%2 == 0, House: House{ThreeBombs: i%3 == 0}}
		var draft Layout
		for range rng.IntN(400) {
			next := draft
			next[rng.IntN(len(next))] = Kind(1 + rng.IntN(int([]Kind{Marshal, Colours}[i%5%2])))
			if rules.CheckDraft(0, next) == nil {
				draft = next
			}
		}
		if l := rules.Fill(draft, rng); rules.CheckLayout(0, l) != nil {
			t.Fatalf("%+v: %v filled as %v: %v", rules, draft, l, rules.CheckLayout(0, l))
		}
	}
}

func TestHistoryTracesASapper(t *testing.T) {
	rules := Rules{Two: true}
	layout := must(ParseLayout("13678/2.5.4/B2.13/9.4.5/6M7B2/MFM13"))
	w, h := must(New(rules, [4]Layout{0: layout, 2: layout})), NewHistory(rules)
	h.Add(must(w.try("(0,0,0) (4,2,1)")))
	career, _ := h.Career(At(4, 2, 1))
	want := []Point{At(0, 0, 0), At(4, 2, 0), At(4, 2, 1)}
	if !slices.Equal(h.Latest(0).Route, want) || !career.Turned {
		t.Errorf("route %v and career %+v, want a turn along %v", h.Latest(0).Route, career, want)
	}
}

func BenchmarkListAndPlay(b *testing.B) {
	start, rng := opening(Rules{Modern: true}), rand.New(rand.NewPCG(5, 6))
	w, moves := *start, make([]Move, 0, 512)
	b.ReportAllocs()
	for b.Loop() {
		moves = w.AppendLegal(moves[:0])
		if len(moves) == 0 {
			w = *start
			continue
		}
		w.PlayListed(moves[rng.IntN(len(moves))])
	}
}
