package lessons

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"jadewar/internal/base/i18n"
	"jadewar/internal/profile/notebook"
	"jadewar/jade"
	"jadewar/table"
)

func attempt(t testing.TB, l *Lesson, moves ...string) *Attempt {
	t.Helper()
	a, err := l.Start([...]string{"a", "b", "c", "d"})
	for i := 0; i < len(moves) && err == nil; i++ {
		err = a.Act(table.Action{Text: moves[i]})
	}
	if err != nil {
		t.Fatalf("%s: %v", l.Title, err)
	}
	return a
}

// followHints plays a lesson through by asking for a hint at every move.
func followHints(t testing.TB, l *Lesson) *Attempt {
	t.Helper()
	a := attempt(t, l)
	for a.Status == InProgress {
		if err := a.Act(table.Action{Text: a.Hint()}); err != nil {
			t.Fatalf("%s: %v", l.Title, err)
		}
	}
	if a.Status != Solved || a.MovesLeft != 0 {
		t.Errorf("%s%s ends as %v with %d moves left, after %v",
			l.Title, l.Position, a.Status, a.MovesLeft, a.Events[a.SetupSteps:])
	}
	return a
}

func TestEveryLessonTakesAllItsMovesAgainstTheBestDefence(t *testing.T) {
	for _, l := range slices.Concat(Jade, War) {
		followHints(t, &l)
	}
}

func TestEveryLessonCanBeFailed(t *testing.T) {
	for _, l := range slices.Concat(Jade, War[1:]) {
		if !slices.ContainsFunc(attempt(t, &l).View.Legal, func(move string) bool {
			return attempt(t, &l, move).Status == Failed
		}) {
			t.Errorf("%s is solved by any move", l.Title)
		}
	}
}

func find(course []Lesson, title string) *Lesson {
	return &course[slices.IndexFunc(course, func(l Lesson) bool { return l.Title == title })]
}

// threats returns the moves that would win for a role, whoever made them.
func threats(game *jade.Game, role jade.Role) (moves []string) {
	for _, move := range game.Legal() {
		_ = game.Play(move)
		if winner, over := game.Winner(); over && winner == role {
			moves = append(moves, move.String())
		}
		game.Undo()
	}
	return moves
}

func TestTheDefenceAnswersAThreat(t *testing.T) {
	for _, title := range []string{"Two ways at once", "Bridges", "Cutting a bridge", "Reaching a side", "Ladders"} {
		l := find(Jade, title)
		a := attempt(t, l, l.Answers[0])
		game := a.jadeGame(a.match)
		reply := game.Moves()[game.Played()-1]
		game.Undo()
		blocked := jade.Move{Cell: reply.Cell, Stone: reply.Stone.Other()}
		if !slices.Contains(threats(game, l.Role), blocked.String()) {
			t.Errorf("%s: %v blocks none of %v", title, reply, threats(game, l.Role))
		}
	}
}

func TestTheOrderOfGuardsMatters(t *testing.T) {
	l := find(War, "Guarding the COLOURS")
	if a := attempt(t, l, l.Answers[0]); a.Events[1].Move != "(0,3,1) (0,4,1)" {
		t.Errorf("the MARSHAL did not come on: %v", a.Events)
	}
	if a := attempt(t, l, "(0,4,2) (0,4,1)"); a.Status != Failed {
		t.Errorf("spending the BOMB first ends as %v", a.Status)
	}
}

func TestOnlyWaitingWinsTheLessonOnWaiting(t *testing.T) {
	a := attempt(t, find(Jade, "Waiting moves"))
	for _, move := range a.solutions(a.match, a.MovesLeft) {
		next, _ := afterMove(a.match, move)
		if made := threats(a.jadeGame(next), jade.Role(a.Seat)); made != nil {
			t.Errorf("%s wins by threatening %v", move, made)
		}
	}
}

func TestPuzzlesAreSolvedByTheirHintsAndSayWhy(t *testing.T) {
	for _, puzzles := range []PuzzleGenerator{JadePuzzles, WarPuzzles} {
		for level := range min(puzzles.Levels, 4) {
			puzzle := puzzles.New(level, rand.New(rand.NewPCG(9, 10)))
			why := followHints(t, puzzle).Explanation(i18n.Language{})
			if !strings.Contains(why, puzzle.Answers[0]) && !strings.Contains(why, "can only be") {
				t.Errorf("%s is explained by %q", puzzle.Position, why)
			}
		}
	}
}

func TestALuckyGuessDoesNotSolveAWarPuzzle(t *testing.T) {
	puzzle := WarPuzzles.New(0, rand.New(rand.NewPCG(1, 2)))
	for _, move := range attempt(t, puzzle).View.Legal {
		a := attempt(t, puzzle, move)
		answer := slices.Contains(puzzle.Answers, move)
		if (a.Status == Solved) != answer || answer && a.Events[a.SetupSteps].Outcome != "wins" {
			t.Errorf("%v ends as %v", a.Events[a.SetupSteps], a.Status)
		}
	}
}

func TestAPieceThatClearedAMineIsNotCalledHigher(t *testing.T) {
	const attack = "(0,4,1) (0,4,2)"
	// The enemy's SAPPER goes straight to the front row, and by way of the safe-depots to the MINE.
	puzzle := &Lesson{
		Position: "war:first=0:0=73618/2.5.4/B2.13/9.4.5/67MB2/MFM13:2=73168/2.5.4/B2.13/9.4.5/6M7B2/MFM13:" +
			"@002@013+@202@002+@013@022+@002@011+@022@033+@011@022+@000@011+@022@031+@001@000+@031@042",
		Goal: PlayAnswer, Moves: 1, Answers: []string{attack}, explain: explainWar,
	}
	const want = "It has moved, so it cannot be a mine. With all else that is known, it can only be: Sapper."
	if why := attempt(t, puzzle, attack).Explanation(i18n.ScreenEnglish()); why != want {
		t.Errorf("got %q, want %q", why, want)
	}
}

func TestProgressLastsAndRaisesTheLevel(t *testing.T) {
	book := new(notebook.Memory)
	for _, verdict := range []Status{Failed, Solved, Solved, InProgress, Solved, Failed, Solved} {
		// Each change starts from an empty Progress, as if the program had been restarted.
		err := new(Progress).Update(book, "jade", func(p *Progress) { p.RecordPuzzle(JadePuzzles, verdict) })
		if err != nil {
			t.Fatal(err)
		}
	}
	p, err := LoadProgress(book, "jade")
	if err != nil || p.Puzzles != 7 || p.Solved != 4 || p.Level(JadePuzzles) != 1 {
		t.Errorf("the progress is %+v, %v", p, err)
	}
	if first, again := p.CurrentPuzzle(JadePuzzles), p.CurrentPuzzle(JadePuzzles); first.Position != again.Position {
		t.Error("leaving and coming back changes the puzzle")
	}
}

func TestProgressWithAFaultIsLeftAlone(t *testing.T) {
	for _, page := range []string{`{"jadewar": 2}`, `{"games": [`} {
		book := new(notebook.Memory)
		_, _ = book.Write(progressFileName, []byte(page))
		var p Progress
		err := p.Update(book, "jade", func(p *Progress) { p.MarkSolved(&Jade[0]) })
		if kept, _ := book.Read(progressFileName); err == nil || string(kept) != page || !p.IsSolved(&Jade[0]) {
			t.Errorf("%s became %s, with %v", page, kept, err)
		}
	}
}

func BenchmarkPuzzle(b *testing.B) {
	for name, puzzles := range map[string]PuzzleGenerator{"jade": JadePuzzles, "war": WarPuzzles} {
		for level := range puzzles.Levels {
			b.Run(name+string(rune('1'+level)), func(b *testing.B) {
				for rng := rand.New(rand.NewPCG(1, 2)); b.Loop(); {
					puzzles.New(level, rng)
				}
			})
		}
	}
}
