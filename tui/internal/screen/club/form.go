package club

import (
	"fmt"
	"slices"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/view"
)

// A form is where a member sets up a new table.
type form struct {
	screen.Context
	boardui.Form
	club                *Screen
	game                view.Game
	options             view.Options
	rated, noDeductions bool
	clock               string
	players             [table.MaxSeats]table.Display
}

func newForm(s *Screen, game view.Game) *form {
	n := &form{Context: s.Context, club: s, game: game, options: game.NewOptions(s.Context.Context)}
	n.Form = boardui.NewForm(s.Context.Context, n.rows)
	return n
}

func (n *form) who(d table.Display) string {
	return boardui.Pick(d == "", n.T("a member"), view.DisplayName(n.Language, d))
}

func (n *form) rows() []boardui.FormRow {
	seats := n.options.Game().Traits().Seats
	above, below := n.options.Rows(func(seat int) string { return boardui.Pick(seat == 0, n.club.you.Name, n.who(n.players[seat])) }, &n.noDeductions)
	rows := append([]boardui.FormRow{{Fields: []boardui.Field{
		boardui.Button(n.T("OPEN"), n.T("Open the table, and sit down."), n.open), boardui.Button(n.T("BACK"), n.T("Go back to the hall."), func() { n.Pop(n) }),
	}}, {}}, above...)
	for _, seat := range seats[1:] {
		displays := []table.Display{"", table.BotEasy, table.BotNormal, table.BotHard}
		rows = append(rows, boardui.FormRow{Label: n.options.SeatLabel(seat), Fields: []boardui.Field{boardui.Choice(&n.players[seat], displays, n.who, 18, n.T("Who plays this seat."))}})
	}
	return slices.Concat(rows, []boardui.FormRow{{}}, below, []boardui.FormRow{
		{Label: n.T("Clock"), Fields: []boardui.Field{view.ClockField(n.Language, &n.clock, boardui.Pick(n.rated, n.T("the usual one"), n.T("none")))}},
		{Label: n.T("Ladder"), Fields: []boardui.Field{boardui.TickBox(&n.rated, n.T("rated"), 24, n.T("A rated game has a clock, no undo and no hints, and a war no talk."))}},
	})
}

func (n *form) open() {
	game := n.options.Game()
	line := hall.OpenText(game.Setup()) + fmt.Sprintf(" -rated=%t -no-deductions=%t", n.rated, n.noDeductions) + boardui.Pick(n.clock == "", "", " -clock="+n.clock)
	for _, seat := range game.Traits().Seats {
		line += boardui.Pick(n.players[seat] == "", "", fmt.Sprintf(" -d%d=%s", seat, n.players[seat]))
	}
	n.club.ask(hall.Open, line)
}

func (n *form) Commands() []boardui.Command { return n.FormCommands(n) }

func (n *form) Draw(f *boardui.Frame) { n.DrawForm(f, f.Body(), n.Phrase(n.game.About().Title)) }
