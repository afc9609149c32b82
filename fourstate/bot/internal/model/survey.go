package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// A unit is what a seat makes of one piece on the board. The arrays are by the kind that meets it, and only an enemy has them.
type unit struct {
	kind    kind  // its kind, or the middle of its odds
	worth   int32 // expected
	peril   int32 // for a friend: what the enemies in reach may cost it
	gain    [fourstate.Hidden]int16
	risk    [fourstate.Hidden]int16 // the loss to be expected if it attacks only when that pays
	greater [fourstate.Hidden]int16 // the odds that its rank is higher
}

// A survey is one seat's reading of a position, from which its moves are described.
type survey struct {
	*Board
	belief           *Belief
	me               seat
	seats            [4]seat // by role
	frame            frame
	friends, enemies points
	raiders          points // the enemies that may be able to move
	units            [fourstate.Points]unit
	strength         [4]int32                // by role
	shields          [fourstate.Points]int32 // the peril that a piece put on each point would screen off
	colours          [4]distances            // by role
	raider           [4]ID                   // by role: the nearest piece that is hostile to those COLOURS
	raid             [4]int                  // and how far it is
	chase            [2]distances            // to the raiders of the seat and of its ally
	hunts            [fourstate.Hidden]distances
	hunted           kinds // for which hunts are measured
}

func (s *survey) odds(p point) *Odds { return &s.belief.odds[s.on[p]] }

func (s *survey) read(b *Board, f *Belief) {
	s.Board, s.belief, s.me, s.seats = b, f, f.viewer, b.roles(f.viewer)
	s.frame = b.frame(s.me, f.coloursRight())
	s.friends, s.enemies = b.sides(s.me)
	s.hunted, s.strength = 0, [4]int32{}
	var mines, mobile points
	for role, owner := range s.seats {
		for p := range b.held[owner].All {
			odds := s.odds(p)
			s.readUnit(p, odds, role%2 == 1)
			s.strength[role] += s.units[p].worth
			if odds[fourstate.Mine] > nn.Certain*2/5 {
				mines = mines.With(p)
			}
			if odds[fourstate.Mine]+odds[fourstate.Colours] < nn.Certain*9/10 {
				mobile = mobile.With(p)
			}
		}
	}
	if b.rules.Modern {
		mobile = mobile.Minus(b.bases)
	}
	s.raiders = mobile.And(s.enemies)
	s.readPerils()
	s.readRaids(mines, mobile)
}

func (s *survey) readUnit(p point, odds *Odds, hostile bool) {
	u := &s.units[p]
	if can := s.belief.kinds[s.on[p]]; certain(can) && !hostile {
		u.kind, u.worth = lowest(can), worth[lowest(can)]
		return
	}
	var ranked, loot int32
	for k := fourstate.Sapper; k <= fourstate.Marshal; k++ {
		ranked, loot = ranked+int32(odds[k]), loot+int32(odds[k])*worth[k]
	}
	mine, bomb, colours := int32(odds[fourstate.Mine]), int32(odds[fourstate.Bomb]), int32(odds[fourstate.Colours])
	u.worth = (loot + mine*worth[fourstate.Mine] + bomb*worth[fourstate.Bomb]) >> 15
	u.kind = fourstate.Sapper
	for below := int32(odds[u.kind]); 2*below < ranked; below += int32(odds[u.kind]) {
		u.kind++
	}
	switch {
	case 2*bomb > nn.Certain:
		u.kind = fourstate.Bomb
	case 2*mine > nn.Certain:
		u.kind = fourstate.Mine
	case 3*colours > nn.Certain:
		u.kind = fourstate.Colours
	}
	if !hostile {
		return
	}
	won, greater := colours*worth[fourstate.Colours], ranked
	for k := fourstate.Sapper; k <= fourstate.Marshal; k++ {
		greater -= int32(odds[k])
		blast, trap := bomb*(worth[k]-worth[fourstate.Bomb]), mine*worth[k]
		if k == fourstate.Sapper {
			trap = -mine * worth[fourstate.Mine]
		}
		u.gain[k] = int16((won - greater*worth[k] - blast - trap) >> 15)
		u.risk[k], u.greater[k] = int16((greater*worth[k]+max(blast, 0))>>15), int16(greater)
		won += int32(odds[k]) * worth[k]
	}
	u.gain[fourstate.Bomb] = int16(u.worth + colours*worth[fourstate.Colours]>>15 - worth[fourstate.Bomb])
	u.risk[fourstate.Bomb] = int16(max(ranked*worth[fourstate.Bomb]-loot, 0) >> 15)
	u.risk[fourstate.Mine] = int16(int32(odds[fourstate.Sapper]) * worth[fourstate.Mine] >> 15)
	u.risk[fourstate.Colours] = int16((ranked + bomb) * worth[fourstate.Colours] >> 15)
}

// riskFrom returns the most that one of some enemies may cost a piece of a kind, and which it is.
func (s *survey) riskFrom(attackers points, k kind) (risk int32, worst point) {
	risk = -1
	for p := range attackers.All {
		if r := int32(s.units[p].risk[k]); r > risk {
			risk, worst = r, p
		}
	}
	return max(risk, 0), worst
}

// readPerils finds the friends that are under attack, and the points between them and their attackers.
func (s *survey) readPerils() {
	clear(s.shields[:])
	for p := range s.friends.All {
		u, attackers := &s.units[p], s.sees[p].And(s.raiders)
		u.peril = 0
		if attackers.Empty() || s.safe.Has(p) {
			continue
		}
		var worst point
		u.peril, worst = s.riskFrom(attackers, u.kind)
		for q := range s.sees[p].And(s.sees[worst]).All {
			if s.behind[worst][q].Has(p) {
				s.shields[q] = max(s.shields[q], u.peril)
			}
		}
	}
}

func (s *survey) readRaids(mines, mobile points) {
	for role, owner := range s.seats {
		var colours points
		for _, base := range [...]ID{owner.Home(leftBase), owner.Home(rightBase)} {
			if s.stories[base].alive && s.belief.odds[base][fourstate.Colours] > nn.Certain/3 {
				colours = colours.With(base)
			}
		}
		attackers := s.enemies
		if role%2 == 1 {
			attackers = s.friends
		}
		s.measureRaid(&s.colours[role], colours, attackers, mines)
		s.raider[role], s.raid[role] = s.nearest(&s.colours[role], attackers.And(mobile))
	}
	for i, role := range [...]int{self, ally} {
		var quarry points
		if s.raid[role] <= alarm {
			quarry = quarry.With(s.stories[s.raider[role]].at)
		}
		s.measure(&s.chase[i], quarry, &terrain{slow: s.occupied, closed: s.impassable().Or(mines)}, 5)
	}
}

// alarm is the distance at which a raider is chased.
const alarm = 6

// hunt returns the distances to the enemies that a kind would gain most by attacking.
func (s *survey) hunt(k kind) *distances {
	if !s.hunted.Has(k) {
		var prey points
		var top int16
		for p := range s.enemies.Minus(s.safe).All {
			top = max(top, s.units[p].gain[k])
		}
		for p := range s.enemies.Minus(s.safe).All {
			if gain := s.units[p].gain[k]; gain > 2 && 3*gain >= 2*top {
				prey = prey.With(p)
			}
		}
		s.measure(&s.hunts[k], prey, &terrain{closed: s.impassable().Or(s.occupied)}, 4)
		s.hunted |= only(k)
	}
	return &s.hunts[k]
}
