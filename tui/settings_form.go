package tui

import (
	"image"
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/settings"
	"jadewar/table"
	"jadewar/tui/internal/warboard"
)

// settingsForm changes the settings, each of which shows at once.
type settingsForm struct {
	form
	name   *line
	before Settings
}

func (a *app) openSettings() {
	s := &settingsForm{name: newLine(a.settings.Name, table.MaxName), before: a.settings}
	s.form = form{app: a, rows: s.rows}
	a.push(s)
}

func (s *settingsForm) rows() []formRow {
	const width = 28
	set := &s.settings
	line := func(label string, f field) formRow {
		turn := f.turn
		f.turn = func(by int) {
			turn(by)
			s.applySettings()
		}
		return formRow{label: label, fields: []field{f}}
	}
	word := func(label string, value *string, values []string, help string, names ...string) formRow {
		return line(label, choice(value, values, func(v string) string { return names[max(slices.Index(values, v), 0)] }, width, help))
	}
	auto, onOff := s.T("automatic"), either(s.T("on"), s.T("off"))
	return []formRow{
		{label: s.T("Your name"), fields: []field{{width: width, text: s.name, help: s.T("Type the name that the others will see.")}}},
		word(s.T("Language"), &set.Language, settings.Languages, s.T("Automatic follows your locale."), auto, "English", "简体中文"),
		word(s.T("Pieces"), &set.Pieces, settings.PieceSets, s.T("How the war's pieces are written."), auto, "MAR GEN MGN", "司令 军长 师长", "9 8 7"),
		word(s.T("Theme"), &set.Theme, settings.Themes, s.T("Choose the one that suits your terminal's background."),
			auto, s.T("dark"), s.T("light"), s.T("colour-blind"), s.T("colour-blind, light")),
		word(s.T("Drawing"), &set.Drawing, settings.Drawings, s.T("Choose ASCII if the lines of the board look broken."), auto, "Unicode", "ASCII"),
		line(s.T("Mouse"), choice(&set.NoMouse, bothWays, onOff, width, s.T("With the mouse off, you can select and copy text."))),
		line(s.T("Bell"), choice(&set.NoBell, bothWays, onOff, width, s.T("Ring when your turn comes in a network game."))),
		{},
		{fields: []field{pushButton(s.T("DONE"), s.T("Keep these settings."), func() { s.pop(s) })}},
	}
}

func (s *settingsForm) close() {
	if s.settings.Name = table.CleanName(s.name.Value()); s.settings != s.before && s.desk.SaveSettings != nil {
		s.refuse(s.desk.SaveSettings(s.settings))
	}
	for _, under := range s.screens {
		if p, playing := under.(*play); playing && s.ctx.Err() == nil {
			p.sync()
		}
	}
}

func (s *settingsForm) commands() []command {
	return append(s.formCommands(), does("esc", s.T("back"), func() { s.pop(s) }), s.helpCommand(s, nil))
}

func (s *settingsForm) draw(f *frame) {
	r := s.drawForm(f, s.T("SETTINGS"))
	at := r.Min.Add(image.Pt(46, 2))
	for seat := range table.MaxSeats {
		face := warboard.Centred(s.names.Of(fourstate.Marshal-fourstate.Kind(seat), 5), 5)
		f.Text(at.X+6*seat, at.Y, face, f.Seat(seat, "").Face)
	}
}
