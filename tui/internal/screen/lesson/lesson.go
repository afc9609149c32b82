// Package lesson teaches the games. [Index] is the page that lists the lessons, and [Screen] shows one lesson or puzzle
// at a time on the real board.
package lesson

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/internal/learning/lessons"
	"jadewar/internal/learning/opponents"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// textRows is the height of a lesson's heading and text.
const textRows = 4

var errFirstLesson = refusal.New("first-lesson", "this is the first lesson")

// A Screen shows a lesson or a puzzle. It is a [boardui.Screen], and the [view.Stage] of its board.
type Screen struct {
	screen.Context
	view.Still
	game     view.Game
	progress lessons.Progress
	// course is nil for puzzles, and index is the position of the lesson in it.
	course []lessons.Lesson
	index  int
	// search finds the next puzzle.
	search boardui.Task
	// isSettled says that the puzzle's result has been recorded, and countsAsSolved that the result was a success.
	isSettled, countsAsSolved bool
	// lesson is nil until the first puzzle is found.
	lesson  *lessons.Lesson
	attempt *lessons.Attempt
	board   view.Board
}

func open(c screen.Context, game view.Game) *Screen {
	progress, err := lessons.LoadProgress(c.Notebook, game.About().Name)
	s := &Screen{Context: c, game: game, progress: progress}
	c.Push(s)
	c.Warn(err)
	return s
}

// OpenCourse opens the screen at the lesson with a title. If that is "", it opens the first lesson that is not done.
func OpenCourse(c screen.Context, game view.Game, title string) {
	s := open(c, game)
	next := slices.IndexFunc(game.About().Course, func(l lessons.Lesson) bool {
		return l.Title == title || title == "" && !s.progress.IsSolved(&l)
	})
	s.startCourse(max(next, 0))
}

// OpenPuzzles opens the screen at the learner's next puzzle.
func OpenPuzzles(c screen.Context, game view.Game) { open(c, game).findPuzzle() }

// startCourse shows the lesson with an index.
func (s *Screen) startCourse(index int) {
	s.course = s.game.About().Course
	s.index = index
	s.begin(&s.course[index])
}

func (s *Screen) isPuzzle() bool { return s.course == nil }

// leadsToGame reports whether a game against the weakest bot follows this lesson.
func (s *Screen) leadsToGame() bool { return s.index == len(s.course)-1 && s.Desk.Start != nil }

func (s *Screen) findPuzzle() {
	progress := s.progress
	puzzles := s.game.About().Puzzles
	s.search.Start(s.Context.Context, func(context.Context, func(boardui.Then)) boardui.Then {
		puzzle := progress.CurrentPuzzle(puzzles)
		return func() {
			s.isSettled = false
			s.begin(puzzle)
		}
	})
}

// seatNames returns the names of the players in a lesson, starting with the learner's.
func seatNames(env *ui.Env) [table.MaxSeats]string {
	return [...]string{env.T("You"), env.T("Opponent"), env.T("Ally"), env.T("Rival")}
}

func (s *Screen) begin(l *lessons.Lesson) {
	attempt, err := l.Start(seatNames(s.Env))
	if err != nil {
		s.ShowError(err)
		return
	}
	s.lesson = l
	s.attempt = attempt
	s.board = s.game.NewBoard(s.Context.Context, s, attempt)
	s.ShowError(s.board.Sync(&attempt.Mirror))
}

func (s *Screen) restart() { s.begin(s.lesson) }

func (s *Screen) changeProgress(change func(*lessons.Progress)) {
	s.Warn(s.progress.Update(s.Notebook, s.game.About().Name, change))
}

// settle records the result of a puzzle. Only the first try counts.
func (s *Screen) settle() {
	if !s.isPuzzle() || s.isSettled {
		return
	}
	s.isSettled = true
	s.countsAsSolved = s.attempt.Status == lessons.Solved
	s.changeProgress(func(p *lessons.Progress) { p.RecordPuzzle(s.game.About().Puzzles, s.attempt.Status) })
}

// Close implements [ui.Closer].
func (s *Screen) Close() { s.search.Stop() }

// CanAct implements [view.Stage].
func (s *Screen) CanAct() bool { return s.attempt.Status == lessons.InProgress && !s.search.Running() }

// Mouse implements [boardui.MouseTaker].
func (s *Screen) Mouse(msg tea.MouseMsg) {
	if s.board != nil {
		s.board.Mouse(msg)
	}
}

// Act implements [view.Stage].
func (s *Screen) Act(action table.Action) {
	if action.Verb == table.Note {
		return
	}
	if err := s.attempt.Act(action); err != nil {
		s.ShowError(err)
		return
	}
	s.ShowError(s.board.Sync(&s.attempt.Mirror))
	if s.attempt.Status != lessons.InProgress {
		s.settle()
	}
	if s.attempt.Status == lessons.Solved && !s.isPuzzle() {
		s.changeProgress(func(p *lessons.Progress) { p.MarkSolved(s.lesson) })
	}
}

// next goes to the next puzzle or lesson. After the last lesson, it closes the screen.
func (s *Screen) next() {
	switch {
	case s.isPuzzle():
		s.settle()
		s.findPuzzle()
	case s.index == len(s.course)-1:
		s.Pop(s)
	default:
		s.startCourse(s.index + 1)
	}
}

func (s *Screen) playFirstGame() {
	s.Pop(s)
	s.Send(screen.StartMsg{Game: s.game, Opponents: screen.Bots, Level: table.BotOfLevel(opponents.FirstLevel)})
}

// hint suggests a move in the current position. If the attempt is over, it starts again first.
func (s *Screen) hint() {
	s.settle()
	if s.attempt.Status != lessons.InProgress {
		s.restart()
	}
	move := s.attempt.Hint()
	if s.lesson.Goal == lessons.Deploy {
		s.Act(table.Action{Verb: table.Deploy, Text: move})
		return
	}
	s.board.Suggest(move)
	s.Send(ui.StatusMsg{Text: view.Hint(s.Language, s.game, &s.attempt.Mirror, move, "")})
}

func (s *Screen) changeLevel(by int) {
	puzzles := s.game.About().Puzzles
	s.changeProgress(func(p *lessons.Progress) {
		p.Points = min(max(p.Level(puzzles)+by, 0), puzzles.Levels-1) * lessons.PointsPerLevel
	})
	s.next()
}

// Commands implements [boardui.Screen].
func (s *Screen) Commands() []boardui.Command {
	leave := s.BackCommand(s)
	if s.search.Running() || s.lesson == nil {
		return []boardui.Command{leave}
	}
	commands := append(s.attemptCommands(), boardui.Bind("h", s.T("hint"), s.hint))
	if s.isPuzzle() {
		commands = append(commands, boardui.Steps("- + =", "- +", s.T("level"), s.changeLevel))
	} else {
		previous := boardui.Bind("N", s.T("previous"), func() { s.startCourse(s.index - 1) })
		if s.index == 0 {
			previous.Off = errFirstLesson
		}
		commands = append(commands, previous)
	}
	if back := s.board.LookBack(); s.attempt.View != nil {
		// Only the war's puzzles depend on earlier moves, so only they have the key in the footer.
		back[0].Hidden = back[0].Hidden || !s.isPuzzle() || s.lesson.Goal == lessons.Win
		commands = slices.Concat(back[1:], commands, back[:1])
	}
	return append(commands, s.SettingsCommand(), leave, s.HelpCommand(s.board.Legend))
}

// attemptCommands returns the commands that depend on whether the attempt is solved, failed or still going on.
func (s *Screen) attemptCommands() []boardui.Command {
	again := boardui.Bind("u", s.T("try again"), s.restart)
	skip := boardui.Bind("n", s.T("skip"), s.next)
	switch {
	case s.attempt.Status == lessons.Solved && s.leadsToGame():
		return []boardui.Command{boardui.Bind("enter space n", s.T("play a first game"), s.playFirstGame), again}
	case s.attempt.Status == lessons.Solved:
		return []boardui.Command{boardui.Bind("enter space n", s.T("next|lesson or puzzle"), s.next), again}
	case s.attempt.Status == lessons.Failed:
		return []boardui.Command{boardui.Bind("enter space u", s.T("try again"), s.restart), skip}
	}
	return append(s.board.Commands(), again.HelpOnly(), skip, view.TypeCommand(s.Context.Context, s))
}

func (s *Screen) heading() string {
	if s.isPuzzle() {
		puzzles := s.game.About().Puzzles
		level := s.progress.Level(puzzles) + 1
		return s.T("Puzzle at level %d of %d. Solved so far: %d", level, puzzles.Levels, s.progress.Solved)
	}
	heading := s.T("Lesson %d of %d: %s", s.index+1, len(s.course), s.Translate(s.lesson.Title))
	if s.progress.IsSolved(s.lesson) {
		heading += " √"
	}
	return heading
}

// text returns the task, or the explanation once it is solved. The controls are shown only while they work.
func (s *Screen) text() string {
	a := s.attempt
	task := s.Translate(s.lesson.Task)
	switch {
	case a.Status == lessons.Solved:
		return a.Explanation(s.Language)
	case s.isPuzzle() && s.lesson.Goal == lessons.Win:
		return s.T("You are %s. %s Moves left: %d.", s.game.Role(s.Language, &a.State, a.Seat), task, a.MovesLeft)
	case a.Status == lessons.InProgress && s.lesson.Controls != "":
		return i18n.JoinSentences(task, s.Translate(s.lesson.Controls))
	}
	return task
}

// Draw implements [boardui.Screen].
func (s *Screen) Draw(f *boardui.Frame) {
	if s.lesson != nil {
		view.DrawTask(f, s.board.Draw(f, view.Needs{StripRows: textRows}).Strip, s.heading(), s.text())
	}
	switch {
	case s.search.Running() || s.lesson == nil:
		f.Status(s.T("The bots are playing for the next puzzle.")+" "+f.Spinner(), f.Faint)
	case s.attempt.Status == lessons.Solved:
		f.Status(s.praise(), f.Accent)
	case s.attempt.Status == lessons.Failed:
		f.Status(s.T("Not quite. Press enter to try again, or h for a hint."), f.Warning)
	default:
		f.Status(s.board.PointedAt(), f.Faint)
	}
}

func (s *Screen) praise() string {
	switch {
	case s.isPuzzle() && !s.countsAsSolved:
		return s.T("Right, but only a first try with no hint counts. Press enter to go on.")
	case s.leadsToGame():
		return s.T("Well done! Press enter to start a game against the weakest bot.")
	}
	return s.T("Well done! Press enter to go on.")
}
