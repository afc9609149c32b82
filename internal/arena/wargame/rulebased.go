package wargame

import (
	"math/rand/v2"
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
)

// The scores that the rule-based player gives to its moves.
const (
	scoreTakeColours = 1000
	scoreSaveColours = 300
	scoreCertainWin  = 120
	scoreIdealTarget = 100 // such as a likely MINE for a SAPPER
	scoreLikelyWin   = 3
	scoreProbe       = 1
	scoreSafeDepot   = 3
	scoreBlunder     = -200
)

// RuleBased returns a player with hand-written rules, against which the bot was never trained. It marches its high
// ranks towards the enemy's base-depots, sends SAPPERs at likely MINEs and BOMBs at high ranks, and attacks intruders.
func RuleBased(rng *rand.Rand) Mover {
	return func(s bot.Situation) (fourstate.Move, error) {
		scorer := moveScorer{Situation: s}
		knowledge := fourstate.Deduce(s.View, s.History, s.Layouts)
		for p := range fourstate.Point(fourstate.Points) {
			if HasEnemy(s.View, p) {
				scorer.enemyKinds[p] = knowledge.Possible(p).List()
			}
		}
		return BestMove(s.View, rng, scorer.score), nil
	}
}

// A moveScorer scores the moves of one position.
type moveScorer struct {
	bot.Situation
	enemyKinds [fourstate.Points][]fourstate.Kind // the possible kinds, or nil where there is no enemy
	// toTargets caches distancesToTargets for each kind. Hidden comes after all the real kinds.
	toTargets [fourstate.Hidden]*[fourstate.Points]int
}

func (s *moveScorer) score(m fourstate.Move) int {
	const (
		maxProgress    = 2
		nearDistance   = 10
		nearnessWeight = 3
	)
	k := s.View.At(m.From).Kind
	isAttack := s.enemyKinds[m.To] != nil
	if !isAttack && m.To.Terrain() == fourstate.BaseDepot {
		return scoreBlunder // The piece could never leave it.
	}
	distances := s.distancesToTargets(k)
	// A higher rank gains more by advancing. A SAPPER or a BOMB counts as the highest.
	priority := int(k)
	if k == fourstate.Sapper || k == fourstate.Bomb {
		priority = int(fourstate.Marshal)
	}
	score := priority * min(max(distances[m.From]-distances[m.To], -maxProgress), maxProgress)
	if score > 0 {
		score += nearnessWeight * max(nearDistance-distances[m.To], 0)
	}
	if isAttack {
		return s.scoreAttack(k, m.To) + max(score, 0)
	}
	if m.To.Terrain() == fourstate.SafeDepot && m.From.Terrain() != fourstate.SafeDepot {
		score += scoreSafeDepot
	}
	return score
}

func inBackRows(p fourstate.Point) bool {
	_, row, _ := p.Coords()
	return row >= fourstate.FieldRows-2
}

// scoreAttack scores an attack by a piece of kind k on the enemy on p.
func (s *moveScorer) scoreAttack(k fourstate.Kind, p fourstate.Point) int {
	rules := s.View.Rules()
	kinds := s.enemyKinds[p] // in ascending order
	career, _ := s.History.Career(p)
	hasFought := len(career.Fights) > 0
	isLikelyMine := slices.Contains(kinds, fourstate.Mine) && (hasFought || len(kinds) == 1)
	// A field has its owner's number, so this asks whether the enemy stands in our field or our ally's.
	isIntruder := rules.Allied(s.View.Viewer(), fourstate.Seat(p.Field()))
	isBombTarget := !isLikelyMine && len(kinds) > 0 && kinds[0] >= fourstate.Brigadier
	beaten := 0 // the number of the enemy's possible kinds that k beats
	for _, enemy := range kinds {
		if rules.Fight(k, enemy) == fourstate.Wins {
			beaten++
		}
	}
	beatsHalf := 2*beaten >= len(kinds)
	beatsTwoThirds := 3*beaten >= 2*len(kinds)
	switch {
	case slices.Contains(kinds, fourstate.Colours):
		return scoreTakeColours
	case p.Terrain() == fourstate.BaseDepot:
		return scoreBlunder // This depot cannot hold the COLOURS, and the attacker could never leave it.
	case isIntruder && inBackRows(p) && (beaten > 0 || k == fourstate.Bomb):
		return scoreSaveColours + int(k)
	case k == fourstate.Sapper && isLikelyMine, k == fourstate.Bomb && isBombTarget:
		return scoreIdealTarget
	case k == fourstate.Sapper && slices.Contains(kinds, fourstate.Mine):
		return scoreProbe
	case k == fourstate.Sapper, k == fourstate.Bomb, isLikelyMine, beaten == 0:
		return scoreBlunder
	case beaten == len(kinds):
		return scoreCertainWin
	case isIntruder && (beatsHalf || !hasFought):
		return scoreIdealTarget + int(k)
	case beatsTwoThirds:
		return scoreLikelyWin + int(k)
	case !hasFought && k > fourstate.Colonel:
		return scoreProbe
	}
	return scoreBlunder
}

// distancesToTargets returns the distances to the enemies that a kind scores at least scoreIdealTarget for
// attacking. From points where none can be reached, it gives the distance to any enemy that is worth attacking.
func (s *moveScorer) distancesToTargets(k fourstate.Kind) *[fourstate.Points]int {
	if s.toTargets[k] != nil {
		return s.toTargets[k]
	}
	scoresAtLeast := func(minScore int) func(fourstate.Point) bool {
		return func(p fourstate.Point) bool {
			return s.enemyKinds[p] != nil && p.Terrain() != fourstate.SafeDepot && s.scoreAttack(k, p) >= minScore
		}
	}
	isWorthAttacking := scoresAtLeast(scoreProbe)
	isOpen := func(p fourstate.Point) bool {
		if p.Terrain() == fourstate.BaseDepot || s.View.Rules().Closed(p) {
			return false
		}
		return s.View.At(p).Kind == fourstate.None || isWorthAttacking(p)
	}
	distances := Distances(scoresAtLeast(scoreIdealTarget), isOpen)
	fallback := Distances(isWorthAttacking, isOpen)
	for p := range distances {
		if distances[p] == Unreachable {
			distances[p] = fallback[p]
		}
	}
	s.toTargets[k] = &distances
	return &distances
}
