package lesson

import (
	"strings"
	"testing"

	"jadewar/internal/learning/lessons"
	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

func TestEveryLessonFitsAndIsSolvedByItsHints(t *testing.T) {
	for _, language := range settings.Languages[1:] {
		for game := range 2 {
			r := rig.NewAlone(t, settings.Settings{Language: language}, func(c screen.Context) { OpenCourse(c, c.Games[game]) })
			for _, l := range r.Top().(*Screen).course {
				for _, text := range []string{l.Task, l.Explanation} {
					if lines := canvas.Wrap(r.Translate(text), ui.MinWidth-2); len(lines) >= textRows {
						t.Errorf("%s: %d lines are too many: %s", l.Title, len(lines), r.Translate(text))
					}
				}
				r.Press(ui.Pick(l.Goal == lessons.Deploy, "h", strings.Repeat("h\r", l.Moves)))
				r.Shows(r.T("Well done! Press enter to go on."))
				r.Press("\r")
			}
			if r.Top() != nil {
				t.Errorf("the course did not end:\n%s", r.Text())
			}
		}
	}
}

func TestACourseOpensAtTheFirstLessonThatIsNotDone(t *testing.T) {
	r := rig.NewAlone(t, settings.Settings{}, func(c screen.Context) { OpenCourse(c, c.Games[0]) })
	r.Press("h\rnnN")
	r.Shows("Lesson 2 of")
	s := r.Top().(*Screen)
	OpenCourse(s.Context, s.game)
	r.Shows("Lesson 2 of", "!★")
	r.Press("N")
	r.Shows("Lesson 1 of", "★")
}

func TestAPuzzleCountsOnce(t *testing.T) {
	open := func(c screen.Context) { OpenPuzzles(c, c.Games[0]) }
	r := rig.NewAlone(t, settings.Settings{}, open)
	r.Await("Solved so far: 0")
	r.Press("h")
	answer, _, _ := strings.Cut(strings.SplitAfter(r.Text(), "Hint: ")[1], ".")
	r.Press("\r")
	r.Shows("only a first try with no hint counts", "Solved so far: 0", answer)

	r = rig.NewAlone(t, settings.Settings{}, open)
	r.Await("Solved so far: 0")
	for range 3 {
		r.Press(":" + answer + "\r")
		r.Shows("Well done", "Solved so far: 1")
		r.Press("u")
	}
}
