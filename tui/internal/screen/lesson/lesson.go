// Package lesson shows one lesson or puzzle at a time, on the real board.
package lesson

import (
	"image"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/lessons"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// Rows is the height of a lesson's heading and text.
const Rows = 4

var errFirstLesson = refusal.New("first-lesson", "this is the first lesson")

// A Screen is the [ui.Screen].
type Screen struct {
	screen.Context
	view.Still
	game    view.Game
	course  []lessons.Lesson // nil for puzzles
	number  int              // of the lesson, or of the puzzles solved
	depth   int              // of the puzzles
	lesson  *lessons.Lesson
	attempt *lessons.Attempt
	board   view.Board
}

// NewCourse returns the screen at a game's first lesson.
func NewCourse(c screen.Context, game view.Game) *Screen {
	s := &Screen{Context: c, game: game, course: game.About().Course}
	s.begin(&s.course[0])
	return s
}

// NewPuzzles returns the screen at an easy puzzle.
func NewPuzzles(c screen.Context, game view.Game) *Screen {
	s := &Screen{Context: c, game: game, depth: 1}
	s.begin(s.puzzle()())
	return s
}

func (s *Screen) puzzle() func() *lessons.Lesson {
	depth := s.depth
	return func() *lessons.Lesson {
		return s.game.About().NewPuzzle(depth, rand.New(rand.NewPCG(rand.Uint64(), 0)))
	}
}

func (s *Screen) nextPuzzle() {
	find := s.puzzle()
	s.Work(func() ui.Then {
		puzzle := find()
		return func() { s.begin(puzzle) }
	})
}

func (s *Screen) begin(l *lessons.Lesson) {
	attempt, err := l.Try(s.T("You"), s.T("Opponent"))
	if err == nil {
		s.lesson, s.attempt, s.board = l, attempt, s.game.NewBoard(s.Context.Context, s, attempt)
		err = s.board.Sync(&attempt.Mirror)
	}
	s.Refuse(err)
}

func (s *Screen) CanAct() bool           { return s.attempt.Verdict == lessons.Trying }
func (s *Screen) Mouse(msg tea.MouseMsg) { s.board.Mouse(msg) }

func (s *Screen) Act(action table.Action) {
	if action.Verb == table.Note {
		return
	}
	if err := s.attempt.Act(action); err != nil {
		s.Refuse(err)
		return
	}
	s.Refuse(s.board.Sync(&s.attempt.Mirror))
	if s.course == nil && s.attempt.Verdict == lessons.Solved {
		const solvedPerDepth = 3
		s.number++
		if s.number%solvedPerDepth == 0 {
			s.depth = min(s.depth+1, lessons.Hardest)
		}
	}
}

func (s *Screen) turnPage(by int) {
	switch next := s.number + by; {
	case s.course == nil:
		s.nextPuzzle()
	case next == len(s.course):
		s.Pop(s)
	default:
		s.number = next
		s.begin(&s.course[next])
	}
}

func (s *Screen) answer() {
	s.begin(s.lesson)
	if move := s.lesson.Solution[0]; s.lesson.Goal == lessons.Deploy {
		s.Act(table.Action{Verb: table.Deploy, Text: move})
	} else {
		s.board.Suggest(move)
		s.Notify(s.T("Hint: %s. Press enter to play it.", move))
	}
}

func (s *Screen) Commands() []ui.Command {
	again := ui.Bind("r", s.T("try again"), func() { s.begin(s.lesson) })
	next := ui.Bind("n", s.T("skip"), func() { s.turnPage(1) })
	var commands []ui.Command
	switch s.attempt.Verdict {
	case lessons.Solved:
		commands = []ui.Command{ui.Bind("enter space n", s.T("next|lesson or puzzle"), func() { s.turnPage(1) }), again}
	case lessons.Failed:
		commands = []ui.Command{ui.Bind("enter space r", s.T("try again"), func() { s.begin(s.lesson) }), next}
	default:
		commands = slices.Concat(s.board.Commands(), []ui.Command{again.HelpOnly(), next})
	}
	commands = append(commands, ui.Bind("h", s.T("hint"), s.answer))
	if s.course == nil {
		commands = append(commands, ui.BindKeys("1 2 3", "1-3", s.T("depth"), func(pressed string) {
			s.depth, _ = strconv.Atoi(pressed)
			s.nextPuzzle()
		}))
	} else {
		commands = append(commands, ui.Bind("p", s.T("previous"), func() { s.turnPage(-1) }).Unless(ui.ErrIf(s.number == 0, errFirstLesson)))
	}
	return append(commands, ui.Bind("q", s.T("close"), func() { s.Pop(s) }), s.HelpCommand(s, s.board.Legend))
}

func (s *Screen) texts() (heading, body string) {
	l, solved := s.lesson, s.attempt.Verdict == lessons.Solved
	if s.course != nil {
		heading = s.T("Lesson %d of %d: %s", s.number+1, len(s.course), s.Phrase(l.Title))
		return heading, s.Phrase(ui.Pick(solved, l.Moral, l.Task))
	}
	heading = s.T("Puzzle: win in %d", l.Moves) + "   " + s.T("solved so far: %d", s.number)
	return heading, s.T("You are %s. Force a win, against any defence. Moves left: %d.", s.game.Role(s.Language, &s.attempt.State, s.attempt.Seat), s.attempt.Left)
}

func (s *Screen) Draw(f *ui.Frame) {
	strip := s.board.Draw(f, view.Needs{StripRows: Rows}).Strip
	heading, body := s.texts()
	strip.Min.X, strip.Max.X = 1, strip.Max.X-1
	f.Text(0, strip.Min.Y, strings.Repeat("─", f.Width), f.Border)
	f.Text(2, strip.Min.Y, " "+heading+" ", f.Accent)
	f.Paragraph(image.Rect(strip.Min.X, strip.Min.Y+1, strip.Max.X, strip.Max.Y), body, f.Normal)
	switch s.attempt.Verdict {
	case lessons.Solved:
		f.Status(s.T("Well done! Press enter to go on."), f.Accent)
	case lessons.Failed:
		f.Status(s.T("Not quite. Press enter to try again, or h for a hint."), f.Warning)
	default:
		f.Status(s.board.PointedAt(), f.Faint)
	}
}
