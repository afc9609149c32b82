package explain

import (
	"slices"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/hex"
	"jadewar/jade"
)

// Describe implements [Fact].
func (f JadeFact) Describe(v Voice) string {
	switch f.Idea {
	case Wins:
		if f.Role == jade.Cross {
			return v.T("wins at once, by joining one chain to all four sides")
		}
		return v.T("wins at once, by making both colours join %s", v.sides(oppositeSides(f.Sides)))
	case CompletesLoss:
		return v.T("completes the win for %s", v.role(f.Role.Other()))
	case AllowsWin:
		return v.T("lets %s win at once with %s", v.role(f.Role.Other()), f.Threats[0])
	case DoubleThreat:
		return v.T("makes a double threat: %s or %s would win, and one stone cannot stop both", f.Threats[0],
			f.Threats[1])
	case LeavesNoSafeMove:
		return v.T("leaves %s with no safe move", v.role(f.Role.Other()))
	case StopsThreat:
		return v.T("stops a win in one (%s)", f.Threats[0])
	case Threatens:
		return v.T("threatens to win with %s", f.Threats[0])
	case LinksGroups:
		return f.withCaveat(v, v.T("links the %s chains at %s and %s", f.Move.Stone, f.Cells[0], f.Cells[1]))
	case Prevents:
		return f.Prevented.withCaveat(v, f.Prevented.describePrevented(v))
	case Waits:
		return v.T("is a waiting move, on a cell whose colour cannot matter")
	case CutsBridge, SavesBridge, EntersBridge, FillsBridge:
		return f.describeGap(v)
	}
	return f.describeConnection(v)
}

// withCaveat adds to the words for a connection that it counts bridges, if it does.
func (f JadeFact) withCaveat(v Voice, words string) string {
	if f.IsByBridge || f.Idea == SpansBoard {
		return v.T("%s, counting bridges", words)
	}
	return words
}

func (f JadeFact) describePrevented(v Voice) string {
	switch f.Idea {
	case LinksGroups:
		return v.T("takes the cell where an %s would link the chains at %s and %s", f.Move.Stone, f.Cells[0],
			f.Cells[1])
	case JoinsSides, SpansBoard:
		return v.T("takes the cell where an %s would connect %s", f.Move.Stone, v.sides(f.Sides))
	}
	return v.T("takes the cell where %s would secure %s", v.group(f.Group), v.sides(f.Sides))
}

func (f JadeFact) describeGap(v Voice) string {
	end := f.Cells[len(f.Cells)-1].String()
	if f.Sides != 0 {
		end = v.sides(f.Sides)
	}
	bridge := v.T("the %s bridge from %s to %s", f.Group.Stone, f.Cells[0], end)
	switch f.Idea {
	case CutsBridge:
		return v.T("cuts %s", bridge)
	case SavesBridge:
		return v.T("saves %s", bridge)
	case EntersBridge:
		return v.T("enters %s, and threatens to cut it at %s", bridge, f.Gap)
	}
	return v.T("fills %s before anything has entered it", bridge)
}

func (f JadeFact) describeConnection(v Voice) string {
	sides, stone := v.sides(f.Sides), f.Move.Stone
	switch f.Idea {
	case JoinsSides:
		return v.T("joins %s with %s, so that Cross can no longer win with %s", sides, stone, stone.Other())
	case SpansBoard:
		return v.T("connects %s with %s, counting bridges", sides, stone)
	case CutsOff:
		return v.T("cuts %s off from %s for good", v.group(f.Group), sides)
	case Blocks:
		return v.T("blocks the shortest way from %s to %s", v.group(f.Group), sides)
	case EscapesLadder:
		return v.T("escapes from the ladder at %s, and secures %s", f.Cells[0], sides)
	case ReachesSide:
		return v.T("joins %s to %s", v.group(f.Group), sides)
	case SecuresSide:
		return v.T("secures %s for %s, with a bridge", sides, v.group(f.Group))
	case StartsLadder:
		return v.T("starts a ladder along %s, by threatening %s", sides, jade.Move{Cell: f.Gap, Stone: stone})
	case PushesLadder:
		return v.T("pushes a ladder along %s, by threatening %s", sides, jade.Move{Cell: f.Gap, Stone: stone})
	}
	return v.T("makes a bridge from %s towards %s", f.Cells[0], sides)
}

// Points implements [Fact].
func (f JadeFact) Points() []string {
	cells := slices.Concat(f.Cells, f.Group.Cells)
	if f.Prevented != nil {
		cells = append(cells, f.Prevented.Cells...)
	}
	for _, threat := range f.Threats {
		cells = append(cells, threat.Cell)
	}
	return formatPoints(cells)
}

// IsDrawback implements [Fact].
func (f JadeFact) IsDrawback() bool {
	return f.Idea == CompletesLoss || f.Idea == AllowsWin || f.Idea == FillsBridge
}

// Lesson implements [Fact].
func (f JadeFact) Lesson() string {
	switch f.Idea {
	case Wins, Threatens:
		return [...]string{jade.Cross: "How Cross wins", jade.Parallel: "How Parallel wins"}[f.Role]
	case CompletesLoss, AllowsWin, StopsThreat:
		return "Your own stone can beat you"
	case DoubleThreat:
		return "Two ways at once"
	case SavesBridge, FillsBridge, MakesBridge, LinksGroups:
		return "Bridges"
	case CutsBridge, EntersBridge:
		return "Cutting a bridge"
	case ReachesSide, SecuresSide:
		return "Reaching a side"
	case StartsLadder, PushesLadder, EscapesLadder:
		return "Ladders"
	case Waits, LeavesNoSafeMove:
		return "Waiting moves"
	}
	return RoleLesson(f.Role)
}

// RoleLesson returns the title of the lesson about a role's general plan.
func RoleLesson(role jade.Role) string {
	return [...]string{jade.Cross: "Thinking as Cross", jade.Parallel: "Thinking as Parallel"}[role]
}

// Sentence says, in the past tense, which sides a group had and what a role needed to win with it. The group must have
// at least one side.
func (g Group) Sentence(v Voice, role jade.Role) string {
	has := v.T("The %s chain at %s touched %s.", g.Stone, g.Cells[0], v.sides(g.Sides))
	if g.UsesBridges {
		has = v.T("Counting bridges, the %s chain at %s had %s.", g.Stone, g.Cells[0], v.sides(g.Sides))
	}
	pair := oppositeSides(g.Sides)
	switch {
	case g.Sides == hex.AllSides, role == jade.Parallel && pair == 0:
		return has
	case role == jade.Parallel:
		return i18n.JoinSentences(has, v.T("Parallel needed %s to join %s too.", g.Stone.Other(), v.sides(pair)))
	}
	return i18n.JoinSentences(has, v.T("To win with it, Cross needed %s.", v.sides(hex.AllSides&^g.Sides)))
}

// oppositeSides returns two opposite sides that are in a set, or 0 if there are none.
func oppositeSides(sides jade.Sides) jade.Sides {
	for _, pair := range allPairs {
		if sides.Has(pair) {
			return pair
		}
	}
	return 0
}

func (v Voice) role(role jade.Role) string {
	if role == jade.Cross {
		return v.T("Cross")
	}
	return v.T("Parallel")
}

func (v Voice) group(g Group) string { return v.T("the %s chain at %s", g.Stone, g.Cells[0]) }

// sides returns the words for a set of sides that is not empty.
func (v Voice) sides(sides jade.Sides) string {
	if sides == hex.AllSides {
		return v.T("all four sides|of the board")
	}
	names := [len(allSides)]string{v.T("the top"), v.T("the bottom"), v.T("the left"), v.T("the right")}
	var listed []string
	for i, side := range allSides {
		if sides.Has(side) {
			listed = append(listed, names[i])
		}
	}
	return v.JoinWords(listed)
}
