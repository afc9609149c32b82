// Package setup is where a game is set up.
package setup

import (
	"cmp"
	"slices"

	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// A Screen is the [ui.Screen]. It can be opened many times, and keeps the score.
type Screen struct {
	screen.Context
	ui.Form
	game    view.Game
	options view.Options
	open    func(backend.Plan) (*backend.Sitting, error)
	plan    backend.Plan
	seats   [table.MaxSeats]entrant
	score   map[string]int
}

// An entrant is who is to play in a seat.
type entrant struct {
	name    *ui.Input
	colour  string
	display table.Display
}

// New returns the screen for a game, which starts its sittings with open.
func New(c screen.Context, game view.Game, open func(backend.Plan) (*backend.Sitting, error)) *Screen {
	s := &Screen{Context: c, game: game, options: game.NewOptions(c.Context), open: open, score: map[string]int{}}
	s.Form = ui.NewForm(c.Context, s.rows)
	for seat := range s.seats {
		s.seats[seat] = entrant{name: ui.NewInput(table.DefaultName(seat), table.MaxName), display: table.Here}
	}
	return s
}

// Open shows the screen. The first player gets the name from the settings, unless they have one.
func (s *Screen) Open(forGuests bool) {
	own := s.Settings().Name
	taken := slices.ContainsFunc(s.seats[:], func(e entrant) bool { return e.name.Value() == own })
	if first := s.seats[0]; own != "" && !taken && first.name.Value() == table.DefaultName(0) {
		first.name.SetValue(own)
	}
	if forGuests {
		s.others(table.LAN)
	}
	s.Push(s)
}

// others gives every seat to one kind of player, but for the first that is played here.
func (s *Screen) others(display table.Display) {
	seats := s.options.Game().Traits().Seats
	mine := seats[max(slices.IndexFunc(seats, func(seat int) bool { return s.seats[seat].display == table.Here }), 0)]
	for seat := range s.seats {
		s.seats[seat].display = display
	}
	s.seats[mine].display = table.Here
}

func (s *Screen) playBots() {
	against := func(keys string, level table.Display) ui.Command {
		return ui.Bind(keys, view.DisplayName(s.Language, level), func() {
			s.others(level)
			s.start()
		})
	}
	s.Ask(s.T("AGAINST BOTS"), s.T("How strong shall they be?"),
		against("e", table.BotEasy), against("n", table.BotNormal), against("h", table.BotHard), s.Cancel())
}

func (s *Screen) hasGuests() bool {
	return slices.ContainsFunc(s.options.Game().Traits().Seats, func(seat int) bool { return s.seats[seat].display == table.LAN })
}

func (s *Screen) player(seat int) table.Player {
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
func (s *Screen) swap() {
	e := &s.seats
	if seats := s.options.Game().Traits().Seats; len(seats) == 2 {
		e[0], e[seats[1]] = e[seats[1]], e[0]
	} else {
		e[1], e[2], e[3] = e[2], e[3], e[1]
	}
}

func (s *Screen) start() {
	game := s.options.Game()
	s.plan.Setup, s.plan.Players = game.Setup(), nil
	for _, seat := range game.Traits().Seats {
		s.plan.Players = append(s.plan.Players, s.player(seat))
	}
	sitting, err := s.open(s.plan)
	s.Refuse(err)
	if err == nil {
		s.Go.Play(sitting, s.resume)
	}
}

// resume takes the score and the seats from a sitting that has ended, ready for the next game.
func (s *Screen) resume(last *table.State) {
	for _, p := range last.Players {
		s.score[p.Name], s.seats[p.Seat] = p.Wins, entrant{ui.NewInput(p.Name, table.MaxName), p.Colour, p.Display}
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
	s.options.Adopt(game.Setup())
}

func (s *Screen) Commands() []ui.Command {
	return s.FormCommands(s)
}

func (s *Screen) Draw(f *ui.Frame) { s.DrawForm(f, s.Phrase(s.game.About().Title)) }
