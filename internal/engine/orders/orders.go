// Package orders is the talk between a player and a bot that is their ally. It is ordinary talk, so every program can join in.
package orders

import (
	"slices"
	"strings"
	"unicode"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
)

// An Order is what a bot is asked to do, or says that it is doing. Left and right are the player's.
type Order int

// The orders.
const (
	None Order = iota
	AttackLeft
	AttackRight
	Defend
	Help
	Free // to play as it likes again
)

// All lists the orders that can be given.
var All = []Order{AttackLeft, AttackRight, Defend, Help, Free}

var words = [...]struct {
	request, report string
	aliases         []string
}{
	AttackLeft:  {i18n.N("attack left"), i18n.N("I'm attacking on your left."), []string{"left", "attack the left", "go left", "打上家", "攻上家", "上家"}},
	AttackRight: {i18n.N("attack right"), i18n.N("I'm attacking on your right."), []string{"right", "attack the right", "go right", "打下家", "攻下家", "下家"}},
	Defend:      {i18n.N("defend"), i18n.N("I'm defending my field."), []string{"defence", "defense", "stay home", "守", "守家", "回防"}},
	Help:        {i18n.N("help me"), i18n.N("I'm helping in your field."), []string{"help", "come and help", "come and help me", "救我", "救命", "支援", "帮我"}},
	Free:        {i18n.N("as you like"), i18n.N("I'll play as I think best."), []string{"free", "随便", "随意"}},
}

// Request returns the phrase that gives an order.
func (o Order) Request() string { return words[o].request }

// Report returns the phrase in which a bot says that it is doing so.
func (o Order) Report() string { return words[o].report }

// Parse returns the order that a line of talk gives in either language, or None.
func Parse(line string) Order {
	line = strings.Join(strings.Fields(strings.TrimFunc(text.Fold(line), unicode.IsPunct)), " ")
	line = strings.TrimRight(strings.TrimSuffix(strings.TrimPrefix(line, "please "), " please"), ",")
	for _, o := range All {
		if line == o.Request() || slices.Contains(words[o].aliases, line) || line == i18n.Chinese().Phrase(o.Request()) {
			return o
		}
	}
	return None
}

// IsReport reports whether a line of talk is one that bots say.
func IsReport(line string) bool {
	return slices.ContainsFunc(All, func(o Order) bool { return line == o.Report() })
}
