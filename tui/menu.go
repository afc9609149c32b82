package tui

import (
	"image"

	"jadewar/internal/lessons"
	"jadewar/table"
	"jadewar/table/games"
)

// menu is the first screen.
type menu struct {
	*app
	list
	setups map[string]*setup // kept for the evening, with their scores
}

func newMenu(a *app) *menu { return &menu{app: a, setups: map[string]*setup{}} }

func (m *menu) fill() {
	m.entries = m.entries[:0]
	add := func(offered bool, label, detail string, open func()) {
		if offered {
			m.entries = append(m.entries, entry{label, detail, open})
		}
	}
	add(m.desk.Start != nil, m.T("Play Jade"), m.T("two players, hexagons, either colour"), func() { m.setUp(games.JadeName) })
	add(m.desk.Start != nil, m.T("Play the war"), m.T("two against two, with hidden ranks"), func() { m.setUp(games.WarName) })
	add(true, m.T("Learn Jade"), m.T("five short lessons"), func() { m.push(newCourse(m.app, lessons.Jade)) })
	add(true, m.T("Learn the war"), m.T("eight short lessons"), func() { m.push(newCourse(m.app, lessons.War)) })
	add(true, m.T("Jade puzzles"), m.T("win in one, two or three"), func() { m.push(newPuzzles(m.app)) })
	add(m.desk.Start != nil, m.T("Host a table"), m.T("others join from their own machines"), func() {
		m.ask(m.T("Host a table"), m.T("Which game?"),
			does("j", m.T("Jade"), func() { m.setUp(games.JadeName).others(table.LAN) }),
			does("w", m.T("the war"), func() { m.setUp(games.WarName).others(table.LAN) }),
			does("esc", m.T("cancel"), func() {}))
	})
	add(m.desk.Join != nil, m.T("Join a table"), m.T("on the LAN, with the host's code"), func() {
		m.push(newJoin(m.app, Invitation{Name: m.settings.Name, Seat: table.AnySeat}))
	})
	add(m.desk.Saved != nil, m.T("Continue"), m.T("an unfinished game"), func() { m.push(newShelf(m.app, false)) })
	add(m.desk.Saved != nil, m.T("Replay"), m.T("a finished game, move by move"), func() { m.push(newShelf(m.app, true)) })
	add(true, m.T("Settings"), m.T("name, language, colours, mouse"), m.openSettings)
	add(true, m.T("Quit"), "", func() { m.pop(m) })
}

func (m *menu) setUp(game string) *setup {
	if m.setups[game] == nil {
		m.setups[game] = newSetup(m.app, game)
	}
	m.setups[game].adoptName()
	m.push(m.setups[game])
	return m.setups[game]
}

func (m *menu) commands() []command {
	m.fill()
	return append(m.listCommands(m.app, m.T("open")), does("q", m.T("quit"), func() { m.pop(m) }), m.helpCommand(m, nil))
}

var logo = [...][2]string{
	{"  ┓ ┏━┓ ┳━┓ ┏━╸", "╻ ╻ ┏━┓ ┳━┓"},
	{"  ┃ ┣━┫ ┃ ┃ ┣━ ", "┃╻┃ ┣━┫ ┣┳┛"},
	{"┗━┛ ╹ ╹ ┻━┛ ┗━╸", "┗┻┛ ╹ ╹ ╹┗╸"},
}

func (m *menu) draw(f *frame) {
	m.fill()
	const width = 62
	left, top := (f.Width-width)/2, max((f.Height-len(m.entries)-10)/3, 1)
	for i, halves := range logo {
		if !f.ASCII {
			x := f.Text((f.Width-27)/2, top+i, halves[0], f.X.Text)
			f.Text(x+1, top+i, halves[1], f.Seat(0, "").Text)
		} else if i == 1 {
			f.Centre(0, top+i, f.Width, "J A D E W A R", f.Accent)
		}
	}
	f.Centre(0, top+4, f.Width, m.T("Jade and the four-state war"), f.Faint)
	m.drawList(f, image.Rect(left, top+6, left+width+6, top+6+len(m.entries)), 20)
	f.Centre(0, top+8+len(m.entries), f.Width, m.T("Jade is by Mark Thompson. The war follows Xiaobing Chen's x4war."), f.Faint)
}
