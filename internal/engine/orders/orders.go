// Package orders defines the orders that a player can give to a bot that is their ally, and the bot's replies.
//
// Both are sent as ordinary chat lines. They therefore need nothing special from the protocol, and work with any
// client. Start reading at [Parse].
package orders

import (
	"slices"
	"strings"
	"unicode"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
)

// An Order is something that a bot is asked to do, or says that it is doing.
type Order int

// The orders. Left and right are as the human player sees them.
const (
	None        Order = iota // not an order
	AttackLeft               // Attack the enemy on the left.
	AttackRight              // Attack the enemy on the right.
	Defend                   // Defend the bot's own part of the board.
	Help                     // Defend the player's part of the board.
	Free                     // Cancel the previous order.
)

// All lists the orders that can be given.
var All = []Order{AttackLeft, AttackRight, Defend, Help, Free}

// phrases holds the wording of each order.
var phrases = [...]struct {
	request string   // what the player says
	report  string   // what the bot says
	aliases []string // other ways to say the request, in English and in Chinese
}{
	AttackLeft: {
		request: i18n.N("attack left"),
		report:  i18n.N("I'm attacking on your left."),
		aliases: []string{"left", "attack the left", "go left", "打上家", "攻上家", "上家"},
	},
	AttackRight: {
		request: i18n.N("attack right"),
		report:  i18n.N("I'm attacking on your right."),
		aliases: []string{"right", "attack the right", "go right", "打下家", "攻下家", "下家"},
	},
	Defend: {
		request: i18n.N("defend"),
		report:  i18n.N("I'm defending my field."),
		aliases: []string{"defence", "defense", "stay home", "守", "守家", "回防"},
	},
	Help: {
		request: i18n.N("help me"),
		report:  i18n.N("I'm helping in your field."),
		aliases: []string{"help", "come and help", "come and help me", "救我", "救命", "支援", "帮我"},
	},
	Free: {
		request: i18n.N("as you like"),
		report:  i18n.N("I'll play as I think best."),
		aliases: []string{"free", "随便", "随意"},
	},
}

// RequestPhrase returns the English phrase with which a player gives the order.
func (o Order) RequestPhrase() string { return phrases[o].request }

// ReportPhrase returns the English phrase with which a bot says that it is following the order.
func (o Order) ReportPhrase() string { return phrases[o].report }

// Parse returns the order that a chat line gives in English or Chinese, or None. It ignores case, extra spaces,
// punctuation at either end, and the word "please".
func Parse(line string) Order {
	line = strings.TrimFunc(text.Fold(line), unicode.IsPunct)
	line = strings.Join(strings.Fields(line), " ")
	line = strings.TrimPrefix(line, "please ")
	line = strings.TrimSuffix(line, " please")
	line = strings.TrimRight(line, ",")
	for _, o := range All {
		request := o.RequestPhrase()
		if line == request || slices.Contains(phrases[o].aliases, line) || line == i18n.Chinese().Translate(request) {
			return o
		}
	}
	return None
}

// An Excuse is a bot's reason for not following an order.
type Excuse int

// The excuses.
const (
	NoExcuse        Excuse = iota // The bot is following the order.
	AlreadyDefeated               // The order names a player who has been defeated.
	Intruder                      // The bot has attacked an enemy in its own field or in its ally's.
	UrgentFight                   // The bot has attacked somewhere else.
)

var excusePhrases = [...]string{
	AlreadyDefeated: i18n.N("That player is already defeated."),
	Intruder:        i18n.N("I had to deal with an intruder first."),
	UrgentFight:     i18n.N("That fight could not wait. I have not forgotten your request."),
}

// Phrase returns the English phrase with which a bot gives the excuse.
func (e Excuse) Phrase() string { return excusePhrases[e] }

// IsReport reports whether a chat line is one of the phrases that bots say.
func IsReport(line string) bool {
	isExcuse := slices.Contains(excusePhrases[AlreadyDefeated:], line)
	return isExcuse || slices.ContainsFunc(All, func(o Order) bool { return line == o.ReportPhrase() })
}
