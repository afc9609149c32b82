package catalog

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/table"
)

// WarName is the four-state war's name in a set-up.
const WarName = "war"

var warEntry = Entry{
	Name: WarName, Summary: i18n.N("play the four-state war"), HostSummary: i18n.N("play the war, with every seat but 0 open to the network"),
	Options: warOptions, Rated: ratedWar, DefaultLayout: fourstate.DefaultLayout().String(),
	Resign: "surrender", PlainOutcome: fourstate.Moves.String(), CutMove: cutWarMove,
	LikeMoves: func(line string, _ []string) bool { return likeWarMove.MatchString(line) },
	HalfMove: func(line string) bool {
		const move = "(0,0,0) (0,0,0)"
		whole := shape(strings.TrimSpace(line)) == move
		return !whole && IsStartOf(line, move+" moves", move+" wins", move+" loses", move+" both")
	},
	open: func(setup table.Setup) (table.Game, error) {
		rules, err := WarRules(setup)
		if by := setup.Options[setBy]; err == nil && by != "" && by != hand {
			err = errSetBy.With(text.Quote(by))
		}
		return warGame{rules, ByHand(setup)}, err
	},
}

var warOptions = []Option{
	{Name: "rules", Usage: i18n.N("the rule `SET`: classic or modern (classic)")},
	{Name: "house", IsList: true, Usage: i18n.N("house rules, as `A,B`: no-front-bomb, three-bombs, allies-see, defeated-blind, open, quiet-limit=N")},
	{Name: "players", Switch: "two", On: "2", Off: "4", OnForLayouts: []int{0, 2}, Usage: i18n.N("two players: seat 0 against seat 2")},
	{Name: "first", Usage: i18n.N("the `SEAT` that moves first (0)")},
	{Name: setBy},
}

// WarRules reads the options rules, house, players and first.
func WarRules(setup table.Setup) (rules fourstate.Rules, err error) {
	if err := checkOptions(setup, warOptions); err != nil {
		return rules, err
	}
	option := func(name, otherwise string) string { return text.Fold(cmp.Or(setup.Options[name], otherwise)) }
	set, players, first := option("rules", "classic"), option("players", "4"), option("first", "0")
	rules.Modern, rules.Two = set == "modern", players == "2"
	if !rules.Modern && set != "classic" {
		return rules, errRules.With(text.Quote(set))
	}
	if !rules.Two && players != "4" {
		return rules, errPlayers.With(text.Quote(players))
	}
	if rules.House, err = fourstate.ParseHouse(option("house", "")); err != nil {
		return rules, err
	}
	seat, err := strconv.ParseInt(first, 10, 8)
	if err != nil {
		return rules, fourstate.ErrSeat.With(text.Quote(first))
	}
	rules.First = fourstate.Seat(seat)
	return rules, rules.Check()
}

var likeWarMove = regexp.MustCompile(`^[(\[]?\s*\d\s*[,.]\s*\d\s*[,.]\s*\d|^\(\d,`)

// cutWarMove takes all up to the second closing bracket, and the outcome if one follows.
// Marks that stand between the move and its outcome are left at the start of rest.
func cutWarMove(line string) (step table.Step, rest string, found bool) {
	if !strings.HasPrefix(line, "(") {
		return step, line, false
	}
	end := len(line)
	if first := strings.IndexByte(line, ')') + 1; first > 0 {
		if second := strings.IndexByte(line[first:], ')') + 1; second > 0 {
			end = first + second
		}
	}
	step, rest = table.Step{Verb: table.Move, Move: line[:end]}, strings.TrimLeft(line[end:], Separators)
	marks, afterMarks := CutMarks(rest)
	afterWord := strings.TrimLeftFunc(afterMarks, unicode.IsLetter)
	word := afterMarks[:len(afterMarks)-len(afterWord)]
	if _, isOutcome := fourstate.ParseOutcome(word); isOutcome {
		step.Outcome = word
		rest = marks + strings.TrimLeft(afterWord, Separators)
	}
	return step, rest, true
}

// War returns the four-state war as a table plays it.
func War(rules fourstate.Rules) table.Game { return warGame{rules: rules} }

type warGame struct {
	rules  fourstate.Rules
	byHand bool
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
	if g.byHand {
		options[setBy] = hand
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
	if g.byHand {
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
	if g.byHand {
		return g.beginByHand(layouts)
	}
	var parsed [4]fourstate.Layout
	for _, s := range g.rules.Seats() {
		var err error
		if parsed[s], err = fourstate.ParseLayout(layouts[s]); err != nil {
			return nil, err
		}
		layouts[s] = parsed[s].String()
	}
	war, err := fourstate.New(g.rules, parsed)
	if err != nil {
		return nil, err
	}
	return &warMatch{war: *war, layouts: layouts}, nil
}

// WarFrom returns a match that goes on from any position, as a lesson needs. It has no layouts and no record.
func WarFrom(war fourstate.War) table.Match { return &warMatch{war: war} }

// Next passes the first move round.
func (g warGame) Next() (table.Game, bool) {
	g.rules.First = (g.rules.First + 4/fourstate.Seat(len(g.rules.Seats()))) % 4
	return War(g.rules), false
}

type warMatch struct {
	war     fourstate.War
	layouts [table.MaxSeats]string
	moves   int
	late    [table.MaxSeats]bool // the seat surrendered because its time ran out
}

func (m *warMatch) defeat(seat fourstate.Seat, cause fourstate.Cause) table.Defeat {
	if m.late[seat] {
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
		step = table.Step{Verb: table.Move, Seat: int(report.Seat), Move: report.Move.String(), Outcome: report.Outcome.String()}
	case step.Verb == table.Peace:
		err = m.war.MakePeace()
	case step.Seat < 0 || step.Seat >= table.MaxSeats:
		err = fourstate.ErrSeat.With(strconv.Itoa(step.Seat))
	case step.Verb == table.Surrender:
		report, err = m.war.Surrender(fourstate.Seat(step.Seat))
		m.late[step.Seat] = m.late[step.Seat] || err == nil && step.Outcome == table.TimedOut
	case step.Verb == table.Skip && step.Seat == int(m.war.Turn()):
		report, err = m.war.Skip()
	case step.Verb == table.Skip:
		err = errSkip.With(strconv.Itoa(step.Seat))
	default:
		err = table.ErrVerb.With(text.Quote(string(step.Verb)))
	}
	event := table.Event{Step: step}
	for s := range fourstate.Seat(4) {
		if report.Shown[s] != 0 {
			event.Shown = append(event.Shown, report.Shown[s].String())
		}
		if report.Defeats[s] != fourstate.NoCause {
			event.Defeats = append(event.Defeats, m.defeat(s, report.Defeats[s]))
		}
	}
	return event, err
}

// move plays a step, whose outcome must be true if it has one. Only a record's
// steps have: from a player, the refusal would be a way to scout.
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
		return fourstate.Report{}, errOutcome.With(move.String(), outcome, step.Outcome)
	}
	m.moves++
	return m.war.PlayListed(move), nil
}

func (m *warMatch) View(viewer int) table.View {
	seen := m.war.View(fourstate.Seat(viewer))
	v := table.View{Position: position(WarName, m.moves, m), Draw: seen.Draw().String(), Quiet: seen.Quiet()}
	v.Pieces = make([]table.Piece, 0, 100)
	seats := [...]int{0, 1, 2, 3}
	for p := range fourstate.Point(fourstate.Points) {
		if piece := seen.At(p); piece.Kind != fourstate.None {
			v.Pieces = append(v.Pieces, table.Piece{At: p.String(), Seat: &seats[piece.Seat], Kind: piece.Kind.Code()})
		}
	}
	for _, move := range seen.Legal() {
		v.Legal = append(v.Legal, move.String())
	}
	v.Layouts = map[int]string{}
	for _, s := range seen.Rules().Seats() {
		if m.war.Won(s) {
			v.Winners = append(v.Winners, int(s))
		}
		if cause := seen.Defeat(s); cause != fourstate.NoCause {
			v.Defeats = append(v.Defeats, m.defeat(s, cause))
		}
		if m.war.Sees(seen.Viewer(), s) {
			v.Layouts[int(s)] = m.layouts[s]
		}
	}
	return v
}
