package view

import (
	"jadewar/internal/base/i18n"
	"jadewar/table"
)

// Bots returns the bots of all levels, from the weakest.
func Bots() (bots []table.Display) {
	for level := 1; level <= table.MaxLevel; level++ {
		bots = append(bots, table.BotOfLevel(level))
	}
	return bots
}

// Companion returns who plays a seat when the user, in seat own, has chosen one kind of player for all the other seats.
// That is the chosen kind, except that a bot who is the user's ally is always the strongest one.
func Companion(traits table.Traits, own, seat int, chosen table.Display) table.Display {
	if ally, hasAlly := traits.Allies[own]; hasAlly && ally == seat && chosen.IsBot() {
		return table.BotHard
	}
	return chosen
}

// ChoiceName is [DisplayName] for a list of all the levels, in which those that have names also show their numbers.
func ChoiceName(l i18n.Language, d table.Display) string {
	if levelName(l, d) != "" {
		return l.T("%s (level %d)", DisplayName(l, d), d.Level())
	}
	return DisplayName(l, d)
}
