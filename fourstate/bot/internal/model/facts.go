package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// Facts are what a move does, as its player sees it.
type Facts struct {
	Kind   kind
	Target Odds  // all zero if it attacks nothing
	Beats  int32 // the odds that it wins the fight

	EndsWar, StopsRaid, HelpsAlly, Escapes, Covers, Threatens, Shelters, Advances bool
}

// Facts describes one of the moves that were last looked at.
func (m *Mind) Facts(move fourstate.Move) Facts {
	const serious = 10 // of worth
	s, from, to := &m.survey, move.From, move.To
	k, around := s.units[from].kind, s.seesPast(to, from).Without(from)
	f := Facts{Kind: k, StopsRaid: s.hinders(move, self), HelpsAlly: s.hinders(move, ally), Shelters: s.safe.Has(to)}
	if id, attacks := s.On(to); attacks {
		f.Target = *s.odds(to)
		for defender, odds := range f.Target {
			f.Beats += int32(odds) * int32(one(s.rules.Fight(k, kind(defender)) == fourstate.Wins))
		}
		f.EndsWar = s.belief.kinds[id] == only(fourstate.Colours) && s.enemies == s.held[id.Field()]
	}
	risk, _ := s.riskFrom(around.And(s.raiders), k)
	f.Escapes = s.units[from].peril-risk*int32(one(!f.Shelters)) >= serious
	for p := range around.All {
		f.Covers = f.Covers || s.friends.Has(p) && s.units[p].peril >= serious && !s.sees[from].Has(p)
		f.Threatens = f.Threatens || s.enemies.Minus(s.safe).Has(p) && s.units[p].gain[k] >= serious
	}
	for _, role := range [...]int{nextEnemy, lastEnemy} {
		f.Advances = f.Advances || s.colours[role][to] < s.colours[role][from] && !s.rules.Allied(s.me, seat(to.Field()))
	}
	return f
}

// hinders reports whether a move attacks a raider who is near a role's COLOURS, or gets in its way.
func (s *survey) hinders(m fourstate.Move, role int) bool {
	const near = 3
	chase := &s.chase[role/2]
	return s.raid[role] <= near && (chase[m.To] == 0 || m.To.Field() == int(s.seats[role]) &&
		s.on[m.To] == nobody && int(chase[m.To]+s.colours[role][m.To]) <= s.raid[role]+1 && int(s.colours[role][m.To]) <= s.raid[role])
}

// Steer changes the logits of the moves that were last looked at, to favour those that bear on a seat's field.
func (m *Mind) Steer(logits []int32, field seat) []int32 {
	s := &m.survey
	for role, owner := range s.seats {
		if owner != field || !s.Fights(owner) {
			continue
		}
		for i, move := range m.moves {
			logits[i] += s.pull(move, role) * nn.One
		}
	}
	return logits
}

func (s *survey) pull(m fourstate.Move, role int) int32 {
	field := s.fields[s.seats[role]]
	pull := 2 * (one(field.Has(m.To)) - one(field.Has(m.From)))
	if hostile := role%2 == 1; hostile || !field.Has(m.To) {
		pull += min(max(int(s.colours[role][m.From])-int(s.colours[role][m.To]), -1), 1)
	}
	if s.on[m.To] != nobody {
		pull += 2*one(field.Has(m.To) || s.held[s.seats[role]].Has(m.To)) - 1
	}
	return int32(pull)
}
