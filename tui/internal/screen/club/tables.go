package club

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

const (
	// tableHeight covers a line that describes the table, and a line of seats.
	tableHeight      = 2
	tableNumberWidth = 4
	maxSeatWidth     = 22
)

// A tableList is the list of a club's open tables, in which the member chooses a table and one of its free seats.
type tableList struct {
	hall    *Screen
	list    *component.List[*hall.Table]
	tables  []hall.Table
	spacing int
	// seatChoice counts among the free seats of the selected table.
	seatChoice    int
	width, height int
}

func (l *tableList) setSize(width, height int) {
	l.width = width
	l.height = height
	l.setTables(l.tables)
}

// setTables replaces the tables. The selection stays on its table, wherever that has moved to.
func (l *tableList) setTables(tables []hall.Table) {
	selected := l.selected().Number
	l.tables = tables
	// There are blank lines between the tables only if all of them then still fit.
	spacing := 0
	if len(tables)*(tableHeight+1) <= l.height+1 {
		spacing = 1
	}
	if l.list == nil || spacing != l.spacing {
		l.list = component.NewList(l.hall.Env, rowZone, tableHeight, spacing, l.tableView)
		l.spacing = spacing
	}
	items := make([]*hall.Table, len(tables))
	for i := range tables {
		items[i] = &tables[i]
	}
	// Bubbles also counts a blank line after the last item.
	l.list.SetSize(l.width, l.height+spacing)
	l.list.SetItems(items)
	l.selectNumber(selected)
}

func (l *tableList) selectNumber(number int) {
	if i := slices.IndexFunc(l.tables, func(t hall.Table) bool { return t.Number == number }); i >= 0 {
		l.list.Select(i)
	}
}

// selected returns the selected table, or the zero Table if there is none.
func (l *tableList) selected() hall.Table {
	if len(l.tables) == 0 {
		return hall.Table{}
	}
	return l.tables[l.list.Index()]
}

func openSeats(t hall.Table) []int {
	var seats []int
	for _, player := range t.Players {
		if player.Open {
			seats = append(seats, player.Seat)
		}
	}
	return seats
}

// reservedFor returns the name of the member for whom a seat is reserved, or "".
func reservedFor(t hall.Table, seat int) string {
	if i := slices.IndexFunc(t.Reserved, func(r hall.Reservation) bool { return r.Seat == seat }); i >= 0 {
		return t.Reserved[i].Name
	}
	return ""
}

// freeSeats returns the open seats of a table that are not reserved for somebody else.
func (l *tableList) freeSeats(t hall.Table) []int {
	return slices.DeleteFunc(openSeats(t), func(seat int) bool {
		name := reservedFor(t, seat)
		return name != "" && name != l.hall.you.Name
	})
}

// selectedSeat returns the seat that Enter would take. It reports false if the selected table is full.
func (l *tableList) selectedSeat() (seat int, found bool) {
	free := l.freeSeats(l.selected())
	if len(free) == 0 {
		return 0, false
	}
	return free[l.seatChoice%len(free)], true
}

func (l *tableList) keys() []ui.Key {
	if len(l.tables) == 0 {
		return nil
	}
	s := l.hall
	t := l.selected()
	free := len(l.freeSeats(t))
	if free == 0 {
		return append(l.list.Keys(s.T("watch")), s.watchKey(t.Number).InHelpOnly())
	}
	seat := ui.NewKeyGroup("left right", "←→", s.T("seat"))
	seat.HelpOnly = free == 1
	return append(l.list.Keys(s.T("sit")), seat, s.watchKey(t.Number))
}

func (l *tableList) update(msg tea.Msg) {
	before := l.list.Index()
	chosen := l.list.Update(msg)
	switch msg := msg.(type) {
	case tea.KeyMsg:
		free := len(l.freeSeats(l.selected()))
		if free > 0 && (msg.Type == tea.KeyLeft || msg.Type == tea.KeyRight) {
			l.seatChoice = component.Cycle(l.seatChoice, component.Step(msg.String()), free)
		}
	case ui.ClickMsg:
		if seat, found := msg.In(seatZone); found {
			l.sit(seat)
			return
		}
		// Sitting down may start a rated game, so the first click on a table only selects it.
		chosen = chosen && l.list.Index() == before
	}
	if !chosen {
		return
	}
	if seat, found := l.selectedSeat(); found {
		l.sit(seat)
	} else {
		l.hall.sendRequest(hall.Watch, strconv.Itoa(l.selected().Number))
	}
}

func (l *tableList) sit(seat int) {
	l.hall.sendRequest(hall.Enter, fmt.Sprint(l.selected().Number, seat))
}

// view draws the list, below a blank line if there is room for one. It is empty if there are no tables.
func (l *tableList) view() string {
	if len(l.tables) > 0 && len(l.tables)*(tableHeight+1) <= l.height {
		return "\n" + l.list.View()
	}
	return l.list.View()
}

func (l *tableList) tableView(t *hall.Table, width int, selected bool) string {
	styles := l.hall.Styles
	width -= tableNumberWidth
	number := canvas.Pad(strconv.Itoa(t.Number), tableNumberWidth)
	progress := l.describeProgress(t)
	terms := canvas.Pad(l.describeTerms(t), width-canvas.Width(progress)-1) + " "
	heading := styles.Strong.Render(number) + terms
	if selected {
		heading = styles.Accent.Render(number + terms)
	}
	if len(l.freeSeats(*t)) > 0 {
		heading += styles.Accent.Render(progress)
	} else {
		heading += styles.Faint.Render(progress)
	}
	return heading + "\n" + strings.Repeat(" ", tableNumberWidth) + l.seatsView(t, width, selected)
}

func (l *tableList) describeTerms(t *hall.Table) string {
	s := l.hall
	var terms []string
	if t.Unrated != nil {
		terms = append(terms, s.T("unrated"))
	}
	if t.Tournament != 0 {
		terms = append(terms, s.T("Tournament %d", t.Tournament))
	}
	if t.Debug {
		terms = append(terms, s.T("known layouts"))
	}
	return s.describeGame(t.Setup, t.Rated, append(terms, t.Clock)...)
}

func (l *tableList) describeProgress(t *hall.Table) string {
	s := l.hall
	var progress string
	switch free := len(l.freeSeats(*t)); {
	case free > 0:
		progress = s.T("%d free", free)
	case len(t.Reserved) > 0:
		progress = s.T("reserved")
	case t.Over:
		progress = s.T("finished")
	case !t.Begun:
		progress = s.T("deploying")
	default:
		progress = s.T("move %d", t.Moves)
	}
	if len(t.Onlookers) > 0 {
		progress += s.T(", ") + s.T("%d watching", len(t.Onlookers))
	}
	return progress
}

// seatsView draws each seat of a table as a bar in its colour and its player's name.
func (l *tableList) seatsView(t *hall.Table, width int, selected bool) string {
	s := l.hall
	game := s.Games.Of(t.Setup.Game)
	nameWidth := min(width/max(len(t.Players), 1), maxSeatWidth) - 1
	selectedSeat, _ := l.selectedSeat()
	var seats strings.Builder
	for _, player := range view.Named(s.Context.Context, t.Players, view.Nobody) {
		// A seat's number comes from the network, and is used as an index.
		player.Seat = min(max(player.Seat, 0), table.MaxSeats-1)
		name := canvas.Pad(player.Name, nameWidth)
		switch {
		case player.Open && !slices.Contains(l.freeSeats(*t), player.Seat):
			name = s.Styles.Faint.Render(canvas.Pad(s.T("for %s", reservedFor(*t, player.Seat)), nameWidth))
		case player.Open && selected && player.Seat == selectedSeat:
			label := canvas.Fit(s.T("sit here"), nameWidth)
			name = ui.Cursor + s.Styles.FocusedButton.Render(label) + canvas.Pad("", nameWidth-canvas.Width(label))
		case player.Open:
			name = s.Styles.Faint.Render(canvas.Pad(s.T("free"), nameWidth))
		case player.Away:
			name = s.Styles.Faint.Render(name)
		}
		seat := s.Theme.Style(game.Ink(s.Theme, player).Text).Render("▌") + name
		if player.Open {
			seat = ui.Zone(seatZone, player.Seat, seat)
		}
		seats.WriteString(seat)
	}
	return seats.String()
}
