package bot

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
)

// A Reason is the most obvious purpose of a move, as far as its player knows.
type Reason int

// The reasons.
const (
	Regroups     Reason = iota // None of the other reasons applies.
	TakesColours               // It attacks a piece that may well be the COLOURS.
	StopsRaid                  // It attacks or blocks an enemy that is near the player's own COLOURS.
	HelpsAlly                  // It attacks or blocks an enemy that is near the ally's COLOURS.
	WinsFight                  // It attacks a piece that it is likely to beat.
	Bombs                      // A BOMB attacks.
	ClearsMine                 // A SAPPER attacks a piece that may well be a MINE.
	Probes                     // A low rank attacks, to find out about the enemy's rank.
	Gambles                    // A high rank attacks, although it may lose.
	Escapes                    // It takes a piece out of danger.
	Covers                     // It shields or supports a piece that is in danger.
	Threatens                  // It comes within reach of an enemy that is worth attacking.
	Shelters                   // It enters a safe-depot.
	Advances                   // It gets nearer to an enemy's COLOURS.
)

// reasonFor returns the most important reason that the facts support.
func reasonFor(f model.Facts) Reason {
	const likely, plausible = nn.ProbOne * 2 / 3, nn.ProbOne / 3
	attacks := f.Target != model.KindProbs{}
	switch {
	case f.Target[fourstate.Colours] > plausible:
		return TakesColours
	case f.StopsRaid:
		return StopsRaid
	case f.HelpsAlly:
		return HelpsAlly
	case attacks && f.Kind == fourstate.Bomb:
		return Bombs
	case f.Kind == fourstate.Sapper && f.Target[fourstate.Mine] > plausible:
		return ClearsMine
	case f.WinProbability > likely:
		return WinsFight
	case attacks && f.Kind <= fourstate.Colonel:
		return Probes
	case attacks:
		return Gambles
	case f.Escapes:
		return Escapes
	case f.Covers:
		return Covers
	case f.Threatens:
		return Threatens
	case f.Shelters:
		return Shelters
	case f.Advances:
		return Advances
	}
	return Regroups
}
