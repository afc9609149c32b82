package lessons

import (
	"cmp"
	"slices"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
)

func legal(m table.Match) []string { return m.View(table.Referee).Legal }

// after returns the position that a legal move leads to.
func after(m table.Match, move string) (table.Match, table.Event) {
	next := m.Clone()
	event, _ := next.Apply(table.Step{Verb: table.Move, Move: move})
	return next, event
}

// solutions returns the learner's moves that meet the goal within some moves, against any replies.
func (a *Attempt) solutions(m table.Match, left int) (moves []string) {
	if a.Setup.Game == games.JadeName && a.lesson.Goal == Win {
		for _, move := range bot.WinningMoves(a.jadeOf(m), left) {
			moves = append(moves, move.String())
		}
		return moves
	}
	if left == 0 {
		return nil
	}
	return slices.DeleteFunc(legal(m), func(move string) bool {
		next, event := after(m, move)
		if a.reached(next, event, left-1) {
			return false
		}
		return left == 1 || len(legal(next)) == 0 || slices.ContainsFunc(legal(next), func(reply string) bool {
			answered, _ := after(next, reply)
			return len(a.solutions(answered, left-1)) == 0
		})
	})
}

// A defence is a reply, and how hard it makes things for the learner.
type defence struct {
	move string
	// holds is how many moves the learner then needs: one more than they have if that is not enough, and two more if they have lost.
	holds    int
	ways     int // in which they can go on
	distance int // from their last move
}

// bestReply returns the reply that holds out longest, and whether the learner then fails. Among
// equals it leaves them the fewest ways on, and is nearest to their move. It is "" if there is none worth showing.
func (a *Attempt) bestReply(last table.Event) (reply string, escapes bool) {
	var defences []defence
	for _, move := range legal(a.match) {
		next, _ := after(a.match, move)
		d := defence{move: move, distance: distance(last.Move, move)}
		if _, playing := next.Turn(); a.beaten(next) {
			d.holds = a.Left + 2
		} else if playing {
			for d.holds = 1; d.holds <= a.Left; d.holds++ {
				if d.ways = len(a.solutions(next, d.holds)); d.ways > 0 {
					break
				}
			}
		}
		defences = append(defences, d)
	}
	if len(defences) == 0 {
		return "", true
	}
	best := slices.MinFunc(defences, func(a, b defence) int { return cmp.Or(b.holds-a.holds, a.ways-b.ways, a.distance-b.distance) })
	if a.Left == 0 && best.holds <= 1 {
		return "", true
	}
	return best.move, best.holds > a.Left
}

// distance says how far apart two moves end, in either game.
func distance(a, b string) int {
	place := func(text string) (row, col int) {
		if move, err := jade.ParseMove(text); err == nil {
			return move.Cell.Row, move.Cell.Col
		}
		move, _ := fourstate.ParseMove(text)
		return move.To.Grid(0)
	}
	rowA, colA := place(a)
	rowB, colB := place(b)
	down, across := rowA-rowB, colA-colB
	return max(down, -down, across, -across, down+across, -down-across)
}
