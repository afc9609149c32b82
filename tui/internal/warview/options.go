package warview

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/view"
)

// A preset is a usual set of rules, under the name that its players know.
type preset struct {
	name   string
	modern bool
	house  fourstate.House
}

var (
	presets = []preset{
		{name: i18n.N("x4war")},
		{name: i18n.N("QQ 四暗 (all hidden)"), modern: true},
		{name: i18n.N("QQ 双明 (allies see)"), modern: true, house: fourstate.House{AlliesSee: true}},
	}
	// customPreset stands for any rules that are not among the presets.
	customPreset = preset{name: i18n.N("your own rules")}
	// quietLimits are the numbers of moves without a fight that may end a war. With 0, the rules decide.
	quietLimits = []int{0, 20, 40, 71, 100, 200}
)

// options implements [view.Options].
type options struct {
	*boardui.Context
	rules fourstate.Rules
}

// NewOptions implements [view.Game]. A player who reads Chinese starts with the rules that they know from QQ.
func (Game) NewOptions(c *boardui.Context) view.Options {
	return &options{Context: c, rules: fourstate.Rules{Modern: c.InChinese}}
}

func (*options) SuitLevel(int, bool) {}

func (o *options) Adopt(setup table.Setup) { o.rules, _ = games.WarRules(setup) }
func (o *options) Game() table.Game        { return games.War(o.rules) }
func (o *options) MoreIsDefault() bool     { return o.preset() != customPreset && o.rules.First == 0 }
func (*options) Remark() string            { return "" }

func (o *options) SetPlayers(count int) {
	if count != 2 && count != table.MaxSeats {
		return
	}
	o.rules.Two = count == 2
	if !o.rules.Plays(o.rules.First) {
		o.rules.First = 0
	}
}

func (o *options) SeatLabel(seat int) string {
	if o.rules.Two {
		return o.T("Seat %d", seat)
	}
	return o.T("Seat %d", seat) + " " + Sign(o.rules, 0, fourstate.Seat(seat))
}

func (o *options) preset() preset {
	matches := func(p preset) bool { return p.modern == o.rules.Modern && p.house == o.rules.House }
	i := slices.IndexFunc(presets, matches)
	if i < 0 {
		return customPreset
	}
	return presets[i]
}

func (o *options) setPreset(p preset) {
	o.rules.Modern = p.modern
	o.rules.House = p.house
}

func (o *options) BasicRows() []component.FormRow {
	countName := func(count int) string {
		if count == 2 {
			return o.T("two")
		}
		return o.T("four")
	}
	players := component.DerivedChoice(len(o.rules.Seats()), []int{table.MaxSeats, 2}, countName, o.SetPlayers,
		view.FieldWidth, o.T("With four, seats 0 and 2 are allies against 1 and 3. With two, 0 fights 2."))
	presetName := func(p preset) string { return o.Translate(p.name) }
	way := component.DerivedChoice(o.preset(), presets, presetName, o.setPreset,
		view.FieldWidth, o.T("A usual set of rules. Each rule can be changed under More."))
	return []component.FormRow{
		component.NewFormRow(o.T("Players"), players),
		component.NewFormRow(o.T("Way to play"), way),
	}
}

func (o *options) MoreRows(name func(seat int) string, noDeductions *bool) []component.FormRow {
	rules := component.Toggle(&o.rules.Modern, o.T("classic"), o.T("modern"), view.FieldWidth,
		o.T("Classic is x4war's game of 1992. Modern is how it is played online."))
	seatName := func(seat fourstate.Seat) string { return name(int(seat)) }
	first := component.Choice(&o.rules.First, o.rules.Seats(), seatName, view.FieldWidth,
		o.T("Who moves first. It passes round after each war."))
	draw := component.Choice(&o.rules.House.QuietLimit, quietLimits, o.quietLimitName, view.FieldWidth,
		o.T("So many moves in a row with no fight end the war in a draw."))
	return append([]component.FormRow{
		component.NewFormRow(o.T("Rules"), rules),
		component.NewFormRow(o.T("First move"), first),
		component.NewFormRow(o.T("Draw after"), draw),
	}, o.houseRows(noDeductions)...)
}

func (o *options) quietLimitName(chosen int) string {
	limit := fourstate.Rules{Modern: o.rules.Modern, House: fourstate.House{QuietLimit: chosen}}.QuietLimit()
	if limit == 0 {
		return o.T("never")
	}
	return o.T("%d quiet moves", limit)
}

func (o *options) houseRows(noDeductions *bool) []component.FormRow {
	house := &o.rules.House
	row := func(on *bool, label, help string) component.FormRow {
		return component.NewFormRow("", component.TickBox(on, label, view.FieldWidth, help))
	}
	// classicRow returns the row for a rule that only the classic game can be played without.
	classicRow := func(on *bool, label, help string) component.FormRow {
		if o.rules.Modern {
			return row(new(true), label, o.T("The modern rules always have this."))
		}
		return row(on, label, help)
	}
	rows := []component.FormRow{
		classicRow(&house.NoFrontBomb, o.T("no front bomb"), o.T("No bomb may be deployed in the front row.")),
		row(&house.ThreeBombs, o.T("three bombs"),
			o.T("A third bomb. One piece other than the flag stays in the RIP.")),
		row(&house.AlliesSee, o.T("allies see"), o.T("Allies see each other's pieces.")),
		classicRow(&house.DefeatedBlind, o.T("defeated blind"), o.T("A defeated player sees no more than before.")),
		row(&house.Open, o.T("all face up"), o.T("Everyone sees every piece.")),
		row(noDeductions, o.T("no deductions"), o.T("Nobody is shown what a face-down piece can be.")),
	}
	rows[0].Label = o.T("House rules")
	return rows
}

func (o *options) DrawPreview(f *boardui.Frame, players []table.Player) {
	s := &scene{view: sample(o.rules), names: namesFor(o.Context)}
	for _, player := range players {
		s.inks[player.Seat] = f.Seat(player.Seat, player.Colour)
	}
	s.drawPicture(f, f.Bounds())
}
