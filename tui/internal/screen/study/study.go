// Package study is the analysis board: a game as a tree of moves, with its review and an engine's advice.
// Start reading at [Open] and [Screen.Commands].
package study

import (
	"cmp"
	"image"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/text"
	"jadewar/internal/game/record"
	"jadewar/internal/learning/study"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

var (
	errLive     = refusal.New("live", "this game is still going on against people, so there is no help with it")
	errNotSaved = refusal.New("study-not-saved", "the study could not be saved: %s")
)

// maxStatusLength is more characters than the status line can show. The list of moves shows a comment whole.
const maxStatusLength = 1000

// A Screen is the [boardui.Screen] of a study, and the [view.Stage] of its board.
type Screen struct {
	screen.Context
	view.Still
	study  *study.Study
	file   study.File
	replay *backend.Replay
	game   view.Game
	traits table.Traits
	board  view.Board
	// ownSeat is the seat that the user played in the game, or view.Nobody.
	ownSeat int

	// line runs from the start of the game through the node that is shown, to the end of its variation.
	line []*study.Node
	// index is the position in line of the node that is shown.
	index int
	// events are those of the whole line.
	events []table.Event
	mirror table.Mirror
	// viewer is the seat whose knowledge the board shows, or table.Referee or table.Onlooker.
	viewer      int
	annotations view.Annotations

	pointer     image.Point
	listedMoves []listedMove

	playback playback
	track    track
	moves    moveList
	analysis analysis
	review   review
	story    storyPanel
	bots     bots
}

// Open opens the screen, or shows why it cannot.
func Open(c screen.Context, replay *backend.Replay, visit screen.Visit) {
	tree, err := load(replay)
	if err != nil {
		c.ShowError(err)
		return
	}
	s := &Screen{
		Context:  c,
		study:    tree,
		replay:   replay,
		game:     c.Games.Of(tree.State(tree.Root, table.Onlooker).Setup.Game),
		traits:   tree.Traits(),
		ownSeat:  visit.Seat,
		viewer:   table.Referee,
		playback: playback{speed: defaultSpeed},
	}
	s.file.Notebook = c.Notebook
	s.annotations.Near = max(s.ownSeat, 0)
	if replay.Page != "" {
		s.file.Adopt(tree, replay.Page)
	}
	s.board = s.game.NewBoard(c.Context, s, nil)
	c.Push(s)
	// A position that was pasted or set up is at the end of its moves.
	if main := tree.Root.Line(); visit.Review || tree.IsPosition() {
		s.goTo(main[len(main)-1])
	} else {
		s.goTo(tree.Root)
	}
	switch {
	case s.engineRefusal() != nil:
	case visit.Review:
		s.startReview()
	default:
		if job, err := s.newReviewJob(); err == nil {
			s.loadSavedReview(job)
		}
	}
}

func load(replay *backend.Replay) (*study.Study, error) {
	var r *record.Record
	var err error
	switch {
	case replay.Text != "":
		r, err = record.Parse([]byte(replay.Text))
	case replay.PlayOn != nil:
		r, err = record.FromState(replay.At(0, table.Referee), replay.Events)
	default:
		onlookerState := func(steps int) *table.State { return replay.At(steps, table.Onlooker) }
		return study.NewReadOnly(replay.Events, onlookerState), nil
	}
	if err != nil {
		return nil, err
	}
	return study.New(r, replay.Live)
}

// mirrorWithNames returns what a viewer knows at a node, with the players called as they are on this screen.
func (s *Screen) mirrorWithNames(n *study.Node, viewer int) *table.Mirror {
	mirror := s.study.Mirror(n, viewer)
	mirror.Players = s.mirror.Players
	return mirror
}

func (s *Screen) node() *study.Node { return s.line[s.index] }

// goTo shows a node. It keeps the current line if the node is on it.
func (s *Screen) goTo(n *study.Node) {
	if !slices.Contains(s.line, n) {
		s.line = n.Line()
		s.events = s.study.Events(s.line)
		// To the board, another line is another game.
		s.mirror.Moment.Number++
	}
	s.index = slices.Index(s.line, n)
	s.show()
}

func (s *Screen) show() {
	state := s.study.State(s.node(), s.viewer)
	if turn := state.View.Turn; turn != nil && !s.traits.HasSecrets() {
		state.Seat = *turn
	}
	state.Moment.Number = s.mirror.Moment.Number
	state.Players = view.Named(s.Context.Context, state.Players, s.ownSeat)
	s.mirror.State = *state
	s.mirror.Events = s.events[:len(s.events)-(s.lastIndex()-s.index)]
	s.ShowError(s.board.Sync(&s.mirror))
	s.moves.scrollToCurrent = true
	s.annotations.Pointed = ""
	s.annotations.Preview = nil
	s.markMoment()
	s.restartAnalysis()
}

// finishEdit shows a node of a tree that has changed, and saves the study. If the edit failed, it shows the error.
func (s *Screen) finishEdit(n *study.Node, err error) {
	if err != nil {
		s.ShowError(err)
		return
	}
	if !slices.Equal(s.line, n.Line()) {
		s.line = nil
	}
	// The list of moves shows what an edit has done. The story is of the main line, and is dropped if that has changed.
	s.story.shown = false
	if !s.isReviewCurrent() {
		s.story.Story = nil
	}
	s.goTo(n)
	before := s.file.Path
	if err := s.file.Save(s.study, s.Now()); err != nil {
		s.Warn(errNotSaved.With(err.Error()))
	} else if s.file.Path != before {
		s.Send(ui.StatusMsg{Text: s.T("This study saves itself in %s", s.file.Path)})
	}
}

// engineRefusal returns why no engine may help with the game, or nil.
func (s *Screen) engineRefusal() error {
	if s.study.IsReadOnly() {
		return study.ErrReadOnly
	}
	return boardui.ErrIf(s.study.IsLive, errLive)
}

// orGameOver returns err if it is not nil, and otherwise an error if the game is over.
func (s *Screen) orGameOver(err error) error {
	if err != nil {
		return err
	}
	return boardui.ErrIf(s.mirror.Over(), table.ErrOver)
}

func (s *Screen) readOnlyError() error { return boardui.ErrIf(s.study.IsReadOnly(), study.ErrReadOnly) }

func (s *Screen) Account() string                { return view.OwnAccount(s.Context.Context) }
func (s *Screen) CanAct() bool                   { return !s.study.IsReadOnly() }
func (s *Screen) Annotations() *view.Annotations { return &s.annotations }

// Act implements [view.Stage].
func (s *Screen) Act(a table.Action) {
	if a.Verb == table.Move {
		s.playback.direction = 0
		s.play(a.Text)
	}
}

func (s *Screen) play(move string) {
	n, err := s.study.Play(s.node(), move)
	s.finishEdit(n, err)
	if err == nil {
		s.startBotMove()
	}
}

// pause stops all background work except the review. It is called before another screen hides this one.
func (s *Screen) pause() {
	s.playback.direction = 0
	s.analysis.task.Stop()
	s.bots.task.Stop()
}

// Refresh implements [boardui.Refresher]. It restarts what pause stopped. The settings may have changed meanwhile.
func (s *Screen) Refresh() {
	s.moves.rows = nil
	clear(s.review.remarks)
	s.show()
	s.startBotMove()
}

// Close implements [ui.Closer].
func (s *Screen) Close() {
	s.pause()
	s.review.task.Stop()
}

// Key implements [boardui.KeyTaker].
func (s *Screen) Key(msg tea.KeyMsg) bool {
	if msg.Paste {
		s.submitText(string(msg.Runes))
	}
	return msg.Paste
}

// Mouse implements [boardui.MouseTaker].
func (s *Screen) Mouse(msg tea.MouseMsg) {
	s.pointer = image.Pt(msg.X, msg.Y)
	s.pointAt(s.pointer)
	switch {
	case msg.Button == tea.MouseButtonWheelUp && !s.annotations.Aiming:
		s.jump(s.index - 1)
	case msg.Button == tea.MouseButtonWheelDown && !s.annotations.Aiming:
		s.jump(s.index + 1)
	case !s.dragGraph(msg):
		s.board.Mouse(msg)
	}
}

// Draw implements [boardui.Screen].
func (s *Screen) Draw(f *boardui.Frame) {
	// The review's graph grows with the terminal.
	const barRows, minGraphRows, maxGraphRows, rowsPerGraphRow = 2, 3, 7, 5
	rows := barRows
	if s.review.job != nil {
		rows = min(minGraphRows+(f.Height-ui.MinHeight)/rowsPerGraphRow, maxGraphRows)
	}
	room := s.board.Draw(f, view.Needs{StripRows: rows, Story: s.showsStory()})
	s.listedMoves = s.listedMoves[:0]
	if s.showsStory() {
		s.drawStory(f, room)
	} else {
		s.drawAnalysis(f, room.Analysis)
		s.drawMoves(f, room.Moves)
		s.drawStrip(f, room.Strip)
	}
	f.Status(s.status(), f.Accent)
}

func (s *Screen) status() string {
	switch n, pointed := s.node(), s.board.PointedAt(); {
	case s.annotations.Pointed != "":
		return view.Written(s.annotations.Pointed)
	case pointed != "":
		return pointed
	case s.bots.task.Running() && s.isPlayersTurn():
		return s.T("Thinking")
	case s.bots.task.Running():
		return s.T("The bot is thinking.")
	case s.bots.level != "" && s.isPlayersTurn():
		return s.T("Your move, for %s.", s.sideName(s.bots.seat))
	case s.annotations.Moment.Better != "":
		return s.T("The board shows the position before move %d. √ marks the better move.", s.moment().Key)
	case s.annotations.Moment.Played != "":
		return s.T("The board shows the position before move %d.", s.moment().Key)
	case s.remark(n) != "":
		return s.remark(n)
	case n.Comment != "":
		return text.Clean(n.Comment, maxStatusLength)
	case s.mirror.Over():
		return s.board.Status()
	}
	// A game that was abandoned has an ending, although it is not over.
	return cmp.Or(view.Ending(s.Language, s.game, &s.mirror.State), s.board.Status())
}
