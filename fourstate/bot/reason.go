package bot

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
)

// A Reason is the plainest thing that a move does, as its player sees it.
type Reason int

// The reasons.
const (
	Regroups     Reason = iota // none of the others
	TakesColours               // it attacks what may well be the COLOURS
	StopsRaid                  // it attacks or bars an enemy that is near the player's own COLOURS
	HelpsAlly                  // it does that for the ally's
	WinsFight                  // it attacks what it is likely to beat
	Bombs                      // a BOMB attacks
	ClearsMine                 // a SAPPER attacks what may well be a MINE
	Probes                     // a small piece attacks, to find out a rank
	Gambles                    // a big piece attacks with no assurance
	Escapes                    // it takes a piece out of danger
	Covers                     // it screens or backs a piece that is in danger
	Threatens                  // it comes within reach of good prey
	Shelters                   // it takes a safe-depot
	Advances                   // it nears an enemy's COLOURS
)

func reasonFor(f model.Facts) Reason {
	const likely, possible = nn.Certain * 2 / 3, nn.Certain / 3
	attacks := f.Target != model.Odds{}
	switch {
	case f.Target[fourstate.Colours] > possible:
		return TakesColours
	case f.StopsRaid:
		return StopsRaid
	case f.HelpsAlly:
		return HelpsAlly
	case attacks && f.Kind == fourstate.Bomb:
		return Bombs
	case f.Kind == fourstate.Sapper && f.Target[fourstate.Mine] > possible:
		return ClearsMine
	case f.Beats > likely:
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
