package library

import (
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/refusal"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// This file has the library's keys, and what they and the mouse do.

var (
	errNoFolders   = refusal.New("no-folders", "no folders can be opened here")
	errUndeletable = refusal.New("kept", "this game cannot be deleted here")
	errNoneSkipped = refusal.New("no-faults", "every file could be read")
	errNoGame      = i18n.Errorf("there is no game in this file")
)

// A deleteMsg deletes a game, once the player has agreed.
type deleteMsg struct {
	screen *Screen
	game   *game
}

// Keys implements [ui.Screen].
func (s *Screen) Keys() []ui.Key {
	if s.typing {
		return []ui.Key{
			ui.NewKeyGroup("up down pgup pgdown", "↑↓", s.T("choose")),
			ui.NewKey("enter", s.T("done"), nil),
			component.CancelKey(s.Env),
		}
	}
	var keys []ui.Key
	g := s.selected()
	if g != nil {
		keys = s.table.Keys(s.openLabel(g))
		keys[0].HelpOnly = !s.isWide()
	}
	if s.search.Value() != "" {
		keys = append(keys, ui.NewKey("esc", s.T("clear the search"), nil))
	}
	if len(s.games) > 0 {
		search := ui.NewKey("/", s.T("search"), nil)
		search.HelpOnly = !s.isWide()
		keys = append(keys, search)
	}
	keys = append(keys, s.pickerKey())
	if len(s.games) > 0 {
		keys = append(keys, ui.NewKeyGroup("left right", "←→", s.T("result")))
	}
	if g != nil {
		keys = append(keys, s.gameKeys(g)...)
	}
	listSkipped := ui.NewKey("!", s.T("list the skipped files"), nil).InHelpOnly()
	if len(s.skipped) == 0 {
		listSkipped = listSkipped.Unless(errNoneSkipped)
	}
	keys = append(keys, listSkipped, ui.NewKey("S", s.T("settings"), screen.SettingsMsg{}).InHelpOnly())
	if s.isFolder() {
		keys = append(keys, s.BackKey(), s.HelpKey())
	}
	return keys
}

func (s *Screen) openLabel(g *game) string {
	if g.isResumable() {
		return s.T("continue")
	}
	return s.T("open")
}

// gameKeys returns the keys, other than Enter, that act on a game.
func (s *Screen) gameKeys(g *game) []ui.Key {
	review := ui.NewKey("r", s.T("replay"), nil)
	if g.hasEnded() {
		review = ui.NewKey("r", s.T("review"), nil)
	}
	remove := ui.NewKey("d delete", s.T("delete"), nil)
	if g.Delete == nil {
		remove = remove.Unless(errUndeletable)
	}
	// These two have buttons in the preview, and leave the footer to other keys.
	keys := []ui.Key{review.InHelpOnly(), remove.InHelpOnly()}
	for _, keep := range g.view.Keep(s.Context.Context, g.State, view.OwnAccount(s.Context.Context)) {
		keys = append(keys, keep.AsKey())
	}
	return keys
}

// mayBrowse reports whether the player may see this machine's files. A guest who came by ssh may not.
func (s *Screen) mayBrowse() bool { return s.Desk.Folder != nil }

func (s *Screen) pickerKey() ui.Key {
	key := ui.NewKey("O", s.T("open a file"), nil)
	if !s.mayBrowse() {
		return key.Unless(errNoFolders)
	}
	return key
}

func (s *Screen) handleKey(msg tea.KeyMsg) {
	if s.typing {
		s.editSearch(msg)
		return
	}
	if msg.Paste {
		s.takePaste(string(msg.Runes))
		return
	}
	switch name := msg.String(); name {
	case "/":
		s.typing = true
	case "esc":
		s.clearSearch()
	case "left", "right":
		s.setOutcomeFilter(result(component.Cycle(int(s.outcomeFilter), component.Step(name), int(resultCount))))
	case "r":
		s.study(s.selected(), s.selected().hasEnded())
	case "d", "delete":
		s.askToDelete(s.selected())
	case "O":
		s.openPicker()
	case "!":
		s.listSkipped()
	default:
		if chosen := s.table.Update(msg); chosen {
			s.open(s.selected())
		}
	}
}

func (s *Screen) editSearch(msg tea.KeyMsg) {
	switch msg.Type {
	case tea.KeyEnter:
		s.typing = false
	case tea.KeyEsc:
		s.clearSearch()
	case tea.KeyUp, tea.KeyDown, tea.KeyPgUp, tea.KeyPgDown:
		s.table.Update(msg)
	default:
		s.search.Update(s.Env, msg)
		s.applyFilter()
	}
}

func (s *Screen) clearSearch() {
	s.typing = false
	s.search.Reset()
	s.applyFilter()
}

func (s *Screen) handleClick(click ui.ClickMsg) {
	_, s.typing = click.In(searchZone)
	if wanted, found := click.In(resultZone); found {
		s.setOutcomeFilter(result(wanted))
	}
	if i, found := click.In(buttonZone); found && i < len(s.buttonKeys()) {
		s.Send(ui.PressMsg{Name: s.buttonKeys()[i].Keys()[0]})
	}
	if _, found := click.In(skippedZone); found {
		s.listSkipped()
	}
	// The first click on a game only shows its preview.
	before := s.table.Index()
	if chosen := s.table.Update(click); chosen && s.table.Index() == before {
		s.open(s.selected())
	}
}

// buttonKeys returns the keys that are also shown as buttons.
func (s *Screen) buttonKeys() []ui.Key {
	keys := []ui.Key{s.pickerKey()}
	if g := s.selected(); g != nil {
		keys = s.gameKeys(g)
		// A narrow preview has room only for the keys that do not fit in the footer.
		if s.isWide() {
			keys = slices.Insert(keys, 0, ui.NewKey("enter", s.openLabel(g), nil))
		}
	}
	return slices.DeleteFunc(keys, func(k ui.Key) bool { return k.Unavailable != nil })
}

func (s *Screen) open(g *game) {
	if g.isResumable() {
		s.PlayOrRefuse(g.Resume())
	} else {
		s.study(g, false /* review */)
	}
}

// study opens a game on the study board, from the viewer's own side if they played in it.
func (s *Screen) study(g *game, review bool) {
	visit := screen.Visit{Review: review, Seat: view.Nobody}
	if g.own != nobody {
		visit.Seat = g.State.Players[g.own].Seat
	}
	replay, err := g.Replay()
	if err != nil {
		s.ShowError(err)
		return
	}
	s.Send(screen.StudyMsg{Replay: replay, Visit: visit})
}

func (s *Screen) askToDelete(g *game) {
	name := g.file
	if name == "" {
		name = g.day + " " + g.players
	}
	s.Open(component.NewConfirm(s.Env, s.T("Delete"), s.T("Delete %s for good?", name), deleteMsg{screen: s, game: g}))
}

func (s *Screen) delete(g *game) tea.Cmd {
	if err := g.Delete(); err != nil {
		s.ShowError(err)
		return nil
	}
	isListed := slices.Contains(s.games, g)
	s.setGames(slices.DeleteFunc(s.games, func(other *game) bool { return other == g }))
	if s.loading || !isListed {
		// A reading that began before the deletion still has the game.
		return s.load()
	}
	return nil
}

func (s *Screen) listSkipped() {
	const maxListed = 500
	var lines []string
	for _, file := range s.skipped[:min(len(s.skipped), maxListed)] {
		lines = append(lines, component.SafeError(s.Env, file.Err))
	}
	s.Open(component.NewPager(s.Env, s.T("Skipped files: %d", len(s.skipped)), strings.Join(lines, "\n")))
}

func (s *Screen) openPicker() {
	s.Open(component.NewFilePicker(s.Env, component.FileRequest{
		Title:       s.T("Open a game, or a folder of games"),
		Hint:        s.T("type a name, or type or drop a path"),
		FolderLabel: s.T("list this folder's games"),
		Start:       s.pickerStart,
		OnFile:      s.chooseFile,
		OnFolder:    s.chooseFolder,
	}))
}

func (s *Screen) chooseFolder(path string) (tea.Msg, error) {
	s.pickerStart = path
	return ui.OpenMsg{Screen: newScreen(s.Context, path)}, nil
}

// chooseFile returns the message that opens one game file. The desk reads it, and withholds any hidden ranks.
func (s *Screen) chooseFile(path string) (tea.Msg, error) {
	s.pickerStart = filepath.Dir(path)
	found, err := s.Desk.Folder(path)
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, disk.WithPath(path, errNoGame)
	case found[0].Err != nil:
		return nil, found[0].Err
	}
	replay, err := found[0].Replay()
	return screen.StudyMsg{Replay: replay, Visit: screen.Browse}, err
}

// takePaste opens a file or a folder that has been dropped, or else studies the text as a game.
func (s *Screen) takePaste(pasted string) {
	if !s.mayBrowse() {
		s.StudyText(pasted)
		return
	}
	path, info := component.FindPath("", pasted)
	if info == nil {
		s.StudyText(pasted)
		return
	}
	choose := s.chooseFile
	if info.IsDir() {
		choose = s.chooseFolder
	}
	answer, err := choose(path)
	if err != nil {
		s.ShowError(err)
		return
	}
	s.Send(answer)
}
