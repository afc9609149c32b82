package view

import (
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
)

// FieldWidth is the room for the fields in one row of a game's set-up.
const FieldWidth = 27

// Options holds the rules that have been chosen for a game, and makes the rows of a form that change them.
type Options interface {
	// Game returns the game with the chosen rules.
	Game() table.Game
	// Adopt takes the rules from a set-up.
	Adopt(table.Setup)
	// SetPlayers chooses the form of the game for a number of players. It does nothing if there is no such form.
	SetPlayers(count int)
	// SuitLevel adapts the rules to a quick game against a level of bot. It keeps any that the player has chosen.
	SuitLevel(level int, hasPlayed bool)

	// BasicRows returns the rows that most people need.
	BasicRows() []component.FormRow
	// MoreRows returns the other rows. The function name returns the name of a seat's player, and noDeductions is the
	// table's switch for the help that the game's board gives.
	MoreRows(name func(seat int) string, noDeductions *bool) []component.FormRow
	// MoreIsDefault reports whether MoreRows has no rule that a player could not tell from BasicRows.
	MoreIsDefault() bool

	// SeatLabel returns a short name for a seat.
	SeatLabel(seat int) string
	// Remark returns a short sentence about the chosen rules, or "".
	Remark() string
	// DrawPreview draws the board that the rules give, as large as fits in the frame, in the players' colours.
	DrawPreview(f *boardui.Frame, players []table.Player)
}
