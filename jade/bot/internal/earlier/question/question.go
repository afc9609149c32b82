// Package question is what a match asks the bot of an earlier commit.
package question

import (
	"jadewar/jade"
	"jadewar/jade/bot"
)

// A Question asks for a move. One player answers for as long as the level and the seed stay the same.
type Question struct {
	Level  bot.Level
	Seed   uint64
	Limits bot.Limits
	Rules  jade.Rules
	Moves  []jade.Move
}
