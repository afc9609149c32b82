package setup

import (
	"cmp"
	"slices"

	"jadewar/internal/base/i18n"
	"jadewar/table"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

func (s *Screen) rows() []ui.FormRow {
	seats := s.options.Game().Traits().Seats
	swap := ui.Pick(len(seats) == 2, s.T("SWAP SEATS"), s.T("SWAP PARTNERS"))
	start := ui.Button(s.T("START"), s.T("Start with these choices."), s.start)
	if s.hasGuests() {
		start = ui.Button(s.T("HOST"), s.T("Open the table to the network, and wait for its guests."), s.start)
	}
	rows := []ui.FormRow{{Fields: []ui.Field{
		start,
		ui.Button(s.T("AGAINST BOTS"), s.T("Start at once, with bots in the other seats."), s.playBots),
		ui.Button(swap, s.T("Change who sits where."), s.swap),
		ui.Button(s.T("BACK"), s.T("Go back to the menu."), func() { s.Pop(s) }),
	}}, {}}
	above, below := s.options.Rows(s.shownName, &s.plan.NoDeductions)
	rows = append(append(rows, above...), ui.FormRow{Note: canvas.Pad(s.T("Name"), 18) + canvas.Pad(s.T("Colour"), 15) + s.T("Played by")})
	for _, seat := range seats {
		rows = append(rows, s.seatRow(seat))
	}
	clock := view.ClockField(s.Language, &s.clock, s.T("none"))
	rows = slices.Concat(rows, []ui.FormRow{{}}, below, []ui.FormRow{{Label: s.T("Clock"), Fields: []ui.Field{clock}}})
	if s.hasGuests() {
		rows = append(rows, ui.FormRow{Label: s.T("Guests"), Fields: []ui.Field{
			ui.TickBox(&s.plan.SSH, s.T("may come by ssh"), 22, s.T("Guests then need only ssh and the join code.")),
			ui.TickBox(&s.fair, s.T("are strangers"), 22, s.T("Quitting loses, and there is no undo. Jade has a swap, and the war no talk.")),
		}})
	}
	return rows
}

var colourNames = []string{
	"", i18n.N("red"), i18n.N("orange"), i18n.N("gold"), i18n.N("green"), i18n.N("turquoise"),
	i18n.N("royalblue"), i18n.N("orchid"), i18n.N("pink"), i18n.N("white"),
}

func (s *Screen) seatRow(seat int) ui.FormRow {
	e := &s.seats[seat]
	colour := ui.Choice(&e.colour, colourNames, func(name string) string { return cmp.Or(s.Translate(name), s.T("usual")) },
		13, s.T("The colour of this player's name and pieces."))
	colour.Colour = func(f *ui.Frame) canvas.Style { return s.game.Ink(f.Theme, s.player(seat)).Face }
	line := ui.FormRow{Label: s.options.SeatLabel(seat), Fields: []ui.Field{
		{Width: 16, Input: e.name, Placeholder: s.shownName(seat), Help: s.T("Type this player's name.")},
		colour,
		ui.Choice(&e.display, displays, func(d table.Display) string { return view.DisplayName(s.Language, d) }, 18, s.T("Who plays this seat.")),
	}}
	if e.wins > 0 {
		line.Note = s.T("%d won", e.wins)
	}
	return line
}

var displays = []table.Display{table.Here, table.BotEasy, table.BotNormal, table.BotHard, table.LAN}
