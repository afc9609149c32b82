package tui

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
)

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
	"", i18n.N("red"), i18n.N("orange"), i18n.N("gold"), i18n.N("green"), i18n.N("turquoise"),
	i18n.N("royalblue"), i18n.N("orchid"), i18n.N("pink"), i18n.N("white"),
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
