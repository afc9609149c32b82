// Package gameform is the form on which a game is set up: the basic choices, the others under "More", and a preview of
// the board beside them. The set-up screen and the club's new table are both made from it. Start reading at [Model].
package gameform

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/table"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

const (
	panelWidth = component.FormLabelWidth + view.FieldWidth + component.PanelChromeWidth
	helpHeight = 3
	// scrollHintHeight covers the line above the rows and the line below them.
	scrollHintHeight = 2
	scrollUpZone     = "scroll-up"
	scrollDownZone   = "scroll-down"
)

// A Config says what a form shows. Its functions are called afresh after every change.
type Config struct {
	Game    view.Game
	Options view.Options
	// BasicRows and MoreRows return the rows above and below the button "More". The first row must have a field.
	BasicRows, MoreRows func() []component.FormRow
	// Players returns the players, under the names that the preview shows.
	Players func() []table.Player
	// StartMsg is sent by the key that starts the game.
	StartMsg tea.Msg
}

// A Model is all of a [ui.Screen] except its Update, which must pass every message to [Model.Handle].
type Model struct {
	env       *ui.Env
	config    Config
	form      *component.Form
	showsMore bool
	// firstRow is the first row in view. The model scrolls the form itself, and only as far as it must, so that a row
	// stays under the mouse pointer when it is clicked.
	firstRow      int
	width, height int
	preview       preview
	view          string
}

// toggleMoreMsg shows or hides the rows under "More".
type toggleMoreMsg struct{ model *Model }

// New returns a form that shows only its basic rows.
func New(env *ui.Env, config Config) *Model {
	m := &Model{env: env, config: config}
	m.form = component.NewForm(env, m.rows)
	m.form.TabMovesFocus = true
	m.form.SetSize(panelWidth-component.PanelChromeWidth, 0)
	return m
}

// Reset moves the focus to the first row, and shows or hides the rows under "More".
func (m *Model) Reset(showMore bool) {
	m.showsMore = showMore
	m.form.Focus(0)
}

func (m *Model) rows() []component.FormRow {
	label := m.env.T("More") + " ▼"
	var more []component.FormRow
	if m.showsMore {
		label = m.env.T("Less") + " ▲"
		more = append([]component.FormRow{{}}, m.config.MoreRows()...)
	}
	toggle := component.ButtonField(label, m.env.T("Show or hide the other choices."), toggleMoreMsg{model: m})
	return slices.Concat(m.config.BasicRows(), []component.FormRow{{}, component.NewFormRow("", toggle)}, more)
}

// Init implements [tea.Model].
func (*Model) Init() tea.Cmd { return nil }

// SetSize implements [ui.Screen].
func (m *Model) SetSize(width, height int) {
	m.width = width
	m.height = height
	m.preview = preview{}
	m.Refresh()
}

// Typing implements [ui.Typist].
func (m *Model) Typing() bool { return m.form.Typing() }

// Keys implements [ui.Screen].
func (m *Model) Keys() []ui.Key {
	keys := m.form.Keys()
	if !m.Typing() {
		keys = append(keys, ui.NewKey("s", m.env.T("start"), m.config.StartMsg))
	}
	return append(keys, m.env.BackKey(), m.env.HelpKey())
}

// Handle updates the form with a message.
func (m *Model) Handle(msg tea.Msg) {
	switch msg := msg.(type) {
	case toggleMoreMsg:
		if msg.model == m {
			m.showsMore = !m.showsMore
		}
	case ui.ClickMsg:
		m.handleClick(msg)
	case tea.KeyMsg, ui.WheelMsg:
		m.updateForm(msg)
	case ui.ShownMsg:
	default:
		return
	}
	m.Refresh()
}

func (m *Model) handleClick(click ui.ClickMsg) {
	_, up := click.In(scrollUpZone)
	_, down := click.In(scrollDownZone)
	page := m.maxVisibleRows()
	switch {
	case up:
		m.firstRow = max(m.firstRow-page/2, 0)
		m.form.Focus(m.firstRow)
	case down:
		m.form.Focus(m.firstRow + page + page/2)
	default:
		m.updateForm(click)
	}
}

// updateForm passes input to the form. A choice under "More" may add or remove basic rows, and the focus then stays
// with that choice.
func (m *Model) updateForm(msg tea.Msg) {
	before := len(m.config.BasicRows())
	m.form.Update(msg)
	added := len(m.config.BasicRows()) - before
	if row := m.form.RequestedRow(); added != 0 && row >= before {
		m.form.Focus(row + added)
		m.firstRow += added
	}
}

func (m *Model) maxVisibleRows() int {
	return max(m.height-component.PanelChromeHeight-scrollHintHeight-helpHeight, 1)
}

// Refresh draws the form again. The owner must call it after changing a choice from outside the form.
func (m *Model) Refresh() {
	const gap = 1
	m.view = component.Beside(gap, m.panelView(), m.previewView(m.width-panelWidth-gap))
}

// View implements [tea.Model].
func (m *Model) View() string { return m.view }

// scrollToFocus brings the focused row into view, and returns the range of the rows that are then in view.
func (m *Model) scrollToFocus(rowCount int) (first, end int) {
	visible := min(rowCount, m.maxVisibleRows())
	focus := m.form.FocusedRow()
	m.firstRow = max(min(m.firstRow, focus, rowCount-visible), focus-visible+1, 0)
	return m.firstRow, m.firstRow + visible
}

func (m *Model) panelView() string {
	lines := strings.Split(m.form.View(), "\n")
	first, end := m.scrollToFocus(len(lines))
	panel := component.Panel{
		Title:   m.env.Translate(m.config.Game.About().Heading),
		Width:   panelWidth,
		Height:  m.height,
		Focused: true,
	}
	return panel.Render(m.env, strings.Join([]string{
		m.scrollHint(scrollUpZone, "↑", first),
		strings.Join(lines[first:end], "\n"),
		m.scrollHint(scrollDownZone, "↓", len(lines)-end),
		component.Wrap(m.form.Help(), panel.InnerWidth()),
	}, "\n"))
}

// scrollHint returns the line that says how many rows are out of view in one direction. A click on it scrolls.
func (m *Model) scrollHint(zone, arrow string, hiddenRows int) string {
	if hiddenRows == 0 {
		return ""
	}
	hint := m.env.Styles.Faint.Render(arrow + " " + m.env.T("%d more", hiddenRows))
	return ui.Zone(zone, 0, component.Spread("", hint, panelWidth-component.PanelChromeWidth))
}
