package club

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// This file keeps track of the club's tournaments, and tells the member what happens in theirs, on any screen.

// finalCountdown is the last part of a break, which the status line counts down.
const finalCountdown = 10 * time.Second

// A tournament is the latest news of a tournament.
type tournament struct {
	hall.Tournament
	breakEnds time.Time
}

type (
	// showTournamentMsg opens the page of the tournament with a number.
	showTournamentMsg  struct{ number int }
	closeTournamentMsg struct{}
	// watchMsg asks to watch a table. A member whose own game is over gives up their seat first.
	watchMsg struct{ table int }
	// countdownMsg comes once a second during a break, as long as the news of its tournament is the latest.
	countdownMsg struct{ tournament *tournament }
)

func (t *tournament) isOver() bool { return t.Stage == hall.Finished || t.Stage == hall.Cancelled }

// isPlayedBy reports whether a member has signed up, and has not withdrawn.
func (t *tournament) isPlayedBy(name string) bool {
	return slices.ContainsFunc(t.Entrants, func(e hall.Entrant) bool { return e.Name == name && !e.Withdrawn })
}

// namesAt returns the names of the entrants who have a place.
func (t *tournament) namesAt(place int) (names []string) {
	for _, e := range t.Entrants {
		if e.Place == place {
			names = append(names, e.Name)
		}
	}
	return names
}

// setTournament takes in the news of a tournament. It leaves out one that this program cannot draw.
func (s *Screen) setTournament(news hall.Tournament) {
	if s.Games.Of(news.Setup.Game) == nil {
		return
	}
	before := cmp.Or(s.tournaments[news.Number], new(tournament))
	t := &tournament{Tournament: news, breakEnds: s.Now().Add(time.Duration(news.BreakLeftMillis) * time.Millisecond)}
	s.tournaments[t.Number] = t
	s.cache.header = ""
	s.fillListing(tournamentsTab)
	s.announceTournament(before, t)
	s.countDown(t)
}

func (s *Screen) announceTournament(before, t *tournament) {
	isPlaying := t.isPlayedBy(s.you.Name)
	tell := func(text string) {
		s.Send(ui.BellMsg{})
		s.Send(ui.StatusMsg{Text: text, Sticky: true})
	}
	switch {
	case before.Number == 0 && !t.isOver(), before.Number != 0 && !before.isOver() && t.isOver():
		s.addToLog(hall.News{Tournament: &t.Tournament})
		if isPlaying && t.isOver() {
			tell(s.describeTournamentNews(t))
		}
	case !isPlaying:
	case t.Round > before.Round:
		tell(s.describeRound(t))
	case t.Stage == hall.OnBreak && before.Stage != hall.OnBreak:
		s.Send(ui.StatusMsg{Text: s.describeBreak(t), Sticky: true})
	}
}

// countDown draws a break's countdown, and asks to be called again when the number of seconds changes.
func (s *Screen) countDown(t *tournament) {
	if s.tournaments[t.Number] != t {
		return
	}
	if s.tournamentPage != nil {
		s.tournamentPage.refresh()
	}
	left := t.breakEnds.Sub(s.Now())
	if t.Stage != hall.OnBreak || left <= 0 {
		return
	}
	s.fillListing(tournamentsTab)
	if left <= finalCountdown && t.isPlayedBy(s.you.Name) {
		s.Send(ui.StatusMsg{Text: s.describeBreak(t)})
		if left > finalCountdown-time.Second {
			s.Send(ui.BellMsg{})
		}
	}
	s.Send(ui.AfterMsg{Delay: cmp.Or(left%time.Second, time.Second), Msg: s.own(countdownMsg{tournament: t})})
}

func formatPoints(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

func (s *Screen) describeBreak(t *tournament) string {
	return s.T("Round %d starts in %s.", t.Round+1, view.Minutes(t.breakEnds.Sub(s.Now())))
}

// describeRound tells a player what a round that has just begun holds for them.
func (s *Screen) describeRound(t *tournament) string {
	hasGame := func(p hall.Pairing) bool { return !p.Done && slices.Contains(p.Players, s.you.Name) }
	isWalkover := func(p hall.Pairing) bool { return len(p.Players) > 1 && slices.Contains(p.Players, s.you.Name) }
	switch {
	case !slices.ContainsFunc(t.Pairings, hasGame) && slices.ContainsFunc(t.Pairings, isWalkover):
		return s.T("Round %d has begun. Your opponent has withdrawn, so you get the point.", t.Round)
	case !slices.ContainsFunc(t.Pairings, hasGame):
		return s.T("Round %d has begun. You have no game in it.", t.Round)
	case s.Games.Of(t.Setup.Game).NewOptions(s.Context.Context).Game().Traits().Deploys:
		return s.T("Round %d has begun. Deploy and press s within %s, or you lose it.", t.Round, t.formatWait())
	}
	return s.T("Round %d has begun. Each table waits %s for its players.", t.Round, t.formatWait())
}

func (t *tournament) formatWait() string {
	return view.Minutes(time.Duration(t.WaitMillis) * time.Millisecond)
}

// describeTournamentNews returns the line of the hall's log about a tournament that is new or has just ended.
func (s *Screen) describeTournamentNews(t *tournament) string {
	switch t.Stage {
	case hall.Cancelled:
		return s.T("Tournament %d has been cancelled.", t.Number)
	case hall.Finished:
		return s.T("%s won tournament %d. Press E for the standings.", s.JoinWords(t.namesAt(1)), t.Number)
	default:
		return s.T("%s is organising tournament %d (%s). Press E to see it, or to sign up.",
			t.Organiser, t.Number, s.gameName(t.Setup.Game))
	}
}

func (s *Screen) describeStage(t *tournament) string {
	switch t.Stage {
	case hall.SigningUp:
		return s.T("sign up now")
	case hall.OnBreak:
		return s.T("break, %s", view.Minutes(t.breakEnds.Sub(s.Now())))
	case hall.Finished:
		return s.T("finished")
	default:
		return s.T("round %d of %d", t.Round, t.Rounds)
	}
}

// describeGame returns a game's name with its terms, such as "Jade, rated, 10m+5s, 8x11". It leaves out empty terms.
func (s *Screen) describeGame(setup table.Setup, isRated bool, terms ...string) string {
	parts := []string{s.gameName(setup.Game)}
	if isRated {
		parts = append(parts, s.T("rated"))
	}
	parts = append(append(parts, terms...), s.Games.Of(setup.Game).Rules(s.Language, setup))
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), s.T(", "))
}

func (s *Screen) describeTerms(t *tournament) string {
	if t.Debug {
		return s.describeGame(t.Setup, t.Rated, s.T("known layouts"), t.Clock)
	}
	return s.describeGame(t.Setup, t.Rated, t.Clock)
}

// listedTournaments returns the tournaments that are going on before those that are over. Within each group, the
// member's own come first, and then the newest.
func (s *Screen) listedTournaments() (listed []*tournament) {
	for _, t := range s.tournaments {
		if t.Stage != hall.Cancelled {
			listed = append(listed, t)
		}
	}
	group := func(t *tournament) int {
		switch {
		case t.isOver():
			return 2
		case t.isPlayedBy(s.you.Name) && t.Stage != hall.SigningUp:
			return 0
		}
		return 1
	}
	slices.SortFunc(listed, func(a, b *tournament) int { return cmp.Or(group(a)-group(b), b.Number-a.Number) })
	return listed
}

func (s *Screen) countUnfinishedTournaments() (count int) {
	for _, t := range s.tournaments {
		if !t.isOver() {
			count++
		}
	}
	return count
}

func (s *Screen) tournamentRows() ([]component.Column, []row) {
	var rows []row
	for _, t := range s.listedTournaments() {
		game := s.describeTerms(t)
		rows = append(rows, row{
			cells: []string{
				strconv.Itoa(t.Number),
				game,
				t.Organiser,
				strconv.Itoa(len(t.Entrants)),
				s.describeStage(t),
			},
			msg: showTournamentMsg{number: t.Number},
		})
	}
	return []component.Column{
		{Title: "#", Width: numberWidth - 1},
		{Title: s.T("Game")},
		{Title: s.T("Organiser"), Width: labelWidth},
		{Title: s.T("Players"), Width: countWidth},
		{Width: labelWidth + 2},
	}, rows
}

// tournamentMsg returns the message that opens the tournament that concerns the member most, or else their list.
func (s *Screen) tournamentMsg() tea.Msg {
	if listed := s.listedTournaments(); len(listed) > 0 {
		return s.own(showTournamentMsg{number: cmp.Or(s.at.Tournament, listed[0].Number)})
	}
	return s.own(showTabMsg{tab: tournamentsTab})
}

func (s *Screen) showTournament(number int) {
	if s.tournaments[number] != nil && s.tournamentPage == nil {
		s.tournamentPage = newTournamentPage(s, number)
		s.Open(s.tournamentPage)
	}
}

func (s *Screen) watch(number int) {
	if t := s.table; t != nil && !t.isOnlooker && t.at.Table != 0 && t.state.Over() {
		t.leave()
	}
	s.sendRequest(hall.Watch, strconv.Itoa(number))
}
