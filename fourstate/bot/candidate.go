package bot

import (
	"math"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// Scores are chances out of nn.ExpOne. The first two are as measured in a level war, and shrink as it is decided.
const (
	// logitWorth is how much worse a move is, on average, for being e times less likely by the policy.
	logitWorth = nn.ExpOne * 34 / 10000
	// usualNoise is the standard deviation of one playout against the favourite's.
	usualNoise = nn.ExpOne * 7 / 100
	// policyTries is how many playouts the policy's opinion is as good as.
	policyTries = 6
)

// A line is the first replies in one playout.
type line [5]fourstate.Move

// A candidate is a legal move, and how its playouts have compared with those of the favourite against the same armies.
type candidate struct {
	move         fourstate.Move
	logit        int32
	glanced      int64 // what the judge adds to the policy's opinion, from the move alone
	wins         bool  // for certain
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

// stakes says, out of nn.ExpOne, how much a move can matter at a chance.
func stakes(chance int64) int64 { return 2*sqrt(chance*(nn.ExpOne-chance))*7/8 + nn.ExpOne/8 }

// opinion is the score that the policy alone would give.
func (c *candidate) opinion(stakes int64) int64 {
	return int64(c.logit) * logitWorth / nn.One * stakes / nn.ExpOne
}

// estimate weighs the playouts against the policy. Half of the policy's opinion stands however many
// there are, since they all share the errors of the odds and of the judge.
func (c *candidate) estimate(stakes int64) {
	const assumedTries = 3 // of the usual noise, until a move has shown its own
	opinion, noise := c.opinion(stakes), usualNoise*stakes/nn.ExpOne
	variance := (c.squares - c.sum/max(c.tries, 1)*c.sum + assumedTries*noise*noise) / (c.tries + assumedTries)
	c.score = (c.sum + (opinion+c.glanced)*policyTries + opinion*c.tries/2) / (c.tries + policyTries)
	c.doubt = sqrt(variance / (c.tries + policyTries))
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
