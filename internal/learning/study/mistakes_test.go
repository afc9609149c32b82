package study

import (
	"strings"
	"testing"

	"jadewar/internal/learning/story"
	"jadewar/internal/profile/notebook"
)

// recordMistakes records a game of one move, in which seat 0 made a mistake of each of some kinds. Its opponent made
// one too, which must not be counted.
func recordMistakes(book notebook.Notebook, move string, lessons ...string) error {
	s := &story.Story{Moments: []story.Moment{{Cause: story.Mistake, Seat: 1, Lesson: "Waiting moves"}}}
	for _, lesson := range lessons {
		s.Moments = append(s.Moments, story.Moment{Cause: story.Mistake, Lesson: lesson})
	}
	return must(open(move).NewReviewJob(AllSeats)).RecordMistakes(book, s)
}

func TestAHabitNeedsSeveralGamesAndEachCountsOnce(t *testing.T) {
	book := new(notebook.Memory)
	for _, move := range []string{"A1x", "A1x", "A1x", "A2x"} {
		must(0, recordMistakes(book, move, "Bridges"))
	}
	if habit := must(FindHabit(book, "jade")); habit != (Habit{}) {
		t.Errorf("two games show the habit %+v", habit)
	}
	must(0, recordMistakes(book, "A3x", "Ladders"))
	if habit := must(FindHabit(book, "jade")); habit != (Habit{Lesson: "Bridges", Count: 2, NumGames: 3}) {
		t.Errorf("the habit is %+v", habit)
	}
}

func TestAFileOfMistakesThatCannotBeReadIsKept(t *testing.T) {
	for content, want := range map[string]string{`{"jadewar": 2}`: "newer jadewar", `{"games": [`: mistakesFileName} {
		book := new(notebook.Memory)
		must(book.Write(mistakesFileName, []byte(content)))
		err := recordMistakes(book, "A1x", "Bridges")
		if err == nil || !strings.Contains(err.Error(), want) || string(must(book.Read(mistakesFileName))) != content {
			t.Errorf("%s gives %v", content, err)
		}
	}
}

func TestAFileOfMistakesOpensAsAnEditorSavesIt(t *testing.T) {
	book := new(notebook.Memory)
	for _, move := range []string{"A1x", "A2x", "A3x"} {
		must(0, recordMistakes(book, move, "Bridges"))
	}
	edited := "\ufeff" + strings.ReplaceAll(string(must(book.Read(mistakesFileName))), "\n", "\r\n")
	must(book.Write(mistakesFileName, []byte(edited)))
	if habit := must(FindHabit(book, "jade")); habit.Count != 3 {
		t.Errorf("the habit is %+v", habit)
	}
}
