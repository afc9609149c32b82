package library

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

const (
	gameZone    = "game"
	searchZone  = "search"
	resultZone  = "result"
	skippedZone = "skipped"
	buttonZone  = "library-button"

	// minPreviewWidth has room for the smallest picture of a war.
	minPreviewWidth = 37
	// The filter and a blank line are above the table, and the selected game's path is below it.
	filterHeight = 2
	pathHeight   = 1
	// A folder's screen also has a title and a blank line.
	titleHeight = 2
)

func (s *Screen) previewWidth() int {
	const percent = 40
	return max(s.width*percent/100, minPreviewWidth)
}

func (s *Screen) tableWidth() int { return s.width - s.previewWidth() }

// isWide reports whether there is room for longer cells, and for more keys and buttons.
func (s *Screen) isWide() bool {
	const wideTable = 60
	return s.tableWidth() >= wideTable
}

// contentHeight returns the height that is left below any title.
func (s *Screen) contentHeight() int {
	if s.isFolder() {
		return s.height - titleHeight
	}
	return s.height
}

func (s *Screen) bodyHeight() int { return s.contentHeight() - filterHeight - pathHeight }

func (s *Screen) tableHeight() int {
	return s.bodyHeight() - s.recordHeight() - min(len(s.skipped), 1)
}

// View implements [tea.Model]. Drawing the table is slow, so the view is cached until something changes.
func (s *Screen) View() string {
	if s.rendered == "" {
		s.rendered = s.render()
	}
	return s.rendered
}

func (s *Screen) render() string {
	title := ""
	if s.isFolder() {
		title = " " + s.Styles.Accent.Render(component.ShortPath(s.folder, s.width-1)) + "\n\n"
	}
	if len(s.games) == 0 {
		return title + s.emptyView()
	}
	body := component.Beside(0, s.listView(), s.previewView())
	if s.typing {
		body = strings.ReplaceAll(body, ui.Cursor, "")
	}
	return title + s.filterView() + "\n\n" + body + "\n" + s.pathView()
}

// emptyView says why there are no games, and how to get some.
func (s *Screen) emptyView() string {
	const textWidth = 56
	panel := component.Panel{Width: s.width, Height: s.contentHeight()}
	if s.loading {
		reading := ui.Cursor + s.Styles.Faint.Render(s.T("Reading")+" …")
		return panel.Render(s.Env, component.Centre(reading, panel.InnerWidth(), panel.InnerHeight()))
	}
	heading := s.T("No games yet")
	advice := s.T("Every game saves itself as you play. Come back here to continue it, replay it or review it.")
	if s.isFolder() {
		heading = s.T("There are no games in this folder.")
		advice = s.T("The library reads jadewar's game files and QQ replays (.jgs).")
	}
	lines := []string{ui.Cursor + s.Styles.Strong.Render(heading), "", component.Wrap(advice, textWidth)}
	if s.mayBrowse() {
		offer := s.T("You can also open a game file, or a whole folder of QQ replays.")
		lines = append(lines, "", component.Wrap(offer, textWidth), "", s.buttonsView(textWidth))
	}
	if len(s.skipped) > 0 {
		lines = append(lines, "", s.skippedView(textWidth))
	}
	return panel.Render(s.Env, component.Centre(strings.Join(lines, "\n"), panel.InnerWidth(), panel.InnerHeight()))
}

func (s *Screen) filterView() string {
	const maxSearchWidth = 40
	names := make([]string, len(resultNames))
	for i, name := range resultNames {
		names[i] = s.Translate(name)
	}
	results := component.Tabs(s.Env, resultZone, names, int(s.outcomeFilter))
	if s.typing {
		results = strings.ReplaceAll(results, ui.Cursor, "")
	}
	const label = "/ "
	width := min(s.width-lipgloss.Width(results)-len(label)-2, maxSearchWidth)
	search := ui.Zone(searchZone, 0, s.Styles.Strong.Render(label)+s.search.View(s.Env, width, s.typing))
	return component.Spread(search, results, s.width)
}

// listView draws the table, with the skipped files and the record below it.
func (s *Screen) listView() string {
	width := s.tableWidth()
	lines := strings.Split(s.table.View(), "\n")
	if len(s.shown) == 0 {
		lines = []string{component.Fit("  "+s.Styles.Faint.Render(s.noMatchText()), width)}
	}
	for len(lines) < s.tableHeight() {
		lines = append(lines, strings.Repeat(" ", width))
	}
	if len(s.skipped) > 0 {
		lines = append(lines, component.Fit("  "+s.skippedView(width-2*cellPadding), width))
	}
	if !s.isFolder() {
		lines = append(lines, strings.ReplaceAll(s.recordView(width-1), "\n", " \n")+" ")
	}
	return strings.Join(lines, "\n")
}

func (s *Screen) noMatchText() string {
	if s.search.Value() == "" {
		return s.T("No game has this result.")
	}
	return s.T("No game fits the search.")
}

func (s *Screen) skippedView(width int) string {
	line := s.T("! %d skipped: %s", len(s.skipped), component.SafeName(filepath.Base(s.skipped[0].Path)))
	return ui.Zone(skippedZone, 0, s.Styles.Warning.Render(canvas.Fit(line, width)))
}

func (s *Screen) pathView() string {
	count := s.T("%d of %d", len(s.shown), len(s.games)) + " "
	path := ""
	if g := s.selected(); g != nil && g.Path != "" {
		path = " " + component.ShortPath(g.Path, s.width-canvas.Width(count)-3)
	}
	return s.Styles.Faint.Render(component.Spread(path, count, s.width))
}

// buttonsView draws as many of the buttons as fit on one line.
func (s *Screen) buttonsView(width int) string {
	var buttons []string
	for i, key := range s.buttonKeys() {
		button := component.Button(s.Env, component.KeyLabel(key), component.Idle)
		width -= lipgloss.Width(button) + min(i, 1)
		if width >= 0 {
			buttons = append(buttons, ui.Zone(buttonZone, i, button))
		}
	}
	return strings.Join(buttons, " ")
}

func (s *Screen) previewView() string {
	const maxCaptionLines = 5
	panel := component.Panel{Width: s.previewWidth(), Height: s.bodyHeight()}
	g := s.selected()
	if g == nil {
		return panel.Render(s.Env, "")
	}
	panel.Title = g.kind + s.T(", ") + g.view.Rules(s.Language, g.State.Setup)
	panel.Note = cmp.Or(s.Translate(g.Shelf), g.Date.Format("15:04"))
	if s.isFolder() {
		panel.Note = g.day
	}
	width := panel.InnerWidth()
	var caption []string
	for _, line := range canvas.Wrap(g.players, width) {
		caption = append(caption, s.Styles.Strong.Render(line))
	}
	caption = append(caption, canvas.Wrap(cmp.Or(view.Ending(s.Language, g.view, g.State), g.standing), width)...)
	caption = caption[:min(len(caption), maxCaptionLines)]
	if len(caption) < maxCaptionLines || s.height > ui.MinHeight {
		caption = append(caption, "")
	}
	caption = append(caption, s.buttonsView(width))
	picture := boardui.Render(s.Env, width, panel.InnerHeight()-len(caption), func(f *boardui.Frame) {
		g.view.DrawPicture(s.Context.Context, f, f.Bounds(), g.State)
	})
	return panel.Render(s.Env, picture+"\n"+strings.Join(caption, "\n"))
}
