// Package home is the first screen. It shows a row of tabs, and one page below them. Start reading at [Screen].
package home

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

const (
	tabZone = "tab"
	// headerHeight covers the row of tabs and the blank line below it.
	headerHeight = 2
	// roomyHeight is the height from which the header also gets a blank line above it.
	roomyHeight = 26
)

// A Page is a screen that is shown under a tab. It is sent a [ui.ShownMsg] each time that it comes into view, the
// first time included, and a [ui.HiddenMsg] when it goes out of view. Its keys leave out Tab, the way out and the help.
type Page struct {
	// Title is an English phrase, which is translated when it is drawn.
	Title  string
	Screen ui.Screen
}

// A Screen is the home screen.
type Screen struct {
	screen.Context
	pages         []Page
	active        int
	width, height int
}

// New returns the home screen, at the first of its pages. The last page must be the settings.
func New(c screen.Context, pages []Page) *Screen { return &Screen{Context: c, pages: pages} }

func (s *Screen) page() ui.Screen { return s.pages[s.active].Screen }

// Init implements [tea.Model].
func (s *Screen) Init() tea.Cmd {
	var commands []tea.Cmd
	for _, page := range s.pages {
		commands = append(commands, page.Screen.Init())
	}
	return tea.Batch(append(commands, s.updatePage(ui.ShownMsg{}))...)
}

// SetSize implements [ui.Screen].
func (s *Screen) SetSize(width, height int) {
	s.width = width
	s.height = height
	for _, page := range s.pages {
		page.Screen.SetSize(width, height-headerHeight-s.topMargin())
	}
}

func (s *Screen) topMargin() int {
	if s.height >= roomyHeight {
		return 1
	}
	return 0
}

// Close implements [ui.Closer].
func (s *Screen) Close() {
	for _, page := range s.pages {
		if closer, ok := page.Screen.(ui.Closer); ok {
			closer.Close()
		}
	}
}

// Typing implements [ui.Typist].
func (s *Screen) Typing() bool {
	typist, ok := s.page().(ui.Typist)
	return ok && typist.Typing()
}

// TakesPaste implements [ui.PasteTaker]. A pasted game or position opens in the study.
func (*Screen) TakesPaste() bool { return true }

// HelpNotes implements [ui.Documented].
func (s *Screen) HelpNotes() string {
	notes := s.T("Paste a game or a position here to study it.")
	if documented, ok := s.page().(ui.Documented); ok {
		notes = documented.HelpNotes() + "\n\n" + notes
	}
	return notes
}

// turnPageMsg moves some pages forwards or backwards.
type turnPageMsg struct{ steps int }

// Keys implements [ui.Screen].
func (s *Screen) Keys() []ui.Key {
	leave := s.BackKey()
	if s.IsFirst(s) {
		leave = ui.NewKey("q", s.T("quit"), ui.CloseMsg{})
	}
	toFirstPage := ui.NewKey("esc", s.T("back"), turnPageMsg{steps: -s.active})
	help := s.HelpKey()
	if s.Typing() {
		// The keys q and ? would be typed.
		leave = toFirstPage
		help = ui.NewKey("f1", s.T("help"), ui.HelpMsg{})
	}
	return slices.Concat(s.page().Keys(), []ui.Key{
		ui.NewKey("S", s.T("settings"), turnPageMsg{steps: len(s.pages) - 1 - s.active}).InHelpOnly(),
		ui.NewKey("tab", s.T("next page"), turnPageMsg{steps: 1}),
		ui.NewKey("shift+tab", s.T("previous page"), turnPageMsg{steps: -1}).InHelpOnly(),
		leave,
		toFirstPage.InHelpOnly(),
		help,
	})
}

// Update implements [tea.Model].
func (s *Screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case turnPageMsg:
		return s, s.turnTo(component.Cycle(s.active, msg.steps, len(s.pages)))
	case ui.ClickMsg:
		if tab, found := msg.In(tabZone); found {
			return s, s.turnTo(tab)
		}
	case tea.KeyMsg:
		if msg.Paste && !s.pageTakesPaste() {
			s.StudyText(string(msg.Runes))
			return s, nil
		}
	case ui.WheelMsg, ui.ShownMsg, ui.HiddenMsg:
	default:
		return s, s.updateAllPages(msg)
	}
	return s, s.updatePage(msg)
}

func (s *Screen) pageTakesPaste() bool {
	taker, ok := s.page().(ui.PasteTaker)
	return s.Typing() || ok && taker.TakesPaste()
}

func (s *Screen) updatePage(msg tea.Msg) tea.Cmd {
	_, cmd := s.page().Update(msg)
	return cmd
}

func (s *Screen) updateAllPages(msg tea.Msg) tea.Cmd {
	commands := make([]tea.Cmd, len(s.pages))
	for i, page := range s.pages {
		_, commands[i] = page.Screen.Update(msg)
	}
	return tea.Batch(commands...)
}

func (s *Screen) turnTo(index int) tea.Cmd {
	if index == s.active {
		return nil
	}
	hidden := s.updatePage(ui.HiddenMsg{})
	s.active = index
	return tea.Batch(hidden, s.updatePage(ui.ShownMsg{}))
}

// View implements [tea.Model].
func (s *Screen) View() string {
	titles := make([]string, len(s.pages))
	for i, page := range s.pages {
		titles[i] = s.Translate(page.Title)
	}
	tabs := " " + logo(s.Env) + "   " + component.Tabs(s.Env, tabZone, titles, s.active)
	header := component.Spread(tabs, s.Styles.Faint.Render(s.Chosen.Name)+" ", s.width)
	return strings.Repeat("\n", s.topMargin()) + header + "\n\n" + s.page().View()
}

// logo returns the program's name, in the colours of the two games.
func logo(env *ui.Env) string {
	t := env.Theme
	return t.Style(t.X.Text).Bold(true).Render("JADE") + t.Style(t.Seat(0, "").Text).Bold(true).Render("WAR")
}
