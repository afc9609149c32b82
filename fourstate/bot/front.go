package bot

import "jadewar/fourstate"

// A unit is a piece on the board, as the bot sees it.
type unit struct {
	seat   fourstate.Seat
	kind   kind // Hidden unless the view shows it
	friend bool
	career fourstate.Career
	odds   byKind
	repute byKind // the odds as the other side sees them

	mobile float64 // the chance that it can move
	bounty float64 // what its death is worth beyond its kind
	// By the kind that attacks it: how that goes, and what the attacker gains.
	outcomes [fourstate.Hidden][fourstate.Both + 1]float64
	yields   byKind
	// For a friend, by the kind of an enemy: how likely that is to attack it
	// when it can, and the chance that it kills that enemy by attacking.
	tempts, kills byKind
}

// A position is where the units stand. Moves are tried on copies of it.
type position struct {
	on            [fourstate.Points]*unit
	friends, foes points
}

func (pos *position) occupied() points { return pos.friends.Or(pos.foes) }

func (pos *position) put(p point, u *unit) {
	pos.on[p] = u
	if u.friend {
		pos.friends = pos.friends.With(p)
	} else {
		pos.foes = pos.foes.With(p)
	}
}

func (pos *position) lift(p point) {
	pos.on[p], pos.friends, pos.foes = nil, pos.friends.Without(p), pos.foes.Without(p)
}

// A front is the bot's whole reading of one situation. It is rebuilt for every move.
type front struct {
	Situation
	position
	*atlas
	rules  fourstate.Rules
	me     fourstate.Seat
	closed points
	trial  position // room for trying a move

	left  [4]byKind // how many of each kind a seat is expected to have
	worth [4]byKind
	lead  float64 // from -1, when only the enemy has any strength, to 1
	// As a war stalls, zeal is the growing reward for any fight and patience the shrinking care for safety.
	zeal, patience float64
	foresight      float64 // the share of a goal's worth that is left one move further off
}

// survey reads a situation for its viewer.
func survey(s Situation) *front {
	f := &front{Situation: s, atlas: theAtlas(), rules: s.View.Rules(), me: s.View.Viewer()}
	ours, theirs := believe(s), believe(asEnemySees(s))
	for p := range point(fourstate.Points) {
		if f.rules.Closed(p) {
			f.closed = f.closed.With(p)
		}
		piece := s.View.At(p)
		if piece.Kind == fourstate.None {
			continue
		}
		u := &unit{seat: piece.Seat, kind: piece.Kind, friend: f.rules.Allied(f.me, piece.Seat)}
		u.career, _ = s.History.Career(p)
		u.odds, u.repute = *ours.of(u.career.Home), *theirs.of(u.career.Home)
		if piece.Kind != fourstate.Hidden {
			u.odds = byKind{}
			u.odds[piece.Kind] = 1
		}
		f.left[u.seat].add(&u.odds)
		for k, chance := range u.odds {
			if kind(k).Movable() && !f.strands(p) {
				u.mobile += chance
			}
		}
		f.put(p, u)
	}
	f.appraise()
	f.takeHeart()
	for p := range f.occupied().All {
		f.sizeUp(p)
	}
	return f
}

// nextEnemy returns the enemy that moves first after the bot.
func (f *front) nextEnemy() fourstate.Seat {
	s := (f.me + 1) % 4
	for s != f.me && (f.rules.Allied(f.me, s) || f.View.Count(s) == 0) {
		s = (s + 1) % 4
	}
	return s
}

// strands reports whether a piece that stands on p can never leave it.
func (f *front) strands(p point) bool {
	return p.Terrain() == fourstate.BaseDepot && !f.rules.Perishes(p)
}

// play changes pos as a move with that outcome would.
func (f *front) play(pos *position, m fourstate.Move, outcome fourstate.Outcome) {
	mover := pos.on[m.From]
	pos.lift(m.From)
	if outcome == fourstate.Loses {
		return
	}
	pos.lift(m.To)
	if outcome != fourstate.Both && !f.rules.Perishes(m.To) {
		pos.put(m.To, mover)
	}
}

// takeHeart sets how hard to press, by how long it is since the last fight.
func (f *front) takeHeart() {
	stall := float64(f.View.Quiet()) / stallMoves
	if limit := f.rules.QuietLimit(); limit > 0 {
		stall = max(stall, float64(f.View.Quiet())/float64(limit))
	}
	stall = min(stall, 1)
	f.zeal = restingZeal + times(stalledZeal*stall*stall, 1+f.lead) + times(leadingZeal, max(f.lead, 0))
	f.foresight = marchKeep + times(stalledKeep-marchKeep, stall)
	f.patience = 1 - times(stalledHaste, stall)
}
