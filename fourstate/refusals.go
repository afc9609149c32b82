package fourstate

import "jadewar/internal/refusal"

// The reasons for which the war refuses something. Test for them with errors.Is.
// None of them reveals the rank of another player's piece.
var (
	ErrHouse    = refusal.New("war-house", "%s is not a house rule: choose from %s and quiet-limit=N, with N from 1")
	ErrSeat     = refusal.New("war-seat", "seat %s does not play in this war")
	ErrNotation = refusal.New("war-notation", "%s is not a move: give two points, such as (0,0,2) (4,2,1)")
	ErrPoint    = refusal.New("war-point", "there is no point %s on the map")

	ErrLayout       = refusal.New("layout-shape", "a layout is six rows of five, such as %s")
	ErrPieceCode    = refusal.New("layout-code", "%s is not a piece: use 1 to 9, M, B, F, and . for a safe-depot")
	ErrOnSafeDepot  = refusal.AboutPiece("layout-safe-depot", "the %s at %s: no piece is deployed on a safe-depot")
	ErrColoursPlace = refusal.AboutPiece("layout-colours", "the %s at %s: the COLOURS must stand on a base-depot")
	ErrMinePlace    = refusal.AboutPiece("layout-mine", "the %s at %s: a MINE must stand in the back two rows")
	ErrFrontBomb    = refusal.AboutPiece("layout-front-bomb", "the %s at %s: these rules bar a BOMB from the front row")
	ErrTooMany      = refusal.AboutPiece("layout-too-many", "the %s at %s is one more than the army has")
	ErrUnfinished   = refusal.New("layout-unfinished", "%s is still empty: every depot needs a piece")
	ErrNoColours    = refusal.New("layout-no-colours", "the COLOURS must be deployed, on a base-depot")

	ErrOver      = refusal.New("war-over", "the war is over")
	ErrDefeated  = refusal.New("war-defeated", "seat %s is already defeated")
	ErrNoPiece   = refusal.New("war-no-piece", "there is no piece at %s")
	ErrNotYours  = refusal.New("war-not-yours", "the piece at %s belongs to seat %s, and it is seat %s that moves")
	ErrImmobile  = refusal.AboutPiece("war-immobile", "a %s cannot move")
	ErrColours   = refusal.New("war-colours", "the COLOURS cannot move")
	ErrInBase    = refusal.New("war-in-base", "a piece on a base-depot never moves")
	ErrClosed    = refusal.New("war-closed", "%s is in a closed field")
	ErrOwnPiece  = refusal.New("war-own-piece", "your own piece is at %s")
	ErrAllyPiece = refusal.New("war-ally-piece", "your ally's piece is at %s")
	ErrSheltered = refusal.New("war-sheltered", "a piece in a safe-depot cannot be attacked")
	ErrBlocked   = refusal.New("war-blocked", "the railway is blocked, and nothing is jumped")
	ErrTurn      = refusal.New("war-turn", "only a SAPPER turns on the railway")
	ErrTooFar    = refusal.New("war-too-far", "off the railway a piece moves one step, along a path")
)
