package club

import (
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/view"
)

func (s *Screen) Key(msg tea.KeyMsg) bool {
	return s.talk != nil && msg.Type != tea.KeyPgUp && s.talk.Take(msg)
}

func (s *Screen) Commands() []boardui.Command {
	if s.talk != nil {
		return []boardui.Command{
			boardui.Bind("enter", s.T("send the line"), s.sendLine), boardui.Bind("pgup", s.T("read earlier talk"), s.showTalk),
			boardui.Bind("esc", s.T("back"), func() { s.talk = nil }),
		}
	}
	s.fill(s.tab)
	commands := append(s.tabCommands(),
		s.newCommand(),
		boardui.Bind("F", s.T("find me a game"), s.whichGame(s.T("Find me a rated game"), func(game view.Game) { s.ask(hall.Find, game.About().Name) })),
		boardui.Bind("t", s.T("talk"), s.startTalking),
		boardui.Steps("shift+tab tab", "tab", s.T("next page"), func(by int) { s.show((s.tab + tab(by) + tabs) % tabs) }),
		s.menuCommand().HelpOnly(),
		boardui.Bind("Y", s.T("my page"), func() { s.ask(hall.Member, "") }).HelpOnly(),
		boardui.Bind("A", s.T("add another machine of mine"), func() { s.ask(hall.Word, "") }).HelpOnly(),
		boardui.Bind("T", s.T("read earlier talk"), s.showTalk).HelpOnly(),
		s.SettingsCommand(),
		boardui.Bind(":", s.T("type"), s.askForLine).HelpOnly(),
	)
	return append(commands, boardui.Bind("q", s.T("quit"), func() { s.Pop(s) }), s.HelpCommand(s.helpNotes))
}

func (s *Screen) menuCommand() boardui.Command {
	return boardui.Bind("H", s.T("lessons and study"), func() { s.Send(screen.HomeMsg{}) })
}

func (s *Screen) helpNotes() string {
	return s.T("A rating starts at 1500, and has a ? while it is unsure. Leaving a game loses it, once both sides have played. If your link drops, come back: your seat waits, and your clock stops for a minute in all.")
}

func (s *Screen) tabCommands() []boardui.Command {
	open := [tabs]string{s.T("sit"), s.T("open"), s.T("their page"), s.T("replay"), s.T("their page")}[s.tab]
	if t := s.chosenTable(); s.tab == tablesTab && freeSeats(t) == nil {
		open = s.T("watch")
	}
	commands := s.lists[s.tab].Commands(s.Context.Context, open)
	switch t := s.chosenTable(); {
	case s.tab == tablesTab && len(freeSeats(t)) > 0:
		seat := boardui.Steps("left right", "←→", s.T("seat"), func(by int) { s.seat = (s.seat + by + len(freeSeats(t))) % len(freeSeats(t)) })
		seat.Hidden = len(freeSeats(t)) == 1
		commands = append(commands, seat, boardui.Bind("w", s.T("watch"), func() { s.ask(hall.Watch, strconv.Itoa(t.Number)) }))
	case s.tab == tablesTab && t.Number != 0:
		commands = append(commands, boardui.Bind("w", s.T("watch"), func() { s.ask(hall.Watch, strconv.Itoa(t.Number)) }).HelpOnly())
	case s.tab == ladderTab:
		commands = append(commands, boardui.Steps("left right", "←→", s.T("the other game"), s.changeGame))
	}
	return commands
}

// newCommand starts the kind of game that the tab lists.
func (s *Screen) newCommand() boardui.Command {
	switch {
	case s.tab == turnTab:
		return s.challengeCommand("")
	case s.tab == membersTab && len(s.members) > 0:
		return s.challengeCommand(s.members[s.lists[membersTab].Index()].Name)
	}
	return boardui.Bind("n", s.T("new table"), s.whichGame(s.T("New table"), func(game view.Game) { s.Open(newForm(s, game)) }))
}

func (s *Screen) changeGame(by int) {
	s.game, s.ladder = (s.game+by+len(s.Games))%len(s.Games), nil
	s.show(s.tab)
}

func (s *Screen) whichGame(title string, open func(view.Game)) func() {
	return func() { s.askWhichGame(title, open) }
}

// challengeCommand starts a game of Jade by correspondence, with the name filled in if it is known.
func (s *Screen) challengeCommand(name string) boardui.Command {
	return boardui.Bind("n", s.T("challenge"), func() {
		s.Prompt(s.T("Jade by correspondence"), s.T("A member, and if you like -size=8x11 -days=3:"), boardui.NewInput(name, table.MaxTalk), func(typed string) {
			s.ask(hall.Jade, "challenge "+typed)
			s.show(turnTab)
		})
	})
}

func (s *Screen) askForLine() {
	s.Prompt(s.hall.Name, s.T("A line such as open war -rated, enter 3 1 or watch 3:"), boardui.NewInput("", table.MaxTalk), func(typed string) {
		if a := hall.ParseAction(typed); typed != "" {
			s.ask(a.Verb, a.Text)
		}
	})
}

func (s *Screen) startTalking() { s.talk = boardui.NewInput("", table.MaxTalk) }

// sendLine leaves the box open after a line, so that the next line is not taken for keys.
func (s *Screen) sendLine() {
	if said := s.talk.Value(); said == "" {
		s.talk = nil
	} else {
		s.talk.Reset()
		s.ask(table.Say, said)
	}
}

// askWhichGame asks for one of the games, and then opens something for it.
func (s *Screen) askWhichGame(title string, open func(view.Game)) {
	var answers []boardui.Command
	for _, game := range s.Games {
		answers = append(answers, boardui.Bind(game.About().Key, s.Phrase(game.About().Noun), func() { open(game) }))
	}
	s.Ask(title, s.T("Which game?"), append(answers, s.Cancel())...)
}
