package view

// A Form is one way to play a game, by its number of players.
type Form struct {
	// Players is 0 if the game always has the same number of players.
	Players int
	// Label is an English phrase, which is translated when it is drawn.
	Label string
}

// FormsOf returns the forms of a game. A game that has more than one lists them with a Forms method.
func FormsOf(game Game) []Form {
	if varied, ok := game.(interface{ Forms() []Form }); ok {
		return varied.Forms()
	}
	return []Form{{Label: game.About().Label}}
}
