package jade

import "jadewar/internal/refusal"

// The reasons for which Jade refuses something. Test for them with errors.Is.
var (
	ErrSize     = refusal.New("jade-size", "%s is not a board size: give rows and columns from 3 to 26, such as 9x11")
	ErrRole     = refusal.New("jade-role", "%s is not a role: give cross or parallel")
	ErrNotation = refusal.New("jade-notation", "%s is not a move: give a column, a row and x or o, such as F6o")
	ErrOffBoard = refusal.New("jade-off-board", "%s is off the %s board")
	ErrTaken    = refusal.New("jade-taken", "%s is already taken")
	ErrDiagonal = refusal.New("jade-diagonal", "%s is barred: Cross may not open on the short diagonal")
	ErrMirror   = refusal.New("jade-mirror", "%s is barred: Parallel may not mirror the opening in the other colour")
	ErrOver     = refusal.New("jade-over", "the game is over")
)
