// Package friends is the page of Home from which a player hosts a table, joins one, or shares the keyboard.
// Start reading at [Page].
package friends

import (
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// maxNumbered is how many of the tables that are found get a digit as their key.
const maxNumbered = 9

// A Page has two columns. The left one starts a game, and the right one joins somebody else's.
type Page struct {
	screen.Context
	search   *screen.Search
	found    *component.List[int] // The items are indexes into the search's results.
	lastClub string

	// The focus is an index within one group, so a search result that arrives cannot move it.
	group         group
	index         int
	width, height int
}

// A group is a run of items on the page.
type group int

const (
	startGroup   group = iota // the items of both panels on the left
	foundGroup                // the tables and clubs on the LAN
	addressGroup              // the player's last club, and the item that asks for an address
)

// An item is a line that can be chosen.
type item struct {
	label, detail string
	// action describes what Enter does.
	action string
	msg    tea.Msg
}

// NewPage returns the page. The desk must be able to start games, or to join them.
func NewPage(c screen.Context) ui.Screen {
	p := &Page{Context: c, search: screen.NewSearch(c)}
	p.found = component.NewList(c.Env, foundZone, foundRowHeight, 1, p.foundRow)
	if c.Desk.Start == nil {
		p.group = addressGroup
	}
	p.syncList()
	return p
}

// Init implements [tea.Model].
func (*Page) Init() tea.Cmd { return nil }

// Close implements [ui.Closer].
func (p *Page) Close() { p.search.Stop() }

// TakesPaste implements [ui.PasteTaker]. A host's invitation can be pasted here.
func (*Page) TakesPaste() bool { return true }

// HelpNotes implements [ui.Documented].
func (p *Page) HelpNotes() string {
	return p.T("If a host has sent you a line that starts with \"jadewar join\", paste it here.")
}

// chooseRulesMsg asks which game to set up.
type chooseRulesMsg struct{ opponents screen.Opponents }

// startItems returns the items of one of the panels on the left.
func (p *Page) startItems(opponents screen.Opponents) []item {
	if p.Desk.Start == nil {
		return nil
	}
	action := p.T("start")
	if opponents == screen.Guests {
		action = p.T("host")
	}
	var items []item
	for _, game := range p.Games {
		for _, form := range view.FormsOf(game) {
			start := screen.StartMsg{Game: game, Opponents: opponents, Players: form.Players}
			items = append(items, item{label: p.Translate(form.Label), action: action, msg: start})
		}
	}
	return append(items, item{label: p.T("Choose the rules…"), action: p.T("open"), msg: chooseRulesMsg{opponents}})
}

func joinMsg(address string) tea.Msg {
	return screen.JoinMsg{Invitation: backend.Invitation{Address: address, Seat: table.AnySeat}}
}

func (p *Page) items(g group) []item {
	var items []item
	switch {
	case g == startGroup:
		return append(p.startItems(screen.Guests), p.startItems(screen.HotSeat)...)
	case p.Desk.Join == nil:
		return nil
	case g == foundGroup:
		for _, result := range p.search.Results {
			items = append(items, item{action: p.T("join"), msg: joinMsg(result.Address)})
		}
		return items
	case p.lastClub != "":
		items = []item{{label: p.T("Your club"), detail: p.lastClub, action: p.T("join"), msg: joinMsg(p.lastClub)}}
	}
	return append(items, item{label: p.T("Type an address…"), action: p.T("open"), msg: joinMsg("")})
}

// Keys implements [ui.Screen].
func (p *Page) Keys() []ui.Key {
	focused := p.items(p.group)[p.index]
	keys := []ui.Key{
		ui.NewKeyGroup("left right up down k j", "←↑↓→", p.T("choose")),
		ui.NewKey("enter space", focused.action, focused.msg),
	}
	for i, result := range p.search.Results[:min(len(p.search.Results), maxNumbered)] {
		name, _ := p.search.Describe(result)
		keys = append(keys, ui.NewKey(strconv.Itoa(i+1), p.T("join %s", name), joinMsg(result.Address)).InHelpOnly())
	}
	return keys
}

// Update implements [tea.Model].
func (p *Page) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case ui.ShownMsg:
		cmd = p.show()
	case ui.HiddenMsg:
		p.search.Stop()
	case chooseRulesMsg:
		p.askWhichGame(msg.opponents)
	case tea.KeyMsg:
		p.handleKey(msg)
	case ui.ClickMsg:
		p.handleClick(msg)
	case ui.WheelMsg:
		p.moveWithinColumn(msg.Lines)
	default:
		cmd = p.search.Update(msg)
	}
	p.syncList()
	return p, cmd
}

func (p *Page) show() tea.Cmd {
	if p.Desk.Join == nil {
		return nil
	}
	if p.Desk.LastClub != nil {
		p.lastClub = p.Desk.LastClub()
	}
	focusedAddress := ""
	if p.group == foundGroup {
		focusedAddress = p.search.Results[p.index].Address
	}
	// Starting drops the tables that are gone, which may include the focused one.
	cmd := p.search.Start()
	if p.group == foundGroup {
		p.index = p.search.IndexOf(focusedAddress)
	}
	if p.index < 0 || p.index >= len(p.items(p.group)) {
		p.focusOn(addressGroup, 0)
	}
	return cmd
}

func (p *Page) syncList() {
	if p.found.Len() != len(p.search.Results) {
		indexes := make([]int, len(p.search.Results))
		for i := range indexes {
			indexes[i] = i
		}
		p.found.SetItems(indexes)
	}
	p.found.Focused = p.group == foundGroup
	if p.found.Focused {
		p.found.Select(p.index)
	}
}

func (p *Page) askWhichGame(opponents screen.Opponents) {
	var answers []ui.Key
	for _, game := range p.Games {
		about := game.About()
		answers = append(answers,
			ui.NewKey(about.Key, p.Translate(about.Label), screen.SetupMsg{Game: game, Opponents: opponents}))
	}
	answers = append(answers, component.CancelKey(p.Env))
	p.Send(ui.OpenMsg{Screen: component.NewDialog(p.Env, p.T("Choose the rules"), p.T("For which game?"), answers...)})
}

func (p *Page) handleKey(msg tea.KeyMsg) {
	if msg.Paste {
		p.handlePaste(string(msg.Runes))
		return
	}
	switch msg.String() {
	case "up", "k":
		p.moveWithinColumn(-1)
	case "down", "j":
		p.moveWithinColumn(1)
	case "left", "right":
		p.switchColumn()
	}
}

func (p *Page) handlePaste(text string) {
	if invitation, ok := backend.ParseJoinCommand(text); ok && p.Desk.Join != nil {
		p.Send(screen.JoinMsg{Invitation: invitation})
		return
	}
	p.StudyText(text)
}

func (p *Page) handleClick(click ui.ClickMsg) {
	for g, zone := range groupZones {
		if index, found := click.In(zone); found {
			p.focusOn(group(g), index)
			p.Send(p.items(p.group)[p.index].msg)
		}
	}
}

// focusOn moves the focus to an item, unless there is no such item.
func (p *Page) focusOn(g group, index int) {
	if index < len(p.items(g)) {
		p.group = g
		p.index = index
	}
}

func (p *Page) switchColumn() {
	if p.group == startGroup {
		p.focusInRightColumn(0)
	} else {
		p.focusOn(startGroup, 0)
	}
}

func (p *Page) moveWithinColumn(step int) {
	if p.group == startGroup {
		p.index = component.Cycle(p.index, step, len(p.items(startGroup)))
		return
	}
	position := p.index
	if p.group == addressGroup {
		position += len(p.search.Results)
	}
	p.focusInRightColumn(component.Cycle(position, step, len(p.search.Results)+len(p.items(addressGroup))))
}

func (p *Page) focusInRightColumn(position int) {
	if found := len(p.search.Results); position < found {
		p.focusOn(foundGroup, position)
	} else {
		p.focusOn(addressGroup, position-found)
	}
}
