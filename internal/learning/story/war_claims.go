package story

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/engine"
	"jadewar/internal/learning/explain"
	"jadewar/table"
)

// Fight says which pieces fought at a move, and how it ended.
type Fight struct {
	Number             int
	Attacker, Defender explain.Piece
	Outcome            fourstate.Outcome
}

// Dead returns the pieces that the fight removed.
func (c Fight) Dead() []explain.Piece {
	switch c.Outcome {
	case fourstate.Wins:
		return []explain.Piece{c.Defender}
	case fourstate.Loses:
		return []explain.Piece{c.Attacker}
	}
	return []explain.Piece{c.Attacker, c.Defender}
}

// Sentence implements [Claim].
func (c Fight) Sentence(v explain.Voice) string {
	attacker, defender := v.Piece(c.Attacker), v.Piece(c.Defender)
	switch {
	case c.Defender.Is(fourstate.Colours):
		return v.T("At move %d, %s took %s, and that whole army left the board.", c.Number, attacker, defender)
	case c.Outcome == fourstate.Wins:
		return v.T("At move %d, %s took %s.", c.Number, attacker, defender)
	case c.Outcome == fourstate.Loses:
		return v.T("At move %d, %s attacked %s and lost.", c.Number, attacker, defender)
	}
	return v.T("At move %d, %s attacked %s, and both were lost.", c.Number, attacker, defender)
}

// Outcome says how the attack that has just been described ended.
type Outcome struct{ Fight }

// Sentence implements [Claim].
func (c Outcome) Sentence(v explain.Voice) string {
	defender := v.Owned(int(c.Defender.Seat), v.Kind(c.Defender))
	switch c.Outcome {
	case fourstate.Wins:
		return v.T("It took %s.", defender)
	case fourstate.Loses:
		return v.T("It lost to %s.", defender)
	}
	return v.T("It met %s, and both were lost.", defender)
}

// Odds says how likely the outcome of a fight was, for the seat that attacked.
type Odds struct {
	Seat, Number int
	Chance       float64
}

// Sentence implements [Claim].
func (c Odds) Sentence(v explain.Voice) string {
	return v.T("From what %s knew, the chance of that was %s.", v.Player(c.Seat), engine.FormatPercent(c.Chance))
}

// Threat says that a raid was possible after a move.
type Threat struct {
	Number int
	explain.Raid
}

// Sentence implements [Claim].
func (c Threat) Sentence(v explain.Voice) string {
	return v.T("After move %d, %s was %s away from %s.",
		c.Number, v.Piece(c.Raider), v.NumMoves(len(c.Route)), v.Flag(c.Raid))
}

// Losses lists the pieces that a side lost and took in the fights of some moves, with the most valuable first.
type Losses struct {
	Side
	From, To    int
	Lost, Taken []explain.Piece
}

// Sentence implements [Claim].
func (c Losses) Sentence(v explain.Voice) string {
	return v.T("%s lost %s, and took %s.", c.subject(v), listKinds(v, c.Lost), listKinds(v, c.Taken))
}

// listKinds names the first few of some pieces, and counts the rest.
func listKinds(v explain.Voice, pieces []explain.Piece) string {
	const maxNamed = 4
	if len(pieces) == 0 {
		return v.T("nothing|no pieces")
	}
	var names []string
	for _, piece := range pieces {
		names = append(names, v.Kind(piece))
	}
	if len(names) > maxNamed+1 {
		names = append(slices.Clip(names[:maxNamed]), v.T("%d more|pieces", len(names)-maxNamed))
	}
	return v.JoinWords(names)
}

// NoFights says that there was no fight in some moves.
type NoFights struct{ From, To int }

// Sentence implements [Claim].
func (NoFights) Sentence(v explain.Voice) string {
	return v.T("There was no fight, so the change came from where the pieces stood.")
}

// Defeat says that a seat was defeated by a move, or else after it.
type Defeat struct {
	table.Defeat
	Number   int
	IsByMove bool
}

// Sentence implements [Claim].
func (c Defeat) Sentence(v explain.Voice) string {
	switch player := v.Subject(c.Seat); fourstate.ParseCause(c.Cause) {
	case fourstate.Captured:
		return v.T("%s lost the flag at move %d.", player, c.Number)
	case fourstate.WalledIn:
		return v.T("%s had no piece that could move after move %d.", player, c.Number)
	case fourstate.TimedOut:
		return v.T("%s ran out of time after move %d.", player, c.Number)
	default:
		return v.T("%s gave up after move %d.", player, c.Number)
	}
}
