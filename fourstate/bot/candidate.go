package bot

import (
	"math"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// An advantage is the utility of a move minus that of the search's baseline move, in units of nn.ExpScale. The first
// three constants hold in balanced positions; see [valueScale].
const (
	// advantagePerLogit is how much better a move is, on average, when the policy finds it e times more likely.
	advantagePerLogit = nn.ExpScale * 25 / 10000
	// advantagePerPreference is how much the search gives up for one unit of preference. See preference.go.
	advantagePerPreference = nn.ExpScale * 50 / 10000
	// typicalStdDev is the standard deviation of the advantage that one playout shows.
	typicalStdDev = nn.ExpScale * 9 / 100
	// priorPlayouts is the number of playouts that the estimate from before any playout counts as.
	priorPlayouts = 4
	// variancePriorPlayouts is the number of playouts that typicalStdDev counts as, in the estimate of the variance.
	variancePriorPlayouts = 3
	// maxLines limits the memory that a long search uses for each candidate.
	maxLines = 256
)

// A line holds the first moves of a playout after the candidate. The rest are zero if the war ended sooner.
type line [5]fourstate.Move

// A candidate is a legal move, with the statistics of its playouts.
type candidate struct {
	move       fourstate.Move
	logit      int32 // the expert policy's logit, minus that of the baseline
	preference int32 // likewise relative to the baseline
	wins       bool  // The move is certain to win the war.
	reason     Reason

	playouts        int64
	sum, sumSquares int64 // of the advantage in each playout
	lines           []line

	advantage, stdErr int64 // set by updateEstimate
}

func (c *candidate) addPlayout(advantage int64, replies line) {
	c.playouts++
	c.sum += advantage
	c.sumSquares += advantage * advantage
	if len(c.lines) < maxLines {
		c.lines = append(c.lines, replies)
	}
}

func intSqrt(x int64) int64 { return int64(math.Sqrt(float64(x))) }

// valueScale returns the factor, in units of nn.ExpScale, by which differences between moves shrink in a position
// of the given expected score. It follows the standard deviation of the result, from 1 in a balanced war to 1/8
// in a decided one.
func valueScale(score int64) int64 {
	return 2*intSqrt(score*(nn.ExpScale-score))*7/8 + nn.ExpScale/8
}

// policyAdvantage returns the advantage that the policy's logit predicts. The scale is a result of valueScale.
func (c *candidate) policyAdvantage(scale int64) int64 {
	return int64(c.logit) * advantagePerLogit / nn.One * scale / nn.ExpScale
}

// preferredAdvantage returns the advantage that the move's preference is worth. No playout changes it.
func (c *candidate) preferredAdvantage(scale int64) int64 {
	return int64(c.preference) * advantagePerPreference * scale / nn.ExpScale
}

// priorAdvantage returns the estimate of the advantage before any playout.
func (c *candidate) priorAdvantage(scale int64) int64 {
	return c.policyAdvantage(scale) + c.preferredAdvantage(scale)
}

// updateEstimate sets the advantage to a weighted mean of the prior and the playouts, and sets its standard error.
//
// Half of the policy's prediction is added however many playouts there are. All playouts share the errors of the belief
// and the value net, so more of them do not remove those errors.
func (c *candidate) updateEstimate(scale int64) {
	weight := c.playouts + priorPlayouts
	perPlayout := c.policyAdvantage(scale)/2 + c.preferredAdvantage(scale)
	c.advantage = (c.sum + c.priorAdvantage(scale)*priorPlayouts + perPlayout*c.playouts) / weight

	stdDev := typicalStdDev * scale / nn.ExpScale
	squaredDeviations := c.sumSquares - c.sum/max(c.playouts, 1)*c.sum
	variance := (squaredDeviations + variancePriorPlayouts*stdDev*stdDev) / (c.playouts + variancePriorPlayouts)
	c.stdErr = intSqrt(variance / weight)
}

// upperBound and lowerBound return the ends of the confidence interval of the advantage.
func (c *candidate) upperBound() int64 { return c.advantage + confidenceWidth*c.stdErr }
func (c *candidate) lowerBound() int64 { return c.advantage - confidenceWidth*c.stdErr }

// principalVariation returns the most frequent reply in the playouts, then the most frequent reply to that, and so on.
// After the first reply, it stops when fewer than two playouts agree.
func (c *candidate) principalVariation() (moves []fourstate.Move) {
	lines := c.lines
	for depth := range len(line{}) {
		var mostFrequent fourstate.Move
		linesByMove := map[fourstate.Move][]line{}
		for _, l := range lines {
			move := l[depth]
			if move == (fourstate.Move{}) {
				continue
			}
			linesByMove[move] = append(linesByMove[move], l)
			if len(linesByMove[move]) > len(linesByMove[mostFrequent]) {
				mostFrequent = move
			}
		}
		lines = linesByMove[mostFrequent]
		// The first reply needs one playout, and each later one needs two.
		if len(lines) < min(depth+1, 2) {
			break
		}
		moves = append(moves, mostFrequent)
	}
	return moves
}
