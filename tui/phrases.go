package tui

import (
	"strings"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

func (a *app) gameName(game string) string {
	if game == games.JadeName {
		return a.T("JADE")
	}
	return a.T("FOUR-STATE WAR")
}

func (a *app) roleName(role jade.Role) string {
	if role == jade.Cross {
		return a.T("Cross")
	}
	return a.T("Parallel")
}

func (a *app) kindName(kind fourstate.Kind) string { return a.Phrase(kind.String()) }

// namesOf lists the players in some seats.
func (a *app) namesOf(s *table.State, seats []int) string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = s.Player(seat).Name
	}
	if last := len(names) - 1; last > 0 {
		return a.T("%s and %s", strings.Join(names[:last], a.T(", ")), names[last])
	}
	return strings.Join(names, "")
}

// rulesOf sums up a game's options.
func (a *app) rulesOf(setup table.Setup) string {
	if setup.Game == games.JadeName {
		return setup.Options["size"]
	}
	rules, _ := games.WarRules(setup)
	parts := []string{a.T("classic")}
	if rules.Modern {
		parts[0] = a.T("modern")
	}
	if rules.Two {
		parts = append(parts, a.T("two players"))
	}
	if house := rules.House.String(); house != "" {
		parts = append(parts, strings.Split(house, ",")...)
	}
	return strings.Join(parts, ", ")
}

// result says who won a game that is over.
func (a *app) result(s *table.State) string {
	switch winners := s.View.Winners; {
	case len(winners) == 0:
		return a.T("A draw")
	case s.Setup.Game == games.JadeName:
		return a.T("%s wins", a.roleName(jade.Role(winners[0])))
	case len(winners) == 1:
		return a.T("%s wins", a.namesOf(s, winners))
	default:
		return a.T("%s win", a.namesOf(s, winners))
	}
}

// reason says why a game is over.
func (a *app) reason(s *table.State) string {
	v := s.View
	switch draw := fourstate.ParseCause(v.Draw); {
	case draw == fourstate.Peace:
		return a.T("all agreed to PEACE")
	case draw == fourstate.Quiet:
		return a.T("%d moves in a row had no fight", v.Quiet)
	case len(v.Defeats) == 0 && len(v.Winners) == 1 && v.Winners[0] == int(jade.Cross):
		return a.T("one chain touches all four sides")
	case len(v.Defeats) == 0:
		return a.T("an x chain and an o chain join the same two sides")
	}
	var reasons []string
	for _, d := range v.Defeats {
		if len(v.Winners) > 0 && d.Seat != v.Winners[0] && d.Seat != v.Winners[len(v.Winners)-1] {
			reasons = append(reasons, a.defeat(s, d))
		}
	}
	return strings.Join(reasons, a.T(", "))
}

func (a *app) defeat(s *table.State, d table.Defeat) string {
	name := s.Player(d.Seat).Name
	switch cause := fourstate.ParseCause(d.Cause); {
	case cause == fourstate.Captured:
		return a.T("%s lost the COLOURS", name)
	case cause == fourstate.WalledIn:
		return a.T("%s can move no more", name)
	case cause == fourstate.TimedOut && s.Setup.Game == games.JadeName:
		return a.T("%s ran out of time", name)
	case cause == fourstate.TimedOut:
		return a.T("%s missed five turns", name)
	case s.Setup.Game == games.JadeName:
		return a.T("%s resigned", name)
	}
	return a.T("%s surrendered", name)
}

// ending is the whole sentence for a game that is over.
func (a *app) ending(s *table.State) string { return a.T("%s: %s.", a.result(s), a.reason(s)) }

func (a *app) outcomeName(outcome fourstate.Outcome) string {
	return [...]string{a.T("moves"), a.T("wins"), a.T("loses"), a.T("both")}[outcome]
}

// question words what is being asked.
func (a *app) question(s *table.State) (title, text string) {
	q := s.Question
	asker, about := s.Player(q.By).Name, s.Player(q.About).Name
	switch q.Verb {
	case table.Peace:
		return a.T("PEACE"), a.T("%s asks for PEACE. End the war with no winner?", asker)
	case table.Undo:
		return a.T("UNDO"), a.T("%s asks to take back a move. Allow it?", asker)
	case table.Pause:
		return a.T("PAUSE"), a.T("%s asks to stop the clock. Agree?", asker)
	case table.Forfeit:
		return a.T("SEAT"), a.T("%s asks that %s, who is away, surrender. Agree?", asker, about)
	case table.SeatBot:
		return a.T("SEAT"), a.T("%s asks to give the seat of %s to a bot. Agree?", asker, about)
	case table.Release:
		if s.Playing() && s.Setup.Game == games.WarName {
			return a.T("SEAT"), a.T("%s asks to open the seat of %s. Whoever takes it will see that army. Agree?", asker, about)
		}
		return a.T("SEAT"), a.T("%s asks to open the seat of %s to someone else. Agree?", asker, about)
	}
	return "?", a.T("%s asks for %s, which this jadewar does not know. Agree?", asker, q.Verb)
}

// tell words a notice, or returns "" for one that it does not know.
func (a *app) tell(s *table.State, n table.Notice) string {
	name := s.Player(n.Seat).Name
	switch n.Verb {
	case table.No:
		return a.T("%s said no.", name)
	case table.Release:
		return a.T("Seat %d is now open to someone else.", n.Seat)
	case table.SeatBot:
		return a.T("A bot now plays seat %d.", n.Seat)
	case table.Forfeit:
		return a.T("%s stayed away, and has surrendered.", name)
	case table.Claim:
		return a.T("%s has taken over the army in seat %d.", name, n.Seat)
	case table.Return:
		return a.T("%s is back.", name)
	}
	return ""
}

func (a *app) displayName(d table.Display) string {
	return map[table.Display]string{
		table.Here: a.T("this keyboard"), table.LAN: a.T("network guest"),
		table.BotEasy: a.T("easy bot"), table.BotNormal: a.T("normal bot"), table.BotHard: a.T("hard bot"),
	}[d]
}

func (a *app) shortName(game string) string {
	if game == games.JadeName {
		return a.T("Jade")
	}
	return a.T("war")
}

// sides lists the players, one side against the other.
func (a *app) sides(s *table.State) string {
	var sides [2][]string
	for i, p := range s.Players {
		sides[i%2] = append(sides[i%2], p.Name)
	}
	return a.T("%s v %s", strings.Join(sides[0], "+"), strings.Join(sides[1], "+"))
}

func (a *app) standing(s *table.State) string {
	switch {
	case s.View == nil:
		return a.T("deploying")
	case s.Over():
		return a.result(s)
	}
	return a.T("move %d", s.View.Moves)
}
