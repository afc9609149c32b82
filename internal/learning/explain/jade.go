package explain

import (
	"slices"

	"jadewar/internal/game/hex"
	"jadewar/jade"
)

// A JadeIdea is a kind of fact about a move in Jade.
type JadeIdea int

// These are the ideas. Each comment says which fields of the [JadeFact] it uses.
const (
	// Wins ends the game with a win.
	Wins JadeIdea = iota + 1
	// CompletesLoss ends the game with the opponent's win.
	CompletesLoss
	// AllowsWin leaves the opponent a win in one, with Threats[0].
	AllowsWin
	// DoubleThreat threatens to win with either of two Threats, and no reply stops both.
	DoubleThreat
	// LeavesNoSafeMove makes no double threat, but every reply loses by the next move.
	LeavesNoSafeMove
	// StopsThreat prevents the opponent's winning move, Threats[0].
	StopsThreat
	// JoinsSides completes a chain between two opposite Sides. This rules out Cross's win with the other colour.
	JoinsSides
	// Threatens threatens to win with Threats[0].
	Threatens
	// CutsBridge fills the second gap of a bridge of the other colour. Like the three ideas after it, its Cells are
	// the bridge's two stones, or else its one stone, with the side that it leads to in Sides. Gap is the other gap.
	CutsBridge
	// SavesBridge fills the last gap of a bridge that the other colour has entered.
	SavesBridge
	// EntersBridge fills the first gap of a bridge of the other colour.
	EntersBridge
	// FillsBridge fills a gap of a bridge of its own colour, which nothing has entered.
	FillsBridge
	// CutsOff makes it impossible for the Group ever to reach the side in Sides.
	CutsOff
	// SpansBoard gives its group two opposite Sides, counting bridges.
	SpansBoard
	// EscapesLadder gives the ladder whose head is Cells[0] the side in Sides, counting bridges.
	EscapesLadder
	// ReachesSide connects the Group to the side in Sides by touching it.
	ReachesSide
	// SecuresSide gives the Group the side in Sides, counting bridges.
	SecuresSide
	// StartsLadder threatens to reach the side in Sides at Gap. If that is blocked, it can go on along the side.
	StartsLadder
	// PushesLadder is the same threat, made from the head of a ladder.
	PushesLadder
	// LinksGroups connects the two groups that have the stones in Cells, counting bridges.
	LinksGroups
	// Blocks makes the Group need more stones to reach the side in Sides.
	Blocks
	// Prevents takes the cell on which the other colour would have made a connection. That is the fact in Prevented.
	Prevents
	// MakesBridge makes a bridge from Cells[0], which brings the Group two stones nearer to the side in Sides.
	MakesBridge
	// Waits fills a cell whose colour cannot change the winner.
	Waits
)

// A JadeFact is a [Fact] about a move in Jade.
type JadeFact struct {
	Idea    JadeIdea
	Move    jade.Move
	Role    jade.Role // the role that makes the move
	Cells   []jade.Cell
	Gap     jade.Cell
	Sides   jade.Sides
	Threats []jade.Move
	// Group is the group that the move helps or hinders, as it was before the move. It has no cells if there is none.
	Group     Group
	Prevented *JadeFact
	// IsByBridge says that LinksGroups holds only if a bridge is counted.
	IsByBridge bool
}

// A JadePosition is the [Position] of a game of Jade.
type JadePosition struct{ game *jade.Game }

// NewJadePosition returns the position of a game, which must not change while the position is used.
func NewJadePosition(game *jade.Game) *JadePosition { return &JadePosition{game: game} }

// Name implements [Position].
func (*JadePosition) Name(_ Voice, move string) string { return move }

// Refute implements [Position].
func (p *JadePosition) Refute(v Voice, text string, line []string) string {
	if fact, _ := p.Explain(text).(JadeFact); fact.Idea == AllowsWin || fact.Idea == CompletesLoss {
		return v.T("It %s.", fact.Describe(v))
	}
	move, err := jade.ParseMove(text)
	if err != nil || len(line) == 0 {
		return ""
	}
	reply := line[0]
	if fact := NewJadePosition(board{p.game}.with(move).Game).Explain(reply); fact != nil && !fact.IsDrawback() {
		reply = v.T("%s, which %s", reply, fact.Describe(v))
	}
	return v.T("The reply would be %s.", reply)
}

// Explain implements [Position].
func (p *JadePosition) Explain(text string) Fact {
	move, err := jade.ParseMove(text)
	if err != nil || p.game.Check(move) != nil {
		return nil
	}
	m := newJadeMove(board{p.game}, move)
	// The finders are in order of importance.
	fact := m.firstFact(
		m.findEnding, m.findTactic, m.findJoinedSides, m.findLastGap, m.findCutOff, m.findNewSide, m.findLadder,
		m.findPreventedSpan, m.findLink, m.findFirstGap, m.findBlock, m.findPrevented, m.findBridge, m.findWait,
	)
	if fact.Idea == 0 {
		return nil
	}
	return fact
}

// A jadeMove is a move that is being explained. Each of its find methods returns the zero fact if it finds nothing.
type jadeMove struct {
	jade.Move
	before, after board
	// friends and enemies are the groups near the move, of its own colour and of the other, with the largest first.
	friends, enemies []Group
}

func newJadeMove(before board, move jade.Move) jadeMove {
	return jadeMove{
		Move: move, before: before, after: before.with(move),
		friends: before.groupsNear(move.Cell, move.Stone),
		enemies: before.groupsNear(move.Cell, move.Stone.Other()),
	}
}

// firstFact returns the first fact that any of some find methods finds.
func (m jadeMove) firstFact(finders ...func() JadeFact) JadeFact {
	for _, find := range finders {
		if fact := find(); fact.Idea != 0 {
			fact.Move = m.Move
			fact.Role = m.before.Turn()
			return fact
		}
	}
	return JadeFact{}
}

func (m jadeMove) mainFriend() Group {
	if len(m.friends) == 0 {
		return Group{}
	}
	return m.friends[0]
}

func (m jadeMove) findEnding() JadeFact {
	winner, over := m.after.Winner()
	if !over {
		return JadeFact{}
	}
	fact := JadeFact{Idea: CompletesLoss, Sides: hex.AllSides}
	if winner == m.before.Turn() {
		fact.Idea = Wins
	}
	for _, chain := range m.after.WinningChains() {
		fact.Cells = append(fact.Cells, chain.Cells...)
		fact.Sides &= chain.Sides
	}
	return fact
}

// findTactic looks at the wins in one that the move makes, stops or allows.
func (m jadeMove) findTactic() JadeFact {
	role := m.before.Turn()
	wins := m.after.winningMoves()
	if replies := wins[role.Other()]; len(replies) > 0 {
		return JadeFact{Idea: AllowsWin, Threats: replies[:1]}
	}
	threats := slices.CompactFunc(slices.Clone(wins[role]), func(a, b jade.Move) bool { return a.Cell == b.Cell })
	if !m.after.hasSafeMove(wins[role]) {
		if len(threats) > 1 {
			return JadeFact{Idea: DoubleThreat, Threats: threats[:2], Group: m.mainFriend()}
		}
		return JadeFact{Idea: LeavesNoSafeMove}
	}
	if stopped := m.before.winningMoves()[role.Other()]; len(stopped) > 0 {
		return JadeFact{Idea: StopsThreat, Threats: stopped[:1]}
	}
	if len(threats) > 0 {
		return JadeFact{Idea: Threatens, Threats: threats[:1], Group: m.mainFriend()}
	}
	return JadeFact{}
}

func (m jadeMove) findJoinedSides() JadeFact {
	for _, pair := range allPairs {
		if m.after.ChainAt(m.Cell).Sides.Has(pair) && !m.before.hasChain(m.Stone, pair) {
			return JadeFact{Idea: JoinsSides, Sides: pair, Group: m.mainFriend()}
		}
	}
	return JadeFact{}
}

// hasChain reports whether a chain of one colour touches all of some sides.
func (b board) hasChain(stone jade.Stone, sides jade.Sides) bool {
	return slices.ContainsFunc(b.Moves(), func(m jade.Move) bool {
		return m.Stone == stone && hex.SidesOf(b.size(), m.Cell)&sides != 0 && b.ChainAt(m.Cell).Sides.Has(sides)
	})
}

// findLastGap finds a move into a bridge that has been entered.
func (m jadeMove) findLastGap() JadeFact {
	for _, g := range m.before.gapsAt(m.Cell) {
		if m.before.wasEntered(g) {
			return m.gapFact(g, SavesBridge, CutsBridge)
		}
	}
	return JadeFact{}
}

// findFirstGap finds a move into a whole bridge.
func (m jadeMove) findFirstGap() JadeFact {
	for _, g := range m.before.gapsAt(m.Cell) {
		if m.before.isEmpty(g.other) {
			return m.gapFact(g, FillsBridge, EntersBridge)
		}
	}
	return JadeFact{}
}

func (m jadeMove) gapFact(g gap, ifSameColour, ifOtherColour JadeIdea) JadeFact {
	fact := JadeFact{Idea: ifOtherColour, Cells: g.ends, Gap: g.other, Sides: g.side}
	if g.stone == m.Stone {
		fact.Idea = ifSameColour
	}
	fact.Group = m.before.groupAt(g.ends[0])
	return fact
}

// minGroupSize is the least number of stones in a group that is worth telling a player about.
const minGroupSize = 2

// findLongerWay finds a nearby group of the other colour whose cost to a side the move raises to at least minCost.
func (m jadeMove) findLongerWay(idea JadeIdea, minCost int) JadeFact {
	for _, g := range m.enemies {
		before, after := m.before.costsFrom(g.Cells, g.Stone), m.after.costsFrom(g.Cells, g.Stone)
		for _, side := range allSides {
			cost := m.after.costToSide(after, side)
			isLonger := cost >= minCost && cost > m.before.costToSide(before, side)
			if isLonger && len(g.Cells) >= minGroupSize && !g.Sides.Has(side) {
				return JadeFact{Idea: idea, Sides: side, Group: g}
			}
		}
	}
	return JadeFact{}
}

func (m jadeMove) findCutOff() JadeFact { return m.findLongerWay(CutsOff, unreachable) }
func (m jadeMove) findBlock() JadeFact  { return m.findLongerWay(Blocks, 0) }

// findNewSide finds a side that the largest nearby group of the move's colour gains, counting bridges.
func (m jadeMove) findNewSide() JadeFact {
	old := m.mainFriend()
	grown := m.after.groupAt(m.Cell)
	if len(old.Cells) == 0 || !slices.Contains(grown.Cells, old.Cells[0]) {
		return JadeFact{}
	}
	for _, pair := range allPairs {
		spans := func(g Group) bool { return g.Sides.Has(pair) }
		if spans(grown) && !slices.ContainsFunc(m.friends, spans) {
			return JadeFact{Idea: SpansBoard, Sides: pair, Group: old}
		}
	}
	for _, side := range allSides {
		if !grown.Sides.Has(side) || old.Sides.Has(side) {
			continue
		}
		head, isLadder := m.before.ladderBehind(m.Cell, m.Stone, side)
		switch {
		case isLadder && slices.Contains(old.Cells, head):
			return JadeFact{Idea: EscapesLadder, Cells: []jade.Cell{head}, Sides: side, Group: old}
		case m.after.ChainAt(old.Cells[0]).Sides.Has(side):
			return JadeFact{Idea: ReachesSide, Sides: side, Group: old}
		}
		return JadeFact{Idea: SecuresSide, Sides: side, Group: old}
	}
	return JadeFact{}
}

// findLadder finds a stone in the second row that has only one way to its side, and room to go on if that is blocked.
func (m jadeMove) findLadder() JadeFact {
	if len(m.after.ChainAt(m.Cell).Cells) < minGroupSize {
		return JadeFact{}
	}
	grown := m.after.groupAt(m.Cell)
	for _, side := range allSides {
		below, isInSecondRow := m.after.cellsOnSide(m.Cell, side)
		free := slices.DeleteFunc(below, func(c jade.Cell) bool { return !m.after.isEmpty(c) })
		if !isInSecondRow || grown.Sides.Has(side) || len(free) != 1 || !m.canGoOnPast(free[0], side) {
			continue
		}
		fact := JadeFact{Idea: StartsLadder, Gap: free[0], Sides: side, Group: m.mainFriend()}
		if _, isLadder := m.before.ladderBehind(m.Cell, m.Stone, side); isLadder {
			fact.Idea = PushesLadder
		}
		return fact
	}
	return JadeFact{}
}

// canGoOnPast reports whether the move has an empty neighbour in the second row, on the side of a cell in the first.
func (m jadeMove) canGoOnPast(block jade.Cell, side jade.Sides) bool {
	neighbours := hex.Neighbours(m.Cell)
	return slices.ContainsFunc(neighbours[:], func(next jade.Cell) bool {
		below, isInSecondRow := m.after.cellsOnSide(next, side)
		return isInSecondRow && m.after.isEmpty(next) && slices.Contains(below, block)
	})
}

func (m jadeMove) findLink() JadeFact {
	if len(m.friends) < 2 {
		return JadeFact{}
	}
	ends := []jade.Cell{m.friends[0].Cells[0], m.friends[1].Cells[0]}
	var gaps []jade.Cell
	for _, bridge := range m.before.openBridges(m.Cell) {
		if !slices.Contains(ends, bridge.end) {
			continue
		}
		// One stone in a gap that two bridges share would cut one of them.
		if slices.Contains(gaps, bridge.gaps[0]) || slices.Contains(gaps, bridge.gaps[1]) {
			return JadeFact{}
		}
		gaps = append(gaps, bridge.gaps[:]...)
	}
	return JadeFact{Idea: LinksGroups, Cells: ends, Group: m.friends[0], IsByBridge: gaps != nil}
}

// findPrevented finds a connection that the other colour would have made on the move's cell.
func (m jadeMove) findPrevented() JadeFact {
	move := jade.Move{Cell: m.Cell, Stone: m.Stone.Other()}
	if m.before.Check(move) != nil {
		return JadeFact{}
	}
	other := newJadeMove(m.before, move)
	prevented := other.firstFact(other.findJoinedSides, other.findNewSide, other.findLink)
	if prevented.Idea == 0 {
		return JadeFact{}
	}
	return JadeFact{Idea: Prevents, Prevented: &prevented, Group: prevented.Group}
}

// findPreventedSpan is like findPrevented, but finds only the connections that are right across the board.
func (m jadeMove) findPreventedSpan() JadeFact {
	if fact := m.findPrevented(); fact.Idea != 0 && oppositeSides(fact.Prevented.Sides) != 0 {
		return fact
	}
	return JadeFact{}
}

// findBridge finds a bridge that takes a group towards a side. If there are several such sides, it names the nearest.
func (m jadeMove) findBridge() JadeFact {
	const stonesSaved = 2
	g := m.mainFriend()
	if len(g.Cells) == 0 || len(m.after.ChainAt(m.Cell).Cells) > 1 {
		return JadeFact{}
	}
	fromGroup, fromMove := m.before.costsFrom(g.Cells, m.Stone), m.after.costsFrom([]jade.Cell{m.Cell}, m.Stone)
	var fact JadeFact
	nearest := unreachable
	for _, side := range allSides {
		cost := m.after.costToSide(fromMove, side)
		if !g.Sides.Has(side) && cost < nearest && cost+stonesSaved <= m.before.costToSide(fromGroup, side) {
			nearest = cost
			fact = JadeFact{Idea: MakesBridge, Cells: g.Cells[:1], Sides: side, Group: g}
		}
	}
	return fact
}

func (m jadeMove) findWait() JadeFact {
	if m.before.isDead(m.Cell) {
		return JadeFact{Idea: Waits}
	}
	return JadeFact{}
}
