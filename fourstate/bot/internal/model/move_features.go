package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// A move is the sum of four parts: the position, the piece that moves, the point that it goes to, and the move itself.

type positionRows struct {
	ruleRows
	own, quiet, lead, peril            nn.Block
	strength, raid, raider, big, event nn.Grid
}

type moverRows struct {
	kind, idle, moves, peril, uncovers, hemmed, outranked, victim nn.Block
	place, fame, colours, chase, attackers, newcomer, guards      nn.Grid
	path, match                                                   nn.Grid
}

type targetRows struct {
	place, odds, worth, menace, shields, field, vacated, colourOdds, fame nn.Block
	colours, chase, path, recent, enemy                                   nn.Grid
}

type stepRows struct {
	way, back, gain, risk, relief, protects, lure, prize, spoils nn.Block
	place, wins, ties, mine, feared, greater, bombed, attacker   nn.Grid
	threat, stalks, support, escort, colours, chase, hunt        nn.Grid
}

// moveRows is what a policy net is told of a move.
var moveRows = func() (r struct {
	nn.Schema
	position positionRows
	mover    moverRows
	target   targetRows
	step     stepRows
},
) {
	s := &r.Schema
	r.position = positionRows{
		ruleRows: newRuleRows(s), own: s.Block(kindCount), quiet: s.Block(9), lead: s.Block(gainSteps), peril: s.Block(gainSteps),
		strength: s.Grid(4, 12), raid: s.Grid(4, far+1), raider: s.Grid(4, kindCount), big: s.Grid(4, 8), event: s.Grid(4, 8),
	}
	r.mover = moverRows{
		kind: s.Block(kindCount), idle: s.Block(countSteps), moves: s.Block(8), peril: s.Block(gainSteps),
		uncovers: s.Block(gainSteps), hemmed: s.Block(7), outranked: s.Block(8), victim: s.Block(10),
		place: s.Grid(2, places), fame: s.Grid(classes, 4), colours: s.Grid(4, far+1), chase: s.Grid(2, 7),
		attackers: s.Grid(4, oddsSteps), newcomer: s.Grid(4, 4), guards: s.Grid(2, gainSteps),
		path: s.Grid(2*(alarm+1), 4), match: s.Grid(4, gainSteps),
	}
	r.target = targetRows{
		place: s.Block(places), odds: s.Block(kindCount), worth: s.Block(gainSteps), menace: s.Block(gainSteps),
		shields: s.Block(gainSteps), field: s.Block(5), vacated: s.Block(4), colourOdds: s.Block(oddsSteps), fame: s.Block(5),
		colours: s.Grid(4, far+1), chase: s.Grid(2, 7), path: s.Grid(2*(alarm+1), 4), recent: s.Grid(4, 4), enemy: s.Grid(4, 9),
	}
	r.step = stepRows{
		way: s.Block(8), back: s.Block(3), gain: s.Block(gainSteps), risk: s.Block(gainSteps), relief: s.Block(gainSteps),
		protects: s.Block(gainSteps), lure: s.Block(oddsSteps), prize: s.Block(gainSteps), spoils: s.Block(4),
		place: s.Grid(classes-1, places), wins: s.Grid(classes-1, oddsSteps), ties: s.Grid(classes-1, oddsSteps),
		mine: s.Grid(classes-1, oddsSteps), feared: s.Grid(classes-1, 4), greater: s.Grid(classes-1, oddsSteps),
		bombed: s.Grid(classes-1, oddsSteps), attacker: s.Grid(3, 12), threat: s.Grid(3, gainSteps),
		stalks: s.Grid(classes-1, 4), support: s.Grid(4, 10), escort: s.Grid(classes-1, 4),
		colours: s.Grid(4, 5), chase: s.Grid(2, 5), hunt: s.Grid(6, 6),
	}
	return r
}()

// describe makes a case of every legal move, and appends the moves in the same order.
func (s *survey) describe(in *nn.Input, moves []fourstate.Move) []fourstate.Move {
	in.Reset()
	position := s.describePosition(in)
	var targetParts [fourstate.Points]uint16
	for from := range s.held[s.me].All {
		k := s.units[from].kind
		targets := s.targets(from, k, s.friends)
		if targets.Empty() {
			continue
		}
		s.describeMover(in, from, targets)
		mover := in.End(position, 0)
		for to := range targets.All {
			if targetParts[to] == 0 {
				s.describeTarget(in, to)
				targetParts[to] = in.End(0, 0)
			}
			s.describeStep(in, from, to)
			in.Judge(in.End(mover, targetParts[to]))
			moves = append(moves, fourstate.Move{From: from, To: to})
		}
	}
	return moves
}

func (s *survey) describePosition(in *nn.Input) uint16 {
	r := &moveRows.position
	r.describe(in, s.Board)
	in.Pick(r.quiet, countStep(s.quiet))
	ours, theirs := s.strength[self]+s.strength[ally], s.strength[nextEnemy]+s.strength[lastEnemy]
	in.Pick(r.lead, gainStep(100*(ours-theirs)/(ours+theirs+1)))
	var peril int32
	for role, owner := range s.seats {
		if !s.Fights(owner) {
			in.Cross(r.strength, role, 0)
			continue
		}
		in.Cross(r.strength, role, 1+int(s.strength[role])/64)
		in.Cross(r.raid, role, s.raid[role])
		if s.raid[role] <= alarm {
			in.Cross(r.raider, role, int(s.units[s.stories[s.raider[role]].at].kind))
		}
		var counts [fourstate.Hidden]int32
		for p := range s.held[owner].All {
			odds := s.odds(p)
			counts[fourstate.Bomb] += int32(odds[fourstate.Bomb])
			if role == self {
				counts[fourstate.Sapper] += int32(odds[fourstate.Sapper])
				counts[fourstate.General] += int32(odds[fourstate.General])
				peril = max(peril, s.units[p].peril)
			}
		}
		in.Cross(r.big, role, 4*one(s.shown[owner])+int(counts[fourstate.Bomb]*3/2/nn.Certain))
		if role == self {
			in.Weigh(r.own, int(fourstate.Sapper), counts[fourstate.Sapper]/3)
			in.Weigh(r.own, int(fourstate.General), counts[fourstate.General])
		}
		if last := s.latest[owner]; last.mover != nobody {
			in.Cross(r.event, role, 2*int(last.outcome)+one(last.target.Field() == int(s.me)))
		}
	}
	in.Pick(r.peril, gainStep(peril))
	return in.End(0, 0)
}

// touch says how a point lies to where a seat last moved: 1 for in reach of it, 2 for there, and 0 for neither.
func (s *survey) touch(p point, owner seat) int {
	last := &s.latest[owner]
	return one(last.mover != nobody) * (one(s.sees[p].Has(last.move.To)) + 2*one(p == last.move.To))
}

func (s *survey) describeMover(in *nn.Input, from point, targets points) {
	r, u, story := &moveRows.mover, &s.units[from], &s.stories[s.on[from]]
	in.Pick(r.kind, int(u.kind))
	in.Cross(r.place, one(story.moves > 0), s.frame.place(from))
	in.Cross(r.fame, class[u.kind], story.wins()+3*one(story.turned))
	in.Pick(r.hemmed, countStep(targets.Len()))
	if story.moves > 0 {
		in.Pick(r.idle, countStep(s.number-int(story.last)))
		in.Pick(r.moves, countStep(int(story.moves)))
	}
	if story.foe != nobody {
		in.Pick(r.victim, (lowRank(s.belief.kinds[story.foe])+highRank(s.belief.kinds[story.foe]))/2)
	}
	if u.kind >= fourstate.Brigadier && u.kind < fourstate.Marshal {
		var greater int32
		for p := range s.enemies.All {
			greater += int32(s.units[p].greater[u.kind])
		}
		in.Pick(r.outranked, countStep(int(2*greater/nn.Certain)))
	}
	for role, owner := range s.seats {
		in.Cross(r.colours, role, int(s.colours[role][from]))
		if touch := s.touch(from, owner); touch > 0 {
			in.Cross(r.newcomer, role, touch)
		}
	}
	s.describeChase(in, from, r.chase, r.path)
	for i, role := range [...]int{self, ally} {
		if s.raid[role] <= alarm {
			in.Cross(r.match, 2*i+one(s.raid[role] <= 3), gainStep(int32(s.units[s.stories[s.raider[role]].at].gain[u.kind])))
		}
	}
	var guarded int32
	for p := range s.sees[from].And(s.friends).All {
		guarded = max(guarded, s.units[p].peril)
	}
	if guarded > 0 {
		in.Cross(r.guards, one(u.kind == fourstate.Bomb), gainStep(guarded))
	}
	if attackers := s.sees[from].And(s.raiders); !attackers.Empty() {
		_, worst := s.riskFrom(attackers, u.kind)
		in.Pick(r.peril, gainStep(u.peril))
		in.Cross(r.attackers, s.stories[s.on[worst]].wins(), oddsStep(int32(s.units[worst].greater[u.kind])))
		in.Pick(r.uncovers, gainStep(s.uncovered(from, attackers)))
	}
}

// describeChase tells how far a point is from each raider, and whether it lies in its way.
func (s *survey) describeChase(in *nn.Input, p point, chase, path nn.Grid) {
	for i, role := range [...]int{self, ally} {
		if d := int(s.chase[i][p]); d < far {
			in.Cross(chase, i, d)
			if detour := d + int(s.colours[role][p]) - s.raid[role]; detour <= 1 {
				in.Cross(path, i*(alarm+1)+s.raid[role], max(detour, -1)+1)
			}
		}
	}
}

// uncovered returns the peril that a friend would be in if the piece on from left its attackers' lines.
func (s *survey) uncovered(from point, attackers points) (peril int32) {
	for attacker := range attackers.All {
		for p := range s.sees[from].And(s.behind[attacker][from]).And(s.friends).All {
			peril = max(peril, int32(s.units[attacker].risk[s.units[p].kind]))
		}
	}
	return peril
}

func (s *survey) describeTarget(in *nn.Input, to point) {
	r, field := &moveRows.target, fourstate.Middle
	in.Pick(r.place, s.frame.place(to))
	for role, owner := range s.seats {
		in.Cross(r.colours, role, int(s.colours[role][to]))
		if touch := s.touch(to, owner); touch > 0 {
			in.Cross(r.recent, role, touch)
		}
		if last := &s.latest[owner]; last.mover != nobody && last.move.From == to {
			in.Pick(r.vacated, role)
		}
		if to.Field() == int(owner) {
			field = role
		}
	}
	in.Pick(r.field, field)
	s.describeChase(in, to, r.chase, r.path)
	if s.shields[to] > 0 {
		in.Pick(r.shields, gainStep(s.shields[to]))
	}
	if s.on[to] == nobody {
		return
	}
	u, story, odds := &s.units[to], &s.stories[s.on[to]], s.odds(to)
	for k, chance := range odds {
		if chance > 0 {
			in.Weigh(r.odds, k, int32(chance))
		}
	}
	in.Pick(r.worth, gainStep(u.worth-24))
	in.Pick(r.fame, story.wins())
	in.Cross(r.enemy, int(story.moves), countStep(s.number-int(story.last)))
	in.Pick(r.colourOdds, oddsStep(int32(odds[fourstate.Colours])))
	var menace int32
	for p := range s.sees[to].And(s.friends).Minus(s.safe).All {
		menace = max(menace, int32(u.risk[s.units[p].kind]))
	}
	in.Pick(r.menace, gainStep(menace))
}

func change(d *distances, from, to point) int { return min(max(int(d[to])-int(d[from]), -2), 2) + 2 }

func (s *survey) describeStep(in *nn.Input, from, to point) {
	r, k, story := &moveRows.step, s.units[from].kind, &s.stories[s.on[from]]
	c, straight := class[k], s.sees[from].Has(to)
	in.Cross(r.place, c, s.frame.place(to))
	way := one(!s.beside[from].Has(to)) + one(!straight)*(1+one(story.turned))
	in.Pick(r.way, 2*way+one(from.Field() == to.Field()))
	if to == story.from {
		in.Pick(r.back, (s.number-int(story.last))/4)
	}
	for role := range s.colours {
		if step := change(&s.colours[role], from, to); step != 2 {
			in.Cross(r.colours, role, step)
		}
	}
	for i := range s.chase {
		if step := change(&s.chase[i], from, to); step != 2 {
			in.Cross(r.chase, i, step)
		}
	}
	hunt := s.hunt(k)
	in.Cross(r.hunt, int(hunt[from]), int(hunt[to]))
	if s.on[to] != nobody {
		u, odds := &s.units[to], s.odds(to)
		in.Pick(r.gain, gainStep(int32(u.gain[k])))
		in.Cross(r.wins, c, oddsStep(int32(u.greater[k])))
		in.Cross(r.ties, c, oddsStep(int32(odds[k])+int32(odds[fourstate.Bomb])))
		in.Cross(r.mine, c, oddsStep(int32(odds[fourstate.Mine])))
		in.Cross(r.feared, c, s.stories[s.on[to]].wins())
	}
	around := s.sees[to]
	if straight {
		around = s.seesPast(to, from)
	}
	s.describeEnemies(in, from, to, around.And(s.enemies))
	s.describeFriends(in, k, around.And(s.friends).Without(from))
}

// describeEnemies tells what a piece risks and threatens where it arrives.
func (s *survey) describeEnemies(in *nn.Input, from, to point, near points) {
	r, k := &moveRows.step, s.units[from].kind
	var risk int32
	if attackers := near.And(s.raiders); !attackers.Empty() && !s.safe.Has(to) {
		var worst point
		risk, worst = s.riskFrom(attackers, k)
		story := &s.stories[s.on[worst]]
		in.Pick(r.risk, gainStep(risk-12))
		in.Cross(r.greater, class[k], oddsStep(int32(s.units[worst].greater[k])))
		in.Cross(r.bombed, class[k], oddsStep(int32(s.odds(worst)[fourstate.Bomb])))
		in.Cross(r.attacker, attackers.Len()-1, 4*min(story.wins(), 2)+2*one(story.moves > 0)+one(s.safe.Has(worst)))
	}
	if relief := s.units[from].peril - risk; relief != 0 {
		in.Pick(r.relief, gainStep(relief))
	}
	prey := near.Minus(s.safe)
	if prey.Empty() {
		return
	}
	best, colours, feared := prey.First(), int16(0), 0
	for p := range prey.All {
		if s.units[p].gain[k] > s.units[best].gain[k] {
			best = p
		}
		colours, feared = max(colours, s.odds(p)[fourstate.Colours]), max(feared, s.stories[s.on[p]].wins())
	}
	in.Cross(r.threat, prey.Len()-1, gainStep(int32(s.units[best].gain[k])))
	in.Pick(r.prize, gainStep(s.units[best].worth-24))
	in.Cross(r.stalks, class[k], feared)
	in.Pick(r.spoils, one(s.sees[from].Has(best))+2*one(s.stories[s.on[best]].moves > 0))
	if colours > 0 {
		in.Pick(r.lure, oddsStep(int32(colours)))
	}
}

// describeFriends tells who backs a piece where it arrives, and whom it backs.
func (s *survey) describeFriends(in *nn.Input, k kind, near points) {
	r := &moveRows.step
	var strongest kind
	var bomb, allied, fame int
	var peril int32
	for p := range near.All {
		switch u := &s.units[p]; {
		case !s.held[s.me].Has(p):
			allied = 2
		case u.kind == fourstate.Bomb:
			bomb = 1
		case u.kind <= fourstate.Marshal:
			strongest = max(strongest, u.kind)
		}
		peril, fame = max(peril, s.units[p].peril), max(fame, s.stories[s.on[p]].wins())
	}
	in.Cross(r.support, bomb+allied, int(strongest))
	if peril > 0 {
		in.Pick(r.protects, gainStep(peril))
	}
	if fame > 0 {
		in.Cross(r.escort, class[k], fame)
	}
}
