package app

import (
	"image"
	"runtime"
	"slices"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/ui"
)

// The views are put together in a grid of cells. That is where an overlay covers the screen beneath it, where symbols
// are replaced for a terminal that has only ASCII, and where the markers of the mouse's zones are found.

const programName = "jadewar"

// View implements [tea.Model].
func (m *Model) View() string { return m.picture.Lines }

// Picture implements [console.Model].
func (m *Model) Picture() console.Picture { return m.picture }

// Frame returns the cells that were drawn last.
func (m *Model) Frame() *boardui.Frame { return &m.frame }

// drawingSlots limits how many programs in this process draw at once. A club runs a program for each member on ssh, and
// their drawing would otherwise take every core, and keep the other members' moves waiting.
var drawingSlots = make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1))

// drawAfter draws the frame that follows a message. What a player has just typed or clicked does not wait for a slot.
func (m *Model) drawAfter(msg tea.Msg) {
	switch msg.(type) {
	case tea.KeyMsg, tea.MouseMsg:
	default:
		drawingSlots <- struct{}{}
		defer func() { <-drawingSlots }()
	}
	m.draw()
}

func (m *Model) draw() {
	f := &m.frame
	f.Begin(m.size, m.Env.Now())
	m.markers.Reset()
	switch {
	case len(m.screens) == 0:
	case m.fits():
		m.drawScreens()
		m.drawStatus()
		m.drawFooter()
	default:
		need := m.Env.T("jadewar needs a terminal of %dx%d, and this one is %dx%d.",
			ui.MinWidth, ui.MinHeight, m.size.X, m.size.Y)
		f.Paragraph(f.Bounds(), need+"\n"+m.Env.T("Make it larger, or press Ctrl-C to leave."), f.Accent)
	}
	title := programName
	if m.title != "" && !m.Env.ASCIIOnly {
		title = m.title + " - " + programName
	}
	m.picture = console.Picture{Lines: f.String(), Caret: f.Caret, Title: title, Mouse: !m.Env.Chosen.NoMouse}
}

// drawScreens draws the top screen. If that is an overlay, it first draws the nearest screen that is not one.
func (m *Model) drawScreens() {
	top := len(m.screens) - 1
	base := top
	for base > 0 && isOverlay(m.screens[base]) {
		base--
	}
	if base != top {
		m.drawScreen(m.screens[base])
		// Only the top screen answers the mouse and has the cursor.
		m.markers.Reset()
		m.frame.ForgetInput()
	}
	m.drawScreen(m.screens[top])
}

func (m *Model) drawScreen(screen ui.Screen) {
	f := &m.frame
	if board, isBoard := screen.(*boardui.Model); isBoard {
		board.Draw(f)
		return
	}
	view := screen.View()
	area := m.screenArea()
	if isOverlay(screen) {
		size := image.Pt(lipgloss.Size(view))
		corner := f.Body().Size().Sub(size).Div(2)
		corner.Y = max(corner.Y, 0)
		area = image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(f.Body())
		f.Clear(area, 0)
	}
	f.Within(area, func() { f.DrawStyled(area.Min, view, m.markers.Add) })
	if cursor := m.markers.Cursor; cursor != nil && cursor.In(area) {
		f.Caret = cursor
	}
}

func (m *Model) drawStatus() {
	f := &m.frame
	switch {
	case m.status.Text != "" && m.status.Level == ui.Warning:
		f.Alert(m.status.Text, f.Warning)
	case m.status.Text != "":
		f.Alert(m.status.Text, f.Accent)
	case m.offer.Text != "":
		row := f.StatusRow()
		button := component.Button(m.Env, offerKey+" "+m.Env.T("accept"), component.Idle)
		text := m.Env.Styles.Accent.Render(canvas.Fit(m.offer.Text, row.Dx()-lipgloss.Width(button)-1))
		f.Clear(row, 0)
		f.DrawStyled(row.Min, ui.Zone(offerZone, 0, text+" "+button), m.markers.Add)
	}
	f.DrawOverflowWarning(m.Env)
}

// A footer is the bottom line, as it was last rendered. It seldom changes, and is slower to render than a board.
type footer struct {
	keys  []ui.Key
	width int
	theme *theme.Theme
	view  string
}

func looksTheSame(a, b ui.Key) bool {
	return a.Help() == b.Help() && a.HelpOnly == b.HelpOnly && (a.Unavailable == nil) == (b.Unavailable == nil)
}

func (m *Model) drawFooter() {
	keys := m.Top().Keys()
	width := m.size.X - 2*sideMargin
	cached := &m.footer
	if cached.width != width || cached.theme != m.Env.Theme || !slices.EqualFunc(cached.keys, keys, looksTheSame) {
		*cached = footer{width: width, theme: m.Env.Theme, view: component.Footer(m.Env, keys, width)}
	}
	cached.keys = keys
	row := boardui.Row(0, m.size.Y-1, m.size.X)
	m.frame.Clear(row, 0)
	m.frame.DrawStyled(image.Pt(sideMargin, row.Min.Y), cached.view, m.markers.Add)
}
