package club

import (
	"jadewar/internal/game/catalog"
	"jadewar/internal/server/club/rating"
	"jadewar/table"
)

// botRatings holds the fixed rating of each level, from level 1, by the name of the game. The ratings never change, so
// the bots anchor the ladder. Level 4 has a newcomer's rating, and the differences are those that matches between the
// levels showed; see docs/reference/club.md. In the war they are halved, because a side's strength is the sum of two
// ratings.
var botRatings = map[string][table.MaxLevel]int{
	catalog.JadeName: {770, 1005, 1275, 1500, 1720, 2000, 2275, 2600},
	catalog.WarName:  {1255, 1340, 1435, 1500, 1580, 1670, 1790, 1915},
}

// loadBots makes sure that every level is a member, and has its fixed ratings.
func (c *Club) loadBots() error {
	for level := 1; level <= table.MaxLevel; level++ {
		skills := map[string]rating.Skill{}
		for game, ratings := range botRatings {
			skills[game] = rating.Fixed(ratings[level-1])
		}
		bot := table.BotOfLevel(level)
		member, err := c.store.EnsureBot(catalog.BotName(bot), skills)
		if err != nil {
			return err
		}
		c.botIDs[bot] = member.ID
	}
	return nil
}
