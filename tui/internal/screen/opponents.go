package screen

import (
	"cmp"
	"slices"

	"jadewar/internal/learning/opponents"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/view"
)

// OwnGames reads the saved games that the player took part in, the latest first. It is slow, so it belongs in
// background work. It leaves out the files that cannot be read, which the library reports.
func OwnGames(desk backend.Desk) []backend.Saved {
	if desk.Saved == nil {
		return nil
	}
	all, _ := desk.Saved()
	var own []backend.Saved
	for _, saved := range all {
		if saved.Err == nil && saved.Resume != nil {
			own = append(own, saved)
		}
	}
	return own
}

// OwnSeat returns the seat of the only person in a game, or of the one who has the player's name, or [view.Nobody].
func (c Context) OwnSeat(players []table.Player) int {
	people := slices.DeleteFunc(slices.Clone(players), func(player table.Player) bool { return player.Display.IsBot() })
	for _, person := range people {
		if len(people) == 1 || person.Name == cmp.Or(c.Chosen.Name, c.Login) {
			return person.Seat
		}
	}
	return view.Nobody
}

// SuggestOpponent returns the level that the player should meet next in a game, given the result of [OwnGames].
func (c Context) SuggestOpponent(game view.Game, own []backend.Saved) opponents.Suggestion {
	var results []opponents.Result
	for _, saved := range own {
		result, counts := opponents.ResultOf(saved.State, c.OwnSeat(saved.State.Players))
		if counts && saved.State.Setup.Game == game.About().Name {
			results = append(results, result)
		}
	}
	return opponents.Suggest(results)
}
