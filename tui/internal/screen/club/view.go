package club

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"jadewar/internal/server/hall"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

// These are the names of the zones that answer the mouse.
const (
	tabZone        = "tab"
	homeZone       = "home"
	ownNameZone    = "you"
	rowZone        = "row"
	seatZone       = "seat"
	gameZone       = "game"
	buttonZone     = "button"
	personZone     = "person"
	talkZone       = "talk"
	invitationZone = "invitation"
	tournamentZone = "tournament"
)

const (
	// headerHeight covers the club's name and the tabs.
	headerHeight = 2
	// roomyHeight is the height from which there is a blank line after each of those.
	roomyHeight = 26
	// buttonsHeight covers the row of buttons and the blank line above it.
	buttonsHeight = 2
	// gameTabsHeight covers the ladder's row of games and the blank line below it.
	gameTabsHeight = 2
	minTalkHeight  = 6
	minPeopleWidth = 26
	// These widths keep the columns of a listing near enough to be read across.
	maxListingWidth = 74
	maxGamesWidth   = 116
	maxHintWidth    = 44
	panelGap        = 1
	// noFocus is the index of the focused button when no button has the focus.
	noFocus = -1
)

// panelSizes holds the sizes of the hall's panels. The Tables tab shows the panels tables and people, and every other
// tab shows the panel main.
type panelSizes struct {
	width                      int
	roomy                      bool
	main, tables, people, talk component.Panel
}

// A viewCache holds the parts of the view as they were last drawn. A change empties the parts that it affects, and
// View draws them again. So a hidden hall draws nothing, and an unchanged one only joins four strings.
type viewCache struct{ header, main, people, talk string }

// SetSize implements [ui.Screen].
func (s *Screen) SetSize(width, height int) {
	roomy := height >= roomyHeight
	const sideShare = 4 // The talk gets a quarter of the height, and the people a quarter of the width.
	talkHeight := max(height/sideShare, minTalkHeight)
	mainHeight := height - headerHeight - talkHeight
	if roomy {
		mainHeight -= headerHeight
	}
	peopleWidth := max(width/sideShare, minPeopleWidth)
	s.sizes = panelSizes{
		width:  width,
		roomy:  roomy,
		main:   component.Panel{Width: width, Height: mainHeight},
		tables: component.Panel{Width: width - peopleWidth - panelGap, Height: mainHeight},
		people: component.Panel{Width: peopleWidth, Height: mainHeight},
		talk:   component.Panel{Width: width, Height: talkHeight},
	}
	listHeight := s.sizes.main.InnerHeight() - buttonsHeight
	listWidth := min(s.sizes.main.InnerWidth(), maxListingWidth)
	s.tables.setSize(s.sizes.tables.InnerWidth(), listHeight)
	for _, l := range s.listings {
		l.table.SetSize(listWidth, listHeight)
	}
	s.listings[gamesTab].table.SetSize(min(s.sizes.main.InnerWidth(), maxGamesWidth), listHeight)
	s.listings[tournamentsTab].table.SetSize(min(s.sizes.main.InnerWidth(), maxGamesWidth), listHeight)
	s.listings[ladderTab].table.SetSize(listWidth, listHeight-gameTabsHeight)
	s.talk.scroll(0)
	// The language or the theme may have changed too.
	s.fillListing(s.tab)
	s.cache = viewCache{}
}

// cached returns a part of the view, which it draws first if that is empty.
func cached(part *string, draw func() string) string {
	if *part == "" {
		*part = draw()
	}
	return *part
}

// View implements [tea.Model].
func (s *Screen) View() string {
	main := cached(&s.cache.main, s.mainView)
	if s.tab == tablesTab {
		main = component.Beside(panelGap, main, cached(&s.cache.people, s.peopleView))
	}
	return cached(&s.cache.header, s.headerView) + main + "\n" + cached(&s.cache.talk, s.talk.view)
}

func (s *Screen) headerView() string {
	width := s.sizes.width - 1
	you := s.Styles.Strong.Render(s.you.Name)
	if ratings := s.describeRatings(s.you.MemberInfo); ratings != "" {
		you += "  " + s.Styles.Faint.Render(ratings)
	}
	you = ui.Zone(ownNameZone, 0, you)
	note := s.Styles.Faint.Render(s.T("%d here", len(s.hall.Online)))
	if s.disconnected {
		note = s.Styles.Warning.Render(s.T("The club is out of reach. Trying again…"))
		you = ""
	}
	const spaces = 4
	name := canvas.Fit(s.hall.Name, width-lipgloss.Width(note+you)-spaces)
	title := " " + s.Theme.Style(s.Theme.X.Text).Bold(true).Render(name) + "  " + note

	tabs := component.Tabs(s.Env, tabZone, s.tabTitles(), int(s.tab))
	// The button is shortened, or left out, if the tabs leave too little room for it.
	home := ""
	for _, label := range []string{"H " + s.T("Learn"), component.KeyLabel(s.homeKey())} {
		if button := component.Button(s.Env, label, component.Idle); lipgloss.Width(" "+tabs+" "+button) <= width {
			home = ui.Zone(homeZone, 0, button)
		}
	}
	lineEnd := "\n"
	if s.sizes.roomy {
		lineEnd = "\n\n"
	}
	return component.Spread(title, you, width) + lineEnd + component.Spread(" "+tabs, home, width) + lineEnd
}

// mainView draws the panel of the current tab: its list or a hint, and then the buttons that start a game.
func (s *Screen) mainView() string {
	panel := s.sizes.main
	var list string
	if s.tab == tablesTab {
		panel = s.sizes.tables
		panel.Note = s.tables.list.Position()
		list = s.tables.view()
	} else {
		panel.Note = s.listings[s.tab].table.Position()
		list = s.listings[s.tab].table.View()
	}
	title, hint := s.describeTab()
	panel.Title = title
	panel.Focused = !s.Typing()

	listHeight := panel.InnerHeight() - buttonsHeight
	var lines []string
	if s.tab == ladderTab {
		lines = []string{s.gameTabsView(), ""}
	}
	if list == "" {
		list = hintView(s.Env, hint, panel.InnerWidth(), listHeight-len(lines))
	}
	lines = append(lines, strings.Split(list, "\n")...)
	// This pads or cuts the list to its height.
	lines = append(lines, make([]string, listHeight)...)[:listHeight]

	var labels []string
	for _, key := range s.buttonKeys() {
		labels = append(labels, component.KeyLabel(key))
	}
	lines = append(lines, "", component.Buttons(s.Env, buttonZone, labels, noFocus, panel.InnerWidth()))
	return panel.Render(s.Env, strings.Join(lines, "\n"))
}

// describeTab returns the title of the current tab's panel, and the hint that it shows when its list is empty.
func (s *Screen) describeTab() (title, hint string) {
	switch s.tab {
	case tablesTab:
		return s.T("Open tables"), s.T("No table is open.") + "\n\n" +
			s.T("Press n to open one, with bots if you like, or F to find a rated game.")
	case boardsTab:
		return s.T("Jade by correspondence"),
			s.T("Jade can be played here over days, a move at a time. Press n to challenge a member.")
	case ladderTab:
		return s.T("Ratings"), s.T("Nobody has a rating at this game yet.") + "\n\n" +
			s.T("Press F to play a rated game, or ← or → to see the other game.")
	case gamesTab:
		return s.T("Finished games"), s.T("No game has been finished yet.") + "\n\n" +
			s.T("Every finished game is kept here, for any member to replay.")
	case tournamentsTab:
		return s.T("Tournaments"), s.T("There is no tournament yet.") + "\n\n" +
			s.T("Press n to organise one. You need not play in it yourself.")
	default:
		return s.T("All members"), ""
	}
}

// hintView draws the text that takes the place of an empty list, in the middle of that list's space.
func hintView(env *ui.Env, hint string, width, height int) string {
	lines := canvas.Wrap(hint, min(width, maxHintWidth))
	for i, line := range lines {
		lines[i] = component.Centre(env.Styles.Faint.Render(line), width, 1)
	}
	return strings.Repeat("\n", max(height-len(lines)+1, 0)/2) + strings.Join(lines, "\n")
}

func (s *Screen) gameTabsView() string {
	titles := make([]string, len(s.Games))
	for i, game := range s.Games {
		titles[i] = s.Translate(game.About().Heading)
	}
	return "  " + component.Tabs(s.Env, gameZone, titles, s.ladderGame)
}

// peopleView lists the members who are connected, with their ratings at the game that the Ladder tab shows.
func (s *Screen) peopleView() string {
	game := s.Games[s.ladderGame].About()
	panel := s.sizes.people
	panel.Title = s.T("Here")
	panel.Note = ui.Zone(gameZone, component.Cycle(s.ladderGame, 1, len(s.Games)), s.Translate(game.Short))
	people := s.hall.Online
	room := panel.InnerHeight()
	if len(people) > room {
		room--
	}
	var lines []string
	for _, i := range topPeople(people, game.Name, room) {
		lines = append(lines, ui.Zone(personZone, i, s.personView(people[i], game.Name, panel.InnerWidth())))
	}
	if len(people) > room {
		more := s.Styles.Faint.Render(s.T("%d more", len(people)-room))
		lines = append(lines, ui.Zone(tabZone, int(membersTab), more))
	}
	return panel.Render(s.Env, strings.Join(lines, "\n"))
}

// topPeople returns the indexes of the first count people. Those who are not at a table come first, and each of the two
// groups starts with the highest rating. It does not sort everybody, because there may be a thousand people.
func topPeople(people []hall.MemberInfo, game string, count int) []int {
	type entry struct{ index, group, rating int }
	compare := func(a, b entry) int { return cmp.Or(a.group-b.group, b.rating-a.rating, a.index-b.index) }
	first := make([]entry, 0, count+1)
	for i, person := range people {
		group := min(person.Table, 1) // This is 0 for a person who is not at a table.
		e := entry{index: i, group: group, rating: person.Ratings[game].Rating}
		if at, _ := slices.BinarySearchFunc(first, e, compare); at < count {
			first = slices.Insert(first, at, e)
			first = first[:min(len(first), count)]
		}
	}
	indexes := make([]int, len(first))
	for i, e := range first {
		indexes[i] = e.index
	}
	return indexes
}

func (s *Screen) personView(person hall.MemberInfo, game string, width int) string {
	const ratingWidth = len("1500?")
	location := s.T("table %d", person.Table)
	style := s.Styles.Faint
	if person.Table == 0 {
		location = s.T("free|a member who is not at a table")
		style = s.Theme.Style(s.Theme.X.Text)
	}
	name := canvas.Pad(person.Name, width-canvas.Width(location)-ratingWidth-2)
	if person.Name == s.you.Name {
		name = s.Styles.Strong.Render(name)
	}
	return name + " " + style.Render(location) + " " + canvas.Pad(formatRating(person.Ratings[game]), ratingWidth)
}
