package join

import (
	"slices"
	"strings"

	"jadewar/tui/internal/component"
)

const (
	panelWidth = 70
	inputWidth = 30
	// helpHeight is fixed, so that the panel keeps its size when the focus moves.
	helpHeight = 2
	// chromeHeight is the rows that are not the form's: the border, the heading, the help and three blank lines.
	chromeHeight = component.PanelChromeHeight + 1 + helpHeight + 3
)

// inputs returns the inputs that are shown, in the order of their rows.
func (s *Screen) inputs() []*component.Input {
	var inputs []*component.Input
	if s.asksAddress {
		inputs = append(inputs, s.address)
	}
	inputs = append(inputs, s.code)
	if s.asksName {
		inputs = append(inputs, s.name)
	}
	if s.asksWord {
		inputs = append(inputs, s.word)
	}
	return inputs
}

func (s *Screen) focusOn(input *component.Input) {
	input.CursorEnd()
	s.form.Focus(max(slices.Index(s.inputs(), input), 0))
}

// rows returns the form's rows. The tables that are found come last, so that a new one does not move the focus.
func (s *Screen) rows() []component.FormRow {
	var rows []component.FormRow
	for _, input := range s.inputs() {
		rows = append(rows, s.inputRow(input))
	}
	rows = append(rows, component.FormRow{}, component.FormRow{Fields: s.buttons()})
	if suggestions := s.suggestionRows(); len(suggestions) > 0 {
		rows = append(append(rows, component.FormRow{}), suggestions...)
	}
	return rows
}

func (s *Screen) inputRow(input *component.Input) component.FormRow {
	field := component.TextField(input, inputWidth, "").Sends(submitMsg{watch: s.invitation.Watch})
	var label string
	switch {
	case input == s.address:
		label = s.T("Address")
		field.Msg = addressMsg{}
		field.Help = s.T("Type the address that the host's screen shows.")
		if input.Value() == "" && s.firstFound() != "" {
			field.Help = s.T("Type the host's address, or press enter for the first table below.")
		}
	case input == s.code:
		label = s.T("Join code")
		field.Help = s.codeHelp()
		if s.asksName {
			field.Msg = nil
		}
	case input == s.name:
		label = s.T("Your name")
		field.Help = s.T("Type the name that the others will see.")
	case s.bySSH() && !s.invitation.Club:
		label = s.T("Seat word")
		field.Help = s.T("Coming back? Type the word that you were given. Otherwise leave this empty.")
	default:
		label = s.T("Your word")
		field.Help = s.T("New members leave this empty. An old one gets a word with A in the hall.")
	}
	return component.FormRow{Label: label, Fields: []component.Field{field}}
}

func (s *Screen) codeHelp() string {
	if s.invitation.Club {
		return s.T("New here? Type the club's code, and then the name that you will always have.")
	}
	return s.T("Type the 8 characters that the host's screen shows.")
}

func (s *Screen) buttons() []component.Field {
	if s.invitation.Club {
		return []component.Field{component.ButtonField(s.T("Join"), s.T("Go in to the hall."), submitMsg{})}
	}
	var buttons []component.Field
	if !s.invitation.Watch {
		buttons = append(buttons, component.ButtonField(s.T("Join"), s.T("Take a seat."), submitMsg{}))
	}
	buttons = append(buttons,
		component.ButtonField(s.T("Watch"), s.T("Look on, and see only what is public."), submitMsg{watch: true}))
	if !s.bySSH() && (!s.asksName || !s.asksAddress) {
		buttons = append(
			buttons,
			component.ButtonField(s.T("More…"), s.T("Change your name or the address."), moreMsg{}),
		)
	}
	return buttons
}

// suggestionRows offers the player's club and the tables on the LAN to a guest who came without an address.
func (s *Screen) suggestionRows() []component.FormRow {
	if s.bySSH() || s.invitation.Address != "" {
		return nil
	}
	row := func(label, address, help, note string) component.FormRow {
		button := component.ButtonField(address, help, addressMsg{address: address})
		return component.FormRow{Label: label, Fields: []component.Field{button}, Note: note}
	}
	var rows []component.FormRow
	if s.lastClub != "" {
		help := s.T("Go back to the club that you were last at. It needs no code.")
		rows = append(rows, row(s.T("Your club"), s.lastClub, help, ""))
	}
	for _, result := range s.search.Results {
		name, kind := s.search.Describe(result)
		rows = append(rows, row(s.T("On the LAN"), result.Address, s.T("Use this table's address."), kind+"  "+name))
	}
	if len(s.search.Results) > 0 {
		return rows
	}
	note := s.T("Searching…")
	if s.search.HasPolled {
		note = s.T("No table found yet. Ask the host for the address.")
	}
	return append(rows, component.FormRow{Label: s.T("On the LAN"), Note: note})
}

// SetSize implements [ui.Screen].
func (s *Screen) SetSize(width, height int) {
	s.width = width
	s.height = height
	s.form.SetSize(panelWidth-component.PanelChromeWidth, height-chromeHeight-s.topMargin())
}

// topMargin does not depend on the number of rows, so that nothing moves when a table is found.
func (s *Screen) topMargin() int {
	const usualHeight = 16
	return (s.height - usualHeight) / 2
}

// heading says what has been filled in for the guest.
func (s *Screen) heading() string {
	var parts []string
	if !s.asksName && s.name.Value() != "" {
		parts = append(parts, s.T("You join as %s.", s.Styles.Strong.Render(s.name.Value())))
	}
	if !s.bySSH() && !s.asksAddress {
		parts = append(parts, s.Styles.Faint.Render(s.address.Value()))
	}
	if parts == nil {
		return ""
	}
	return strings.Join(parts, "  ") + "\n\n"
}

// View implements [tea.Model].
func (s *Screen) View() string {
	panel := component.Panel{Title: s.T("Join a table"), Width: panelWidth, Focused: true}
	if s.invitation.Club {
		panel.Title = s.T("Join the club")
	}
	help := make([]string, helpHeight)
	copy(help, strings.Split(component.Wrap(s.form.Help(), panel.InnerWidth()), "\n"))
	if s.joining {
		help = []string{s.Styles.Accent.Render(s.T("Joining…")), ""}
	}
	box := panel.Render(s.Env, "\n"+s.heading()+s.form.View()+"\n\n"+strings.Join(help, "\n"))
	return strings.Repeat("\n", s.topMargin()) + component.Centre(box, s.width, 0)
}
