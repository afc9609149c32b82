package tui

import (
	"image"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/internal/base/refusal"
	"jadewar/internal/lessons"
	"jadewar/table"
)

const lessonRows = 4

var errFirstLesson = refusal.New("first-lesson", "this is the first lesson")

// school shows one lesson or puzzle at a time, on the real board.
type school struct {
	*app
	course  []lessons.Lesson // nil for puzzles
	number  int              // of the lesson, or of the puzzles solved
	depth   int              // of the puzzles
	lesson  *lessons.Lesson
	attempt *lessons.Attempt
	board   board
}

func newCourse(a *app, course []lessons.Lesson) *school {
	s := &school{app: a, course: course}
	s.begin(&course[0])
	return s
}

func newPuzzles(a *app) *school {
	s := &school{app: a, depth: 1}
	s.begin(s.puzzle()())
	return s
}

func (s *school) puzzle() func() *lessons.Lesson {
	depth := s.depth
	return func() *lessons.Lesson { return lessons.Puzzle(depth, rand.New(rand.NewPCG(rand.Uint64(), 0))) }
}

func (s *school) nextPuzzle() {
	find := s.puzzle()
	s.work(func() sequel {
		puzzle := find()
		return func() { s.begin(puzzle) }
	})
}

func (s *school) begin(l *lessons.Lesson) {
	attempt, err := l.Try(s.T("You"), s.T("Opponent"))
	if s.refuse(err) {
		return
	}
	s.lesson, s.attempt, s.board = l, attempt, newBoard(s.app, s, attempt.Setup.Game)
	switch b := s.board.(type) {
	case *jadeBoard:
		b.given = attempt.Given
	case *warBoard:
		b.setPiece = true
		if p, err := fourstate.ParsePoint(l.Point); err == nil && l.Goal == lessons.Reach {
			b.goal = []fourstate.Point{p}
		}
	}
	s.refuse(s.board.sync(&attempt.Mirror))
}

func (s *school) acts() bool                         { return s.attempt.Verdict == lessons.Trying }
func (s *school) settled() bool                      { return true }
func (s *school) badge(table.Player) string          { return "" }
func (s *school) drawCorner(*frame, image.Rectangle) {}
func (s *school) mouse(msg tea.MouseMsg)             { s.board.mouse(msg) }

func (s *school) act(action table.Action) {
	if action.Verb == table.Note || s.refuse(s.attempt.Act(action)) {
		return
	}
	s.refuse(s.board.sync(&s.attempt.Mirror))
	if s.course == nil && s.attempt.Verdict == lessons.Solved {
		const solvedPerDepth = 3
		if s.number++; s.number%solvedPerDepth == 0 {
			s.depth = min(s.depth+1, lessons.Hardest)
		}
	}
}

func (s *school) turnPage(by int) {
	switch next := s.number + by; {
	case s.course == nil:
		s.nextPuzzle()
	case next == len(s.course):
		s.pop(s)
	default:
		s.number = next
		s.begin(&s.course[next])
	}
}

func (s *school) answer() {
	s.begin(s.lesson)
	if move := s.lesson.Solution[0]; s.lesson.Goal == lessons.Deploy {
		s.act(table.Action{Verb: table.Deploy, Text: move})
	} else {
		s.board.suggest(move)
		s.notice = s.T("Hint: %s. Press enter to play it.", move)
	}
}

func (s *school) commands() []command {
	again := does("r", s.T("try again"), func() { s.begin(s.lesson) })
	next := does("n", s.T("skip"), func() { s.turnPage(1) })
	var commands []command
	switch s.attempt.Verdict {
	case lessons.Solved:
		commands = []command{does("enter space n", s.T("next"), func() { s.turnPage(1) }), again}
	case lessons.Failed:
		commands = []command{does("enter space r", s.T("try again"), func() { s.begin(s.lesson) }), next}
	default:
		commands = slices.Concat(s.board.commands(), []command{again.quietly(), next})
	}
	commands = append(commands, does("h", s.T("hint"), s.answer))
	if s.course == nil {
		commands = append(commands, takes("1 2 3", "1-3", s.T("depth"), func(pressed string) {
			s.depth, _ = strconv.Atoi(pressed)
			s.nextPuzzle()
		}))
	} else {
		commands = append(commands, does("p", s.T("previous"), func() { s.turnPage(-1) }).unless(when(s.number == 0, errFirstLesson)))
	}
	return append(commands, does("q", s.T("close"), func() { s.pop(s) }), s.helpCommand(s, s.board.legend))
}

func (s *school) texts() (heading, body string) {
	l, solved := s.lesson, s.attempt.Verdict == lessons.Solved
	if s.course != nil {
		heading = s.T("Lesson %d of %d: %s", s.number+1, len(s.course), s.Phrase(l.Title))
		return heading, s.Phrase(either(l.Task, l.Moral)(solved))
	}
	heading = s.T("Puzzle: win in %d", l.Moves) + "   " + s.T("solved so far: %d", s.number)
	return heading, s.T("You are %s. Force a win, against any defence. Moves left: %d.", s.roleName(l.Role), s.attempt.Left)
}

func (s *school) draw(f *frame) {
	area, strip := split(f, lessonRows)
	s.board.draw(f, area)
	heading, body := s.texts()
	strip.Min.X, strip.Max.X = 1, strip.Max.X-1
	f.Text(0, strip.Min.Y, strings.Repeat("─", f.Width), f.Border)
	f.Text(2, strip.Min.Y, " "+heading+" ", f.Accent)
	f.paragraph(image.Rect(strip.Min.X, strip.Min.Y+1, strip.Max.X, strip.Max.Y), body, "")
	switch s.attempt.Verdict {
	case lessons.Solved:
		f.status(s.T("Well done! Press enter to go on."), f.Accent)
	case lessons.Failed:
		f.status(s.T("Not quite. Press enter to try again, or h for a hint."), f.Warning)
	default:
		f.status(s.board.pointedAt(), f.Faint)
	}
}
