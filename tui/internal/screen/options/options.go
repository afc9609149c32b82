// Package options is the form that changes the settings. Each change shows at once, and is saved when the form is left.
package options

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

const (
	fieldWidth = 28
	// The panel is no larger than this, however large the terminal is.
	maxWidth, maxHeight = 100, 22
	sampleWidth         = 23
)

// A Screen shows the settings, either by itself or as a page of the home screen.
type Screen struct {
	screen.Context
	isPage bool
	form   *component.Form
	name   *component.Input
	panel  component.Panel
	// saved holds the settings as they were when the form was shown, and edited holds them as the form has them.
	saved, edited settings.Settings
	width         int
}

// changedMsg says that a field of a form has changed.
type changedMsg struct{ screen *Screen }

// New returns the settings as a screen of their own.
func New(c screen.Context) *Screen {
	s := &Screen{Context: c}
	s.form = component.NewForm(c.Env, s.rows)
	s.form.TabMovesFocus = true
	s.load()
	return s
}

// NewPage returns the settings as a page of the home screen.
func NewPage(c screen.Context) *Screen {
	s := New(c)
	s.isPage = true
	s.form.TabMovesFocus = false
	return s
}

func (s *Screen) load() {
	s.saved = s.Chosen
	s.edited = s.Chosen
	s.name = component.NewInput(s.Chosen.Name, table.MaxName)
}

func (s *Screen) save() {
	s.edited.Name = table.CleanName(s.name.Value())
	if s.edited == s.saved {
		return
	}
	s.saved = s.edited
	s.Send(ui.ApplySettingsMsg{Settings: s.edited})
	if s.Desk.SaveSettings != nil {
		s.ShowError(s.Desk.SaveSettings(s.edited))
	}
}

// Init implements [tea.Model].
func (*Screen) Init() tea.Cmd { return nil }

// Close implements [ui.Closer].
func (s *Screen) Close() { s.save() }

// SetSize implements [ui.Screen].
func (s *Screen) SetSize(width, height int) {
	s.width = width
	s.panel = component.Panel{Width: width, Height: min(height, maxHeight), Focused: true}
	if !s.isPage {
		s.panel.Width = min(width, maxWidth)
	}
	s.form.SetSize(s.panel.InnerWidth(), 0)
}

// Typing implements [ui.Typist].
func (s *Screen) Typing() bool { return s.form.Typing() }

// Keys implements [ui.Screen].
func (s *Screen) Keys() []ui.Key {
	if s.isPage {
		return s.form.Keys()
	}
	return append(s.form.Keys(), s.BackKey(), s.HelpKey())
}

// Update implements [tea.Model].
func (s *Screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case ui.ShownMsg:
		s.load()
	case ui.HiddenMsg:
		s.save()
	case changedMsg:
		if msg.screen == s {
			s.Send(ui.ApplySettingsMsg{Settings: s.edited})
		}
	default:
		s.form.Update(msg)
	}
	return s, nil
}

func (s *Screen) row(label string, field component.Field) component.FormRow {
	return component.FormRow{Label: label, Fields: []component.Field{field.Sends(changedMsg{screen: s})}}
}

// choiceRow returns the row for a setting that takes one of some words. The names are shown in place of the words.
func (s *Screen) choiceRow(label, help string, value *string, words []string, names ...string) component.FormRow {
	name := func(word string) string { return names[max(slices.Index(words, word), 0)] }
	return s.row(label, component.Choice(value, words, name, fieldWidth, help))
}

// switchRow returns the row for something that is on unless a setting is true.
func (s *Screen) switchRow(label, help string, off *bool) component.FormRow {
	return s.row(label, component.Toggle(off, s.T("on"), s.T("off"), fieldWidth, help))
}

func (s *Screen) rows() []component.FormRow {
	set := &s.edited
	auto := s.T("automatic")
	nameHelp := s.T("The name that others will see. A club keeps the one that you joined under.")
	piecesHelp := s.T("How the war's pieces are written. Automatic is numbers in English and names in Chinese.")
	pieces := s.choiceRow(s.T("Pieces"), piecesHelp, &set.Pieces, settings.PieceSets,
		auto, "9MAR 8GEN 7MGN", "9司 8军 7师", "9 8 7 M B F")
	return []component.FormRow{
		{Label: s.T("Your name"), Fields: []component.Field{component.TextField(s.name, fieldWidth, nameHelp)}},
		s.choiceRow(s.T("Language"), s.T("Automatic follows your locale."), &set.Language, settings.Languages,
			auto, "English", "简体中文"),
		{},
		s.choiceRow(s.T("Theme"), s.T("Choose the one that suits your terminal's background."), &set.Theme,
			settings.Themes, auto, s.T("dark"), s.T("light"), s.T("colour-blind"), s.T("colour-blind, light")),
		s.choiceRow(s.T("Drawing"), s.T("Choose ASCII if the lines of the board look broken."), &set.Drawing,
			settings.DrawingModes, auto, "Unicode", "ASCII"),
		s.switchRow(s.T("Mouse"), s.T("With the mouse off, you can select and copy text."), &set.NoMouse),
		s.switchRow(s.T("Bell"), s.T("Ring when a network game needs you."), &set.NoBell),
		{},
		s.switchRow(s.T("Counts"), s.T("In Jade, show how many stones each colour still needs."), &set.NoCounts),
		s.switchRow(s.T("Warnings"), s.T("In Jade, warn of a move that lets the opponent win at once."),
			&set.NoWarnings),
		{},
		pieces,
		s.switchRow(s.T("Motion"), s.T("In the war, a move slides along its route and a fight flashes."),
			&set.NoMotion),
		s.row(s.T("Hot-seat"), component.Toggle(&set.OneKey, s.T("two keys a move"), s.T("one key a move"), fieldWidth,
			s.T("With one key, the board turns face down by itself after your move."))),
	}
}

// View implements [tea.Model].
func (s *Screen) View() string {
	const piecesRow = 11
	lines := strings.Split(s.form.View(), "\n")
	sample := boardui.Render(s.Env, sampleWidth, 1, func(f *boardui.Frame) {
		for _, game := range s.Games {
			game.DrawSample(s.Context.Context, f, f.Bounds().Min)
		}
	})
	lines[piecesRow] = strings.TrimRight(lines[piecesRow], " ") + "   " + sample
	panel := s.panel
	if !s.isPage {
		panel.Title = s.T("Settings")
	}
	help := component.Wrap(s.form.Help(), panel.InnerWidth())
	return component.Centre(panel.Render(s.Env, "\n"+strings.Join(lines, "\n")+"\n\n"+help), s.width, 0)
}
