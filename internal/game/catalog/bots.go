package catalog

import (
	"fmt"
	"strings"

	"jadewar/table"
)

// BotName returns the name of a bot in game files and on a club's ladder, such as "easy bot" or "level 3 bot".
func BotName(bot table.Display) string {
	if bot == table.BotEasy || bot == table.BotNormal || bot == table.BotHard {
		return strings.TrimPrefix(string(bot), "bot:") + " bot"
	}
	return fmt.Sprintf("level %d bot", bot.Level())
}
