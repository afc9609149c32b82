// Package menu is the first screen.
package menu

import (
	"image"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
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
			entries = append(entries, ui.Entry{Label: m.Translate(label), Detail: m.Translate(detail), Open: open})
		}
	}
	for _, game := range m.Games {
		add(m.offers.Play, game.About().Play.Label, game.About().Play.Detail, func() { m.Go.Setup(game, false) })
	}
	for _, game := range m.Games {
		add(game.About().Course != nil, game.About().Learn.Label, game.About().Learn.Detail, func() { m.Go.Lessons(game) })
	}
	add(true, i18n.N("Puzzles"), i18n.N("from real play, harder as you solve them"), m.whichGame(m.T("Puzzles"), m.Go.Puzzles))
	add(m.offers.Play, i18n.N("Host a table"), i18n.N("others join from their own machines"), m.whichGame(m.T("Host a table"), func(game view.Game) { m.Go.Setup(game, true) }))
	add(m.offers.Join, i18n.N("Join a table"), i18n.N("or a club, with its code"), func() {
		m.Go.Join(backend.Invitation{Name: m.Settings().Name, Seat: table.AnySeat})
	})
	add(m.offers.Saved && m.offers.Play, i18n.N("Continue"), i18n.N("an unfinished game"), func() { m.Go.Library(true) })
	add(m.offers.Saved, i18n.N("Library"), i18n.N("replay and review any game"), func() { m.Go.Library(false) })
	add(true, i18n.N("Study board"), i18n.N("try moves, or paste a position here"), m.whichGame(m.T("Study board"), func(game view.Game) { m.StudyOrRefuse(game.Blank()) }))
	add(true, i18n.N("Settings"), i18n.N("name, language, colours, mouse"), m.Go.Options)
	m.list.SetEntries(entries)
}

func (m *Screen) whichGame(title string, open func(view.Game)) func() {
	return func() { m.AskWhichGame(title, open) }
}

func (m *Screen) Key(msg tea.KeyMsg) bool { return m.TakePaste(msg) }

func (m *Screen) Commands() []ui.Command {
	m.fill()
	commands := m.list.Commands(m.Context.Context, m.T("open"))
	for i := range m.Games {
		if m.offers.Play {
			commands = append(commands, m.quickStart(i).HelpOnly())
		}
	}
	return append(commands, m.SettingsCommand(), m.BackCommand(m), m.HelpCommand(m, nil))
}

func (m *Screen) quickStart(i int) ui.Command {
	return ui.Bind(strconv.Itoa(i+1), m.Translate(m.Games[i].About().Quick), func() { m.Go.AgainstBots(m.Games[i]) })
}

var logo = [...][2]string{
	{"  ┓ ┏━┓ ┳━┓ ┏━╸", "╻ ╻ ┏━┓ ┳━┓"},
	{"  ┃ ┣━┫ ┃ ┃ ┣━ ", "┃╻┃ ┣━┫ ┣┳┛"},
	{"┗━┛ ╹ ╹ ┻━┛ ┗━╸", "┗┻┛ ╹ ╹ ╹┗╸"},
}

func (m *Screen) Draw(f *ui.Frame) {
	m.fill()
	const listWidth = 62
	area, rows := f.Body(), len(m.list.Items())
	if area.Dy() >= 27 {
		area.Min.Y += m.drawLogo(f, ui.Pick(area.Dy() >= 36, 1, 0))
	}
	gap := ui.Pick(area.Dy() > 24, 1, 0)
	list := image.Rect((f.Width-listWidth)/2, area.Max.Y-rows-gap, (f.Width+listWidth)/2+6, area.Max.Y-gap)
	m.list.Draw(f, list, 20)
	width := (f.Width - 1) / len(m.Games)
	for i, game := range m.Games {
		card := image.Rect(1+i*width, area.Min.Y, (i+1)*width, list.Min.Y-gap)
		quick := m.quickStart(i)
		inside := f.Card(card, m.Translate(game.About().Title), "")
		if m.offers.Play {
			inside.Max.Y--
			label := quick.Help().Key + "  " + quick.Help().Desc
			size := min(canvas.Width(label)+4, inside.Dx())
			f.PushButton(ui.Row(inside.Min.X+(inside.Dx()-size)/2, inside.Max.Y, size), label, f.Button, true, m.Click(quick))
			f.OnClick(card, m.Click(quick))
		}
		game.DrawPicture(m.Context.Context, f, inside, nil)
	}
	f.Centre(0, f.Height-2, f.Width, m.T("Jade is by Mark Thompson. The war follows Xiaobing Chen's x4war."), f.Faint)
}

// drawLogo returns the rows that it has taken, with a margin above and below.
func (m *Screen) drawLogo(f *ui.Frame, margin int) int {
	for i, halves := range logo {
		if !f.ASCII {
			x := f.Text((f.Width-27)/2, margin+i, halves[0], f.X.Text)
			f.Text(x+1, margin+i, halves[1], f.Seat(0, "").Text)
		} else if i == 1 {
			f.Centre(0, margin+i, f.Width, "J A D E W A R", f.Accent)
		}
	}
	return len(logo) + 2*margin
}
