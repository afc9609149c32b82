package tui

import (
	"slices"

	"jadewar/tui/internal/canvas"
)

// shelf lists the saved games: the unfinished ones to continue, or the finished ones to replay.
type shelf struct {
	*app
	list
	finished bool
	games    []Saved
	stale    bool // a game has been played since the list was read
}

func newShelf(a *app, finished bool) *shelf {
	s := &shelf{app: a, finished: finished}
	s.load()
	return s
}

func (s *shelf) load() {
	all, err := s.desk.Saved()
	s.refuse(err)
	s.stale, s.entries = false, nil
	s.games = slices.DeleteFunc(all, func(g Saved) bool { return (g.Err == nil && g.State.Over()) != s.finished })
	for _, g := range s.games {
		e := entry{label: g.Date.Format("2006-01-02 15:04"), open: func() { s.open(g, s.finished) }}
		if g.Err != nil {
			e.detail = s.T("cannot be read")
		} else {
			e.label += "  " + canvas.Pad(s.shortName(g.State.Setup.Game), 5) + s.sides(g.State)
			e.detail = s.standing(g.State)
		}
		s.entries = append(s.entries, e)
	}
}

func (s *shelf) open(g Saved, replay bool) {
	if s.refuse(g.Err) {
		return
	}
	s.stale = true
	if !replay {
		if sitting, err := g.Resume(); !s.refuse(err) {
			s.sit(sitting)
		}
	} else if film, err := g.Replay(); !s.refuse(err) {
		s.push(newReplay(s.app, film))
	}
}

func (s *shelf) commands() []command {
	commands := s.listCommands(s.app, either(s.T("continue"), s.T("replay"))(s.finished))
	if !s.finished && len(s.games) > 0 {
		commands = append(commands, does("r", s.T("replay"), func() { s.open(s.games[s.chosen], true) }))
	}
	return append(commands, does("esc q", s.T("back"), func() { s.pop(s) }), s.helpCommand(s, nil))
}

func (s *shelf) draw(f *frame) {
	if s.stale {
		s.load()
	}
	r := f.sheet(either(s.T("UNFINISHED GAMES"), s.T("FINISHED GAMES"))(s.finished), max(f.Height-5, 1))
	if len(s.games) == 0 {
		f.paragraph(r, s.T("There are none yet. Every game saves itself as it is played."), f.Faint)
		return
	}
	s.drawList(f, r, 54)
	switch g := s.games[s.chosen]; {
	case g.Err != nil:
		f.notice(s.Error(g.Err))
	case g.State.Over():
		f.status(s.ending(g.State), "")
	case abandoned(g.State):
		f.status(s.abandonment(), "")
	default:
		f.status(s.sides(g.State)+s.T(", ")+s.rulesOf(g.State.Setup), "")
	}
}
