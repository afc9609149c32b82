package fourstate

import "slices"

// A Cause is why a player was defeated, or why a war was drawn.
type Cause uint8

// The causes.
const (
	NoCause  Cause = iota
	Captured       // the player's COLOURS were taken
	WalledIn       // the player could not move even if the enemy left the board
	Surrendered
	TimedOut // the fifth skipped turn
	Peace    // the players agreed to a draw
	Quiet    // too many moves with no fight
)

var causeNames = [...]string{"", "captured", "walled-in", "surrendered", "timed-out", "peace", "quiet"}

func (c Cause) String() string { return causeNames[c] }

// ParseCause returns the cause whose [Cause.String] is s, or NoCause if there is none.
func ParseCause(s string) Cause { return Cause(max(slices.Index(causeNames[:], s), 0)) }

// A Report is all that becomes public through one move, skip or surrender.
type Report struct {
	Seat    Seat
	Moved   bool // whether Move and Outcome are set
	Move    Move
	Outcome Outcome
	// Shown holds, by seat, where the COLOURS stand that have just turned face
	// up because their MARSHAL died. It is 0 for the other seats,
	// which is unambiguous because point 0 is not a base-depot.
	Shown [4]Point
	// Defeats holds, by seat, why a player has just been defeated.
	Defeats [4]Cause
}

// An Outcome is what everyone learns of a move, from the mover's side.
type Outcome uint8

// The outcomes.
const (
	Moves Outcome = iota // no fight
	Wins                 // the defender dies
	Loses                // the attacker dies
	Both                 // both pieces die
)

var outcomeNames = [...]string{"moves", "wins", "loses", "both"}

func (o Outcome) String() string { return outcomeNames[o] }

// ParseOutcome returns the outcome whose [Outcome.String] is s, and whether there is one.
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
		// Mine is a greater Kind than every rank, so only a SAPPER beats it.
		return Wins
	}
	return Loses
}

// Perishes reports whether a piece that survives its move dies for ending on p. Under the classic rules, a piece
// that enters a base-depot does.
func (r Rules) Perishes(p Point) bool { return !r.Modern && p.Terrain() == BaseDepot }
