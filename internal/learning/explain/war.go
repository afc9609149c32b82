package explain

import (
	"context"
	"slices"
	"sync"

	"jadewar/fourstate"
	warbot "jadewar/fourstate/bot"
	"jadewar/internal/engine"
	"jadewar/table"
)

// A WarIdea is a kind of fact about a move in the war.
type WarIdea int

// These are the ideas. The first eight are attacks on the [WarFact]'s Other piece. The comments say what its Chance is.
const (
	// TakesFlag attacks a piece that is known to be a flag.
	TakesFlag WarIdea = iota + 1
	// TriesForFlag attacks a piece that has the Chance of being a flag.
	TriesForFlag
	// AttacksInVain is an attack that is certain to lose.
	AttacksInVain
	// AttacksRaider attacks the raider of the Raid.
	AttacksRaider
	// Bombs attacks with a bomb. The Chance is that of hitting a Major General or a higher rank.
	Bombs
	// DigsMine attacks with a Sapper a piece that has the Chance of being a mine.
	DigsMine
	// RisksMine attacks with a higher rank a piece that has the Chance of being a mine.
	RisksMine
	// Attacks is any other attack, with the Chance of winning the fight.
	Attacks
	// OpensRaid makes the Raid possible, which is faster than any raid on the mover's side before the move.
	OpensRaid
	// BlocksRaid stops the Raid, and leaves none that is as fast.
	BlocksRaid
	// Raids brings the piece nearer to an enemy flag. The Raid starts after the move.
	Raids
	// Exposes puts the piece where the Other can attack it, and has the Chance of winning.
	Exposes
	// Escapes takes the piece out of reach of the Other, which had the Chance of beating it.
	Escapes
	// Hunts puts a bomb where it can attack the Other, which is known to be a Major General or higher.
	Hunts
	// ThreatensPiece puts the piece where it can attack the Other, with the Chance of winning.
	ThreatensPiece
	// Shelters enters a safe-depot in an enemy's field.
	Shelters
)

// A WarFact is a [Fact] about a move in the war.
type WarFact struct {
	Idea         WarIdea
	Move         fourstate.Move
	Piece, Other Piece
	// Chance is exactly 0 or 1 only if the deductions make it so. Otherwise it is the engine's estimate.
	Chance float64
	Raid   Raid
}

// These are the chances from which something is worth saying.
const (
	plausible  = 0.3
	likely     = 0.6
	veryLikely = 0.85
)

// A WarPosition is the [Position] of a war, as one viewer knows it.
type WarPosition struct {
	board *warBoard
	// odds returns the chance of each kind on each point. They are slow to compute, and often not needed.
	odds func() *oddsTable
}

type oddsTable [fourstate.Points][fourstate.Hidden]float64

// NewWarPosition returns the position that a mirror shows. Its seat need not be on turn.
func NewWarPosition(m *table.Mirror) (*WarPosition, error) {
	situation, err := engine.WarSituation(m)
	if err != nil {
		return nil, err
	}
	view := situation.View
	knowledge := fourstate.Deduce(view, situation.History, situation.Layouts)
	p := &WarPosition{board: &warBoard{rules: view.Rules()}}
	for at := range fourstate.Point(fourstate.Points) {
		if seen := view.At(at); seen.Kind != fourstate.None {
			p.board.pieces[at] = Piece{Seat: seen.Seat, Kinds: knowledge.Possible(at), At: at}
		}
	}
	p.odds = sync.OnceValue(func() *oddsTable { return estimateOdds(situation, p.board) })
	return p, nil
}

func estimateOdds(situation warbot.Situation, board *warBoard) *oddsTable {
	var all oddsTable
	for at, piece := range board.pieces {
		if piece.Kinds != 0 {
			all[at][piece.lowest()] = 1
		}
	}
	// The odds do not depend on the search, so the shortest search is enough. It fails only if it is cancelled.
	analysis, _ := warbot.New(warbot.Hard, 0).Analyse(context.Background(), situation, warbot.Limits{Sims: 1}, nil)
	for _, odds := range analysis.Odds {
		all[odds.At] = odds.Kinds
	}
	return &all
}

// PieceAt returns what is known of the piece on a point. It has no kinds if the point is empty.
func (p *WarPosition) PieceAt(at fourstate.Point) Piece { return p.board.pieces[at] }

// FastestRaidOn returns the fastest raid on a flag of a seat's side.
func (p *WarPosition) FastestRaidOn(seat fourstate.Seat) Raid { return p.board.fastestRaidOn(seat) }

// OutcomeChance returns the chance that an attack has an outcome.
func (p *WarPosition) OutcomeChance(m fourstate.Move, outcome fourstate.Outcome) float64 {
	attacker := p.PieceAt(m.From).lowest()
	return p.chanceThat(m.To, func(k fourstate.Kind) bool { return p.board.rules.Fight(attacker, k) == outcome })
}

// chanceThat returns the chance that the kind of the piece on a point passes a test.
func (p *WarPosition) chanceThat(at fourstate.Point, passes func(fourstate.Kind) bool) (chance float64) {
	kinds := p.PieceAt(at).Kinds.List()
	passing := slices.DeleteFunc(slices.Clone(kinds), func(k fourstate.Kind) bool { return !passes(k) })
	if len(passing) == len(kinds) {
		return 1 // The sum could be slightly less.
	}
	for _, k := range passing {
		chance += p.odds()[at][k]
	}
	return chance
}

// Name implements [Position].
func (p *WarPosition) Name(v Voice, text string) string {
	m, err := fourstate.ParseMove(text)
	if err != nil {
		return text
	}
	if v.Tiles {
		return v.T("%s to %s|a move", v.Kind(p.PieceAt(m.From)), m.To)
	}
	return v.T("%s from %s to %s", v.Kind(p.PieceAt(m.From)), m.From, m.To)
}

// Refute implements [Position]. The line rests on guessed ranks, so it is followed only as far as its first fight.
func (p *WarPosition) Refute(v Voice, text string, line []string) string {
	m, err := fourstate.ParseMove(text)
	if err != nil {
		return ""
	}
	isAttack := p.PieceAt(m.To).Kinds != 0
	if fact := p.Explain(text); fact != nil && (isAttack || fact.IsDrawback()) {
		return v.T("It %s.", fact.Describe(v))
	}
	board := p.board.after(m)
	if raid := board.fastestRaidOn(p.PieceAt(m.From).Seat); len(raid.Route) > 0 {
		return v.T("It leaves %s %s away from %s.", v.Piece(raid.Raider), v.NumMoves(len(raid.Route)), v.Flag(raid))
	}
	for _, text := range line {
		next, err := fourstate.ParseMove(text)
		if err != nil || board.pieces[next.From].Kinds == 0 {
			break
		}
		if defender := board.pieces[next.To]; defender.Kinds != 0 {
			return v.T("The engine then expects %s to attack %s.", v.Piece(board.pieces[next.From]), v.Piece(defender))
		}
		board = board.after(next)
	}
	return ""
}

// Explain implements [Position].
func (p *WarPosition) Explain(text string) Fact {
	m, err := fourstate.ParseMove(text)
	if err != nil || !slices.Contains(p.board.movesOf(m.From), m) {
		return nil
	}
	var fact WarFact
	if p.PieceAt(m.To).Kinds != 0 {
		fact = p.explainAttack(m)
		fact.Other = p.PieceAt(m.To)
	} else if fact = p.explainQuietMove(m); fact.Idea == 0 {
		return nil
	}
	fact.Move = m
	fact.Piece = p.PieceAt(m.From)
	return fact
}

func isHighRank(k fourstate.Kind) bool { return k >= fourstate.MajorGeneral && k <= fourstate.Marshal }

func (p *WarPosition) explainAttack(m fourstate.Move) WarFact {
	attacker, defender := p.PieceAt(m.From), p.PieceAt(m.To)
	flagChance := p.chanceThat(m.To, func(k fourstate.Kind) bool { return k == fourstate.Colours })
	mineChance := p.chanceThat(m.To, func(k fourstate.Kind) bool { return k == fourstate.Mine })
	var raid Raid
	if defender.canSurelyMove() {
		raid = p.board.fastestRaidBy(defender)
	}
	switch {
	case flagChance == 1:
		return WarFact{Idea: TakesFlag}
	case flagChance >= plausible:
		return WarFact{Idea: TriesForFlag, Chance: flagChance}
	case p.board.isCertain(attacker, defender, fourstate.Loses):
		return WarFact{Idea: AttacksInVain}
	case len(raid.Route) > 0:
		return WarFact{Idea: AttacksRaider, Raid: raid}
	case attacker.Is(fourstate.Bomb):
		return WarFact{Idea: Bombs, Chance: p.chanceThat(m.To, isHighRank)}
	case mineChance >= plausible && attacker.Is(fourstate.Sapper):
		return WarFact{Idea: DigsMine, Chance: mineChance}
	case mineChance >= plausible:
		return WarFact{Idea: RisksMine, Chance: mineChance}
	}
	return WarFact{Idea: Attacks, Chance: p.OutcomeChance(m, fourstate.Wins)}
}

// explainQuietMove explains a move to an empty point. It returns the zero fact if there is nothing to say.
func (p *WarPosition) explainQuietMove(m fourstate.Move) WarFact {
	if m.To.Terrain() == fourstate.BaseDepot {
		return WarFact{} // The piece will never move again, and under the classic rules it dies.
	}
	piece, after := p.PieceAt(m.From), p.board.after(m)
	raidBefore, raidAfter := p.board.fastestRaidOn(piece.Seat), after.fastestRaidOn(piece.Seat)
	ownRaid := after.fastestRaidBy(after.pieces[m.To])
	dangerBefore, dangerAfter := p.worstDanger(p.board, m.From), p.worstDanger(after, m.To)
	threat := p.findThreat(m, after)
	switch {
	case raidAfter.IsFasterThan(raidBefore):
		return WarFact{Idea: OpensRaid, Raid: raidAfter}
	case raidBefore.IsFasterThan(raidAfter):
		return WarFact{Idea: BlocksRaid, Raid: raidBefore}
	case ownRaid.IsFasterThan(p.board.fastestRaidBy(piece)):
		return WarFact{Idea: Raids, Raid: ownRaid}
	case dangerAfter.chance >= likely && dangerBefore.chance < likely:
		return WarFact{Idea: Exposes, Other: dangerAfter.from, Chance: dangerAfter.chance}
	case dangerBefore.chance >= likely && !slices.Contains(after.attackersOf(m.To), dangerBefore.from):
		return WarFact{Idea: Escapes, Other: dangerBefore.from, Chance: dangerBefore.chance}
	case threat.Idea != 0:
		return threat
	case m.To.Terrain() == fourstate.SafeDepot && !p.board.rules.Allied(piece.Seat, fourstate.Seat(m.To.Field())):
		return WarFact{Idea: Shelters}
	}
	return WarFact{}
}

// A danger is an enemy piece that can attack, with its chance of winning the fight.
type danger struct {
	from   Piece
	chance float64
}

// worstDanger returns the attacker that is most likely to beat one of the viewer's pieces. It ignores dangers to low
// ranks, because nearly every enemy beats them.
func (p *WarPosition) worstDanger(b *warBoard, at fourstate.Point) (worst danger) {
	kind := b.pieces[at].lowest()
	if kind < fourstate.Colonel {
		return danger{}
	}
	beatsIt := func(k fourstate.Kind) bool { return b.rules.Fight(k, kind) == fourstate.Wins }
	for _, attacker := range b.attackersOf(at) {
		if chance := p.chanceThat(attacker.At, beatsIt); chance > worst.chance {
			worst = danger{from: attacker, chance: chance}
		}
	}
	return worst
}

// findThreat finds a valuable enemy piece that a quiet move brings within reach. A piece counts as valuable only if its
// fights have shown that.
func (p *WarPosition) findThreat(m fourstate.Move, after *warBoard) WarFact {
	piece, movesBefore := p.PieceAt(m.From), p.board.movesOf(m.From)
	for _, next := range after.movesOf(m.To) {
		target, attack := after.pieces[next.To], fourstate.Move{From: m.From, To: next.To}
		if !target.canSurelyMove() || target.lowest() < fourstate.Major || slices.Contains(movesBefore, attack) {
			continue
		}
		if piece.Is(fourstate.Bomb) && p.chanceThat(next.To, isHighRank) == 1 {
			return WarFact{Idea: Hunts, Other: target}
		}
		if chance := p.OutcomeChance(attack, fourstate.Wins); chance >= veryLikely {
			return WarFact{Idea: ThreatensPiece, Other: target, Chance: chance}
		}
	}
	return WarFact{}
}
