package club

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/catalog"
	"jadewar/internal/server/hall"
	"jadewar/tui/internal/view"
)

// formatRating returns a rating, with a question mark if it is not yet reliable, or "" if no game has been rated.
func formatRating(r hall.Rating) string {
	switch {
	case r.Games == 0:
		return ""
	case r.Provisional:
		return strconv.Itoa(r.Rating) + "?"
	default:
		return strconv.Itoa(r.Rating)
	}
}

// describeRatings returns a member's rating at each game that they have played.
func (s *Screen) describeRatings(person hall.MemberInfo) string {
	var ratings []string
	for _, game := range s.Games {
		about := game.About()
		if rating := formatRating(person.Ratings[about.Name]); rating != "" {
			ratings = append(ratings, s.Translate(about.Short)+" "+rating)
		}
	}
	return strings.Join(ratings, "  ")
}

// displayName returns a member's name. The name of a bot is translated.
func (s *Screen) displayName(name string) string {
	for _, bot := range view.Bots() {
		if name == catalog.BotName(bot) {
			return view.DisplayName(s.Language, bot)
		}
	}
	return name
}

// gameName returns the short, translated name of a game.
func (s *Screen) gameName(game string) string {
	if known := s.Games.Of(game); known != nil {
		return s.Translate(known.About().Short)
	}
	return game
}

// describeResult says who won a game.
func (s *Screen) describeResult(game hall.Game) string {
	// The seats belong to the two sides alternately.
	var scores [2]float64
	for i, player := range game.Players {
		scores[i%2] = max(scores[i%2], player.Score)
	}
	var sides [2][]string
	for i, player := range game.Players {
		// A player who left early does not share the later result of their side.
		if player.Score == scores[i%2] {
			sides[i%2] = append(sides[i%2], s.displayName(player.Name))
		}
	}
	first := s.JoinWords(slices.Compact(sides[0]))
	second := s.JoinWords(slices.Compact(sides[1]))
	switch {
	case scores[0] == 1:
		return s.T("%s beat %s", first, second)
	case scores[1] == 1:
		return s.T("%s beat %s", second, first)
	default:
		return s.T("%s drew with %s", first, second)
	}
}

// announceResult says who won a game, and how that changed their ratings.
func (s *Screen) announceResult(game hall.Game) string {
	var changes []string
	for _, player := range game.Players {
		change := fmt.Sprintf("%s %+d", s.displayName(player.Name), player.Change)
		if game.Rated && !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	result := s.T("%s: %s.", s.gameName(game.Name), s.describeResult(game))
	return i18n.JoinSentences(result, strings.Join(changes, s.T(", ")))
}

func (s *Screen) describeInvitation(invited hall.Invitation) string {
	return s.T("%s invites you to table %d.", invited.By, invited.Table)
}
