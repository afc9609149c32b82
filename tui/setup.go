package tui

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"jadewar/fourstate"
	"jadewar/internal/words"
	"jadewar/jade"
	"jadewar/jade/bot"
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

func (s *setup) rows() []formRow {
	swap, options := s.T("SWAP PARTNERS"), s.warRows
	if s.game == games.JadeName {
		options = s.jadeRows
	}
	seats := s.chosen().Traits().Seats
	if len(seats) == 2 {
		swap = s.T("SWAP SEATS")
	}
	rows := []formRow{{fields: []field{
		pushButton(s.T("START"), s.T("Start with these choices."), s.start),
		pushButton(s.T("AGAINST BOTS"), s.T("Start at once, with bots in the other seats."), s.playBots),
		pushButton(swap, s.T("Change who sits where."), s.swap),
		pushButton(s.T("BACK"), s.T("Go back to the menu."), func() { s.pop(s) }),
	}}, {}}
	if s.game == games.WarName {
		rows = append(rows, formRow{label: s.T("Players"), fields: []field{choice(&s.war.Two, bothWays, either(s.T("four"), s.T("two")), 16,
			s.T("With four, seats 0 and 2 are allies against 1 and 3. With two, 0 fights 2."))}})
	}
	for _, seat := range seats {
		rows = append(rows, s.seatRow(seat))
	}
	clocks := []time.Duration{0, 15 * time.Second, 30 * time.Second, time.Minute, 2 * time.Minute, 5 * time.Minute}
	clock := choice(&s.plan.Clock, clocks, func(d time.Duration) string {
		if d == 0 {
			return s.T("none")
		}
		return s.T("%d s a move", int(d.Seconds()))
	}, 22, s.T("Time for each move. Running out loses at Jade, and skips a turn in the war."))
	rows = slices.Concat(rows, []formRow{{}}, options(), []formRow{{label: s.T("Clock"), fields: []field{clock}}})
	if s.hasGuests() {
		rows = append(rows, formRow{label: s.T("Guests"), fields: []field{
			tickBox(&s.plan.SSH, s.T("may come by ssh"), 30, s.T("Guests then need only ssh and the join code.")),
		}})
	}
	return rows
}

var colourNames = []string{
	"", words.N("red"), words.N("orange"), words.N("gold"), words.N("green"), words.N("turquoise"),
	words.N("royalblue"), words.N("orchid"), words.N("pink"), words.N("white"),
}

// isStandIn reports whether a name is one that nobody chose.
func isStandIn(name string) bool {
	for seat := range table.MaxSeats {
		if name == table.DefaultName(seat) || name == table.BotName(seat) {
			return true
		}
	}
	return false
}

func (s *setup) seatRow(seat int) formRow {
	e := &s.seats[seat]
	colour := choice(&e.colour, colourNames, func(name string) string { return cmp.Or(s.Phrase(name), s.T("usual")) },
		13, s.T("The colour of this player's name and pieces."))
	colour.style = s.frame.ink(s.game, s.player(seat)).Face
	line := formRow{label: s.T("Seat %d", seat), fields: []field{
		{width: 16, text: e.name, standIn: isStandIn(e.name.Value()), help: s.T("Type this player's name.")},
		colour,
		choice(&e.display, displays, s.displayName, 18, s.T("Who plays this seat.")),
	}}
	switch {
	case s.game == games.JadeName:
		line.label = s.roleName(jade.Role(seat))
	case !s.war.Two:
		line.label = s.T("Seat %d", seat) + " " + [...]string{"△", "◀", "▽", "▶"}[seat]
	}
	if len(s.score) > 0 {
		line.note = s.T("%d won", s.score[s.player(seat).Name])
	}
	return line
}

var displays = []table.Display{table.Here, table.BotEasy, table.BotNormal, table.BotHard, table.LAN}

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

func (a *app) displayName(d table.Display) string {
	return map[table.Display]string{
		table.Here: a.T("this keyboard"), table.LAN: a.T("network guest"),
		table.BotEasy: a.T("easy bot"), table.BotNormal: a.T("normal bot"), table.BotHard: a.T("hard bot"),
	}[d]
}

func (s *setup) jadeRows() []formRow {
	var sides []int
	for side := jade.MinSide; side <= jade.MaxSide; side++ {
		sides = append(sides, side)
	}
	help := s.T("A square board favours Cross. A longer one helps Parallel.")
	lean := s.T("fairness not measured")
	if share, measured := bot.Lean(s.jade.Size); measured {
		lean = s.T("Cross wins %.0f%% of bots' games", 100*share)
	}
	return []formRow{
		{label: s.T("Rows"), note: lean, fields: []field{choice(&s.jade.Size.Rows, sides, strconv.Itoa, 22, help)}},
		{label: s.T("Columns"), fields: []field{choice(&s.jade.Size.Cols, sides, strconv.Itoa, 22, help)}},
		{label: s.T("First move"), fields: []field{
			choice(&s.jade.First, []jade.Role{jade.Cross, jade.Parallel}, s.roleName, 22, s.T("Who moves first.")),
		}},
	}
}

func (s *setup) warRows() []formRow {
	house := &s.war.House
	tick := func(on *bool, label, help string) field { return tickBox(on, label, 19, help) }
	return []formRow{
		{label: s.T("Rules"), fields: []field{choice(&s.war.Modern, bothWays, either(s.T("classic"), s.T("modern")), 22,
			s.T("Classic is x4war's game of 1992. Modern is how it is played online."))}},
		{label: s.T("First move"), fields: []field{choice(&s.war.First, s.war.Seats(),
			func(seat fourstate.Seat) string { return s.player(int(seat)).Name }, 22, s.T("Who moves first. It passes round after each war."))}},
		{label: s.T("House rules"), fields: []field{
			tick(&house.NoFrontBomb, s.T("no front BOMB"), s.T("No BOMB may be deployed in the front row.")),
			tick(&house.ThreeBombs, s.T("three BOMBs"), s.T("A third BOMB. One piece other than the COLOURS stays in the RIP.")),
			tick(&house.AlliesSee, s.T("allies see"), s.T("Allies see each other's pieces.")),
		}},
		{fields: []field{
			tick(&house.DefeatedBlind, s.T("defeated blind"), s.T("A defeated player sees no more than before.")),
			tick(&house.Open, s.T("all face up"), s.T("Everyone sees every piece.")),
			tick(&s.plan.NoDeductions, s.T("no deductions"), s.T("Nobody is shown what a face-down piece can be.")),
		}},
		{label: s.T("Draw after"), fields: []field{choice(&house.QuietLimit, []int{0, 20, 40, 71, 100, 200}, func(limit int) string {
			if limit = (fourstate.Rules{Modern: s.war.Modern, House: fourstate.House{QuietLimit: limit}}).QuietLimit(); limit == 0 {
				return s.T("never")
			}
			return s.T("%d quiet moves", limit)
		}, 22, s.T("So many moves in a row with no fight end the war in a draw."))}},
	}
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
