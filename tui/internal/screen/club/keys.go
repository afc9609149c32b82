package club

import (
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// The hall's keys, buttons and questions send these messages, inside an [ownMsg].
type (
	// requestMsg sends a request to the club.
	requestMsg struct {
		verb table.Verb
		text string
	}
	showTabMsg struct{ tab tab }
	// newTableMsg opens the form for a table or a tournament, and findGameMsg asks for a rated game. Without a game,
	// each of them first asks which game is wanted.
	newTableMsg struct {
		game         view.Game
		isTournament bool
	}
	findGameMsg struct{ game view.Game }
	// askChallengeMsg asks whom to challenge, with a name filled in. The answer comes as a challengeMsg.
	askChallengeMsg struct{ name string }
	challengeMsg    struct{ text string }
	askCommandMsg   struct{}
	startTalkingMsg struct{}
	showLogMsg      struct{}
)

func (s *Screen) request(verb table.Verb, text string) tea.Msg {
	return s.own(requestMsg{verb: verb, text: text})
}

// Typing implements [ui.Typist].
func (s *Screen) Typing() bool { return s.talk.input != nil }

// HelpNotes implements [ui.Documented].
func (s *Screen) HelpNotes() string {
	return s.T("A rating starts at 1500, and has a ? while it is unsure. Leaving a game loses it, once both sides " +
		"have played. If your link drops, come back: your seat waits, and your clock stops for a minute in all.")
}

// Keys implements [ui.Screen].
func (s *Screen) Keys() []ui.Key {
	if s.Typing() {
		return []ui.Key{
			ui.NewKey("enter", s.T("send the line"), nil),
			ui.NewKeyGroup("up down pgup pgdown", "↑↓", s.T("read earlier talk")),
			ui.NewKey("esc", s.T("back"), nil),
		}
	}
	// These have buttons, which leaves more room in the footer.
	buttons := append(s.buttonKeys(), s.homeKey())
	for i := range buttons {
		buttons[i].HelpOnly = true
	}
	turnTo := func(steps int) tea.Msg {
		return s.own(showTabMsg{tab: tab(component.Cycle(int(s.tab), steps, int(tabCount)))})
	}
	tournament := ui.NewKey("E", s.T("tournament"), s.tournamentMsg())
	tournament.HelpOnly = s.countUnfinishedTournaments() == 0
	return slices.Concat(s.tabKeys(), buttons, []ui.Key{
		tournament,
		ui.NewKey("tab", s.T("next page"), turnTo(1)),
		ui.NewKey("shift+tab", s.T("previous page"), turnTo(-1)).InHelpOnly(),
		ui.NewKey("t", s.T("talk"), s.own(startTalkingMsg{})),
		ui.NewKey("T", s.T("read earlier talk"), s.own(showLogMsg{})).InHelpOnly(),
		ui.NewKey("Y", s.T("my page"), s.request(hall.Member, "")),
		ui.NewKey("A", s.T("add another machine of mine"), s.request(hall.Word, "")).InHelpOnly(),
		ui.NewKey("S", s.T("settings"), screen.SettingsMsg{}).InHelpOnly(),
		ui.NewKey(":", s.T("type"), s.own(askCommandMsg{})).InHelpOnly(),
		ui.NewKey("q", s.T("quit"), ui.CloseMsg{Screen: s}),
		s.HelpKey(),
	})
}

func (s *Screen) homeKey() ui.Key { return ui.NewKey("H", s.T("lessons and study"), screen.HomeMsg{}) }

// buttonKeys returns the keys that start a game. They are drawn as buttons at the bottom of the main panel.
func (s *Screen) buttonKeys() []ui.Key {
	start := ui.NewKey("n", s.T("new table"), s.own(newTableMsg{}))
	switch {
	case s.tab == boardsTab:
		start = s.challengeKey("")
	case s.tab == tournamentsTab:
		start = ui.NewKey("n", s.T("new tournament"), s.own(newTableMsg{isTournament: true}))
	case s.tab == membersTab && len(s.members) > 0:
		start = s.challengeKey(s.members[s.listings[membersTab].table.Index()].Name)
	}
	return []ui.Key{start, ui.NewKey("F", s.T("find me a game"), s.own(findGameMsg{}))}
}

// challengeKey returns the key that starts a game by correspondence. It suggests another member's name.
func (s *Screen) challengeKey(name string) ui.Key {
	if name == s.you.Name {
		name = ""
	}
	return ui.NewKey("n", s.T("challenge"), s.own(askChallengeMsg{name: name}))
}

// tabKeys returns the keys that act on the list of the current tab.
func (s *Screen) tabKeys() []ui.Key {
	rows := s.listings[s.tab].table
	switch s.tab {
	case tablesTab:
		return s.tables.keys()
	case boardsTab:
		keys := rows.Keys(s.T("open"))
		if boards := s.sortedBoards(); len(boards) > 0 && boards[rows.Index()].Challenge {
			decline := s.request(hall.Jade, "decline "+strconv.Itoa(boards[rows.Index()].Number))
			question := s.T("Decline the challenge from %s?", boards[rows.Index()].Opponent)
			confirm := component.NewConfirm(s.Env, s.T("Jade by correspondence"), question, decline)
			keys = append(keys, ui.NewKey("X", s.T("decline"), ui.OpenMsg{Screen: confirm}))
		}
		return keys
	case tournamentsTab:
		return rows.Keys(s.T("open"))
	case ladderTab:
		return append(rows.Keys(s.T("their page")), ui.NewKeyGroup("left right", "←→", s.T("the other game")))
	case gamesTab:
		return rows.Keys(s.T("replay"))
	default:
		return rows.Keys(s.T("their page"))
	}
}

func (s *Screen) handleAction(msg tea.Msg) {
	switch msg := msg.(type) {
	case requestMsg:
		s.sendRequest(msg.verb, msg.text)
	case showTabMsg:
		s.showTab(msg.tab)
	case newTableMsg:
		s.openForm(msg)
	case showTournamentMsg:
		s.showTournament(msg.number)
	case closeTournamentMsg:
		s.Dismiss(s.tournamentPage)
	case watchMsg:
		s.watch(msg.table)
	case findGameMsg:
		if msg.game == nil {
			s.askWhichGame(s.T("Find me a rated game"), func(game view.Game) tea.Msg { return findGameMsg{game: game} })
			return
		}
		s.sendRequest(hall.Find, msg.game.About().Name)
	case askChallengeMsg:
		s.askWhomToChallenge(msg.name)
	case challengeMsg:
		s.Send(ui.CloseAboveMsg{Screen: s})
		s.sendRequest(hall.Jade, "challenge "+msg.text)
		s.showTab(boardsTab)
	case askCommandMsg:
		s.askForCommand()
	case startTalkingMsg:
		s.startTalking()
	case showLogMsg:
		s.Send(ui.OpenMsg{Screen: component.NewLogPager(s.Env, s.T("Talk"), s.talk.plainText())})
	}
}

func (s *Screen) openForm(msg newTableMsg) {
	if msg.game != nil {
		s.Open(newForm(s, msg.game, msg.isTournament))
		return
	}
	title := s.T("New table")
	if msg.isTournament {
		title = s.T("New tournament")
	}
	s.askWhichGame(
		title,
		func(game view.Game) tea.Msg { return newTableMsg{game: game, isTournament: msg.isTournament} },
	)
}

// askWhichGame opens a dialog whose answers send the message for a game to this hall.
func (s *Screen) askWhichGame(title string, messageFor func(view.Game) tea.Msg) {
	var answers []ui.Key
	for _, game := range s.Games {
		about := game.About()
		answers = append(answers, ui.NewKey(about.Key, s.Translate(about.Noun), s.own(messageFor(game))))
	}
	answers = append(answers, component.CancelKey(s.Env))
	s.Send(ui.OpenMsg{Screen: component.NewDialog(s.Env, title, s.T("Which game?"), answers...)})
}

func (s *Screen) askWhomToChallenge(name string) {
	question := s.T("A member, and if you like -size=8x11 -days=3:")
	submit := func(typed string) tea.Msg { return s.own(challengeMsg{text: typed}) }
	input := component.NewInput(name, table.MaxTalk)
	s.Send(ui.OpenMsg{Screen: component.NewPrompt(s.Env, s.T("Jade by correspondence"), question, input, submit)})
}

func (s *Screen) askForCommand() {
	question := s.T("A line such as open war -rated, enter 3 1 or watch 3:")
	submit := func(typed string) tea.Msg {
		if typed == "" {
			return nil
		}
		action := hall.ParseAction(typed)
		return s.request(action.Verb, action.Text)
	}
	input := component.NewInput("", table.MaxTalk)
	s.Send(ui.OpenMsg{Screen: component.NewPrompt(s.Env, s.hall.Name, question, input, submit)})
}

func (s *Screen) handleKey(msg tea.KeyMsg) {
	isSideways := msg.Type == tea.KeyLeft || msg.Type == tea.KeyRight
	switch {
	case s.Typing():
		s.handleTalkKey(msg)
	case s.tab == ladderTab && isSideways:
		s.setLadderGame(component.Cycle(s.ladderGame, component.Step(msg.String()), len(s.Games)))
	default:
		s.updateList(msg)
	}
}

// updateList passes a key, a click or the wheel to the list of the current tab.
func (s *Screen) updateList(msg tea.Msg) {
	s.cache.main = ""
	if s.tab == tablesTab {
		s.tables.update(msg)
		return
	}
	s.listings[s.tab].update(s, msg)
}

func (s *Screen) handleWheel(msg ui.WheelMsg) {
	if _, found := msg.In(talkZone); found {
		s.talk.scroll(-msg.Lines)
		s.cache.talk = ""
		return
	}
	s.updateList(msg)
}

func (s *Screen) handleClick(click ui.ClickMsg) {
	if number, found := click.In(invitationZone); found {
		// This only selects the table, since by now another table may have that number.
		s.stopTalking()
		s.showTab(tablesTab)
		s.tables.selectNumber(number)
		return
	}
	if number, found := click.In(tournamentZone); found {
		s.stopTalking()
		s.showTournament(number)
		return
	}
	if _, found := click.In(talkZone); found {
		s.startTalking()
		return
	}
	s.stopTalking()
	if msg := s.clickedMsg(click); msg != nil {
		s.Send(msg)
	} else if game, found := click.In(gameZone); found {
		s.setLadderGame(game)
	} else {
		s.updateList(click)
	}
}

// clickedMsg returns the message for a click on a tab, a button or a member's name, or nil for any other click.
func (s *Screen) clickedMsg(click ui.ClickMsg) tea.Msg {
	if i, found := click.In(tabZone); found {
		return s.own(showTabMsg{tab: tab(i)})
	}
	if i, found := click.In(buttonZone); found {
		return s.buttonKeys()[i].Msg
	}
	if i, found := click.In(personZone); found && i < len(s.hall.Online) {
		return s.request(hall.Member, s.hall.Online[i].Name)
	}
	if _, found := click.In(ownNameZone); found {
		return s.request(hall.Member, "")
	}
	if _, found := click.In(homeZone); found {
		return s.homeKey().Msg
	}
	return nil
}

func (s *Screen) watchKey(number int) ui.Key {
	return ui.NewKey("w", s.T("watch"), s.request(hall.Watch, strconv.Itoa(number)))
}
