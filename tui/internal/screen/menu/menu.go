// Package menu is the first screen.
package menu

import (
	"image"

	"jadewar/internal/base/i18n"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// Offers say which entries the program round the menu can serve.
type Offers struct{ Play, Join, Saved bool }

// A Screen is the [ui.Screen].
type Screen struct {
	screen.Context
	offers Offers
	list   *ui.List
}

// New returns the menu.
func New(c screen.Context, offers Offers) *Screen { return &Screen{c, offers, ui.NewList()} }

func (m *Screen) fill() {
	var entries []ui.Entry
	add := func(offered bool, label, detail string, open func()) {
		if offered {
			entries = append(entries, ui.Entry{Label: m.Phrase(label), Detail: m.Phrase(detail), Open: open})
		}
	}
	for _, game := range m.Games {
		add(m.offers.Play, game.About().Play.Label, game.About().Play.Detail, func() { m.Go.Setup(game, false) })
	}
	for _, game := range m.Games {
		add(game.About().Course != nil, game.About().Learn.Label, game.About().Learn.Detail, func() { m.Go.Lessons(game) })
	}
	for _, game := range m.Games {
		add(game.About().NewPuzzle != nil, game.About().Puzzle.Label, game.About().Puzzle.Detail, func() { m.Go.Puzzles(game) })
	}
	add(m.offers.Play, i18n.N("Host a table"), i18n.N("others join from their own machines"), m.host)
	add(m.offers.Join, i18n.N("Join a table"), i18n.N("on the LAN, with the host's code"), func() {
		m.Go.Join(backend.Invitation{Name: m.Settings().Name, Seat: table.AnySeat})
	})
	add(m.offers.Saved, i18n.N("Continue"), i18n.N("an unfinished game"), func() { m.Go.Saved(false) })
	add(m.offers.Saved, i18n.N("Replay"), i18n.N("a finished game, move by move"), func() { m.Go.Saved(true) })
	add(true, i18n.N("Settings"), i18n.N("name, language, colours, mouse"), m.Go.Options)
	add(true, i18n.N("Quit"), "", func() { m.Pop(m) })
	m.list.SetEntries(entries)
}

func (m *Screen) host() {
	var answers []ui.Command
	for _, game := range m.Games {
		answers = append(answers, ui.Bind(game.About().Key, m.Phrase(game.About().Noun), func() { m.Go.Setup(game, true) }))
	}
	m.Ask(m.T("Host a table"), m.T("Which game?"), append(answers, m.Cancel())...)
}

func (m *Screen) Commands() []ui.Command {
	m.fill()
	return append(m.list.Commands(m.Context.Context, m.T("open")), ui.Bind("q", m.T("quit"), func() { m.Pop(m) }), m.HelpCommand(m, nil))
}

var logo = [...][2]string{
	{"  ┓ ┏━┓ ┳━┓ ┏━╸", "╻ ╻ ┏━┓ ┳━┓"},
	{"  ┃ ┣━┫ ┃ ┃ ┣━ ", "┃╻┃ ┣━┫ ┣┳┛"},
	{"┗━┛ ╹ ╹ ┻━┛ ┗━╸", "┗┻┛ ╹ ╹ ╹┗╸"},
}

func (m *Screen) Draw(f *ui.Frame) {
	m.fill()
	const width = 62
	left, top := (f.Width-width)/2, max((f.Height-len(m.list.Items())-10)/3, 1)
	for i, halves := range logo {
		if !f.ASCII {
			x := f.Text((f.Width-27)/2, top+i, halves[0], f.X.Text)
			f.Text(x+1, top+i, halves[1], f.Seat(0, "").Text)
		} else if i == 1 {
			f.Centre(0, top+i, f.Width, "J A D E W A R", f.Accent)
		}
	}
	f.Centre(0, top+4, f.Width, m.T("Jade and the four-state war"), f.Faint)
	m.list.Draw(f, image.Rect(left, top+6, left+width+6, top+6+len(m.list.Items())), 20)
	f.Centre(0, top+8+len(m.list.Items()), f.Width, m.T("Jade is by Mark Thompson. The war follows Xiaobing Chen's x4war."), f.Faint)
}
