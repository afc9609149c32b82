// Package options changes the settings, each of which shows at once.
package options

import (
	"image"
	"slices"

	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// A Screen is the [ui.Screen].
type Screen struct {
	screen.Context
	ui.Form
	name           *ui.Input
	before, chosen settings.Settings
	save           func(settings.Settings) error
}

// New returns the screen. It gives the settings to save, unless that is nil, when it closes.
func New(c screen.Context, save func(settings.Settings) error) *Screen {
	s := &Screen{Context: c, name: ui.NewInput(c.Settings().Name, table.MaxName), before: c.Settings(), chosen: c.Settings(), save: save}
	s.Form = ui.NewForm(c.Context, s.rows)
	return s
}

func (s *Screen) rows() []ui.FormRow {
	const width = 28
	set := &s.chosen
	line := func(label string, f ui.Field) ui.FormRow {
		turn := f.Turn
		f.Turn = func(by int) {
			turn(by)
			s.SetSettings(s.chosen)
		}
		return ui.FormRow{Label: label, Fields: []ui.Field{f}}
	}
	word := func(label string, value *string, values []string, help string, names ...string) ui.FormRow {
		return line(label, ui.Choice(value, values, func(v string) string { return names[max(slices.Index(values, v), 0)] }, width, help))
	}
	auto, on, off := s.T("automatic"), s.T("on"), s.T("off")
	return []ui.FormRow{
		{Label: s.T("Your name"), Fields: []ui.Field{{Width: width, Input: s.name, Help: s.T("The name that others will see. A club keeps the one that you joined under.")}}},
		word(s.T("Language"), &set.Language, settings.Languages, s.T("Automatic follows your locale."), auto, "English", "简体中文"),
		word(s.T("Pieces"), &set.Pieces, settings.PieceSets, s.T("How the war's pieces are written."), auto, "MAR GEN MGN", "司令 军长 师长", "9 8 7"),
		word(s.T("Theme"), &set.Theme, settings.Themes, s.T("Choose the one that suits your terminal's background."),
			auto, s.T("dark"), s.T("light"), s.T("colour-blind"), s.T("colour-blind, light")),
		word(s.T("Drawing"), &set.Drawing, settings.DrawingModes, s.T("Choose ASCII if the lines of the board look broken."), auto, "Unicode", "ASCII"),
		line(s.T("Mouse"), ui.Toggle(&set.NoMouse, on, off, width, s.T("With the mouse off, you can select and copy text."))),
		line(s.T("Bell"), ui.Toggle(&set.NoBell, on, off, width, s.T("Ring when your turn comes in a network game."))),
		line(s.T("Motion"), ui.Toggle(&set.NoMotion, on, off, width, s.T("In the war, a move slides along its route and a fight flashes."))),
		line(s.T("Counts"), ui.Toggle(&set.NoCounts, on, off, width, s.T("In Jade, show how many stones each colour still needs."))),
		line(s.T("Warnings"), ui.Toggle(&set.NoWarnings, on, off, width, s.T("In Jade, warn of a move that lets the opponent win at once."))),
		line(s.T("Hot-seat"), ui.Toggle(&set.OneKey, s.T("two keys a move"), s.T("one key a move"), width,
			s.T("With one key, the board turns face down by itself after your move."))),
		{},
		{Fields: []ui.Field{ui.Button(s.T("DONE"), s.T("Keep these settings."), func() { s.Pop(s) })}},
	}
}

func (s *Screen) Close() {
	s.chosen.Name = table.CleanName(s.name.Value())
	s.SetSettings(s.chosen)
	if s.chosen != s.before && s.save != nil {
		s.Refuse(s.save(s.chosen))
	}
}

func (s *Screen) Commands() []ui.Command {
	return s.FormCommands(s)
}

func (s *Screen) Draw(f *ui.Frame) {
	r := s.DrawForm(f, f.Body(), s.T("SETTINGS"))
	for _, game := range s.Games {
		game.DrawSample(s.Context.Context, f, r.Min.Add(image.Pt(46, 2)))
	}
}
