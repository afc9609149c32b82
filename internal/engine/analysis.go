package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"jadewar/internal/base/i18n"
	"jadewar/table"
)

var errNoMove = errors.New("there is no move to make")

// An Analysis is what an engine makes of a position, from what one seat may know. Its JSON is what jadewar analyse prints.
type Analysis struct {
	Seat   int      `json:"seat"`
	Chance float64  `json:"chance"` // that the seat wins, with a draw as a half
	Proved Proof    `json:"proved,omitempty"`
	Moves  []Choice `json:"moves"` // best first, if the seat is on turn
	Odds   []Odds   `json:"odds,omitzero"`
}

// A Proof is what is certain of a seat's result, or "".
type Proof string

// The proofs.
const (
	Win  Proof = "win"
	Loss Proof = "loss"
)

func (p Proof) opposite() Proof { return map[Proof]Proof{Win: Loss, Loss: Win}[p] }

// A Choice is a move and what would come of it.
type Choice struct {
	Move   string   `json:"move"`
	Chance float64  `json:"chance"`
	Proved Proof    `json:"proved,omitempty"`
	Line   []string `json:"line"`
	Reason string   `json:"reason"` // a phrase that follows the move, as its verb
}

// Odds give the chance of each kind that a face-down piece can be, by the kind's code.
type Odds struct {
	At    string             `json:"at"`
	Kinds map[string]float64 `json:"kinds"`
}

// proofs are in the order that both games' bots number them.
var proofs = [...]Proof{"", Win, Loss}

// rounded keeps four decimals, and never makes certain what is not.
func rounded(chance float64) float64 {
	const steps = 10000
	if chance <= 0 || chance >= 1 {
		return chance
	}
	return min(max(math.Round(chance*steps), 1), steps-1) / steps
}

// Percent writes a chance. It shows 0% and 100% only for what is certain.
func Percent(chance float64) string {
	if chance > 0 && chance < 1 {
		chance = min(max(chance, 0.01), 0.99)
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}

// Standing words a chance, or what is proved in its place.
func Standing(l i18n.Language, chance float64, proof Proof) string {
	return cmp.Or(map[Proof]string{Win: l.T("win"), Loss: l.T("loss")}[proof], Percent(chance))
}

// Likeliest returns the codes of the kinds that a piece can be, from the likeliest.
func (o Odds) Likeliest() []string {
	return slices.SortedFunc(maps.Keys(o.Kinds), func(a, b string) int { return cmp.Or(cmp.Compare(o.Kinds[b], o.Kinds[a]), cmp.Compare(a, b)) })
}

func written[Move fmt.Stringer](moves []Move) []string {
	line := make([]string, len(moves))
	for i, m := range moves {
		line[i] = m.String()
	}
	return line
}

// advice is the reason to give for the best move.
func (a *Analysis) advice() string {
	const hopeless = 0.03
	if a.Proved == "" && a.Chance < hopeless {
		return i18n.N("is the best try in a game that is all but lost")
	}
	return a.Moves[0].Reason
}

// result is the analysis of a game that is over, which may have been by a surrender.
func result(m *table.Mirror) Analysis {
	a := Analysis{Seat: m.Seat, Chance: 0.5, Moves: []Choice{}}
	switch {
	case !m.Over() || len(m.View.Winners) == 0:
	case slices.Contains(m.View.Winners, m.Seat):
		a.Chance, a.Proved = 1, Win
	default:
		a.Chance, a.Proved = 0, Loss
	}
	return a
}

// relay passes a bot's progress on, if anyone wants it.
func relay[Found any](progress func(Analysis), convert func(Found) Analysis) func(Found) {
	if progress == nil {
		return nil
	}
	return func(found Found) { progress(convert(found)) }
}
