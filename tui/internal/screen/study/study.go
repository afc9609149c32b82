// Package study is the analysis board: a game as a tree of moves, with its review and an engine's advice.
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

// longestStatus is more characters than the status line can show. The list of moves shows a comment whole.
const longestStatus = 1000

// A Screen is the [boardui.Screen], and the board's [view.Stage].
type Screen struct {
	screen.Context
	view.Still
	study  *study.Study
	file   study.File
	replay *backend.Replay
	game   view.Game
	traits table.Traits
	board  view.Board
	own    int // the viewer's seat in the game, or view.Nobody

	// line runs from the start through the node that is shown. Stepping follows it, and events are its own.
	line   []*study.Node
	events []table.Event
	at     int
	mirror table.Mirror
	viewer int
	notes  view.Annotations

	pointer     image.Point
	listedMoves []listedMove

	player   player
	track    track
	moves    moveList
	analysis analysis
	review   review
	bots     bots
}

// Open opens the screen, or says why it cannot.
func Open(c screen.Context, replay *backend.Replay, visit screen.Visit) {
	tree, err := read(replay)
	if c.ShowError(err); err != nil {
		return
	}
	s := &Screen{Context: c, study: tree, replay: replay, traits: tree.Traits(), own: visit.Seat, viewer: table.Referee}
	s.file.Notebook, s.player.speed, s.game = c.Notebook, 2, c.Games.Of(
		tree.State(tree.Root, table.Onlooker).Setup.Game,
	)
	s.notes.Near = max(s.own, 0)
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
	if s.forbidden() == nil {
		s.startReview(visit.Review)
	}
}

func read(replay *backend.Replay) (tree *study.Study, err error) {
	var r *record.Record
	switch {
	case replay.Text != "":
		r, err = record.Parse([]byte(replay.Text))
	case replay.PlayOn != nil:
		r, err = record.FromState(replay.At(0, table.Referee), replay.Events)
	default:
		return study.NewReadOnly(
			replay.Events,
			func(steps int) *table.State { return replay.At(steps, table.Onlooker) },
		), nil
	}
	if err != nil {
		return nil, err
	}
	return study.New(r, replay.Live)
}

func (s *Screen) node() *study.Node { return s.line[s.at] }

// goTo shows a node. The line that is stepped along stays, if the node is on it and it is still in the tree.
func (s *Screen) goTo(n *study.Node) {
	if s.at = slices.Index(s.line, n); s.at < 0 {
		s.line = n.Line()
		s.events, s.at = s.study.Events(s.line), slices.Index(s.line, n)
		// To the board, another line is another game.
		s.mirror.Moment.Number++
	}
	s.show()
}

func (s *Screen) show() {
	number, state := s.mirror.Moment.Number, s.study.State(s.node(), s.viewer)
	if turn := state.View.Turn; turn != nil && !s.traits.HasSecrets() {
		state.Seat = *turn
	}
	state.Moment.Number, state.Players = number, view.Named(s.Context.Context, state.Players, s.own)
	s.mirror.State, s.mirror.Events = *state, s.events[:len(s.events)-(len(s.line)-1-s.at)]
	s.ShowError(s.board.Sync(&s.mirror))
	s.moves.follow = true
	s.notes.Pointed = ""
	s.think()
}

// edited shows a node of a tree that has changed, and saves the study.
func (s *Screen) edited(n *study.Node, err error) {
	if s.ShowError(err); err != nil {
		return
	}
	if !slices.Equal(s.line, n.Line()) {
		s.line = nil
	}
	s.goTo(n)
	before := s.file.Path
	if err := s.file.Save(s.study, s.Now()); err != nil {
		s.Warn(errNotSaved.With(err.Error()))
	} else if s.file.Path != before {
		s.Send(ui.StatusMsg{Text: s.T("This study saves itself in %s", s.file.Path)})
	}
}

// forbidden returns why no engine may help with the game, or nil.
func (s *Screen) forbidden() error {
	return cmp.Or(s.secret(), boardui.ErrIf(s.study.IsLive, errLive))
}

func (s *Screen) secret() error { return boardui.ErrIf(s.study.IsReadOnly(), study.ErrReadOnly) }

func (s *Screen) Account() string                { return view.OwnAccount(s.Context.Context) }
func (s *Screen) CanAct() bool                   { return !s.study.IsReadOnly() }
func (s *Screen) Annotations() *view.Annotations { return &s.notes }

func (s *Screen) Act(a table.Action) {
	if a.Verb == table.Move {
		s.player.way = 0
		s.play(a.Text)
	}
}

func (s *Screen) play(move string) {
	n, err := s.study.Play(s.node(), move)
	if s.edited(n, err); err == nil {
		s.answer()
	}
}

// rest stops all that goes on by itself but the review, before another screen hides this one.
func (s *Screen) rest() {
	s.player.way = 0
	s.analysis.task.Stop()
	s.bots.task.Stop()
}

// Refresh takes up what rest stopped. The settings may have changed meanwhile.
func (s *Screen) Refresh() {
	s.moves.rows = nil
	s.show()
	s.answer()
}

func (s *Screen) Close() {
	s.rest()
	s.review.task.Stop()
}

func (s *Screen) Key(msg tea.KeyMsg) bool {
	if msg.Paste {
		s.typed(string(msg.Runes))
	}
	return msg.Paste
}

func (s *Screen) Mouse(msg tea.MouseMsg) {
	s.pointer = image.Pt(msg.X, msg.Y)
	s.pointAt(s.pointer)
	switch {
	case msg.Button == tea.MouseButtonWheelUp && !s.notes.Aiming:
		s.jump(s.at - 1)
	case msg.Button == tea.MouseButtonWheelDown && !s.notes.Aiming:
		s.jump(s.at + 1)
	case !s.dragGraph(msg):
		s.board.Mouse(msg)
	}
}

func (s *Screen) Draw(f *boardui.Frame) {
	rows := 2
	if s.review.job != nil {
		rows = min(3+(f.Height-ui.MinHeight)/5, 7)
	}
	room := s.board.Draw(f, view.Needs{StripRows: rows})
	s.listedMoves = s.listedMoves[:0]
	s.drawAnalysis(f, room.Analysis)
	s.drawMoves(f, room.Moves)
	s.drawStrip(f, image.Rect(1, room.Strip.Min.Y, f.Width-1, room.Strip.Max.Y))
	f.Status(s.status(), f.Accent)
}

func (s *Screen) status() string {
	switch n, pointed := s.node(), s.board.PointedAt(); {
	case s.notes.Pointed != "":
		return view.Written(s.notes.Pointed)
	case pointed != "":
		return pointed
	case s.bots.task.Running() && s.playersTurn():
		return s.T("Thinking")
	case s.bots.task.Running():
		return s.T("The bot is thinking.")
	case s.bots.level != "" && s.playersTurn():
		return s.T("Your move, for %s.", s.side(s.bots.seat))
	case s.remark(n) != "":
		return s.remark(n)
	case n.Comment != "":
		return text.Clean(n.Comment, longestStatus)
	case n.Parent == nil && s.review.done():
		return s.summary()
	}
	return cmp.Or(boardui.Pick(s.mirror.Over(), "", view.Ending(s.Language, s.game, &s.mirror.State)), s.board.Status())
}
