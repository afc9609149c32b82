package fourstate

import "slices"

// A Cause is why a player was defeated, or why a war was drawn.
type Cause uint8

// The causes.
const (
	NoCause Cause = iota
	Captured
	WalledIn
	Surrendered
	TimedOut // the fifth skipped turn
	Peace
	Quiet // too many moves with no fight
)

var causeNames = [...]string{"", "captured", "walled-in", "surrendered", "timed-out", "peace", "quiet"}

func (c Cause) String() string { return causeNames[c] }

// ParseCause is the inverse of [Cause.String]. It returns NoCause for any other word.
func ParseCause(s string) Cause { return Cause(max(slices.Index(causeNames[:], s), 0)) }

// A Report is all that becomes public through one move, skip or surrender.
type Report struct {
	Seat    Seat
	Moved   bool // whether Move and Outcome are set
	Move    Move
	Outcome Outcome
	// Shown holds, by seat, where the COLOURS stand that have just turned face
	// up because their MARSHAL died. It is 0 for the others: no base-depot is.
	Shown [4]Point
	// Defeats holds, by seat, why a player has just been defeated.
	Defeats [4]Cause
}

// An Outcome is what everyone learns of a move, from the mover's side.
type Outcome uint8

// The outcomes.
const (
	Moves Outcome = iota // no fight
	Wins
	Loses
	Both
)

var outcomeNames = [...]string{"moves", "wins", "loses", "both"}

func (o Outcome) String() string { return outcomeNames[o] }

// ParseOutcome is the inverse of [Outcome.String].
func ParseOutcome(s string) (Outcome, bool) {
	i := slices.Index(outcomeNames[:], s)
	return Outcome(max(i, 0)), i >= 0
}

// Fight returns what happens when attacker moves onto defender.
func (r Rules) Fight(attacker, defender Kind) Outcome {
	switch {
	case defender == None:
		return Moves
	case attacker == Bomb, defender == Bomb, attacker == defender, defender == Colours && !r.Modern:
		return Both
	case defender == Colours, defender == Mine && attacker == Sapper, attacker > defender:
		return Wins
	}
	return Loses
}

// Perishes reports whether a piece that survives its move dies for ending on p.
func (r Rules) Perishes(p Point) bool { return !r.Modern && p.Terrain() == BaseDepot }
