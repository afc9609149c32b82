// Package library lists games: the player's own, with their studies and correspondence, or those in any folder.
// Start reading at [Screen].
package library

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/text"
	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

const maxSearchLength = 60

// A Screen is a table of games with a preview of the selected one. It is a page of the home screen for the player's own
// games, and a screen of its own for a folder.
type Screen struct {
	screen.Context
	// folder is the path of the folder that is listed, or "" for the player's own games.
	folder string
	// pickerStart is the folder in which the file picker opens.
	pickerStart string

	// loads counts how often the games have been read, so that the result of an earlier reading can be ignored.
	loads      int
	loading    bool
	loadedWith settings.Settings

	games            []*game
	shown            []*game         // the games that pass the search and the filter
	skipped          []backend.Saved // the files that could not be read
	scoreAgainstBots botRecord

	search        *component.Input
	typing        bool // The search box has the focus.
	outcomeFilter result
	table         *component.Table

	width, height int
	// rendered is the view, or "" if something has changed since it was last drawn.
	rendered string
}

// A loadedMsg brings the games that have been read.
type loadedMsg struct {
	screen  *Screen
	load    int // the value of Screen.loads when the reading began
	games   []*game
	skipped []backend.Saved
	err     error
}

// NewPage returns the player's own games, as a page of the home screen.
func NewPage(c screen.Context) ui.Screen { return newScreen(c, "") }

// OpenFolder opens the list of the games in a folder. The context's desk must have a Folder function.
func OpenFolder(c screen.Context, path string) { c.Open(newScreen(c, path)) }

func newScreen(c screen.Context, folder string) *Screen {
	return &Screen{
		Context:     c,
		folder:      folder,
		pickerStart: folder,
		search:      component.NewInput("", maxSearchLength),
		table:       component.NewTable(c.Env, gameZone),
	}
}

func (s *Screen) isFolder() bool { return s.folder != "" }

// Init implements [tea.Model]. A page of the home screen reads its games only when it is shown.
func (s *Screen) Init() tea.Cmd {
	if s.isFolder() {
		return s.load()
	}
	return nil
}

// load reads and describes the games in the background. The old list stays until it has finished.
func (s *Screen) load() tea.Cmd {
	s.loads++
	s.loading = true
	s.loadedWith = s.Chosen
	read := s.Desk.Saved
	if s.isFolder() {
		read = func() ([]backend.Saved, error) { return s.Desk.Folder(s.folder) }
	}
	// The Env is copied, because the games are described on another goroutine.
	d := describer{Context: boardui.NewContext(new(*s.Env), nil), games: s.Games, inFolder: s.isFolder()}
	msg := loadedMsg{screen: s, load: s.loads}
	return func() tea.Msg {
		all, err := read()
		msg.err = err
		for _, saved := range all {
			if saved.Err != nil {
				msg.skipped = append(msg.skipped, saved)
			} else {
				msg.games = append(msg.games, d.describe(saved))
			}
		}
		return msg
	}
}

// reload reads the games again if they may have changed. A folder is read again only when the settings have
// changed, because the descriptions of its games depend on the language and on the player's name.
func (s *Screen) reload() tea.Cmd {
	if s.isFolder() && s.Chosen.Language == s.loadedWith.Language && s.Chosen.Name == s.loadedWith.Name {
		return nil
	}
	return s.load()
}

func (s *Screen) takeLoaded(msg loadedMsg) {
	s.ShowError(msg.err)
	s.loading = false
	s.skipped = msg.skipped
	wasListing := len(s.shown) > 0
	s.setGames(msg.games)
	if wasListing && len(s.shown) == 0 {
		// Nothing fits the filter any more, for example because the last unfinished game has ended.
		s.setOutcomeFilter(anyResult)
	}
}

func (s *Screen) setGames(games []*game) {
	s.games = games
	s.scoreAgainstBots = countRecord(games)
	s.applyFilter()
}

func (s *Screen) setOutcomeFilter(wanted result) {
	s.outcomeFilter = wanted
	s.applyFilter()
}

// applyFilter lists the games that fit the search and the result. The selection stays on its game if that is listed.
func (s *Screen) applyFilter() {
	before := s.selected()
	words := strings.Fields(text.Fold(s.search.Value()))
	s.shown = slices.DeleteFunc(slices.Clone(s.games), func(g *game) bool { return !g.matches(words, s.outcomeFilter) })
	s.fillTable()
	if before == nil {
		return
	}
	isSame := func(g *game) bool { return g == before || g.Path != "" && g.Path == before.Path }
	if i := slices.IndexFunc(s.shown, isSame); i >= 0 {
		s.table.Select(i)
	}
}

// selected returns the selected game, or nil if none is listed.
func (s *Screen) selected() *game {
	if len(s.shown) == 0 {
		return nil
	}
	return s.shown[s.table.Index()]
}

// SetSize implements [ui.Screen].
func (s *Screen) SetSize(width, height int) {
	s.width = width
	s.height = height
	s.rendered = ""
	s.search.Placeholder = s.T("a player or a date")
	s.fillTable()
}

// Typing implements [ui.Typist].
func (s *Screen) Typing() bool { return s.typing }

// TakesPaste implements [ui.PasteTaker]. A game can be pasted, and a file or a folder can be dropped.
func (*Screen) TakesPaste() bool { return true }

// HelpNotes implements [ui.Documented].
func (s *Screen) HelpNotes() string {
	return s.T("A search takes any of these words at once: part of a player's name, jade or war, study, " +
		"a date such as 2026-12, or >2026-12-01 and <2027 for later and earlier. " +
		"Won and lost refer to the player that you search for, or to you if you name nobody.")
}

// Update implements [tea.Model].
func (s *Screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case ui.ShownMsg:
		cmd = s.reload()
	case ui.HiddenMsg:
		s.typing = false
	case loadedMsg:
		if msg.screen == s && msg.load == s.loads {
			s.takeLoaded(msg)
		}
	case deleteMsg:
		if msg.screen == s {
			cmd = s.delete(msg.game)
		}
	case tea.KeyMsg:
		s.handleKey(msg)
	case ui.ClickMsg:
		s.handleClick(msg)
	case ui.WheelMsg:
		s.table.Update(msg)
	default:
		return s, nil
	}
	s.rendered = ""
	return s, cmd
}
