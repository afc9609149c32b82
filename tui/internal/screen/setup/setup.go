// Package setup is the screen on which a game is set up, and it also starts a game without being shown. It keeps the
// score and the seats from one game to the next. Start reading at [Screen].
package setup

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/game/record"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/gameform"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/view"
)

// A Screen sets up one game. It can be opened many times.
type Screen struct {
	screen.Context
	*gameform.Model
	game    view.Game
	options view.Options
	// clock is written as in a game file, and is "" for none.
	clock                                       string
	noDeductions, allowsSSH, guestsAreStrangers bool

	entrants [table.MaxSeats]entrant
	// replaced holds the entrants who had to make way for another kind of player, so that stepping through the kinds
	// loses no name and no score.
	replaced map[seatAndDisplay]entrant
}

type (
	// startMsg starts the game that a screen describes.
	startMsg struct{ screen *Screen }
	// swapMsg changes who sits where.
	swapMsg struct{ screen *Screen }
)

// New returns the screen for a game, as it was last set up. The desk must be able to start games.
func New(c screen.Context, game view.Game) *Screen {
	s := &Screen{Context: c, game: game, options: game.NewOptions(c.Context), replaced: map[seatAndDisplay]entrant{}}
	s.Model = gameform.New(c.Env, gameform.Config{
		Game:      game,
		Options:   s.options,
		BasicRows: s.basicRows,
		MoreRows:  s.moreRows,
		Players:   s.shownPlayers,
		StartMsg:  startMsg{screen: s},
	})
	for seat := range s.entrants {
		s.entrants[seat] = newEntrant(table.Player{Display: table.Here})
	}
	last := s.lastPlan()
	if _, err := games.Open(last.Setup); err == nil && last.Setup.Game == game.About().Name {
		s.adopt(last)
	} else {
		s.setOthers(table.BotNormal)
	}
	return s
}

func (s *Screen) lastPlan() backend.Plan {
	if s.Desk.LastPlan == nil {
		return backend.Plan{}
	}
	return s.Desk.LastPlan(s.game.About().Name)
}

// adopt takes the choices from a stored plan. It ignores the score, and any player that the form could not show.
func (s *Screen) adopt(plan backend.Plan) {
	s.options.Adopt(plan.Setup)
	s.clock = record.FormatClock(plan.Clock, plan.Terms)
	s.noDeductions = plan.NoDeductions
	s.allowsSSH = plan.SSH
	s.guestsAreStrangers = plan.Terms.Strict
	for _, p := range plan.Players {
		isSeat := p.Seat >= 0 && p.Seat < len(s.entrants)
		if isSeat && slices.Contains(displays, p.Display) && slices.Contains(colours, p.Colour) {
			p.Wins = 0
			s.entrants[p.Seat] = newEntrant(p)
		}
	}
	// The stored name may be only what the settings or the login were then. It must follow a change of the settings.
	for _, name := range []string{s.Chosen.Name, table.CleanName(s.Login)} {
		if seat := s.findLocal(name); seat != view.Nobody {
			s.entrants[seat].isUser = true
			s.entrants[seat].name.Reset()
			break
		}
	}
	// After a war of two, the other two seats get the same kind of player as the opponent's.
	if others := s.others(); others != mixed {
		s.setOthers(others)
	}
}

// setOpponents fills the seats other than the user's own. The level is that of any bots, or "" for the last one.
func (s *Screen) setOpponents(opponents screen.Opponents, level table.Display) {
	switch opponents {
	case screen.Bots:
		s.setOthers(cmp.Or(level, s.lastPlan().BotLevel()))
	case screen.Guests:
		s.setOthers(table.LAN)
	case screen.HotSeat:
		s.setOthers(table.Here)
	case screen.AsLastTime:
	}
}

// Show opens the screen.
func (s *Screen) Show(msg screen.SetupMsg) {
	s.setOpponents(msg.Opponents, "")
	s.Reset(!s.moreIsDefault())
	s.Open(s)
}

// StartAtOnce starts a game without showing the screen.
func (s *Screen) StartAtOnce(msg screen.StartMsg) {
	s.changeRules(func() { s.options.SetPlayers(msg.Players) })
	if msg.Level.IsBot() {
		s.options.SuitLevel(msg.Level.Level(), s.lastPlan().Setup.Game != "")
	}
	s.setOpponents(msg.Opponents, msg.Level)
	s.start()
}

// Update implements [tea.Model].
func (s *Screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case startMsg:
		if msg.screen == s {
			s.start()
		}
	case swapMsg:
		if msg.screen == s {
			s.swap()
			s.Refresh()
		}
	default:
		s.changeRules(func() { s.Handle(msg) })
	}
	return s, nil
}

// changeRules calls change. If that changes the number of players, the opponents stay as they were chosen, although a
// seat may have turned from an ally's into an opponent's.
func (s *Screen) changeRules(change func()) {
	others := s.others()
	players := len(s.seats())
	change()
	if len(s.seats()) != players && others != mixed {
		s.setOthers(others)
		s.Refresh()
	}
}

func (s *Screen) plan() backend.Plan {
	// The form offers only clocks that can be parsed.
	var sitting table.Sitting
	_ = record.SetClock(&sitting, cmp.Or(s.clock, "0"))
	if s.guestsAreStrangers && s.hasGuests() {
		_ = record.SetTerms(&sitting.Terms, "all")
	}
	return backend.Plan{
		Setup:        s.options.Game().Setup(),
		Players:      s.players(),
		Clock:        sitting.Clock,
		Terms:        sitting.Terms,
		NoDeductions: s.noDeductions,
		SSH:          s.allowsSSH,
	}
}

func (s *Screen) start() {
	sitting, err := s.Desk.Start(s.plan())
	if err != nil {
		s.ShowError(err)
		return
	}
	own := s.ownSeat()
	userName := s.player(own).Name
	typedName := s.entrants[own].name.Value()
	s.Send(screen.PlayMsg{Sitting: sitting, OnLeave: func(last *table.State) {
		s.takePlayers(last.Players, userName, typedName)
		s.prepareNextGame(last)
	}})
}

// takePlayers takes the score and the seats from a sitting that has ended. The user played under userName, and gets
// back what they had typed in the form, which is "" if the name came from the settings.
func (s *Screen) takePlayers(players []table.Player, userName, typedName string) {
	for _, p := range players {
		e := newEntrant(p)
		if p.Display == table.Here && p.Name == userName {
			e.isUser = true
			e.name.SetValue(typedName)
		}
		s.entrants[p.Seat] = e
	}
}

// prepareNextGame changes the rules and the seats as a rematch would have.
func (s *Screen) prepareNextGame(last *table.State) {
	game, err := games.Open(last.Setup)
	if err != nil {
		return
	}
	swap := false
	if last.Over() {
		game, swap = game.Next()
	}
	s.options.Adopt(game.Setup())
	if swap {
		s.swap()
	}
}
