package app

import (
	"image"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/crash"
	"jadewar/tui/internal/ui"
)

const (
	// bottomRows are the status line and the footer.
	bottomRows = 2
	sideMargin = 1
	// A screen is centred on a terminal that is larger than this, because longer lines are hard to read.
	maxScreenWidth  = 138
	maxScreenHeight = 44
)

// Screens returns the open screens, from the bottom of the stack upwards.
func (m *Model) Screens() []ui.Screen { return m.screens }

// Top returns the screen that gets the input, or nil if there is none.
func (m *Model) Top() ui.Screen {
	if len(m.screens) == 0 {
		return nil
	}
	return m.screens[len(m.screens)-1]
}

// Open puts a screen on top of the stack.
func (m *Model) Open(screen ui.Screen) {
	if !isOverlay(screen) {
		m.updateVisible(ui.HiddenMsg{})
	}
	m.screens = append(m.screens, screen)
	size := m.screenArea().Size()
	screen.SetSize(size.X, size.Y)
	m.Run(screen.Init())
}

// CloseFrom closes a screen and all those above it.
func (m *Model) CloseFrom(screen ui.Screen) {
	uncovered := false
	for slices.Contains(m.screens, screen) {
		top := m.Top()
		m.screens = m.screens[:len(m.screens)-1]
		if closer, ok := top.(ui.Closer); ok {
			closer.Close()
		}
		uncovered = uncovered || !isOverlay(top)
	}
	if uncovered && m.Env.Lifetime().Err() == nil {
		m.updateVisible(ui.ShownMsg{})
	}
}

// updateVisible sends a message to the topmost screen that is not an overlay, if there is one.
func (m *Model) updateVisible(msg tea.Msg) {
	for _, screen := range slices.Backward(m.screens) {
		if !isOverlay(screen) {
			m.update(screen, msg)
			return
		}
	}
}

// Close implements [console.Model]. A panic in one screen does not keep the others from closing.
func (m *Model) Close() {
	for m.Top() != nil {
		if err := crash.Catch(func() { m.CloseFrom(m.Top()) }); err != nil {
			m.device.Fail(err)
		}
	}
}

func isOverlay(screen ui.Screen) bool {
	overlay, ok := screen.(ui.Overlay)
	return ok && overlay.IsOverlay()
}

// screenArea returns the part of the terminal in which a screen's view is drawn.
func (m *Model) screenArea() image.Rectangle {
	room := image.Pt(max(m.size.X, ui.MinWidth), max(m.size.Y, ui.MinHeight)-bottomRows)
	size := image.Pt(min(room.X-2*sideMargin, maxScreenWidth), min(room.Y, maxScreenHeight))
	corner := room.Sub(size).Div(2)
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

func (m *Model) resizeScreens() {
	size := m.screenArea().Size()
	for _, screen := range m.screens {
		screen.SetSize(size.X, size.Y)
	}
}

func (m *Model) fits() bool { return m.size.X >= ui.MinWidth && m.size.Y >= ui.MinHeight }
