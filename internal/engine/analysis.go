package engine

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"jadewar/internal/base/i18n"
)

// evenChance is the chance of winning a game in which neither side is ahead.
const evenChance = 0.5

// An Analysis is the evaluation of a position, based only on what one seat may know. The analyse command prints it as
// JSON.
type Analysis struct {
	Seat int `json:"seat"`
	// Chance is the probability that the seat wins. A draw counts as half a win.
	Chance float64 `json:"chance"`
	Proved Proof   `json:"proved,omitempty"`
	// Sims is the number of simulations that the search has made.
	Sims int `json:"sims"`
	// Moves holds the best moves, with the best first. It is empty unless the seat is on turn.
	Moves []Choice `json:"moves"`
	// Odds has an entry for each face-down piece of a war. It is nil in Jade.
	Odds []Odds `json:"odds,omitzero"`
}

// A Proof is a result that is certain for a seat. It is "" if nothing has been proved.
type Proof string

// The results that can be proved.
const (
	Win  Proof = "win"
	Loss Proof = "loss"
)

// proofs converts the Proof type of either game's bot package, which both number in this order.
var proofs = [...]Proof{"", Win, Loss}

// opposite returns the same proof from the opponent's point of view.
func (p Proof) opposite() Proof {
	switch p {
	case Win:
		return Loss
	case Loss:
		return Win
	}
	return ""
}

// Outlook returns an untranslated phrase that says what is proved about a move, given the proofs of the position and of
// the move. It returns "" if the move is not proved.
func Outlook(position, move Proof) string {
	switch {
	case move == Win:
		return i18n.N("is proved to win")
	case position == Loss:
		return i18n.N("holds out best, but the game is lost")
	case move == Loss:
		return i18n.N("is proved to lose")
	}
	return ""
}

// A Choice is a move and its evaluation for the seat that makes it.
type Choice struct {
	Move   string  `json:"move"`
	Chance float64 `json:"chance"`
	Proved Proof   `json:"proved,omitempty"`
	// Line is the best play after the move, starting with the reply.
	Line []string `json:"line"`
	// Reason completes a sentence whose subject is the move. An engine sets it to the move's [Outlook], and package
	// explain can add what the move does.
	Reason string `json:"reason"`
}

// Odds holds the probability of each kind that a face-down piece can be.
type Odds struct {
	At    string             `json:"at"`    // where the piece stands
	Kinds map[string]float64 `json:"kinds"` // keyed by the code of the kind
}

// KindsByChance returns the codes of the kinds that the piece can be, with the most probable first.
func (o Odds) KindsByChance() []string {
	return slices.SortedFunc(maps.Keys(o.Kinds), func(a, b string) int {
		return cmp.Or(cmp.Compare(o.Kinds[b], o.Kinds[a]), cmp.Compare(a, b))
	})
}

// RoundChance rounds a probability to four decimal places, but never rounds it to 0 or 1, which mean certainty.
func RoundChance(chance float64) float64 {
	const scale = 10000
	if chance <= 0 || chance >= 1 {
		return chance
	}
	return min(max(math.Round(chance*scale), 1), scale-1) / scale
}

// FormatPercent formats a probability as a whole percentage. It shows 0% or 100% only if the result is certain.
func FormatPercent(chance float64) string {
	if chance > 0 && chance < 1 {
		const onePercent = 0.01
		chance = min(max(chance, onePercent), 1-onePercent)
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}

// FormatEvaluation formats an evaluation for display: "win" or "loss" if it is proved, and otherwise a percentage.
func FormatEvaluation(l i18n.Language, chance float64, proof Proof) string {
	switch proof {
	case Win:
		return l.T("win")
	case Loss:
		return l.T("loss")
	}
	return FormatPercent(chance)
}

// formatMoves returns the notation of each move. The result is never nil, so its JSON is always a list.
func formatMoves[Move fmt.Stringer](moves []Move) []string {
	line := make([]string, len(moves))
	for i, m := range moves {
		line[i] = m.String()
	}
	return line
}

// adaptProgress wraps a progress callback so that it accepts the analysis type of one game's bot package. It returns
// nil if progress is nil.
func adaptProgress[BotAnalysis any](progress func(Analysis), convert func(BotAnalysis) Analysis) func(BotAnalysis) {
	if progress == nil {
		return nil
	}
	return func(a BotAnalysis) { progress(convert(a)) }
}
