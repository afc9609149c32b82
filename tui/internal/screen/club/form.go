package club

import (
	"fmt"
	"slices"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// A form is where a member sets up a new table.
type form struct {
	screen.Context
	ui.Form
	club                *Screen
	game                view.Game
	options             view.Options
	rated, noDeductions bool
	clock               string
	players             [table.MaxSeats]table.Display
}

func newForm(s *Screen, game view.Game) *form {
	n := &form{Context: s.Context, club: s, game: game, options: game.NewOptions(s.Context.Context)}
	n.Form = ui.NewForm(s.Context.Context, n.rows)
	return n
}

func (n *form) who(d table.Display) string {
	return ui.Pick(d == "", n.T("a member"), view.DisplayName(n.Language, d))
}

func (n *form) rows() []ui.FormRow {
	seats := n.options.Game().Traits().Seats
	above, below := n.options.Rows(func(seat int) string { return ui.Pick(seat == 0, n.club.you.Name, n.who(n.players[seat])) }, &n.noDeductions)
	rows := append([]ui.FormRow{{Fields: []ui.Field{
		ui.Button(n.T("OPEN"), n.T("Open the table, and sit down."), n.open), ui.Button(n.T("BACK"), n.T("Go back to the hall."), func() { n.Pop(n) }),
	}}, {}}, above...)
	for _, seat := range seats[1:] {
		displays := []table.Display{"", table.BotEasy, table.BotNormal, table.BotHard}
		rows = append(rows, ui.FormRow{Label: n.options.SeatLabel(seat), Fields: []ui.Field{ui.Choice(&n.players[seat], displays, n.who, 18, n.T("Who plays this seat."))}})
	}
	return slices.Concat(rows, []ui.FormRow{{}}, below, []ui.FormRow{
		{Label: n.T("Clock"), Fields: []ui.Field{view.ClockField(n.Language, &n.clock, ui.Pick(n.rated, n.T("the usual one"), n.T("none")))}},
		{Label: n.T("Ladder"), Fields: []ui.Field{ui.TickBox(&n.rated, n.T("rated"), 24, n.T("A rated game has a clock, no undo and no hints, and a war no talk."))}},
	})
}

func (n *form) open() {
	game := n.options.Game()
	line := hall.OpenText(game.Setup()) + fmt.Sprintf(" -rated=%t -no-deductions=%t", n.rated, n.noDeductions) + ui.Pick(n.clock == "", "", " -clock="+n.clock)
	for _, seat := range game.Traits().Seats {
		line += ui.Pick(n.players[seat] == "", "", fmt.Sprintf(" -d%d=%s", seat, n.players[seat]))
	}
	n.club.ask(hall.Open, line)
}

func (n *form) Commands() []ui.Command { return n.FormCommands(n) }

func (n *form) Draw(f *ui.Frame) { n.DrawForm(f, f.Body(), n.Translate(n.game.About().Title)) }
