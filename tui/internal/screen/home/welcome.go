package home

import (
	"cmp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/table"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

const (
	welcomeWidth = 60
	continueZone = "continue"
)

// A Welcome screen asks for the player's name, on the first run. It saves a name however it is left, so it asks once.
type Welcome struct {
	screen.Context
	name *component.Input
	// untouched says that the input still holds the suggestion, which the first typed character replaces.
	untouched     bool
	width, height int
}

// NewWelcome returns the screen, with the player's login as the suggested name. The desk must be able to save settings.
func NewWelcome(c screen.Context) *Welcome {
	return &Welcome{Context: c, name: component.NewInput(table.CleanName(c.Login), table.MaxName), untouched: true}
}

// Init implements [tea.Model].
func (*Welcome) Init() tea.Cmd { return nil }

// SetSize implements [ui.Screen].
func (w *Welcome) SetSize(width, height int) {
	w.width = width
	w.height = height
}

// Typing implements [ui.Typist].
func (*Welcome) Typing() bool { return true }

// Keys implements [ui.Screen].
func (w *Welcome) Keys() []ui.Key {
	return []ui.Key{ui.NewKey("enter", w.T("OK"), nil), ui.NewKey("esc", w.T("skip"), nil)}
}

// Update implements [tea.Model].
func (w *Welcome) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		w.handleKey(msg)
	case ui.ClickMsg:
		if _, found := msg.In(continueZone); found {
			w.finish(w.name.Value())
		}
	}
	return w, nil
}

func (w *Welcome) handleKey(msg tea.KeyMsg) {
	switch msg.Type {
	case tea.KeyEnter:
		w.finish(w.name.Value())
	case tea.KeyEsc:
		w.finish("")
	default:
		if w.untouched && msg.Type == tea.KeyRunes {
			w.name.Reset()
		}
		w.untouched = false
		w.name.Update(w.Env, msg)
	}
}

func (w *Welcome) finish(name string) {
	chosen := w.Chosen
	chosen.Name = cmp.Or(table.CleanName(name), table.CleanName(w.Login), w.T("Player"))
	w.Send(ui.ApplySettingsMsg{Settings: chosen})
	w.Send(ui.CloseMsg{Screen: w})
	w.ShowError(w.Desk.SaveSettings(chosen))
}

// View implements [tea.Model].
func (w *Welcome) View() string {
	const inputWidth = 28
	panel := component.Panel{Width: welcomeWidth, Focused: true}
	width := panel.InnerWidth() - 2
	button := ui.Zone(continueZone, 0, component.Button(w.Env, w.T("OK"), component.Idle))
	lines := []string{
		logo(w.Env),
		component.Wrap(w.T("Learn and play two rare board games: Jade, and the four-state war."), width),
		"",
		w.Styles.Strong.Render(w.T("What is your name?")),
		w.name.View(w.Env, inputWidth, true) + "  " + button,
		"",
		w.Styles.Faint.Render(component.Wrap(w.T("Other players will see it. You can change it in Settings."), width)),
	}
	box := panel.Render(w.Env, w.Styles.Plain.Padding(1).Render(strings.Join(lines, "\n")))
	return component.Centre(box, w.width, w.height)
}
