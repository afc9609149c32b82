package tui

import (
	"cmp"
	"slices"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

// setup is the screen on which a game is set up. It lasts the evening, and keeps its score.
type setup struct {
	form
	game  string
	jade  jade.Rules
	war   fourstate.Rules
	plan  Plan
	seats [table.MaxSeats]entrant
	score map[string]int
}

// An entrant is who is to play in a seat.
type entrant struct {
	name    *line
	colour  string
	display table.Display
}

func newSetup(a *app, game string) *setup {
	s := &setup{game: game, jade: jade.Rules{Size: jade.DefaultSize()}, score: map[string]int{}}
	s.form = form{app: a, rows: s.rows}
	for seat := range s.seats {
		s.seats[seat] = entrant{name: newLine(table.DefaultName(seat), table.MaxName), display: table.Here}
	}
	return s
}

// adoptName gives the name from the settings to the first player, unless they have one.
func (s *setup) adoptName() {
	taken := slices.ContainsFunc(s.seats[:], func(e entrant) bool { return e.name.Value() == s.settings.Name })
	if first := s.seats[0]; s.settings.Name != "" && !taken && first.name.Value() == table.DefaultName(0) {
		first.name.SetValue(s.settings.Name)
	}
}

func (s *setup) chosen() table.Game {
	if s.game == games.JadeName {
		return games.Jade(s.jade)
	}
	if !s.war.Plays(s.war.First) {
		s.war.First = 0
	}
	return games.War(s.war)
}

// others gives every seat to one kind of player, but for the first that is played here.
func (s *setup) others(display table.Display) {
	seats := s.chosen().Traits().Seats
	mine := seats[max(slices.IndexFunc(seats, func(seat int) bool { return s.seats[seat].display == table.Here }), 0)]
	for seat := range s.seats {
		s.seats[seat].display = display
	}
	s.seats[mine].display = table.Here
}

func (s *setup) playBots() {
	against := func(keys string, level table.Display) command {
		return does(keys, s.displayName(level), func() {
			s.others(level)
			s.start()
		})
	}
	s.ask(s.T("AGAINST BOTS"), s.T("How strong shall they be?"),
		against("e", table.BotEasy), against("n", table.BotNormal), against("h", table.BotHard), does("esc", s.T("cancel"), func() {}))
}

func (s *setup) hasGuests() bool {
	return slices.ContainsFunc(s.chosen().Traits().Seats, func(seat int) bool { return s.seats[seat].display == table.LAN })
}

func (s *setup) player(seat int) table.Player {
	e := s.seats[seat]
	name := cmp.Or(table.CleanName(e.name.Value()), table.DefaultName(seat))
	if e.display.IsBot() && name == table.DefaultName(seat) {
		name = table.BotName(seat)
	} else if !e.display.IsBot() && name == table.BotName(seat) {
		name = table.DefaultName(seat)
	}
	return table.Player{Seat: seat, Name: name, Colour: e.colour, Display: e.display, Wins: s.score[name]}
}

// swap changes the two seats over, or with four gives seat 0 its next partner.
func (s *setup) swap() {
	e := &s.seats
	if seats := s.chosen().Traits().Seats; len(seats) == 2 {
		e[0], e[seats[1]] = e[seats[1]], e[0]
	} else {
		e[1], e[2], e[3] = e[2], e[3], e[1]
	}
}

func (s *setup) start() {
	game := s.chosen()
	s.plan.Setup, s.plan.Players = game.Setup(), nil
	for _, seat := range game.Traits().Seats {
		s.plan.Players = append(s.plan.Players, s.player(seat))
	}
	if sitting, err := s.desk.Start(s.plan); !s.refuse(err) {
		s.sit(sitting).left = s.resume
	}
}

// resume takes the score and the seats from a sitting that has ended, ready for the next game.
func (s *setup) resume(last *table.State) {
	for _, p := range last.Players {
		s.score[p.Name], s.seats[p.Seat] = p.Wins, entrant{newLine(p.Name, table.MaxName), p.Colour, p.Display}
	}
	game, err := games.Open(last.Setup)
	if err != nil {
		return
	}
	swap := false
	if last.Over() {
		game, swap = game.Next()
	}
	if swap {
		s.swap()
	}
	if s.game == games.WarName {
		s.war, _ = games.WarRules(game.Setup())
	}
}

func (s *setup) commands() []command {
	return append(s.formCommands(), does("esc", s.T("back"), func() { s.pop(s) }), s.helpCommand(s, nil))
}

func (s *setup) draw(f *frame) { s.drawForm(f, s.gameName(s.game)) }
