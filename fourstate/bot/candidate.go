package bot

import (
	"math"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// Scores are chances out of nn.ExpOne. These three are for a level war, and shrink as it is decided.
var (
	// priorWeight is what the search must find for a move that the policy thinks e times less likely.
	priorWeight = int64(tune("TAU", 0.003) * nn.ExpOne)
	// priorDoubt is the standard deviation of the policy's error in the worth of a move.
	priorDoubt = int64(tune("DOUBT", 0.02) * nn.ExpOne)
	// usualNoise is that of one playout against the favourite's, until a move has shown its own.
	usualNoise = int64(tune("NOISE", 0.06) * nn.ExpOne)
)

// A line is the first replies in one playout.
type line [5]fourstate.Move

// A candidate is a legal move, and how its playouts have compared with those of the policy's favourite against the same armies.
type candidate struct {
	move         fourstate.Move
	logit        int32
	wins         bool // for certain
	reason       Reason
	tries        int64
	sum, squares int64
	lines        []line
	score, doubt int64 // against the favourite
}

// linesKept bounds the memory of a long search.
const linesKept = 256

func (c *candidate) add(lead int64, replies line) {
	c.tries, c.sum, c.squares = c.tries+1, c.sum+lead, c.squares+lead*lead
	if len(c.lines) < linesKept {
		c.lines = append(c.lines, replies)
	}
}

func sqrt(x int64) int64 { return int64(math.Sqrt(float64(x))) }

// estimate weighs the playouts against the policy by Bayes's rule. stakes is out of nn.ExpOne.
func (c *candidate) estimate(stakes int64) {
	const assumedTries = 3
	doubt, noise := priorDoubt*stakes/nn.ExpOne, usualNoise*stakes/nn.ExpOne
	c.score, c.doubt = int64(c.logit)*priorWeight/nn.One*stakes/nn.ExpOne, doubt
	if c.tries == 0 {
		return
	}
	mean := c.sum / c.tries
	variance := (c.squares - mean*c.sum + assumedTries*noise*noise) / (c.tries + assumedTries - 1) / c.tries
	c.score += mean * doubt * doubt / (doubt*doubt + variance)
	c.doubt = sqrt(doubt * doubt * variance / (doubt*doubt + variance))
}

// usualLine returns the commonest reply, then the commonest reply to that, and so on while more than one playout agrees.
func (c *candidate) usualLine() (moves []fourstate.Move) {
	lines := c.lines
	for depth := range len(line{}) {
		var commonest fourstate.Move
		followers := map[fourstate.Move][]line{}
		for _, l := range lines {
			if m := l[depth]; m.From != m.To {
				followers[m] = append(followers[m], l)
				if len(followers[m]) > len(followers[commonest]) {
					commonest = m
				}
			}
		}
		if lines = followers[commonest]; len(lines) < min(depth+1, 2) {
			break
		}
		moves = append(moves, commonest)
	}
	return moves
}
