package fourstate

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
	for o, name := range outcomeNames {
		if s == name {
			return Outcome(o), true
		}
	}
	return Moves, false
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
