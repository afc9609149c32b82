package club

import (
	"errors"
	"slices"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// initialRating is the rating that every member starts with.
const initialRating = 1500

// Drain handles all the updates that the club has sent.
func (s *Screen) Drain() {
	for _, update := range s.sitting.Club.Take() {
		if !s.closed {
			s.handleUpdate(update)
		}
	}
	// The play screen takes its updates now, so that they appear in the same frame.
	if s.table != nil {
		s.table.flush()
	}
}

func (s *Screen) handleUpdate(update table.Update) {
	if news, isNews := decodeNews(update); isNews {
		s.handleNews(news)
		return
	}
	if update.End != nil {
		s.endVisit(update.End)
		return
	}
	if update.Lost {
		s.setDisconnected(true)
	}
	answer := update.Answer
	update.Answer = nil
	s.forwardToTable(update)
	if answer != nil && s.onAnswer[answer.ID] != nil {
		s.onAnswer[answer.ID](*answer)
		delete(s.onAnswer, answer.ID)
	}
}

func (s *Screen) setDisconnected(disconnected bool) {
	s.disconnected = disconnected
	s.cache.header = ""
}

// endVisit closes the hall, and says why unless the member asked to leave.
func (s *Screen) endVisit(reason error) {
	s.Dismiss(s)
	if errors.Is(reason, table.ErrLeft) {
		return
	}
	leave := ui.NewKey("enter esc q", s.T("leave"), nil)
	s.Open(
		component.NewDialog(s.Env, s.T("You have left the club"), s.TranslateError(hall.RewordForClub(reason)), leave),
	)
}

func (s *Screen) handleNews(news hall.News) {
	switch {
	case news.At != nil:
		s.moveTo(*news.At)
	case news.You != nil:
		s.setProfile(*news.You)
	case news.Club != nil:
		s.setHall(*news.Club)
	case news.Tournament != nil:
		s.setTournament(*news.Tournament)
	case news.Talk != nil && news.Announced:
		s.addToLog(news)
		s.Send(ui.BellMsg{})
		s.Send(ui.StatusMsg{Text: s.T("From the administrator: %s", news.Talk.Text), Level: ui.Warning, Sticky: true})
	case news.Talk != nil && s.at.Table != 0:
		s.showOnlookerTalk(*news.Talk)
	case news.Talk != nil:
		s.addToLog(news)
	case news.Result != nil:
		s.addToLog(news)
		// A result changes the ladder, the list of games and the members' ratings.
		s.requestListing()
	case news.Invited != nil:
		s.addToLog(news)
		s.offerInvitation(*news.Invited)
	case news.Message != nil:
		s.Warn(news.Message)
	case news.Onlookers != nil:
		s.onlookers = news.Onlookers
	default:
		s.handleReply(news)
	}
}

// handleReply handles the news that answers one of the member's requests.
func (s *Screen) handleReply(news hall.News) {
	switch {
	case news.Ladder != nil:
		s.ladder = news.Ladder
		s.fillListing(ladderTab)
	case news.Members != nil:
		s.members = news.Members
		s.fillListing(membersTab)
	case news.Games != nil:
		s.setGames(news.Games)
	case news.Member != nil:
		s.Send(ui.OpenMsg{Screen: newMemberPage(s, *news.Member)})
	case news.Record != "":
		s.openStudy(news.Record)
	case news.Word != "":
		s.showWord(news.Word)
	case news.Created != 0:
		s.Send(ui.CloseAboveMsg{Screen: s})
		s.Send(s.own(showTournamentMsg{number: news.Created}))
	}
}

func (s *Screen) setGames(games []hall.Game) {
	isEarlierPage := len(games) > 0 && len(s.games) > 0 && games[0].Number < s.games[len(s.games)-1].Number
	s.games = games
	s.fillListing(gamesTab)
	if isEarlierPage {
		s.listings[gamesTab].table.Select(0)
	}
}

func (s *Screen) addToLog(news hall.News) {
	s.talk.add(news)
	s.cache.talk = ""
}

// setHall takes in a new view of the hall. It leaves out the tables that this program cannot draw.
func (s *Screen) setHall(view hall.Hall) {
	isUnknown := func(t hall.Table) bool { return s.Games.Of(t.Setup.Game) == nil || len(t.Players) > table.MaxSeats }
	// The halls of all the members on ssh share one decoded view, so it must not be changed in place.
	if slices.ContainsFunc(view.Tables, isUnknown) {
		view.Tables = slices.DeleteFunc(slices.Clone(view.Tables), isUnknown)
	}
	s.hall = view
	s.tables.setTables(view.Tables)
	s.checkInvitation()
	s.cache.header = ""
	if s.tab == tablesTab {
		s.cache.main = ""
		s.cache.people = ""
	}
}

// setProfile takes in the member's own ratings and boards, and announces what has changed in them.
func (s *Screen) setProfile(you hall.You) {
	before := s.you
	s.you = you
	s.cache = viewCache{}
	s.fillListing(boardsTab)
	s.showLadderOfLatestGame(before)
	isFirst := before.Name == ""
	if !isFirst && len(you.Muted) > len(before.Muted) {
		s.Send(ui.StatusMsg{Text: s.T("You will not see their talk, invitations or challenges.")})
	}
	if !isFirst && s.at.Table != 0 {
		s.announceRatings(before)
	}
	if s.at != (hall.Location{}) {
		return
	}
	if !isFirst {
		s.announceNewBoards(before)
	}
	if turns := countTurns(you); turns > countTurns(before) {
		s.Send(ui.StatusMsg{Text: s.T("Your turn, in games by correspondence: %d", turns)})
		if !isFirst {
			s.Send(ui.BellMsg{})
		}
	}
}

// showLadderOfLatestGame chooses the game that the member has just played or, when they arrive, has played most.
func (s *Screen) showLadderOfLatestGame(before hall.You) {
	newGames := func(game int) int {
		name := s.Games[game].About().Name
		return s.you.Ratings[name].Games - before.Ratings[name].Games
	}
	for game := range s.Games {
		if newGames(game) > newGames(s.ladderGame) {
			s.setLadderGame(game)
		}
	}
}

func (s *Screen) announceRatings(before hall.You) {
	for _, game := range s.Games {
		about := game.About()
		old := before.Ratings[about.Name]
		current := s.you.Ratings[about.Name]
		if current.Games <= old.Games {
			continue
		}
		if old.Games == 0 {
			old.Rating = initialRating
		}
		text := s.T("Your rating at %s is now %s (%+d).",
			s.Translate(about.Noun), formatRating(current), current.Rating-old.Rating)
		s.Send(ui.StatusMsg{Text: text, Sticky: true})
	}
}

func (s *Screen) announceNewBoards(before hall.You) {
	for _, board := range s.you.Boards {
		if !slices.ContainsFunc(before.Boards, func(old hall.Board) bool { return old.Number == board.Number }) {
			s.Send(ui.StatusMsg{Text: s.T("You have a new game by correspondence, with %s.", board.Opponent)})
		}
	}
}

// countTurns returns the number of correspondence boards on which it is a member's turn.
func countTurns(you hall.You) int {
	turns := 0
	for _, board := range you.Boards {
		if board.YourTurn {
			turns++
		}
	}
	return turns
}

// showWord explains how to use the word with which a member adds another machine.
func (s *Screen) showWord(word string) {
	command := "jadewar join ADDRESS CODE"
	if len(s.sitting.Invitation) > 0 {
		command = s.sitting.Invitation[0]
	}
	paragraphs := []string{
		s.T("Within ten minutes, give this word on ssh's first screen on the other machine:"),
		"    " + word,
		s.T("Or run this there, with the code that the club has now:"),
		"    " + command + " -word=" + word,
	}
	s.Send(ui.OpenMsg{Screen: component.NewPager(s.Env, s.T("Add a machine"), strings.Join(paragraphs, "\n\n"))})
}

// openStudy opens a finished game, from the member's own side if they played in it.
func (s *Screen) openStudy(file string) {
	visit := screen.Browse
	// If the file cannot be parsed, the study screen reports that.
	if game, err := record.Parse([]byte(file)); err == nil {
		if game.HasHiddenInfo() {
			s.ShowError(i18n.Errorf("the club has sent a war that is not over, so it is not shown"))
			return
		}
		for _, player := range game.Players() {
			if player.Name == s.you.Name {
				visit.Seat = player.Seat
			}
		}
	}
	s.Send(screen.StudyMsg{Replay: &backend.Replay{Text: file}, Visit: visit})
}
