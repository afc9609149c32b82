package lessons

import (
	"math/rand/v2"
	"slices"
	"testing"

	"jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
)

func attempt(t *testing.T, l *Lesson, moves ...string) *Attempt {
	t.Helper()
	a, err := l.Try("you", "them")
	for i := 0; i < len(moves) && err == nil; i++ {
		if a.Verdict != Trying {
			t.Fatalf("%s was decided before %s", l.Title, moves[i])
		}
		err = a.Act(table.Action{Text: moves[i]})
	}
	if err != nil {
		t.Fatalf("%s: %v", l.Title, err)
	}
	return a
}

func TestEveryLessonIsSolvedByItsSolution(t *testing.T) {
	for _, l := range slices.Concat(Jade, War) {
		if attempt(t, &l, l.Solution...).Verdict != Solved {
			t.Errorf("%s is not solved by %v", l.Title, l.Solution)
		}
	}
}

func TestEveryLessonCanBeFailed(t *testing.T) {
	for _, l := range slices.Concat(Jade, War[1:]) {
		a := attempt(t, &l)
		for a.Verdict == Trying {
			if err := a.Act(table.Action{Text: a.View.Legal[0]}); err != nil {
				t.Fatal(err)
			}
		}
		if a.Verdict != Failed {
			t.Errorf("%s is solved by the aimless %v", l.Title, a.Events)
		}
	}
}

func TestPuzzlesTakeExactlyTheirMoves(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for i := range 4 * Hardest {
		puzzle := Puzzle(1+i%Hardest, rng)
		a := attempt(t, puzzle, puzzle.Solution...)
		for a.Verdict == Trying {
			game, _ := games.JadeOf(&a.State)
			if err := a.Act(table.Action{Text: bot.WinningMoves(game, a.Left)[0].String()}); err != nil {
				t.Fatal(err)
			}
		}
		if a.Verdict != Solved || a.Left != 0 {
			t.Errorf("%+v ends as %v with %d moves left", puzzle, a.Verdict, a.Left)
		}
	}
}
