package engine

import "math"

// A Verdict is the evaluation of one move of a game, based only on what its player could know.
type Verdict struct {
	Number  int    `json:"number"` // the move's number in the game, from 1
	Seat    int    `json:"seat"`
	Move    string `json:"move"`
	Outcome string `json:"outcome,omitempty"`
	// Chance is the player's chance of winning before the move.
	Chance float64 `json:"chance"`
	// ChanceAfter is the player's chance of winning with the move. If the move is a fight, it is the chance before the
	// outcome of the fight is known.
	ChanceAfter float64  `json:"after"`
	Proved      Proof    `json:"proved,omitempty"`      // the proof before the move
	ProvedAfter Proof    `json:"provedAfter,omitempty"` // the proof after the move
	Best        string   `json:"best"`                  // the move that the engine prefers
	Line        []string `json:"line,omitempty"`        // the best play after Best
	Reason      string   `json:"reason,omitempty"`      // the reason for Best, which the caller fills in
	Mark        Mark     `json:"mark,omitempty"`
	Fight       *Fight   `json:"fight,omitempty"`
	// Refutation is the best play after Move, starting with the reply.
	Refutation []string `json:"refutation,omitempty"`
	// Skipped is true if the game was too long for this move to be evaluated. Both chances are then copied from the
	// seat's last evaluated move, and Best is the move that was played.
	Skipped bool `json:"skipped,omitempty"`
}

// A Mark says how bad a move was, in the notation of chess. It is "" for a move that was not bad.
type Mark string

// The marks, from the mildest to the worst.
const (
	Doubtful Mark = "?!"
	Mistake  Mark = "?"
	Blunder  Mark = "??"
)

// A Fight describes an attack on a face-down piece.
type Fight struct {
	At            string  `json:"at"`
	OutcomeChance float64 `json:"odds"` // the probability of the outcome that occurred
	Luck          Luck    `json:"luck,omitempty"`
	// Defender is the code of the piece that was attacked. An engine cannot know it, so the caller fills it in.
	Defender string `json:"met,omitempty"`
}

// Luck says whether a fight went much better or much worse than the attacker could expect. It is "" if it did neither.
type Luck string

// The two kinds of luck.
const (
	Lucky   Luck = "good"
	Unlucky Luck = "bad"
)

// Cost returns how much lower the chance of winning is with the move than with the best move.
func (v *Verdict) Cost() float64 {
	if v.Move == v.Best {
		return 0
	}
	return v.Chance - v.ChanceAfter
}

// loss returns the move's cost on the scale of the marks.
func (v *Verdict) loss() float64 {
	if v.Move == v.Best {
		return 0
	}
	return scaledLoss(v.Chance, v.ChanceAfter)
}

// scaledLoss returns a fall in the chance of winning, divided by twice the standard deviation of the result. That
// divisor is 1 in an even game. The same fall counts for up to twice as much in a game that is nearly decided.
func scaledLoss(before, after float64) float64 {
	const minDivisor = 0.5
	mean := (before + after) / 2
	return (before - after) / max(2*math.Sqrt(mean*(1-mean)), minDivisor)
}

// losesProvedWin reports whether the move turns a proved win into a proved loss.
func (v *Verdict) losesProvedWin() bool { return v.Proved == Win && v.ProvedAfter == Loss }

// markThresholds holds the smallest loss, as computed by scaledLoss, that gets each mark.
type markThresholds struct{ doubtful, mistake, blunder float64 }

func (t markThresholds) markFor(loss float64) Mark {
	switch {
	case loss >= t.blunder:
		return Blunder
	case loss >= t.mistake:
		return Mistake
	case loss >= t.doubtful:
		return Doubtful
	}
	return ""
}
