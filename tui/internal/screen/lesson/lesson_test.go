package lesson

import (
	"strings"
	"testing"

	"jadewar/internal/learning/lessons"
	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

func openCourse(t *testing.T, language string, game int) *rig.Alone {
	open := func(c screen.Context) { OpenCourse(c, c.Games[game], "") }
	return rig.NewAlone(t, settings.Settings{Language: language}, open)
}

func topScreen(r *rig.Alone) *Screen { return rig.Unwrap(r.Top()).(*Screen) }

// solve plays the hints of a lesson.
func solve(r *rig.Alone, l *lessons.Lesson) {
	if l.Goal == lessons.Deploy {
		r.Press("h")
	} else {
		r.Press(strings.Repeat("h\r", l.Moves))
	}
}

func checkTextFits(r *rig.Alone) {
	s := topScreen(r)
	if lines := canvas.Wrap(s.text(), ui.MinWidth-2); len(lines) >= textRows {
		r.Errorf("%s: %d lines are too many: %s", s.lesson.Title, len(lines), s.text())
	}
}

func TestTheLastLessonLeadsIntoAGameAgainstTheWeakestBot(t *testing.T) {
	for game := range 2 {
		r := openCourse(t, "", game)
		s := topScreen(r)
		s.Desk.Start = func(backend.Plan) (*backend.Sitting, error) { return new(backend.Sitting), nil }
		r.Press(strings.Repeat("n", len(s.course)-1))
		solve(r, s.lesson)
		r.Shows("enter play a first game")
		r.Press("\r")
		want := screen.StartMsg{Game: s.game, Opponents: screen.Bots, Level: table.BotOfLevel(1)}
		if r.Start != want || r.Top() != nil {
			t.Errorf("the course ended with %+v:\n%s", r.Start, r.Text())
		}
	}
}

func TestEveryLessonFitsAndIsSolvedByItsHints(t *testing.T) {
	for _, language := range settings.Languages[1:] {
		for game := range 2 {
			r := openCourse(t, language, game)
			for _, l := range topScreen(r).course {
				checkTextFits(r)
				solve(r, &l)
				checkTextFits(r)
				r.Shows(r.Env.T("Well done! Press enter to go on."))
				r.Press("\r")
			}
			if r.Top() != nil {
				t.Errorf("the course did not end:\n%s", r.Text())
			}
		}
	}
}

func TestACourseOpensAtTheFirstLessonThatIsNotDone(t *testing.T) {
	r := rig.NewAlone(t, settings.Settings{}, func(c screen.Context) { OpenCourse(c, c.Games[0], "") })
	r.Press("h\rnnN")
	r.Shows("Lesson 2 of")
	s := rig.Unwrap(r.Top()).(*Screen)
	OpenCourse(s.Context, s.game, "")
	r.Shows("Lesson 2 of", "!√")
	r.Press("N")
	r.Shows("Lesson 1 of", "√")
}

func TestAPuzzleCountsOnce(t *testing.T) {
	open := func(c screen.Context) { OpenPuzzles(c, c.Games[0]) }
	r := rig.NewAlone(t, settings.Settings{}, open)
	r.Await("Solved so far: 0")
	r.Press("h")
	r.Shows("wins at once")
	answer := strings.Fields(strings.SplitAfter(r.Text(), "Hint: ")[1])[0]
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
