// Package setup is where a game is set up.
package setup

import (
	"cmp"
	"image"
	"slices"

	"jadewar/internal/game/record"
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
	clock   string
	fair    bool
	ownName string // that the settings gave a lone player in the last sitting, and will give again
	seats   [table.MaxSeats]entrant
}

// An entrant is who is to play in a seat.
type entrant struct {
	name    *ui.Input
	colour  string
	display table.Display
	wins    int
}

// New returns the screen for a game, as it was last set up. It starts its sittings with open.
func New(c screen.Context, game view.Game, last backend.Plan, open func(backend.Plan) (*backend.Sitting, error)) *Screen {
	s := &Screen{Context: c, game: game, options: game.NewOptions(c.Context), open: open}
	s.Form = ui.NewForm(c.Context, s.rows)
	for seat := range s.seats {
		s.seat(table.Player{Seat: seat, Display: table.Here})
	}
	if _, err := games.Open(last.Setup); err != nil || last.Setup.Game != game.About().Name {
		return s
	}
	s.options.Adopt(last.Setup)
	s.plan, s.clock, s.fair = last, record.FormatClock(last.Clock, last.Terms), last.Terms.Strict
	for _, p := range last.Players {
		if p.Seat >= 0 && p.Seat < len(s.seats) && slices.Contains(displays, p.Display) && slices.Contains(colourNames, p.Colour) {
			p.Wins = 0
			s.seat(p)
		}
	}
	// After a war of two against a bot, one of four has bots in the other seats too.
	if n := len(last.Players); n > 0 && last.Players[n-1].Display.IsBot() {
		for seat := range s.seats {
			if !slices.ContainsFunc(last.Players, func(p table.Player) bool { return p.Seat == seat }) {
				s.seats[seat].display = last.Players[n-1].Display
			}
		}
	}
	return s
}

func (s *Screen) seat(p table.Player) {
	_, unnamed := view.DefaultNumber(p.Name)
	s.seats[p.Seat] = entrant{ui.NewInput(ui.Pick(unnamed, "", table.CleanName(p.Name)), table.MaxName), p.Colour, p.Display, p.Wins}
}

// Open shows the screen.
func (s *Screen) Open(forGuests bool) {
	if forGuests {
		s.others(table.LAN)
	}
	s.Push(s)
}

// StartAgainstBots starts a game without showing the screen. The bots are of the level last played, or else normal.
func (s *Screen) StartAgainstBots() {
	level := table.BotNormal
	for _, seat := range s.options.Game().Traits().Seats {
		level = ui.Pick(s.seats[seat].display.IsBot(), s.seats[seat].display, level)
	}
	s.others(level)
	s.start()
}

// own returns the first seat that is played here.
func (s *Screen) own() int {
	seats := s.options.Game().Traits().Seats
	return seats[max(slices.IndexFunc(seats, func(seat int) bool { return s.seats[seat].display == table.Here }), 0)]
}

// others gives every seat but the player's own to one kind of player.
func (s *Screen) others(display table.Display) {
	own := s.own()
	for seat := range s.seats {
		e := &s.seats[seat]
		if seat != own && e.display != display {
			s.seat(table.Player{Seat: seat, Colour: e.colour, Display: display})
		}
	}
	s.seats[own].display = table.Here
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

// player returns who is to play in a seat. The player's own takes the name from the settings, unless somebody has it.
func (s *Screen) player(seat int) table.Player {
	e, name := s.seats[seat], s.Settings().Name
	if seat != s.own() || e.display != table.Here || slices.ContainsFunc(s.seats[:], func(e entrant) bool { return e.name.Value() == name }) {
		name = ""
	}
	name = cmp.Or(table.CleanName(e.name.Value()), name, ui.Pick(e.display.IsBot(), table.BotName, table.DefaultName)(seat))
	return table.Player{Seat: seat, Name: name, Colour: e.colour, Display: e.display, Wins: e.wins}
}

func (s *Screen) players() (all []table.Player) {
	for _, seat := range s.options.Game().Traits().Seats {
		all = append(all, s.player(seat))
	}
	return all
}

// alone reports whether just one seat is played at this keyboard.
func (s *Screen) alone() bool {
	return len(slices.DeleteFunc(s.players(), func(p table.Player) bool { return p.Display != table.Here })) == 1
}

// shownName returns what a seat's player will be called on the board.
func (s *Screen) shownName(seat int) string {
	state := table.State{Players: view.Named(s.Context.Context, s.players(), ui.Pick(s.alone(), s.own(), view.Nobody))}
	return state.Player(seat).Name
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
	var terms table.Sitting
	_ = record.SetClock(&terms, cmp.Or(s.clock, "0"))
	_ = record.SetTerms(&terms.Terms, ui.Pick(s.fair && s.hasGuests(), "all", "none"))
	s.plan.Setup, s.plan.Players, s.plan.Clock, s.plan.Terms = s.options.Game().Setup(), s.players(), terms.Clock, terms.Terms
	s.ownName = ui.Pick(s.alone() && s.seats[s.own()].name.Value() == "", s.player(s.own()).Name, "")
	sitting, err := s.open(s.plan)
	s.Refuse(err)
	if err == nil {
		s.Go.Play(sitting, s.resume)
	}
}

// resume takes the score and the seats from a sitting that has ended, ready for the next game.
func (s *Screen) resume(last *table.State) {
	for _, p := range last.Players {
		if s.seat(p); p.Name == s.ownName {
			s.seats[p.Seat].name.Reset()
		}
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

// Draw puts a picture of the game in whatever room the form leaves.
func (s *Screen) Draw(f *ui.Frame) {
	const formRows, leastPicture = 22, 36
	form, picture := f.Body(), image.Rectangle{}
	if form.Dx() >= ui.MinWidth+leastPicture {
		form.Max.X = max(ui.MinWidth, form.Dx()*9/20)
		picture = image.Rect(form.Max.X, 1, f.Width-2, form.Max.Y-1)
	} else if form.Dy() >= formRows+10 {
		picture, form.Max.Y = image.Rect(2, formRows, f.Width-2, form.Max.Y), formRows
	}
	s.DrawForm(f, form, s.Translate(s.game.About().Title))
	if !picture.Empty() {
		s.game.DrawPicture(s.Context.Context, f, f.Card(picture, "", ""), nil)
	}
}
