package club

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/server/hall"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/view"
)

// A tab is one page of the hall.
type tab int

const (
	tablesTab tab = iota
	boardsTab
	ladderTab
	gamesTab
	membersTab
	tournamentsTab
	tabCount
)

// These are the widths of the listings' columns.
const (
	numberWidth = 4
	countWidth  = 7
	labelWidth  = 12 // This fits a short phrase, such as "their turn".
	gameWidth   = 6
)

// A listing is a table of text, each of whose rows sends a message to the hall when it is chosen.
type listing struct {
	table    *component.Table
	messages []tea.Msg
}

// A row is one line of a listing.
type row struct {
	cells []string
	msg   tea.Msg // This may be nil.
}

func (l *listing) setRows(columns []component.Column, rows []row) {
	cells := make([][]string, len(rows))
	l.messages = make([]tea.Msg, len(rows))
	for i, r := range rows {
		cells[i] = r.cells
		l.messages[i] = r.msg
	}
	l.table.SetRows(columns, cells)
}

func (l *listing) update(s *Screen, msg tea.Msg) {
	if chosen := l.table.Update(msg); chosen {
		s.handleAction(l.messages[l.table.Index()])
	}
}

func (s *Screen) tabTitles() []string {
	boards := s.T("Your turn")
	if turns := countTurns(s.you); turns > 0 {
		boards += fmt.Sprintf(" (%d)", turns)
	}
	tournaments := s.T("Tournaments")
	if count := s.countUnfinishedTournaments(); count > 0 {
		tournaments += fmt.Sprintf(" (%d)", count)
	}
	return []string{s.T("Tables"), boards, s.T("Ladder"), s.T("Games"), s.T("Members"), tournaments}
}

func (s *Screen) showTab(t tab) {
	s.tab = t
	s.cache = viewCache{}
	s.fillListing(t)
	s.requestListing()
}

// requestListing asks the club for what the current tab lists. The other tabs' lists arrive without a request.
func (s *Screen) requestListing() {
	switch s.tab {
	case ladderTab:
		s.sendRequest(hall.Ladder, s.Games[s.ladderGame].About().Name)
	case gamesTab:
		s.sendRequest(hall.Games, "")
	case membersTab:
		s.sendRequest(hall.Members, "")
	default:
	}
}

func (s *Screen) setLadderGame(game int) {
	s.ladderGame = game
	s.ladder = nil
	s.showTab(s.tab)
}

// fillListing makes the rows of a tab again, if it is the current one. Other tabs are filled when they are shown.
func (s *Screen) fillListing(t tab) {
	if t != s.tab {
		return
	}
	s.cache.main = ""
	l := &s.listings[t]
	switch t {
	case boardsTab:
		l.setRows(s.boardRows())
	case ladderTab:
		l.setRows(s.ladderRows())
	case gamesTab:
		columns, rows := s.gameRows(s.games)
		if last := len(s.games) - 1; last >= 0 && s.games[last].Number > 1 {
			earlier := requestMsg{verb: hall.Games, text: strconv.Itoa(s.games[last].Number)}
			rows = append(rows, row{cells: []string{"", "", "", s.T("earlier games"), ""}, msg: earlier})
		}
		l.setRows(columns, rows)
	case membersTab:
		l.setRows(s.memberRows())
	case tournamentsTab:
		l.setRows(s.tournamentRows())
	default:
	}
}

// byUrgency puts the boards on which it is the member's turn first, and otherwise sorts by the time that is left.
func byUrgency(a, b hall.Board) int {
	switch {
	case a.YourTurn == b.YourTurn:
		return a.Due.Compare(b.Due)
	case a.YourTurn:
		return -1
	default:
		return 1
	}
}

func (s *Screen) sortedBoards() []hall.Board {
	return slices.SortedStableFunc(slices.Values(s.you.Boards), byUrgency)
}

func (s *Screen) boardRows() ([]component.Column, []row) {
	var rows []row
	for _, board := range s.sortedBoards() {
		turn := s.T("their turn")
		if board.YourTurn {
			turn = s.T("your turn")
		}
		number := strconv.Itoa(board.Number)
		timeLeft := view.TimeLeft(s.Language, board.Due.Sub(s.Now()))
		rows = append(rows, row{
			cells: []string{number, board.Opponent, turn, strconv.Itoa(board.Moves), timeLeft},
			msg:   requestMsg{verb: hall.SitAtBoard, text: number},
		})
	}
	return []component.Column{
		{Title: "#", Width: numberWidth + 1},
		{Title: s.T("Opponent")},
		{Title: s.T("To move"), Width: labelWidth},
		{Title: s.T("Moves|how many have been made"), Width: countWidth},
		{Title: s.T("Deadline"), Width: labelWidth + 1},
	}, rows
}

func (s *Screen) ladderRows() ([]component.Column, []row) {
	rows := make([]row, len(s.ladder))
	for i, standing := range s.ladder {
		rank := fmt.Sprintf("%*d", numberWidth, i+1)
		rows[i] = row{
			cells: []string{
				rank, s.displayName(standing.Name), formatRating(standing.Rating), strconv.Itoa(standing.Games),
			},
			msg: requestMsg{verb: hall.Member, text: standing.Name},
		}
	}
	return []component.Column{
		{Title: fmt.Sprintf("%*s", numberWidth, "#"), Width: numberWidth},
		{Title: s.T("Name")},
		{Title: s.T("Rating"), Width: countWidth},
		{Title: s.T("Games"), Width: countWidth},
	}, rows
}

func (s *Screen) gameRows(games []hall.Game) ([]component.Column, []row) {
	rows := make([]row, len(games))
	for i, game := range games {
		rated := ""
		if game.Rated {
			rated = s.T("rated")
		}
		date := game.Ended.Local().Format(time.DateOnly)
		rows[i] = row{
			cells: []string{strconv.Itoa(game.Number), date, s.gameName(game.Name), s.describeResult(game), rated},
			msg:   requestMsg{verb: hall.Record, text: strconv.Itoa(game.Number)},
		}
	}
	return []component.Column{
		{Title: "#", Width: numberWidth + 1},
		{Title: s.T("Date"), Width: len(time.DateOnly)},
		{Title: s.T("Game"), Width: gameWidth},
		{Title: s.T("Result")},
		{Width: gameWidth},
	}, rows
}

func (s *Screen) memberRows() ([]component.Column, []row) {
	columns := []component.Column{{Title: s.T("Name")}}
	rows := make([]row, len(s.members))
	for i, member := range s.members {
		rows[i] = row{cells: []string{member.Name}, msg: requestMsg{verb: hall.Member, text: member.Name}}
	}
	for _, game := range s.Games {
		about := game.About()
		columns = append(columns, component.Column{Title: s.Translate(about.Label), Width: labelWidth})
		for i, member := range s.members {
			rows[i].cells = append(rows[i].cells, formatRating(member.Ratings[about.Name]))
		}
	}
	return columns, rows
}
