package lesson

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/learning/lessons"
	"jadewar/internal/profile/settings"
	"jadewar/table/games"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// openIndex shows the index with an empty desk, as a club's member has, and with some of Jade's lessons done.
func openIndex(t testing.TB, language string, done []lessons.Lesson) *rig.Alone {
	r := rig.NewAlone(t, settings.Settings{Language: language}, func(c screen.Context) {
		err := new(lessons.Progress).Update(c.Notebook, games.JadeName, func(p *lessons.Progress) {
			for i := range done {
				p.MarkSolved(&done[i])
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		c.Open(NewIndex(c))
	})
	r.Send(ui.ShownMsg{})
	return r
}

func TestTheIndexShowsProgressAndSelectsTheNextLesson(t *testing.T) {
	r := openIndex(t, "", lessons.Jade[:2])
	r.Shows("2 of 12 lessons", "0 of 13 lessons", "√  2 How Cross", "▶    3 How Parallel", "━")
	r.Press("\rh\rq")
	r.Shows("3 of 12 lessons", "√  3 How Parallel", "▶    4 Your own")
}

func TestAFinishedCourseGivesWayToTheOtherAndOffersItsPuzzles(t *testing.T) {
	r := openIndex(t, "", lessons.Jade)
	r.Shows("▶    1 Deploying")
	r.Press("←\r")
	r.Await("Solved so far: 0")
}

func TestAnyEntryOfTheIndexCanBeOpened(t *testing.T) {
	r := openIndex(t, "", nil)
	r.ClickOn("Probing")
	r.Shows("Lesson 10 of 13")
	r.Press("q")
	r.Shows("▶   10 Probing")
	r.Send(tea.KeyMsg{Type: tea.KeyEnd})
	r.Press("\r")
	if r.Study.Replay == nil || !strings.Contains(r.Study.Replay.Text, "game war") {
		t.Errorf("the study board opened %+v", r.Study.Replay)
	}
}

func TestTheIndexCutsNothingOff(t *testing.T) {
	for _, language := range settings.Languages[1:] {
		r := openIndex(t, language, nil)
		r.Shows("!…", r.Env.T("Study board"))
		r.Send(tea.WindowSizeMsg{Width: 200, Height: 55})
		for range len(lessons.War) + 2 {
			r.Press("↓→↓→")
			r.Shows("!…")
		}
	}
}

func BenchmarkIndexFrame(b *testing.B) {
	r := openIndex(b, "", nil)
	r.Send(tea.WindowSizeMsg{Width: 200, Height: 55})
	for b.Loop() {
		r.Send(nil)
	}
}
