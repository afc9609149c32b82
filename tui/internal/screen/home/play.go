package home

import (
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/learning/lessons"
	"jadewar/internal/learning/opponents"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

const (
	actionZone = "action"
	cardGap    = 2
	// cardTextHeight is the rows of a card that its border, its sentence and its buttons take.
	cardTextHeight = 5
	// minListHeight is the room that is kept for the heading and the first few unfinished games.
	minListHeight = 6
	maxCardHeight = 26
	// listHeadingHeight covers the heading of the unfinished games, and the blank line above it.
	listHeadingHeight = 2
)

// A PlayPage offers the next game of each kind, and lists the unfinished games.
type PlayPage struct {
	screen.Context
	cards      []card
	unfinished *component.List[unfinishedGame]
	// focus is the index of the focused action, counted across all the cards. The list may have the focus instead.
	focus         int
	width, height int
}

// A card is the panel of one game.
type card struct {
	game view.Game
	// lastPlan is how the game was last set up. It is zero if the player has never played the game.
	lastPlan    backend.Plan
	lessonsDone int
	// suggestion is the player's next opponent. It is zero if they have finished no game against bots.
	suggestion opponents.Suggestion
	// picture is cached, because it is slow to draw and changes only with the size and the settings.
	picture string
}

// An action is a button on a card.
type action struct {
	card  int
	label string
	msg   tea.Msg
}

// NewPlayPage returns the page. The desk must be able to start games.
func NewPlayPage(c screen.Context) *PlayPage {
	p := &PlayPage{Context: c}
	for _, game := range c.Games {
		p.cards = append(p.cards, card{game: game})
	}
	const itemHeight, spacing = 1, 0
	p.unfinished = component.NewList(c.Env, "unfinished", itemHeight, spacing, p.unfinishedRow)
	p.unfinished.Focused = false
	return p
}

// Init implements [tea.Model].
func (*PlayPage) Init() tea.Cmd { return nil }

// SetSize implements [ui.Screen].
func (p *PlayPage) SetSize(width, height int) {
	p.width = width
	p.height = height
	p.unfinished.SetSize(width, height-p.cardHeight()-listHeadingHeight)
	for i := range p.cards {
		p.drawPicture(&p.cards[i])
	}
}

func (p *PlayPage) cardHeight() int { return min(p.height-minListHeight, maxCardHeight) }

func (p *PlayPage) cardPanel() component.Panel {
	return component.Panel{Width: (p.width - cardGap*(len(p.cards)-1)) / len(p.cards), Height: p.cardHeight()}
}

func (p *PlayPage) drawPicture(c *card) {
	draw := func(f *boardui.Frame) { c.game.DrawPicture(p.Context.Context, f, f.Bounds(), nil) }
	c.picture = boardui.Render(p.Env, p.cardPanel().InnerWidth(), p.cardHeight()-cardTextHeight, draw)
}

// isNew reports whether the player has neither played the game nor finished its lessons.
func (c card) isNew() bool {
	return c.lastPlan.Setup.Game == "" && c.lessonsDone < len(c.game.About().Course)
}

// opponent returns the bot that the card offers.
func (c card) opponent() table.Display {
	switch {
	case c.suggestion.Level > 0:
		return table.BotOfLevel(c.suggestion.Level)
	case c.lastPlan.Setup.Game != "":
		return c.lastPlan.BotLevel()
	}
	return table.BotOfLevel(opponents.FirstLevel)
}

func (c card) playMsg() tea.Msg {
	return screen.StartMsg{Game: c.game, Opponents: screen.Bots, Level: c.opponent()}
}

// sentence returns the line above a card's buttons.
func (p *PlayPage) sentence(c card) string {
	switch c.suggestion.Change {
	case 1:
		return p.Styles.Accent.Render(p.T("Two wins! You move up to level %d.", c.suggestion.Level))
	case -1:
		return p.T("Try level %d for a closer game.", c.suggestion.Level)
	}
	return p.Translate(c.game.About().Summary)
}

// actions returns the buttons of all the cards, from left to right. A game that is new offers its lessons first.
func (p *PlayPage) actions() []action {
	var actions []action
	for i, c := range p.cards {
		play := p.T("play: %s", p.T("level %d", c.opponent().Level()))
		if c.isNew() {
			play = p.T("play")
			actions = append(actions, action{card: i, label: p.T("learn it"), msg: screen.LessonMsg{Game: c.game}})
		}
		actions = append(actions,
			action{card: i, label: strconv.Itoa(i+1) + " " + play, msg: c.playMsg()},
			action{card: i, label: p.T("set up…"), msg: screen.SetupMsg{Game: c.game}})
	}
	return actions
}

// Keys implements [ui.Screen].
func (p *PlayPage) Keys() []ui.Key {
	enter := p.T("open")
	if p.unfinished.Focused {
		enter = p.T("continue")
	}
	keys := []ui.Key{
		ui.NewKeyGroup("left right up down", "←↑↓→", p.T("choose")),
		ui.NewKey("enter space", enter, nil),
	}
	for i, c := range p.cards {
		keys = append(
			keys,
			ui.NewKey(strconv.Itoa(i+1), p.Translate(c.game.About().Quick), c.playMsg()).InHelpOnly(),
		)
	}
	return keys
}

// Update implements [tea.Model].
func (p *PlayPage) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case ui.ShownMsg:
		p.loadCards()
		return p, p.loadSaved()
	case savedMsg:
		p.setSaved(msg)
	case tea.KeyMsg:
		p.handleKey(msg)
	case ui.ClickMsg:
		if index, found := msg.In(actionZone); found {
			p.focus = index
			p.unfinished.Focused = false
			p.Send(p.actions()[index].msg)
		}
		p.updateList(msg)
	case ui.WheelMsg:
		p.updateList(msg)
	}
	return p, nil
}

func (p *PlayPage) loadCards() {
	focusedCard := p.actions()[p.focus].card
	actionsBefore := len(p.actions())
	for i := range p.cards {
		c := &p.cards[i]
		about := c.game.About()
		if p.Desk.LastPlan != nil {
			c.lastPlan = p.Desk.LastPlan(about.Name)
		}
		// The plan comes from a file, which may have been edited.
		if _, err := games.Open(c.lastPlan.Setup); err != nil || c.lastPlan.Setup.Game != about.Name {
			c.lastPlan = backend.Plan{}
		}
		// The lessons report a progress file that cannot be read. Here it only means that none is done.
		progress, _ := lessons.LoadProgress(p.Notebook, about.Name)
		c.lessonsDone = 0
		for j := range about.Course {
			if progress.IsSolved(&about.Course[j]) {
				c.lessonsDone++
			}
		}
	}
	// If a card has gained or lost a button, the same index would now mean another button.
	if actions := p.actions(); len(actions) != actionsBefore {
		p.focus = slices.IndexFunc(actions, func(a action) bool { return a.card == focusedCard })
	}
}

func (p *PlayPage) handleKey(msg tea.KeyMsg) {
	name := msg.String()
	switch {
	case p.unfinished.Focused && (name == "left" || name == "right" || name == "up" && p.unfinished.Index() == 0):
		p.unfinished.Focused = false
	case p.unfinished.Focused:
		p.updateList(msg)
	case name == "left" || name == "right":
		p.focus = component.Cycle(p.focus, component.Step(name), len(p.actions()))
	case name == "down":
		p.unfinished.Focused = p.unfinished.Len() > 0
	case name != "up":
		// The only other keys that the page is sent are Enter and Space.
		p.Send(p.actions()[p.focus].msg)
	}
}

func (p *PlayPage) updateList(msg tea.Msg) {
	if chosen := p.unfinished.Update(msg); chosen {
		p.unfinished.Focused = true
		game, _ := p.unfinished.Selected()
		p.PlayOrRefuse(game.Resume())
	}
}

// View implements [tea.Model].
func (p *PlayPage) View() string {
	cards := make([]string, len(p.cards))
	for i := range p.cards {
		cards[i] = p.cardView(i)
	}
	view := component.Beside(cardGap, cards...) + "\n\n"
	if p.unfinished.Len() == 0 {
		credit := p.T("Jade is by Mark Thompson. The war follows Xiaobing Chen's x4war.")
		return view + "  " + p.Styles.Faint.Render(credit)
	}
	heading := component.Spread("  "+p.T("Continue"), p.unfinished.Position(), p.width-2)
	return view + p.Styles.Faint.Render(heading) + "\n" + p.unfinished.View()
}

func (p *PlayPage) cardView(index int) string {
	c := p.cards[index]
	about := c.game.About()
	panel := p.cardPanel()
	panel.Title = p.Translate(about.Heading)
	switch {
	case c.lastPlan.Setup.Game != "":
		panel.Note = c.game.Rules(p.Language, c.lastPlan.Setup)
	case c.lessonsDone == 0:
		panel.Note = p.T("new")
	case c.isNew():
		panel.Note = p.T("lesson %d/%d", c.lessonsDone+1, len(about.Course))
	}
	var buttons []string
	for i, a := range p.actions() {
		if a.card == index {
			focused := i == p.focus && !p.unfinished.Focused
			panel.Focused = panel.Focused || focused
			buttons = append(
				buttons,
				ui.Zone(actionZone, i, component.Button(p.Env, a.label, component.StateOf(focused))),
			)
		}
	}
	return panel.Render(p.Env, c.picture+"\n"+p.sentence(c)+"\n\n"+strings.Join(buttons, " "))
}
