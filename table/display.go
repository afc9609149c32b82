package table

import (
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/base/text"
)

// A Display says where a seat is played from: at this terminal, across the network, or by a bot.
// The name comes from the older program x4war, in which each player had an X display.
type Display string

// These are the displays that have names. [BotOfLevel] returns the bots of all levels.
const (
	Here      Display = "here"
	LAN       Display = "lan"
	BotEasy   Display = "bot:easy"   // level 2
	BotNormal Display = "bot:normal" // level 5
	BotHard   Display = "bot:hard"   // level 8
)

// MaxLevel is the level of the strongest bot. That of the weakest is 1.
const MaxLevel = 8

// bots holds the display of each level, from level 1.
var bots = [MaxLevel]Display{"bot:1", BotEasy, "bot:3", "bot:4", BotNormal, "bot:6", "bot:7", BotHard}

// BotOfLevel returns the display of a bot. A level outside the range from 1 to MaxLevel gives the nearest one.
func BotOfLevel(level int) Display { return bots[min(max(level, 1), MaxLevel)-1] }

// Level returns a bot's level, from 1 to MaxLevel. It returns 0 for any other display.
func (d Display) Level() int { return slices.Index(bots[:], d) + 1 }

// IsBot reports whether the seat is played by a bot.
func (d Display) IsBot() bool { return strings.HasPrefix(string(d), "bot:") }

// ParseDisplay parses a display. It accepts "bot" for BotNormal, any bot by its level as in "bot:5", and an X display
// such as "lab2:0" for LAN.
func ParseDisplay(s string) (Display, error) {
	display := Display(text.Fold(s))
	for i, bot := range bots {
		if display == bot || display == Display("bot:"+strconv.Itoa(i+1)) {
			return bot, nil
		}
	}
	switch {
	case display == Here, display == LAN:
		return display, nil
	case display == "bot":
		return BotNormal, nil
	case !display.IsBot() && isXDisplay(s):
		return LAN, nil
	}
	return "", ErrDisplay.With(text.Quote(s))
}

// isXDisplay reports whether s ends in a colon and a display number, such as ":0" or ":0.1".
func isXDisplay(s string) bool {
	colon := strings.LastIndexByte(s, ':')
	number := s[colon+1:]
	return colon >= 0 && number != "" && strings.Trim(number, "0123456789.") == ""
}
