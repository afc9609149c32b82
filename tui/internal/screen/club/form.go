package club

import (
	"fmt"
	"slices"
	"strconv"
	"time"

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

// A form is the screen on which a member sets up a new table, at which they take the first seat, or a tournament.
type form struct {
	screen.Context
	*gameform.Model
	club                *Screen
	options             view.Options
	rated, noDeductions bool
	clock               string
	displays            [table.MaxSeats]table.Display

	isTournament bool
	rounds       int // This is 0 if the club is to choose.
	breakTime    time.Duration
}

// submitFormMsg asks the club for the table that a form describes.
type submitFormMsg struct{ form *form }

// newForm returns the form for a game. It stays open until the hall closes it, so that a refusal can be corrected.
func newForm(s *Screen, game view.Game, isTournament bool) *form {
	f := &form{
		Context: s.Context, club: s, options: game.NewOptions(s.Context.Context),
		isTournament: isTournament, breakTime: time.Minute,
	}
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
		f.submit()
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

func (f *form) submit() {
	if f.isTournament {
		f.club.sendRequest(hall.NewTournament, f.request()+fmt.Sprintf(" -rounds=%d -break=%s", f.rounds, f.breakTime))
	} else {
		f.club.sendRequest(hall.Open, f.request())
	}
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
	if seat == 0 && !f.isTournament {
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

func (f *form) tableRows() []component.FormRow {
	open := component.ButtonField(f.T("Open table"), f.T("Open the table, and sit down."), submitFormMsg{form: f})
	others := component.DerivedChoice(f.others(), seatDisplays, f.displayName, f.setOthers, view.FieldWidth,
		f.T("Who plays the other seats."))
	return []component.FormRow{component.NewFormRow("", open), {}, component.NewFormRow(f.T("Play with"), others)}
}

func (f *form) tournamentRows() []component.FormRow {
	create := component.ButtonField(f.T("Create tournament"),
		f.T("Members can then sign up, until you start it and even later."), submitFormMsg{form: f})
	nameRounds := func(count int) string {
		if count == 0 {
			return f.T("as many as needed")
		}
		return strconv.Itoa(count)
	}
	rounds := component.Choice(&f.rounds, []int{0, 1, 2, 3, 4, 5, 6, 7}, nameRounds, view.FieldWidth,
		f.T("How many games each player has. Wars for four have three rounds, unless you choose."))
	breaks := []time.Duration{15 * time.Second, time.Minute, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute}
	pause := component.Choice(&f.breakTime, breaks, view.Minutes, view.FieldWidth, f.T("The time between two rounds."))
	return []component.FormRow{
		component.NewFormRow("", create),
		{},
		component.NewFormRow(f.T("Rounds"), rounds), component.NewFormRow(f.T("Break"), pause),
	}
}

func (f *form) basicRows() []component.FormRow {
	firstRows := f.tableRows
	if f.isTournament {
		firstRows = f.tournamentRows
	}
	rated := component.TickBox(&f.rated, f.T("rated"), view.FieldWidth,
		f.T("A rated game has a clock, no undo and no hints, and a war no talk."))
	defaultClock := f.T("none")
	if f.rated || f.isTournament {
		defaultClock = f.T("the usual one")
	}
	return slices.Concat(
		firstRows(),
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
	if others := f.seats()[1:]; len(others) > 1 && !f.isTournament {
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
