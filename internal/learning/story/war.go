package story

import (
	"cmp"
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/engine"
	"jadewar/internal/learning/explain"
	"jadewar/table/games"
)

const (
	// maxLuckyChance is the highest chance of a fight's outcome at which the outcome is put down to luck.
	maxLuckyChance = 0.4
	// minShareOfLuck is the least share of a moment's change that must come with a fight, for its luck to be the cause.
	minShareOfLuck = 0.5
	// sequelMoves is how many moves after a mistake are searched for what followed from it.
	sequelMoves = 12
	// maxFightsTold is the most fights of one moment that get a sentence each.
	maxFightsTold = 2
)

// worth is the rough value of each kind. It only decides which fights are worth telling.
var worth = [fourstate.Hidden]int{
	fourstate.Lieutenant: 1, fourstate.Captain: 2, fourstate.Sapper: 3, fourstate.Major: 3, fourstate.Colonel: 5,
	fourstate.Mine: 5, fourstate.Brigadier: 9, fourstate.MajorGeneral: 15, fourstate.Bomb: 15, fourstate.General: 24,
	fourstate.Marshal: 36, fourstate.Colours: 100,
}

// worthOf returns the mean worth of the kinds that a piece can be.
func worthOf(p explain.Piece) (mean int) {
	kinds := p.Kinds.List()
	for _, kind := range kinds {
		mean += worth[kind]
	}
	return mean / len(kinds)
}

// fights returns the fights from one move up to another.
func (d *draft) fights(from, to int) (fights []Fight, err error) {
	for number := from; number <= to; number++ {
		report := games.ReportOf(d.Events[d.stepOf[number]])
		if report.Outcome == fourstate.Moves {
			continue
		}
		position, err := explain.NewWarPosition(d.mirror(number, d.Viewer))
		if err != nil {
			return nil, err
		}
		fights = append(fights, Fight{
			Number: number, Outcome: report.Outcome,
			Attacker: position.PieceAt(report.Move.From), Defender: position.PieceAt(report.Move.To),
		})
	}
	return fights, nil
}

// damage returns how much more the falling side lost in a fight than the other side.
func (d *draft) damage(f Fight) (damage int) {
	for _, piece := range f.Dead() {
		if d.isLoser(int(piece.Seat)) {
			damage += worthOf(piece)
		} else {
			damage -= worthOf(piece)
		}
	}
	return damage
}

// worstFights returns the fights that damaged the falling side, with the worst first.
func (d *draft) worstFights(fights []Fight) []Fight {
	worst := slices.DeleteFunc(slices.Clone(fights), func(f Fight) bool { return d.damage(f) <= 0 })
	slices.SortStableFunc(worst, func(a, b Fight) int { return cmp.Compare(d.damage(b), d.damage(a)) })
	return worst
}

// describeWar makes the claims of a moment in the war.
func (d *draft) describeWar() error {
	if d.Cause == Mistake {
		return d.describeWarMistake(d.Improvable)
	}
	fights, err := d.fights(d.From, d.To)
	if err != nil {
		return err
	}
	d.describeFights(fights)
	if len(d.defeats(d.From, d.To)) == 0 {
		if err := d.describeThreat(); err != nil {
			return err
		}
	}
	d.sayDefeats(d.From, d.To)
	if d.Improvable == nil {
		if d.Cause == Outplayed && len(d.defeats(d.From, d.To)) == 0 {
			d.say(NoMistake{Side: d.side(d.loser), From: d.From, To: d.To})
		}
		return nil
	}
	_, better, err := d.explainVerdict(d.Improvable)
	better.IsNumbered = true
	if better.Fact != nil || d.Improvable.Mark != "" {
		d.say(better)
	} else {
		d.Improvable = nil // A small improvement that cannot be explained teaches nothing.
	}
	return err
}

// describeFights tells the worst of a moment's fights, and decides whether the very worst was a matter of luck.
func (d *draft) describeFights(fights []Fight) {
	if len(fights) == 0 {
		return
	}
	worst := d.worstFights(fights)
	told := fights
	if len(fights) > maxFightsTold {
		d.say(d.losses(fights))
		told = worst[:min(len(worst), 1)]
	} else if len(worst) > 0 {
		told = slices.DeleteFunc(slices.Clone(fights), func(f Fight) bool { return d.damage(f) <= 0 })
	}
	if len(worst) > 0 {
		d.Key = worst[0].Number
		d.Points = []string{worst[0].Attacker.At.String(), worst[0].Defender.At.String()}
		d.Lesson = d.lessonOf(worst[0])
	}
	for _, fight := range told {
		d.say(fight)
		if len(worst) > 0 && fight.Number == d.Key && d.isLuck(fight, worst) {
			d.Cause = Luck
			d.Seat = int(fight.Attacker.Seat)
			d.say(Odds{Seat: d.Seat, Number: fight.Number, Chance: d.verdict(fight.Number).Fight.OutcomeChance})
		}
	}
}

// isLuck reports whether a fight did most of the damage, and had an outcome that its attacker could not expect.
func (d *draft) isLuck(fight Fight, damaging []Fight) bool {
	total := 0
	for _, f := range damaging {
		total += d.damage(f)
	}
	v := d.verdict(fight.Number)
	// A fight takes a round to show in the chances.
	afterRound := min(fight.Number+len(d.Traits.Seats), d.chances.LastMove())
	change := d.chances.After(afterRound) - d.chances.After(fight.Number-1)
	isMain := 2*d.damage(fight) >= total && d.damage(fight) >= worth[fourstate.Colonel] &&
		change/(d.After-d.Before) >= minShareOfLuck
	return isMain && v != nil && v.Fight != nil && v.Fight.OutcomeChance <= maxLuckyChance
}

// lessonOf returns the lesson that helps to avoid losing a fight.
func (d *draft) lessonOf(f Fight) string {
	switch {
	case f.Defender.Is(fourstate.Colours):
		return explain.GuardingLesson
	case f.Defender.Is(fourstate.Mine):
		return explain.MinesLesson
	case f.Attacker.Is(fourstate.Bomb):
		return explain.HuntingLesson
	case d.isLoser(int(f.Attacker.Seat)):
		return explain.ProbingLesson
	}
	return explain.ReadingLesson
}

func (d *draft) losses(fights []Fight) Losses {
	losses := Losses{Side: d.side(d.seat), From: d.From, To: d.To}
	for _, fight := range fights {
		for _, piece := range fight.Dead() {
			if areAllied(d.Traits, int(piece.Seat), d.seat) {
				losses.Lost = append(losses.Lost, piece)
			} else {
				losses.Taken = append(losses.Taken, piece)
			}
		}
	}
	byWorth := func(a, b explain.Piece) int { return cmp.Compare(worthOf(b), worthOf(a)) }
	slices.SortStableFunc(losses.Lost, byWorth)
	slices.SortStableFunc(losses.Taken, byWorth)
	return losses
}

// describeThreat tells of a raid that was on its way at the end of a moment. If there is none, and no fight has been
// told either, it says so.
func (d *draft) describeThreat() error {
	threat, err := d.findRaid(d.To, d.Viewer)
	switch {
	case len(threat.Route) > 0:
		d.Lesson = explain.GuardingLesson
		d.say(threat)
	case len(d.Claims) == 0:
		d.say(NoFights{From: d.From, To: d.To})
	}
	return err
}

// findRaid returns the fastest raid on a flag of the falling side after a move, as a viewer could know it.
func (d *draft) findRaid(number, viewer int) (Threat, error) {
	position, err := explain.NewWarPosition(d.mirrorAt(d.stepOf[number]+1, viewer))
	if err != nil {
		return Threat{}, err
	}
	return Threat{Number: number, Raid: position.FastestRaidOn(fourstate.Seat(d.loser))}, nil
}

// sayDefeats tells of the defeats on the falling side, except for a capture that has been told as a fight.
func (d *draft) sayDefeats(from, to int) {
	for _, defeat := range d.defeats(from, to) {
		isTold := slices.ContainsFunc(d.Claims, func(c Claim) bool {
			fight, isFight := c.(Fight)
			return isFight && fight.Number == defeat.Number && fight.Defender.Is(fourstate.Colours)
		})
		if !isTold || !defeat.IsByMove {
			d.say(defeat)
		}
	}
}

// describeWarMistake says what the player knew and did, what followed, and what was better.
func (d *draft) describeWarMistake(v *engine.Verdict) error {
	played, better, err := d.explainVerdict(v)
	if err != nil {
		return err
	}
	d.say(played)
	d.learnFrom(better.Fact, played.Fact)
	last := min(max(d.To, v.Number+sequelMoves), d.chances.LastMove())
	fights, err := d.fights(v.Number, last)
	if err != nil {
		return err
	}
	if len(fights) > 0 && fights[0].Number == v.Number {
		if fact, _ := played.Fact.(explain.WarFact); fact.Idea != explain.TakesFlag {
			d.say(Outcome{Fight: fights[0]})
		}
		d.learnFrom(played.Fact)
		fights = fights[1:]
	}
	threat, err := d.findRaid(v.Number, v.Seat)
	if fact, _ := played.Fact.(explain.WarFact); len(threat.Route) > 0 && fact.Idea != explain.OpensRaid {
		d.say(threat)
	}
	if sequel, found := d.findSequel(fights, played, better); found {
		d.say(sequel)
	}
	d.sayDefeats(v.Number, d.To)
	d.say(better)
	return err
}

// findSequel returns the worst later fight that took a flag, or cost the piece that was moved, or the one that should
// have been.
func (d *draft) findSequel(fights []Fight, played Played, better Better) (Fight, bool) {
	// These cannot fail, because both moves are legal.
	playedMove, _ := fourstate.ParseMove(played.Move.Move)
	betterMove, _ := fourstate.ParseMove(better.Move.Move)
	for _, fight := range d.worstFights(fights) {
		at := fight.Defender.At
		if fight.Defender.Is(fourstate.Colours) || at == playedMove.To || at == betterMove.From {
			return fight, true
		}
	}
	return Fight{}, false
}
