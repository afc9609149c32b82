// Package saved lists the saved games: the unfinished ones to continue, or the finished ones to replay.
package saved

import (
	"cmp"
	"slices"
	"strings"

	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// A Screen is the [ui.Screen].
type Screen struct {
	screen.Context
	read     func() ([]backend.Saved, error)
	finished bool
	games    []backend.Saved
	list     *ui.List
}

// New returns the list of the finished games that read gives, or of the others.
func New(c screen.Context, read func() ([]backend.Saved, error), finished bool) *Screen {
	s := &Screen{Context: c, read: read, finished: finished, list: ui.NewList()}
	s.Refresh()
	return s
}

func (s *Screen) Refresh() {
	all, err := s.read()
	s.Refuse(err)
	s.games = slices.DeleteFunc(all, func(g backend.Saved) bool { return (g.Err == nil && g.State.Over()) != s.finished })
	var entries []ui.Entry
	for _, g := range s.games {
		e := ui.Entry{Label: g.Date.Format("2006-01-02 15:04"), Detail: s.T("cannot be read"), Open: func() { s.open(g, s.finished) }}
		if g.Err == nil {
			e.Label += "  " + canvas.Pad(s.Phrase(s.game(g).About().Short), 5) + s.sides(s.named(g))
			e.Detail = s.standing(g)
		}
		entries = append(entries, e)
	}
	s.list.SetEntries(entries)
}

func (s *Screen) game(g backend.Saved) view.Game { return s.Games.Of(g.State.Setup.Game) }

func (s *Screen) named(g backend.Saved) *table.State {
	state := *g.State
	state.Players = view.Named(s.Context.Context, state.Players, view.Nobody)
	return &state
}

// sides lists the players, one side against the other.
func (s *Screen) sides(state *table.State) string {
	var sides [2][]string
	for i, p := range state.Players {
		sides[i%2] = append(sides[i%2], p.Name)
	}
	return s.T("%s v %s", strings.Join(sides[0], "+"), strings.Join(sides[1], "+"))
}

func (s *Screen) standing(g backend.Saved) string {
	switch {
	case g.State.View == nil:
		return s.T("deploying")
	case g.State.Over():
		return view.Result(s.Language, s.game(g), s.named(g))
	}
	return s.T("move %d", g.State.View.Moves)
}

func (s *Screen) open(g backend.Saved, replay bool) {
	switch {
	case g.Err != nil:
		s.Refuse(g.Err)
	case !replay:
		s.PlayOrRefuse(g.Resume())
	default:
		record, err := g.Replay()
		s.Refuse(err)
		if err == nil {
			s.Go.Replay(record)
		}
	}
}

func (s *Screen) Commands() []ui.Command {
	commands := s.list.Commands(s.Context.Context, ui.Pick(s.finished, s.T("replay"), s.T("continue")))
	if !s.finished && len(s.games) > 0 {
		commands = append(commands, ui.Bind("r", s.T("replay"), func() { s.open(s.games[s.list.Index()], true) }))
	}
	return append(commands, ui.Bind("esc q", s.T("back"), func() { s.Pop(s) }), s.HelpCommand(s, nil))
}

func (s *Screen) Draw(f *ui.Frame) {
	r := f.Sheet(f.Body(), ui.Pick(s.finished, s.T("FINISHED GAMES"), s.T("UNFINISHED GAMES")), max(f.Height-5, 1))
	if len(s.games) == 0 {
		f.Paragraph(r, s.T("There are none yet. Every game saves itself as it is played."), f.Faint)
		return
	}
	s.list.Draw(f, r, 54)
	if g := s.games[s.list.Index()]; g.Err != nil {
		f.Alert(s.Error(g.Err))
	} else {
		f.Status(cmp.Or(view.Ending(s.Language, s.game(g), s.named(g)), s.sides(s.named(g))+s.T(", ")+s.game(g).Rules(s.Language, g.State.Setup)), f.Normal)
	}
}
