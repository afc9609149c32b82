package warview

import (
	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

type options struct {
	*ui.Context
	rules fourstate.Rules
}

// NewOptions starts those who read Chinese at the rules that they know from QQ.
func (Game) NewOptions(c *ui.Context) view.Options {
	return &options{Context: c, rules: fourstate.Rules{Modern: c.Chinese()}}
}

func (o *options) Adopt(setup table.Setup) { o.rules, _ = games.WarRules(setup) }

func (o *options) Game() table.Game {
	if !o.rules.Plays(o.rules.First) {
		o.rules.First = 0
	}
	return games.War(o.rules)
}

func (o *options) SeatLabel(seat int) string {
	return o.T("Seat %d", seat) + ui.Pick(o.rules.Two, "", " "+Sign(o.rules, 0, fourstate.Seat(seat)))
}

func (o *options) Rows(name func(seat int) string, noDeductions *bool) (above, below []ui.FormRow) {
	house := &o.rules.House
	tick := func(on *bool, label, help string) ui.Field {
		if o.rules.Modern && (on == &house.NoFrontBomb || on == &house.DefeatedBlind) {
			on, help = new(true), o.T("The modern rules always have this.")
		}
		return ui.TickBox(on, label, 19, help)
	}
	players := ui.Toggle(&o.rules.Two, o.T("four"), o.T("two"), 24, o.T("With four, seats 0 and 2 are allies against 1 and 3. With two, 0 fights 2."))
	return []ui.FormRow{{Label: o.T("Way to play"), Fields: []ui.Field{o.presetField()}}, {Label: o.T("Players"), Fields: []ui.Field{players}}}, []ui.FormRow{
		{Label: o.T("Rules"), Fields: []ui.Field{ui.Toggle(&o.rules.Modern, o.T("classic"), o.T("modern"), 24,
			o.T("Classic is x4war's game of 1992. Modern is how it is played online."))}},
		{Label: o.T("First move"), Fields: []ui.Field{ui.Choice(&o.rules.First, o.rules.Seats(),
			func(seat fourstate.Seat) string { return name(int(seat)) }, 24, o.T("Who moves first. It passes round after each war."))}},
		{Label: o.T("House rules"), Fields: []ui.Field{
			tick(&house.NoFrontBomb, o.T("no front BOMB"), o.T("No BOMB may be deployed in the front row.")),
			tick(&house.ThreeBombs, o.T("three BOMBs"), o.T("A third BOMB. One piece other than the COLOURS stays in the RIP.")),
			tick(&house.AlliesSee, o.T("allies see"), o.T("Allies see each other's pieces.")),
		}},
		{Fields: []ui.Field{
			tick(&house.DefeatedBlind, o.T("defeated blind"), o.T("A defeated player sees no more than before.")),
			tick(&house.Open, o.T("all face up"), o.T("Everyone sees every piece.")),
			tick(noDeductions, o.T("no deductions"), o.T("Nobody is shown what a face-down piece can be.")),
		}},
		{Label: o.T("Draw after"), Fields: []ui.Field{ui.Choice(&house.QuietLimit, []int{0, 20, 40, 71, 100, 200}, func(limit int) string {
			limit = fourstate.Rules{Modern: o.rules.Modern, House: fourstate.House{QuietLimit: limit}}.QuietLimit()
			if limit == 0 {
				return o.T("never")
			}
			return o.T("%d quiet moves", limit)
		}, 24, o.T("So many moves in a row with no fight end the war in a draw."))}},
	}
}

// presets are the usual sets of rules, by the names that their players know.
var presets = [...]struct {
	name  string
	rules fourstate.Rules
}{
	{i18n.N("x4war"), fourstate.Rules{}},
	{i18n.N("QQ 四暗 (all hidden)"), fourstate.Rules{Modern: true}},
	{i18n.N("QQ 双明 (allies see)"), fourstate.Rules{Modern: true, House: fourstate.House{AlliesSee: true}}},
}

func (o *options) presetField() ui.Field {
	chosen := -1
	for i, way := range presets {
		if way.rules.Modern == o.rules.Modern && way.rules.House == o.rules.House {
			chosen = i
		}
	}
	name := func(i int) string {
		if i < 0 {
			return o.T("your own rules")
		}
		return o.Translate(presets[i].name)
	}
	field := ui.Choice(&chosen, []int{0, 1, 2}, name, 24, o.T("A usual set of rules. The rows below change any of them."))
	turn := field.Turn
	field.Turn = func(by int) {
		turn(by)
		o.rules.Modern, o.rules.House = presets[chosen].rules.Modern, presets[chosen].rules.House
	}
	return field
}
