package club

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// A tab is one page of the hall.
type tab int

const (
	tablesTab tab = iota
	turnTab
	ladderTab
	gamesTab
	membersTab
	tabs
)

func (s *Screen) tabName(t tab) string {
	turn := s.T("Your turn") + ui.Pick(s.turns() > 0, fmt.Sprintf(" (%d)", s.turns()), "")
	return [tabs]string{s.T("Tables"), turn, s.T("Ladder"), s.T("Games"), s.T("Members")}[t]
}

// show turns to a tab, and asks the club for what it lists.
func (s *Screen) show(t tab) {
	switch s.tab = t; t {
	case ladderTab:
		s.ask(hall.Ladder, s.Games[s.game].About().Name)
	case gamesTab:
		s.ask(hall.Games, "")
	case membersTab:
		s.ask(hall.Members, "")
	default:
	}
}

// chosenTable returns the zero Table if there is none.
func (s *Screen) chosenTable() hall.Table {
	if i := s.lists[tablesTab].Index(); i < len(s.hall.Tables) {
		return s.hall.Tables[i]
	}
	return hall.Table{}
}

func freeSeats(t hall.Table) (seats []int) {
	for _, p := range t.Players {
		if p.Open {
			seats = append(seats, p.Seat)
		}
	}
	return seats
}

// chosenSeat returns the free seat that enter would take at a table.
func (s *Screen) chosenSeat(t hall.Table) int {
	if free := freeSeats(t); free != nil {
		return free[s.seat%len(free)]
	}
	return table.AnySeat
}

func (s *Screen) goTo(t hall.Table, seat int) {
	if seat == table.AnySeat {
		s.ask(hall.Watch, strconv.Itoa(t.Number))
	} else {
		s.ask(hall.Enter, fmt.Sprint(t.Number, seat))
	}
}

// fill brings a tab's list up to date.
func (s *Screen) fill(t tab) {
	var entries []ui.Entry
	add := func(label, detail string, verb table.Verb, text string) {
		entries = append(entries, ui.Entry{Label: label, Detail: detail, Open: func() { s.ask(verb, text) }})
	}
	switch t {
	case tablesTab:
		for _, t := range s.hall.Tables {
			entries = append(entries, ui.Entry{Open: func() { s.goTo(t, s.chosenSeat(t)) }})
		}
	case turnTab:
		waits := func(b hall.Board) int { return ui.Pick(b.YourTurn, 0, 1) }
		for _, b := range slices.SortedStableFunc(slices.Values(s.you.Boards), func(a, b hall.Board) int { return cmp.Or(waits(a)-waits(b), a.Due.Compare(b.Due)) }) {
			turn := ui.Pick(b.YourTurn, s.T("your turn"), s.T("their turn"))
			add(fmt.Sprintf("%d  %s", b.Number, b.Opponent), s.T("%s, move %d, %s", turn, b.Moves, s.timeLeft(b.Due)), hall.SitAtBoard, strconv.Itoa(b.Number))
		}
	case ladderTab:
		for i, rung := range s.ladder {
			add(fmt.Sprintf("%3d  %s", i+1, s.nameOf(rung.Name)), canvas.Pad(rating(rung.Rating), 7)+s.T("games: %d", rung.Games), hall.Member, rung.Name)
		}
	case gamesTab:
		entries = s.gameEntries(s.games)
		if last := len(s.games) - 1; last >= 0 && s.games[last].Number > 1 {
			add(s.T("earlier games"), "", hall.Games, strconv.Itoa(s.games[last].Number))
		}
	default:
		for _, m := range s.members {
			add(m.Name, s.ratings(m), hall.Member, m.Name)
		}
	}
	s.lists[t].SetEntries(entries)
}

func (s *Screen) timeLeft(due time.Time) string {
	if hours := int(due.Sub(s.Now()).Hours()); hours < 48 {
		return s.T("%d h left", max(hours, 0))
	}
	return s.T("%d days left", int(due.Sub(s.Now()).Hours()/24+0.5))
}

// nameOf returns a member's name as it is shown, which for a bot is in the viewer's language.
func (s *Screen) nameOf(name string) string {
	if level, isBot := strings.CutSuffix(name, " bot"); isBot {
		return cmp.Or(view.DisplayName(s.Language, table.Display("bot:"+level)), name)
	}
	return name
}

func rating(r hall.Rating) string {
	if r.Games == 0 {
		return ""
	}
	return strconv.Itoa(r.Rating) + ui.Pick(r.Provisional, "?", "")
}

func (s *Screen) shortName(game string) string {
	if known := s.Games.Of(game); known != nil {
		return s.Translate(known.About().Short)
	}
	return game
}

func (s *Screen) ratings(p hall.MemberInfo) string {
	var all []string
	for _, game := range slices.Backward(s.Games) {
		if r := rating(p.Ratings[game.About().Name]); r != "" {
			all = append(all, s.Translate(game.About().Short)+" "+r)
		}
	}
	return strings.Join(all, "  ")
}

// result says who won a game.
func (s *Screen) result(g hall.Game) string {
	var sides [2][]string
	var scores [2]float64
	for i, p := range g.Players {
		scores[i%2] = max(scores[i%2], p.Score)
	}
	for i, p := range g.Players {
		// One who left has no share in what their side went on to do.
		if p.Score == scores[i%2] {
			sides[i%2] = append(sides[i%2], s.nameOf(p.Name))
		}
	}
	a, b := view.Join(s.Language, slices.Compact(sides[0])), view.Join(s.Language, slices.Compact(sides[1]))
	if max(scores[0], scores[1]) < 1 {
		return s.T("%s drew with %s", a, b)
	}
	return s.T("%s beat %s", ui.Pick(scores[0] == 1, a, b), ui.Pick(scores[0] == 1, b, a))
}

func (s *Screen) gameEntries(games []hall.Game) (entries []ui.Entry) {
	for _, g := range games {
		entries = append(entries, ui.Entry{
			Label: g.Ended.Local().Format(time.DateOnly) + "  " + s.shortName(g.Name), Detail: s.result(g) + ui.Pick(g.Rated, s.T(", ")+s.T("rated"), ""),
			Open: func() { s.ask(hall.Record, strconv.Itoa(g.Number)) },
		})
	}
	return entries
}

// line words one of the hall's.
func (s *Screen) line(n hall.News) string {
	switch {
	case n.Talk != nil:
		return n.Talk.Text
	case n.Invited != nil:
		return s.T("%s invites you to table %d.", n.Invited.By, n.Invited.Table)
	}
	var changes []string
	for _, p := range n.Result.Players {
		if change := fmt.Sprintf("%s %+d", s.nameOf(p.Name), p.Change); n.Result.Rated && !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	return i18n.JoinSentences(s.T("%s: %s.", s.shortName(n.Result.Name), s.result(*n.Result)), strings.Join(changes, s.T(", ")))
}
