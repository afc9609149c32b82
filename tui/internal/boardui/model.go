package boardui

import (
	"image"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/ui"
)

// A Screen draws itself on a frame, and lists the commands that apply at the moment.
type Screen interface {
	Commands() []Command
	Draw(*Frame)
}

// A Screen may also implement any of these interfaces, and [ui.Closer].
type (
	// A KeyTaker sees each key before the commands do, and reports whether it took it.
	KeyTaker interface{ Key(tea.KeyMsg) bool }
	// A MouseTaker gets the mouse events that no button takes.
	MouseTaker interface{ Mouse(tea.MouseMsg) }
	// An Overlay is drawn over the screen beneath it.
	Overlay interface{ Overlay() }
	// A Refresher is told when a screen that hid it has closed.
	Refresher interface{ Refresh() }
)

// A Model adapts a [Screen] to the root model. The root model lets it draw straight into the frame.
type Model struct {
	screen  Screen
	context *Context
	size    image.Point
}

// Screen returns the screen that the model adapts.
func (m *Model) Screen() Screen { return m.screen }

// Init implements [tea.Model].
func (*Model) Init() tea.Cmd { return nil }

// SetSize implements [ui.Screen].
func (m *Model) SetSize(width, height int) { m.size = image.Pt(width, height) }

// Keys implements [ui.Screen].
func (m *Model) Keys() []ui.Key {
	commands := m.screen.Commands()
	keys := make([]ui.Key, len(commands))
	for i, command := range commands {
		keys[i] = ui.Key{Binding: command.Binding, Unavailable: command.Off, HelpOnly: command.Hidden}
	}
	return keys
}

// Update implements [tea.Model]. It is sent only the keys that are among its commands.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		commands := m.screen.Commands()
		i := slices.IndexFunc(commands, func(c Command) bool { return slices.Contains(c.Keys(), msg.String()) })
		if i >= 0 {
			m.context.perform(commands[i], msg.String())
		}
	case ui.ShownMsg:
		if refresher, ok := m.screen.(Refresher); ok {
			refresher.Refresh()
		}
	}
	return m, nil
}

// TakeKey offers a key to the screen before its commands, and reports whether the screen took it.
func (m *Model) TakeKey(msg tea.KeyMsg) bool {
	taker, ok := m.screen.(KeyTaker)
	return ok && taker.Key(msg)
}

// TakeMouse gives a mouse event to the button under the pointer in the last frame, or else to the screen.
func (m *Model) TakeMouse(f *Frame, msg tea.MouseMsg) {
	taken := f.dispatchMouse(msg)
	if taker, ok := m.screen.(MouseTaker); ok && !taken {
		taker.Mouse(msg)
	}
}

// IsPress reports whether a mouse button has gone down.
func IsPress(msg tea.MouseMsg) bool {
	return msg.Action == tea.MouseActionPress && !tea.MouseEvent(msg).IsWheel()
}

// Draw draws the screen into a frame.
func (m *Model) Draw(f *Frame) { m.screen.Draw(f) }

// View implements [tea.Model].
func (m *Model) View() string { return Render(m.context.Env, m.size.X, m.size.Y, m.screen.Draw) }

// IsOverlay implements [ui.Overlay].
func (m *Model) IsOverlay() bool {
	_, ok := m.screen.(Overlay)
	return ok
}

// Close implements [ui.Closer].
func (m *Model) Close() {
	if closer, ok := m.screen.(ui.Closer); ok {
		closer.Close()
	}
}

// HelpNotes implements [ui.Documented].
func (m *Model) HelpNotes() string {
	for _, command := range m.screen.Commands() {
		if command.notes != nil {
			return command.notes()
		}
	}
	return ""
}

// Render returns what draw puts on a blank frame, as a block of lines that all have the frame's width.
// This is how a Lip Gloss view includes a picture of a board.
func Render(env *ui.Env, width, height int, draw func(*Frame)) string {
	var f Frame
	f.UseAppearance(env)
	f.Begin(image.Pt(width, height), env.Now())
	draw(&f)
	return f.Block()
}
