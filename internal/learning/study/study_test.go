package study

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
	"jadewar/internal/game/record"
	"jadewar/internal/learning/explain"
	"jadewar/internal/learning/story"
	"jadewar/internal/profile/notebook"
	"jadewar/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(text string) *Study { return must(New(must(record.Parse([]byte(text))), false)) }

func describe(n *Node) string {
	said := fmt.Sprint(n.Number, n.Step, n.Comment, "[")
	for _, child := range n.Children {
		said += describe(child)
	}
	return said + "]"
}

func nodes(n *Node) []*Node {
	all := []*Node{n}
	for _, child := range n.Children {
		all = append(all, nodes(child)...)
	}
	return all
}

func war(enemy, moves string) string {
	return "game war\nlayout 0 73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13\nlayout 2 " + enemy + "\n" + moves
}

const (
	layoutA = "73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13"
	layoutB = "71638/4.5.2/31.2B/5.4.9/2B7M6/31MFM"
)

func TestAnyEditsReadBackFromTheFile(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, start := range []string{
		"size 4x4\nA1x B2o undo 1 C3x", war(layoutB, "(0,0,4) (2,0,0)\npeace"),
		"size 3x4\nA1x B1o\n# the order of the stones above is made up",
	} {
		s := open(start)
		for i := range 200 {
			all := nodes(s.Root)
			n, before := all[rng.IntN(len(all))], describe(s.Root)
			switch legal := s.State(n, table.Referee).View.Legal; rng.IntN(8) {
			case 0:
				_ = s.Promote(n)
			case 1:
				s.SetComment(n, fmt.Sprint("# {", i, "} \x1b[31m result: 好"))
			case 2:
				if s.Delete(n) == nil && (s.Contains(n) || s.Undelete() != n || describe(s.Root) != before) {
					t.Fatalf("a deletion was not undone: %s", s.Text())
				}
			default:
				if len(legal) > 0 {
					must(s.Play(n, legal[rng.IntN(len(legal))]))
				}
			}
			if again := open(s.Text()); describe(again.Root) != describe(s.Root) {
				t.Fatalf("%s\nreads back as\n%s", s.Text(), again.Text())
			}
		}
	}
}

func TestPromotingMakesTheMainLine(t *testing.T) {
	s := open("F6o A1x {B1x C1x {D1x}}")
	deepest := s.Root.Children[0].Children[1].Children[1]
	must(0, s.Promote(deepest))
	if line := s.Root.Line(); s.Promote(deepest) == nil || line[len(line)-1] != deepest || len(nodes(s.Root)) != 6 {
		t.Errorf("got\n%s", s.Text())
	}
}

func TestALineThatComesBackJoinsWhatWasPlayedSince(t *testing.T) {
	s := open("F6o A4x B2o")
	must(0, s.Delete(s.Root.Children[0]))
	must(s.Play(must(s.Play(must(s.Play(s.Root, "F6o")), "A4x")), "C3x"))
	s.Undelete()
	if want := open("F6o A4x B2o {\nC3x\n}"); describe(s.Root) != describe(want.Root) {
		t.Errorf("the study is %s", s.Text())
	}
}

func TestAStudyWritesOverNothingButItsOwn(t *testing.T) {
	book, s, now := new(notebook.Memory), open("F6o"), time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	const first, second = "studies/2026-01-02-030405-jade.txt", "studies/2026-01-02-030405-jade-2.txt"
	file := File{Notebook: book}
	save := func(move string) {
		must(s.Play(s.Root, move))
		must(0, file.Save(s, now))
	}
	if save("F6o"); file.name != "" {
		t.Error("a study that has not changed was saved")
	}
	save("A1x")
	save("A2x")
	if page := string(must(book.Read(first))); page != s.Text() {
		t.Errorf("the page is\n%s", page)
	}
	must(book.Write(first, []byte("edited by hand")))
	if save("A3x"); string(must(book.Read(first))) != "edited by hand" || string(must(book.Read(second))) != s.Text() {
		t.Error("an edit was lost")
	}
}

func review(t *testing.T, text string, seat int) (*ReviewJob, engine.Review) {
	job := must(open(text).NewReviewJob(seat))
	return job, must(job.Run(t.Context(), engine.Limits{Sims: 24}, 7, nil))
}

func TestInAProvedGameJustTheThrownWinsAreMarked(t *testing.T) {
	rng, blunders := rand.New(rand.NewPCG(3, 4)), 0
	for range 10 {
		s := open("size 3x4")
		for n := s.Root; !s.State(n, table.Referee).Over(); {
			legal := s.State(n, table.Referee).View.Legal
			n = must(s.Play(n, legal[rng.IntN(len(legal))]))
		}
		_, found := review(t, s.Text(), AllSeats)
		for i, v := range found.Moves {
			var want engine.Mark
			if v.Chance == 1 && v.ChanceAfter == 0 {
				want, blunders = engine.Blunder, blunders+1
			}
			if v.Mark != want || v.Number != i+1 || found.ProvedFrom != 1 || i > 0 &&
				v.Chance != 1-found.Moves[i-1].ChanceAfter {
				t.Fatalf("%+v in\n%s", v, s.Text())
			}
		}
	}
	if blunders == 0 {
		t.Error("random play made no blunder")
	}
}

// In both layouts the first attack wins and the second move is quiet, so seat 0 is told the same.
const raid = "(0,0,4) (2,0,0)\n(2,1,2) (2,1,1)\n(2,0,0) (2,1,0)\n"

func TestAReviewDoesNotDependOnHiddenRanks(t *testing.T) {
	_, a := review(t, war(layoutA, raid), 0)
	_, b := review(t, war(layoutB, raid), 0)
	textA, textB := string(must(json.Marshal(a))), string(must(json.Marshal(b)))
	if textA != textB || len(a.Moves) != 2 || strings.Contains(textA, "met") {
		t.Errorf("the reviews are\n%s\n%s", textA, textB)
	}
	_, over := review(t, war(layoutB, raid+"peace"), AllSeats)
	last := over.Moves[2]
	if last.Fight.Defender != "4" || last.Chance != a.Moves[1].Chance || last.ChanceAfter != a.Moves[1].ChanceAfter {
		t.Errorf("once the war is over, %+v becomes %+v, which met %s", a.Moves[1], last, last.Fight.Defender)
	}
}

func TestAStoryDoesNotDependOnHiddenRanks(t *testing.T) {
	tell := func(enemy string) (sentences []string) {
		job, found := review(t, war(enemy, raid), 0)
		// A mistake is forced into the review, so that the story has to describe both of the seat's attacks.
		found.Moves[1].Chance = found.Moves[0].Chance - 0.4
		found.Moves[0].ChanceAfter = found.Moves[1].Chance
		found.Moves[0].Mark = engine.Blunder
		told := must(job.Story(found, 0))
		for _, voice := range []explain.Voice{{}, {Tiles: true}, {Language: i18n.Chinese()}} {
			sentences = append(sentences, story.Text(voice, told.Summary))
			for _, m := range told.Moments {
				sentences = append(sentences, story.Text(voice, m.Claims))
			}
		}
		return sentences
	}
	a, b := tell(layoutA), tell(layoutB)
	if !slices.Equal(a, b) || !strings.Contains(strings.Join(a, " "), "took seat 2's face-down piece") {
		t.Errorf("the stories are\n%q\n%q", a, b)
	}
}

func TestBadLuckIsNotABadMove(t *testing.T) {
	// The middle of the front row is seldom the MARSHAL.
	_, found := review(t, "game war\nrules modern\nlayout 0 73916/2.5.4/B2.13/8.4.5/6M7B2/MFM13\n"+
		"layout 2 73916/2.5.4/B2.13/8.4.5/6M7B2/MFM13\n(0,0,2) (2,0,2)\npeace", 0)
	if v := found.Moves[0]; v.Fight.Luck != engine.Unlucky || v.Fight.Defender != "9" || v.ChanceAfter < 0.3 {
		t.Errorf("got %+v and %+v", v, v.Fight)
	}
}

func TestAReviewIsKeptForTheSameMovesOnly(t *testing.T) {
	book := new(notebook.Memory)
	job, made := review(t, "size 3x3\nA1x B1o", AllSeats)
	must(0, job.Save(book, made))
	for text, want := range map[string]bool{
		"size 3x3\nplayer 0 Ann\nA1x B1o # again": true, "size 3x3\nA1x B1x": false, "size 3x4\nA1x B1o": false,
	} {
		if _, found := must(open(text).NewReviewJob(AllSeats)).Load(book); found != want {
			t.Errorf("%q is recalled: %v", text, found)
		}
	}
}
