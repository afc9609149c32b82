package catalog

import (
	"cmp"
	"strconv"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/table"
)

// WarName is the four-state war's name in a set-up.
const WarName = "war"

var warEntry = Entry{
	Name:           WarName,
	Summary:        i18n.N("play the four-state war"),
	HostSummary:    i18n.N("play the war, with every seat but 0 open to the network"),
	Options:        warOptions,
	DefaultLayout:  fourstate.DefaultLayout().String(),
	Rated:          ratedWar,
	ResignWord:     "surrender",
	DefaultOutcome: fourstate.Moves.String(),
	CutMove:        cutWarMove,
	LooksLikeMoves: looksLikeWarMoves,
	IsPartialMove:  isPartialWarMove,
	open:           openWar,
}

var warOptions = []Option{
	{Name: "rules", Usage: i18n.N("the rule `SET`: classic or modern (classic)")},
	{
		Name: "house", IsList: true,
		Usage: i18n.N("house rules, as `A,B`: no-front-bomb, three-bombs, allies-see, defeated-blind, open, " +
			"quiet-limit=N"),
	},
	{
		Name: "players", Switch: "two", On: "2", Off: "4", ImpliedBySeats: []int{0, 2},
		Usage: i18n.N("two players: seat 0 against seat 2"),
	},
	{Name: "first", Usage: i18n.N("the `SEAT` that moves first (0)")},
	{Name: positionSourceOption},
}

func openWar(setup table.Setup) (table.Game, error) {
	rules, err := WarRules(setup)
	game := warGame{rules: rules, isCustom: IsCustomPosition(setup)}
	if err != nil {
		return game, err
	}
	if value := setup.Options[positionSourceOption]; value != "" && value != customPositionSource {
		return game, errBadSetBy.With(text.Quote(value))
	}
	return game, nil
}

// WarRules parses a setup's options "rules", "house", "players" and "first".
func WarRules(setup table.Setup) (rules fourstate.Rules, err error) {
	if err := checkOptions(setup, warOptions); err != nil {
		return rules, err
	}
	option := func(name, fallback string) string { return text.Fold(cmp.Or(setup.Options[name], fallback)) }
	ruleSet := option("rules", "classic")
	players := option("players", "4")
	first := option("first", "0")
	rules.Modern = ruleSet == "modern"
	rules.Two = players == "2"
	if !rules.Modern && ruleSet != "classic" {
		return rules, errUnknownRuleSet.With(text.Quote(ruleSet))
	}
	if !rules.Two && players != "4" {
		return rules, errPlayerCount.With(text.Quote(players))
	}
	rules.House, err = fourstate.ParseHouse(option("house", ""))
	if err != nil {
		return rules, err
	}
	seat, err := strconv.ParseInt(first, 10, 8)
	if err != nil {
		return rules, fourstate.ErrSeat.With(text.Quote(first))
	}
	rules.First = fourstate.Seat(seat)
	return rules, rules.Check()
}

// War returns a four-state war for a table.
func War(rules fourstate.Rules) table.Game { return warGame{rules: rules} }

// warGame implements [table.Game].
type warGame struct {
	rules    fourstate.Rules
	isCustom bool // The war starts from a custom position. See war_custom.go.
}

func (g warGame) Setup() table.Setup {
	options := map[string]string{"rules": "classic", "first": strconv.Itoa(int(g.rules.First))}
	if g.rules.Modern {
		options["rules"] = "modern"
	}
	if g.rules.Two {
		options["players"] = "2"
	}
	if house := g.rules.House.String(); house != "" {
		options["house"] = house
	}
	if g.isCustom {
		options[positionSourceOption] = customPositionSource
	}
	return table.Setup{Game: WarName, Options: options}
}

func (g warGame) Traits() table.Traits {
	traits := table.Traits{Deploys: true, Secrets: true, Peace: true, QuitOnTurn: true, Passes: true}
	if !g.rules.Two {
		traits.Allies = map[int]int{0: 2, 1: 3, 2: 0, 3: 1}
	}
	for _, s := range g.rules.Seats() {
		traits.Seats = append(traits.Seats, int(s))
	}
	return traits
}

func (g warGame) CheckLayout(seat int, layout string, finished bool) (string, error) {
	if g.isCustom {
		return g.checkArmy(seat, layout)
	}
	l, err := fourstate.ParseLayout(layout)
	if err != nil {
		return "", err
	}
	if finished {
		return l.String(), g.rules.CheckLayout(fourstate.Seat(seat), l)
	}
	return l.String(), g.rules.CheckDraft(fourstate.Seat(seat), l)
}

func (g warGame) Begin(layouts [table.MaxSeats]string) (table.Match, error) {
	if g.isCustom {
		return g.beginCustom(layouts)
	}
	var parsed [table.MaxSeats]fourstate.Layout
	for _, s := range g.rules.Seats() {
		layout, err := fourstate.ParseLayout(layouts[s])
		if err != nil {
			return nil, err
		}
		parsed[s] = layout
		layouts[s] = layout.String()
	}
	war, err := fourstate.New(g.rules, parsed)
	if err != nil {
		return nil, err
	}
	return &warMatch{war: *war, layouts: layouts}, nil
}

// WarFrom returns a match that starts from any position. It has no layouts and no record.
func WarFrom(war fourstate.War) table.Match { return &warMatch{war: war} }

// Next returns the next war of a sitting, in which the next seat moves first. The players keep their seats. It starts
// from ordinary layouts, even if this war started from a custom position.
func (g warGame) Next() (next table.Game, swap bool) {
	seatGap := fourstate.Seat(table.MaxSeats / len(g.rules.Seats()))
	g.rules.First = (g.rules.First + seatGap) % table.MaxSeats
	return War(g.rules), false
}

// warMatch implements [table.Match].
type warMatch struct {
	war      fourstate.War
	layouts  [table.MaxSeats]string
	moves    int
	timedOut [table.MaxSeats]bool // The seat surrendered because its time ran out.
}

func (m *warMatch) defeat(seat fourstate.Seat, cause fourstate.Cause) table.Defeat {
	if m.timedOut[seat] {
		return table.Defeat{Seat: int(seat), Cause: table.TimedOut}
	}
	return table.Defeat{Seat: int(seat), Cause: cause.String()}
}

func (m *warMatch) Turn() (int, bool)  { return int(m.war.Turn()), !m.war.Over() }
func (m *warMatch) Stuck() bool        { return m.war.Stuck() }
func (m *warMatch) Clone() table.Match { return new(*m) }

func (m *warMatch) Defeated(seat int) bool {
	return m.war.Defeat(fourstate.Seat(seat)) != fourstate.NoCause
}

func (m *warMatch) Apply(step table.Step) (table.Event, error) {
	var report fourstate.Report
	var err error
	switch {
	case m.war.Over():
		err = fourstate.ErrOver
	case step.Verb == table.Move:
		report, err = m.move(step)
		step = table.Step{
			Verb: table.Move, Seat: int(report.Seat), Move: report.Move.String(), Outcome: report.Outcome.String(),
		}
	case step.Verb == table.Peace:
		err = m.war.MakePeace()
	case step.Seat < 0 || step.Seat >= table.MaxSeats:
		err = fourstate.ErrSeat.With(strconv.Itoa(step.Seat))
	case step.Verb == table.Surrender:
		report, err = m.war.Surrender(fourstate.Seat(step.Seat))
		if err == nil && step.Outcome == table.TimedOut {
			m.timedOut[step.Seat] = true
		}
	case step.Verb == table.Skip && step.Seat == int(m.war.Turn()):
		report, err = m.war.Skip()
	case step.Verb == table.Skip:
		err = errSkipOutOfTurn.With(strconv.Itoa(step.Seat))
	default:
		err = table.ErrVerb.With(text.Quote(string(step.Verb)))
	}
	return m.eventOf(step, report), err
}

// eventOf returns a step together with what it made public.
func (m *warMatch) eventOf(step table.Step, report fourstate.Report) table.Event {
	event := table.Event{Step: step}
	for s := range fourstate.Seat(table.MaxSeats) {
		if report.Shown[s] != 0 { // Point 0 means that the seat's COLOURS were not revealed.
			event.Shown = append(event.Shown, report.Shown[s].String())
		}
		if report.Defeats[s] != fourstate.NoCause {
			event.Defeats = append(event.Defeats, m.defeat(s, report.Defeats[s]))
		}
	}
	return event
}

// move plays a move. If the step states an outcome, that must be the true one. Only steps from a record may state
// one, because a player could use the refusal to learn a hidden rank.
func (m *warMatch) move(step table.Step) (fourstate.Report, error) {
	move, err := fourstate.ParseMove(step.Move)
	if err != nil {
		return fourstate.Report{}, err
	}
	if err := m.war.CheckMove(m.war.Turn(), move); err != nil {
		return fourstate.Report{}, err
	}
	outcome := m.war.Rules().Fight(m.war.At(move.From).Kind, m.war.At(move.To).Kind).String()
	if step.Outcome != "" && step.Outcome != outcome {
		return fourstate.Report{}, errWrongOutcome.With(move.String(), outcome, step.Outcome)
	}
	m.moves++
	return m.war.PlayListed(move), nil
}

func (m *warMatch) View(viewer int) table.View {
	view := m.war.View(fourstate.Seat(viewer))
	v := table.View{Position: basePosition(WarName, m.moves, m), Draw: view.Draw().String(), Quiet: view.Quiet()}
	const maxPieces = 100
	v.Pieces = make([]table.Piece, 0, maxPieces)
	seats := [...]int{0, 1, 2, 3} // The pieces point into this array, which saves an allocation for each.
	for p := range fourstate.Point(fourstate.Points) {
		if piece := view.At(p); piece.Kind != fourstate.None {
			v.Pieces = append(v.Pieces, table.Piece{At: p.String(), Seat: &seats[piece.Seat], Kind: piece.Kind.Code()})
		}
	}
	for _, move := range view.Legal() {
		v.Legal = append(v.Legal, move.String())
	}
	v.Layouts = map[int]string{}
	for _, s := range view.Rules().Seats() {
		if m.war.Won(s) {
			v.Winners = append(v.Winners, int(s))
		}
		if cause := view.Defeat(s); cause != fourstate.NoCause {
			v.Defeats = append(v.Defeats, m.defeat(s, cause))
		}
		if m.war.Sees(view.Viewer(), s) {
			v.Layouts[int(s)] = m.layouts[s]
		}
	}
	return v
}
