// Package lesson shows one lesson or puzzle at a time, on the real board.
package lesson

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/learning/lessons"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// textRows is the height of a lesson's heading and text.
const textRows = 4

var errFirstLesson = refusal.New("first-lesson", "this is the first lesson")

// A Screen is the [ui.Screen].
type Screen struct {
	screen.Context
	view.Still
	game     view.Game
	progress lessons.Progress
	course   []lessons.Lesson // nil for puzzles
	number   int              // of the lesson
	finding  ui.Task          // the next puzzle
	settled  bool             // the puzzle has been counted, one way or the other
	counted  bool             // as solved
	lesson   *lessons.Lesson  // nil until the first puzzle is found
	attempt  *lessons.Attempt
	board    view.Board
}

func open(c screen.Context, game view.Game) *Screen {
	progress, err := lessons.LoadProgress(c.Notebook, game.About().Name)
	s := &Screen{Context: c, game: game, progress: progress}
	c.Push(s)
	c.Warn(err)
	return s
}

// OpenCourse opens the screen at the first of a game's lessons that is not done.
func OpenCourse(c screen.Context, game view.Game) {
	s := open(c, game)
	s.course = game.About().Course
	s.number = max(slices.IndexFunc(s.course, func(l lessons.Lesson) bool { return !s.progress.IsSolved(&l) }), 0)
	s.begin(&s.course[s.number])
}

// OpenPuzzles opens the screen at the learner's next puzzle.
func OpenPuzzles(c screen.Context, game view.Game) { open(c, game).findPuzzle() }

func (s *Screen) findPuzzle() {
	progress, puzzles := s.progress, s.game.About().Puzzles
	s.finding.Start(s.Context.Context, func(context.Context, func(ui.Then)) ui.Then {
		puzzle := progress.CurrentPuzzle(puzzles)
		return func() {
			s.settled = false
			s.begin(puzzle)
		}
	})
}

func (s *Screen) begin(l *lessons.Lesson) {
	attempt, err := l.Start([...]string{s.T("You"), s.T("Opponent"), s.T("Ally"), s.T("Rival")})
	if err == nil {
		s.lesson, s.attempt, s.board = l, attempt, s.game.NewBoard(s.Context.Context, s, attempt)
		err = s.board.Sync(&attempt.Mirror)
	}
	s.Refuse(err)
}

func (s *Screen) change(change func(*lessons.Progress)) {
	s.Warn(s.progress.Update(s.Notebook, s.game.About().Name, change))
}

// settle counts a puzzle as it first ends.
func (s *Screen) settle() {
	if s.course == nil && !s.settled {
		s.settled, s.counted = true, s.attempt.Status == lessons.Solved
		s.change(func(p *lessons.Progress) { p.RecordPuzzle(s.game.About().Puzzles, s.attempt.Status) })
	}
}

func (s *Screen) Close()       { s.finding.Stop() }
func (s *Screen) CanAct() bool { return s.attempt.Status == lessons.InProgress && !s.finding.Running() }

func (s *Screen) Mouse(msg tea.MouseMsg) {
	if s.board != nil {
		s.board.Mouse(msg)
	}
}

func (s *Screen) Act(action table.Action) {
	if action.Verb == table.Note {
		return
	}
	if err := s.attempt.Act(action); err != nil {
		s.Refuse(err)
		return
	}
	s.Refuse(s.board.Sync(&s.attempt.Mirror))
	if s.attempt.Status != lessons.InProgress {
		s.settle()
	}
	if s.attempt.Status == lessons.Solved && s.course != nil {
		s.change(func(p *lessons.Progress) { p.MarkSolved(s.lesson) })
	}
}

func (s *Screen) turnPage(by int) {
	switch next := s.number + by; {
	case s.course == nil:
		s.settle()
		s.findPuzzle()
	case next == len(s.course):
		s.Pop(s)
	default:
		s.number = next
		s.begin(&s.course[next])
	}
}

// hint goes on from where the attempt stands, unless that is over.
func (s *Screen) hint() {
	if s.settle(); s.attempt.Status != lessons.InProgress {
		s.begin(s.lesson)
	}
	if move := s.attempt.Hint(); s.lesson.Goal == lessons.Deploy {
		s.Act(table.Action{Verb: table.Deploy, Text: move})
	} else {
		s.board.Suggest(move)
		s.Notify(view.Hint(s.Language, s.game, &s.attempt.State, move, ""))
	}
}

func (s *Screen) changeLevel(by int) {
	puzzles := s.game.About().Puzzles
	s.change(func(p *lessons.Progress) {
		p.Points = min(max(p.Level(puzzles)+by, 0), puzzles.Levels-1) * lessons.PointsPerLevel
	})
	s.turnPage(1)
}

func (s *Screen) Commands() []ui.Command {
	leave := s.BackCommand(s)
	if s.finding.Running() || s.lesson == nil {
		return []ui.Command{leave}
	}
	again, next := ui.Bind("u", s.T("try again"), func() { s.begin(s.lesson) }), ui.Bind("n", s.T("skip"), func() { s.turnPage(1) })
	var commands []ui.Command
	switch s.attempt.Status {
	case lessons.Solved:
		commands = []ui.Command{ui.Bind("enter space n", s.T("next|lesson or puzzle"), func() { s.turnPage(1) }), again}
	case lessons.Failed:
		commands = []ui.Command{ui.Bind("enter space u", s.T("try again"), func() { s.begin(s.lesson) }), next}
	default:
		commands = slices.Concat(s.board.Commands(), []ui.Command{again.HelpOnly(), next, view.TypeCommand(s.Context.Context, s)})
	}
	commands = append(commands, ui.Bind("h", s.T("hint"), s.hint))
	if s.course == nil {
		commands = append(commands, ui.Steps("- + =", "- +", s.T("level"), s.changeLevel))
	} else {
		commands = append(commands, ui.Bind("N", s.T("previous"), func() { s.turnPage(-1) }).Unless(ui.ErrIf(s.number == 0, errFirstLesson)))
	}
	if back := s.board.LookBack(); s.attempt.View != nil {
		back[0].Hidden = back[0].Hidden || s.course != nil || s.lesson.Goal == lessons.Win
		commands = slices.Concat(back[1:], commands, back[:1])
	}
	return append(commands, s.SettingsCommand(), leave, s.HelpCommand(s, s.board.Legend))
}

func (s *Screen) texts() (heading, body string) {
	l, a := s.lesson, s.attempt
	if s.course != nil {
		heading, body = s.T("Lesson %d of %d: %s", s.number+1, len(s.course), s.Translate(l.Title))+ui.Pick(s.progress.IsSolved(l), " ★", ""), s.Translate(l.Task)
	} else {
		puzzles := s.game.About().Puzzles
		heading, body = s.T("Puzzle at level %d of %d. Solved so far: %d", s.progress.Level(puzzles)+1, puzzles.Levels, s.progress.Solved), s.Translate(l.Task)
		if l.Goal == lessons.Win {
			body = s.T("You are %s. %s Moves left: %d.", s.game.Role(s.Language, &a.State, a.Seat), body, a.MovesLeft)
		}
	}
	if a.Status == lessons.Solved {
		body = a.Explanation(s.Language)
	}
	return heading, body
}

func (s *Screen) Draw(f *ui.Frame) {
	if s.lesson != nil {
		heading, body := s.texts()
		view.DrawTask(f, s.board.Draw(f, view.Needs{StripRows: textRows}).Strip, heading, body)
	}
	switch {
	case s.finding.Running() || s.lesson == nil:
		f.Status(s.T("The bots are playing for the next puzzle.")+" "+f.Spinner(), f.Faint)
	case s.attempt.Status == lessons.Solved && s.course == nil && !s.counted:
		f.Status(s.T("Right, but only a first try with no hint counts. Press enter to go on."), f.Accent)
	case s.attempt.Status == lessons.Solved:
		f.Status(s.T("Well done! Press enter to go on."), f.Accent)
	case s.attempt.Status == lessons.Failed:
		f.Status(s.T("Not quite. Press enter to try again, or h for a hint."), f.Warning)
	default:
		f.Status(s.board.PointedAt(), f.Faint)
	}
}
