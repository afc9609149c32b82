package friends

import (
	"cmp"
	"strconv"
	"strings"

	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

const (
	startZone   = "start"
	foundZone   = "found"
	addressZone = "address"

	columnGap      = 2
	maxWidth       = 110
	maxHeight      = 22
	foundRowHeight = 2
	// headingHeight covers a panel's subtitle and the blank line below it.
	headingHeight = 2
	// addressHeight covers the row for the last club, the row for typing an address, and a blank line above them.
	addressHeight = 3
)

var groupZones = [...]string{startGroup: startZone, foundGroup: foundZone, addressGroup: addressZone}

// SetSize implements [ui.Screen].
func (p *Page) SetSize(width, height int) {
	p.width = width
	// The height is even, so that the two panels on the left are together as tall as the one on the right.
	p.height = min(height, maxHeight) / 2 * 2
	panel := p.joinPanel()
	p.found.SetSize(panel.InnerWidth(), panel.InnerHeight()-headingHeight-addressHeight)
}

func (p *Page) columnWidth() int { return (min(p.width, maxWidth) - columnGap) / 2 }

func (p *Page) joinPanel() component.Panel {
	return component.Panel{
		Title: p.T("Join a table"), Width: p.columnWidth(), Height: p.height, Focused: p.group != startGroup,
	}
}

// View implements [tea.Model].
func (p *Page) View() string {
	var columns []string
	if p.Desk.Start != nil {
		hosting := p.startItems(screen.Guests)
		host := p.startView(p.T("Host a table"), p.T("Each player has their own screen."), hosting, 0)
		hotSeat := p.startView(p.T("At this keyboard"), p.T("Take turns. Ranks stay hidden."),
			p.startItems(screen.HotSeat), len(hosting))
		columns = append(columns, host+"\n"+hotSeat)
	}
	if p.Desk.Join != nil {
		columns = append(columns, p.joinView())
	}
	margin := strings.Repeat(" ", (p.width-len(columns)*(p.columnWidth()+columnGap)+columnGap)/2)
	return margin + strings.ReplaceAll(component.Beside(columnGap, columns...), "\n", "\n"+margin)
}

// startView draws one of the panels on the left. first is the index of its first item in the start group.
func (p *Page) startView(title, sentence string, items []item, first int) string {
	focused := p.group == startGroup && p.index >= first && p.index < first+len(items)
	panel := component.Panel{Title: title, Width: p.columnWidth(), Height: p.height / 2, Focused: focused}
	lines := []string{p.Styles.Faint.Render(sentence), ""}
	for i, it := range items {
		lines = append(lines, p.itemView(it, startGroup, first+i, panel.InnerWidth()))
	}
	return panel.Render(p.Env, strings.Join(lines, "\n"))
}

func (p *Page) itemView(it item, g group, index, width int) string {
	line := "  " + it.label
	if p.group == g && p.index == index {
		line = p.Styles.Accent.Render("▶ ") + ui.Cursor + p.Styles.Accent.Bold(true).Render(it.label)
	}
	if it.detail != "" {
		line += "  " + p.Styles.Faint.Render(it.detail)
	}
	return ui.Zone(groupZones[g], index, component.Fit(line, width))
}

// joinView keeps the last club and "Type an address…" at the bottom, where the search's results cannot move them.
func (p *Page) joinView() string {
	panel := p.joinPanel()
	width := panel.InnerWidth()
	lines := make([]string, panel.InnerHeight())
	if p.Desk.Find != nil {
		panel.Note = cmp.Or(p.found.Position(), p.T("searching"))
		lines[0] = p.Styles.Faint.Render(p.T("Tables and clubs on your network."))
		copy(lines[headingHeight:], strings.Split(p.resultsView(width), "\n"))
	}
	items := p.items(addressGroup)
	for i, it := range items {
		lines[len(lines)-len(items)+i] = p.itemView(it, addressGroup, i, width)
	}
	return panel.Render(p.Env, strings.Join(lines, "\n"))
}

func (p *Page) resultsView(width int) string {
	if p.found.Len() > 0 {
		return p.found.View()
	}
	if !p.search.HasPolled {
		return p.T("Searching…")
	}
	return component.Wrap(p.T("None yet. A table appears here as soon as a friend hosts it."), width)
}

func (p *Page) foundRow(index, width int, selected bool) string {
	result := p.search.Results[index]
	name, kind := p.search.Describe(result)
	style := p.Styles.Strong
	switch {
	case selected:
		style = p.Styles.Accent.Bold(true)
	case result.Gone():
		style = p.Styles.Faint
	}
	digit := ""
	if index < maxNumbered {
		digit = component.Button(p.Env, strconv.Itoa(index+1), component.Idle)
	}
	return component.Spread(
		style.Render(name),
		digit,
		width,
	) + "\n" + kind + "  " + p.Styles.Faint.Render(
		result.Address,
	)
}
