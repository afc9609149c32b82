package setup

import (
	"slices"

	"jadewar/internal/base/i18n"
	"jadewar/table"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/view"
)

// A seat's name and colour share one row.
const (
	colourWidth = 13
	nameWidth   = view.FieldWidth - colourWidth - 2
)

var (
	displays = append(view.Bots(), table.Here, table.LAN)
	// colours are those that a player can choose. The empty one is the usual colour of their seat.
	colours = []string{
		"", i18n.N("red"), i18n.N("orange"), i18n.N("gold"), i18n.N("green"), i18n.N("turquoise"),
		i18n.N("royalblue"), i18n.N("orchid"), i18n.N("pink"), i18n.N("white"),
	}
)

func (s *Screen) displayName(display table.Display) string {
	if display == mixed {
		return s.T("mixed")
	}
	return view.ChoiceName(s.Language, display)
}

func (s *Screen) colourName(colour string) string {
	if colour == "" {
		return s.T("usual")
	}
	return s.Translate(colour)
}

func (s *Screen) basicRows() []component.FormRow {
	others := component.DerivedChoice(s.others(), displays, s.displayName, s.setOthers, view.FieldWidth,
		s.T("Who plays the other seats. Each seat can be set by itself under More."))
	rows := slices.Concat(
		[]component.FormRow{s.buttonRow(), {}, component.NewFormRow(s.T("Play with"), others)},
		s.options.BasicRows(),
		[]component.FormRow{view.ClockRow(s.Language, &s.clock, s.T("none"))},
	)
	if !s.hasGuests() {
		return rows
	}
	ssh := component.TickBox(&s.allowsSSH, s.T("may come by ssh"), view.FieldWidth,
		s.T("Guests then need only ssh and the join code."))
	strangers := component.TickBox(&s.guestsAreStrangers, s.T("are strangers"), view.FieldWidth,
		s.T("Quitting loses, and there is no undo. Jade has a swap, and the war no talk."))
	return append(rows, component.NewFormRow(s.T("Guests"), ssh), component.NewFormRow("", strangers))
}

func (s *Screen) buttonRow() component.FormRow {
	start := component.ButtonField(s.T("Start"), s.T("Start with these choices."), startMsg{screen: s})
	if s.hasGuests() {
		help := s.T("Open the table to the network, and wait for its guests.")
		start = component.ButtonField(s.T("Host|a table"), help, startMsg{screen: s})
	}
	swapLabel := s.T("Swap partners")
	if len(s.seats()) == 2 {
		swapLabel = s.T("Swap seats")
	}
	swap := component.ButtonField(swapLabel, s.T("Change who sits where."), swapMsg{screen: s})
	return component.NewFormRow("", start, swap)
}

func (s *Screen) moreRows() []component.FormRow {
	shown := table.State{Players: s.shownPlayers()}
	var rows []component.FormRow
	for _, player := range shown.Players {
		rows = append(rows, s.seatRows(player)...)
	}
	name := func(seat int) string { return shown.Player(seat).Name }
	return slices.Concat(rows, []component.FormRow{{}}, s.options.MoreRows(name, &s.noDeductions))
}

// seatRows returns the rows for who plays a seat, and for their name and colour.
func (s *Screen) seatRows(shown table.Player) []component.FormRow {
	e := &s.entrants[shown.Seat]
	e.name.Placeholder = shown.Name
	display := component.Choice(&e.display, displays, s.displayName, view.FieldWidth, s.T("Who plays this seat."))
	name := component.TextField(e.name, nameWidth, s.T("Type this player's name."))
	colour := component.Choice(&e.colour, colours, s.colourName, colourWidth,
		s.T("The colour of this player's name and pieces."))
	colour.Style = new(s.Theme.Style(s.game.Ink(s.Theme, shown).Face))
	return []component.FormRow{
		component.NewFormRow(s.options.SeatLabel(shown.Seat), display),
		component.NewFormRow("", name, colour),
	}
}

// moreIsDefault reports whether the basic rows alone describe the game.
func (s *Screen) moreIsDefault() bool {
	personalised := s.findSeat(func(e entrant) bool { return e.name.Value() != "" || e.colour != "" })
	return personalised == view.Nobody && s.others() != mixed && !s.noDeductions && s.options.MoreIsDefault()
}
