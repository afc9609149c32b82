package explain

import (
	"jadewar/fourstate"
	"jadewar/internal/engine"
)

// Describe implements [Fact].
func (f WarFact) Describe(v Voice) string {
	switch f.Idea {
	case OpensRaid:
		return v.T("lets %s reach %s in %s", v.Piece(f.Raid.Raider), v.Flag(f.Raid), v.NumMoves(len(f.Raid.Route)))
	case BlocksRaid:
		return v.T("blocks %s, %s away from %s", v.Piece(f.Raid.Raider), v.NumMoves(len(f.Raid.Route)), v.Flag(f.Raid))
	case AttacksRaider:
		return v.T("attacks %s, %s away from %s", v.Piece(f.Other), v.NumMoves(len(f.Raid.Route)), v.Flag(f.Raid))
	case Raids:
		return v.T("comes within %s of %s", v.NumMoves(len(f.Raid.Route)), v.Flag(f.Raid))
	case Shelters:
		return v.T("takes a safe-depot in the enemy's field, where nothing can attack it")
	}
	if f.Chance == 1 {
		return f.describeCertainty(v)
	}
	return f.describeChance(v)
}

func (f WarFact) describeCertainty(v Voice) string {
	other := v.Piece(f.Other)
	switch f.Idea {
	case Bombs:
		return v.T("trades the bomb for %s", other)
	case DigsMine:
		return v.T("clears %s", other)
	case Exposes:
		return v.T("steps within reach of %s, a higher rank", other)
	case Escapes:
		return v.T("gets out of reach of %s, a higher rank", other)
	case ThreatensPiece:
		return v.T("threatens %s, a lower rank", other)
	case Attacks:
		return v.T("attacks %s, and is certain to win the fight", other)
	}
	return f.describeChance(v)
}

func (f WarFact) describeChance(v Voice) string {
	other, chance := v.Piece(f.Other), engine.FormatPercent(f.Chance)
	switch f.Idea {
	case TakesFlag:
		return v.T("takes %s", other)
	case TriesForFlag:
		return v.T("attacks %s, with a %s chance that it is the flag", other, chance)
	case AttacksInVain:
		return v.T("attacks %s, and is certain to lose the fight", other)
	case Bombs:
		return v.T("spends the bomb on %s, with a %s chance that it is a Major General or higher", other, chance)
	case DigsMine, RisksMine:
		return v.T("attacks %s, with a %s chance that it is a mine", other, chance)
	case Exposes:
		return v.T("steps within reach of %s, with a %s chance that it is a higher rank", other, chance)
	case Escapes:
		return v.T("gets out of reach of %s, with a %s chance that it is a higher rank", other, chance)
	case Hunts:
		return v.T("aims the bomb at %s", other)
	case ThreatensPiece:
		return v.T("threatens %s, with a %s chance of winning that fight", other, chance)
	}
	if f.Chance == 0 {
		return v.T("attacks %s, and cannot survive the fight", other)
	}
	return v.T("attacks %s, with a %s chance of winning the fight", other, chance)
}

// Flag returns the words for the flag that a raid would take.
func (v Voice) Flag(r Raid) string { return v.Owned(int(r.Flag.Seat), v.Kind(r.Flag)) }

// Points implements [Fact].
func (f WarFact) Points() []string {
	switch {
	case len(f.Raid.Route) > 0:
		return f.Raid.Points()
	case f.Other.Kinds != 0:
		return []string{f.Other.At.String()}
	}
	return nil
}

// IsDrawback implements [Fact].
func (f WarFact) IsDrawback() bool {
	return f.Idea == AttacksInVain || f.Idea == OpensRaid || f.Idea == Exposes
}

// These are the titles of the war's lessons that other packages link to.
const (
	GuardingLesson = "Guarding the COLOURS"
	ProbingLesson  = "Probing"
	HuntingLesson  = "Hunting with BOMBs"
	MinesLesson    = "SAPPERs and MINEs"
	ReadingLesson  = "Reading a piece"
)

// Lesson implements [Fact].
func (f WarFact) Lesson() string {
	switch f.Idea {
	case TakesFlag, TriesForFlag, Raids:
		return "Base-depots and the COLOURS"
	case AttacksRaider, OpensRaid, BlocksRaid:
		return GuardingLesson
	case Bombs, Hunts:
		return HuntingLesson
	case DigsMine, RisksMine:
		return MinesLesson
	case Shelters:
		return "Safe-depots"
	case Attacks:
		// Nothing is known of a piece that can still be a Lieutenant.
		if f.Other.Kinds.Has(fourstate.Lieutenant) && f.Chance < 1 {
			return ProbingLesson
		}
	}
	return ReadingLesson
}
