package club

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/gameform"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/view"
)

const (
	// A table.Display says who plays a seat. anyMember leaves the seat open for another member.
	anyMember table.Display = ""
	// mixedSeats is shown for seats that do not all have the same kind of player.
	mixedSeats table.Display = "mixed"
)

var seatDisplays = append([]table.Display{anyMember}, view.Bots()...)

// A form is the screen on which a member sets up a new table. The member takes the first seat.
type form struct {
	screen.Context
	*gameform.Model
	club                *Screen
	options             view.Options
	rated, noDeductions bool
	clock               string
	displays            [table.MaxSeats]table.Display
}

// submitFormMsg asks the club for the table that a form describes.
type submitFormMsg struct{ form *form }

// newForm returns the form for a game. It stays open until the hall closes it, so that a refusal can be corrected.
func newForm(s *Screen, game view.Game) *form {
	f := &form{Context: s.Context, club: s, options: game.NewOptions(s.Context.Context)}
	f.Model = gameform.New(s.Env, gameform.Config{
		Game:      game,
		Options:   f.options,
		BasicRows: f.basicRows,
		MoreRows:  f.moreRows,
		Players:   f.players,
		StartMsg:  submitFormMsg{form: f},
	})
	return f
}

// Update implements [tea.Model].
func (f *form) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if submit, ok := msg.(submitFormMsg); ok && submit.form == f {
		f.club.sendRequest(hall.Open, f.request())
	}
	others := f.others()
	players := len(f.seats())
	f.Handle(msg)
	// When the number of players changes, a seat may turn from an ally's into an opponent's.
	if len(f.seats()) != players && others != mixedSeats {
		f.setOthers(others)
		f.Refresh()
	}
	return f, nil
}

func (f *form) seats() []int { return f.options.Game().Traits().Seats }

func (f *form) displayName(display table.Display) string {
	switch display {
	case anyMember:
		return f.T("a member")
	case mixedSeats:
		return f.T("mixed")
	default:
		return view.ChoiceName(f.Language, display)
	}
}

func (f *form) playerName(seat int) string {
	if seat == 0 {
		return f.club.you.Name
	}
	return f.displayName(f.displays[seat])
}

func (f *form) players() []table.Player {
	var players []table.Player
	for _, seat := range f.seats() {
		players = append(players, table.Player{Seat: seat, Name: f.playerName(seat)})
	}
	return players
}

// others returns the kind of player that all the seats but the member's own have, or mixedSeats.
func (f *form) others() table.Display {
	seats := f.seats()[1:]
	display := f.displays[seats[0]]
	differs := func(seat int) bool { return f.displays[seat] != f.companion(seat, display) }
	if slices.ContainsFunc(seats, differs) {
		return mixedSeats
	}
	return display
}

func (f *form) setOthers(display table.Display) {
	for seat := 1; seat < len(f.displays); seat++ {
		f.displays[seat] = f.companion(seat, display)
	}
}

func (f *form) companion(seat int, chosen table.Display) table.Display {
	return view.Companion(f.options.Game().Traits(), 0, seat, chosen)
}

func (f *form) basicRows() []component.FormRow {
	open := component.ButtonField(f.T("Open table"), f.T("Open the table, and sit down."), submitFormMsg{form: f})
	others := component.DerivedChoice(f.others(), seatDisplays, f.displayName, f.setOthers, view.FieldWidth,
		f.T("Who plays the other seats."))
	rated := component.TickBox(&f.rated, f.T("rated"), view.FieldWidth,
		f.T("A rated game has a clock, no undo and no hints, and a war no talk."))
	defaultClock := f.T("none")
	if f.rated {
		defaultClock = f.T("the usual one")
	}
	return slices.Concat(
		[]component.FormRow{component.NewFormRow("", open), {}, component.NewFormRow(f.T("Play with"), others)},
		f.options.BasicRows(),
		[]component.FormRow{
			view.ClockRow(f.Language, &f.clock, defaultClock),
			component.NewFormRow(f.T("Ladder"), rated),
		},
	)
}

func (f *form) moreRows() []component.FormRow {
	var rows []component.FormRow
	// With only one other seat, the basic row already says who plays it.
	if others := f.seats()[1:]; len(others) > 1 {
		for _, seat := range others {
			rows = append(rows, component.NewFormRow(f.options.SeatLabel(seat), component.Choice(
				&f.displays[seat], seatDisplays, f.displayName, view.FieldWidth, f.T("Who plays this seat."))))
		}
		rows = append(rows, component.FormRow{})
	}
	return append(rows, f.options.MoreRows(f.playerName, &f.noDeductions)...)
}

// request returns the text of the action that opens the table.
func (f *form) request() string {
	line := hall.OpenText(f.options.Game().Setup())
	line += fmt.Sprintf(" -rated=%t -no-deductions=%t", f.rated, f.noDeductions)
	if f.clock != "" {
		line += " -clock=" + f.clock
	}
	for _, seat := range f.seats() {
		if f.displays[seat] != anyMember {
			line += fmt.Sprintf(" -d%d=%s", seat, f.displays[seat])
		}
	}
	return line
}
