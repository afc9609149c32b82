// Package solver proves who wins a position of Jade.
//
// A won game stays won as the board fills, so all that matters is who wins each colouring
// of the empty cells. The solver tabulates that, and then plays on the table alone.
package solver

import (
	"math/bits"
	"slices"

	"jadewar/jade"
)

// MaxCells is the most live cells that a Solver takes on.
const MaxCells = 30

// Work is counted in words of table that are read, or their like in time.
const (
	tabulateWork = 64
	nodeWork     = 16
	pollEvery    = 1 << 14
)

// A Solver remembers what it has proved from one position to the next.
type Solver struct {
	known  []uint64 // a table's hash, with the lowest bit set if the player on turn wins
	stop   func(work int64) bool
	work   int64
	pollAt int64
	halt   bool
}

// New returns a solver that remembers at most so many bytes of results. It calls stop
// several times a millisecond with all the work done so far, and gives up once that says so.
func New(memory int64, stop func(work int64) bool) *Solver {
	return &Solver{known: make([]uint64, 1<<(bits.Len64(uint64(max(memory/8, 2)))-1)), stop: stop}
}

// Bytes returns the memory that solving a position of so many live cells needs, besides the results.
func Bytes(cells int) int64 { return 8 * int64(4*wordsFor(cells)+4*wordCells) }

// A Verdict is a proof's result.
type Verdict struct {
	Wins bool      // for the role on turn
	Move jade.Move // one that wins, or else the one that leaves the most colourings won
}

// Solve judges an unfinished game. It reports false if it was stopped, or g has more than MaxCells live cells.
func (s *Solver) Solve(g *jade.Game) (Verdict, bool) {
	if g.Played() == 0 {
		return s.solveOpening(g)
	}
	p, ok := newPosition(g)
	if !ok || len(p.live) > MaxCells {
		return Verdict{}, false
	}
	room := make([]uint64, Bytes(len(p.live))/8)
	t := p.table(room, s.halted)
	room = room[len(t.words):]
	// Every choice is listed, because the one that makes another needless may be barred.
	choices := slices.DeleteFunc(t.choices(nil, false), func(c ranked) bool { return g.Check(p.move(c.choice)) != nil })
	if c, wins := s.winning(t, choices, room); wins {
		return Verdict{true, p.move(c)}, !s.halt
	}
	return Verdict{false, p.move(choices[0].choice)}, !s.halt
}

// solveOpening tries the first moves on the board itself, which knows the answers that are
// barred. Swapping the colours or turning the board half round changes nothing.
func (s *Solver) solveOpening(g *jade.Game) (Verdict, bool) {
	size := g.Rules().Size
	openings := slices.DeleteFunc(g.Legal(), func(m jade.Move) bool {
		c := m.Cell
		return m.Stone == jade.O || 2*(c.Row*size.Cols+c.Col) >= size.Rows*size.Cols ||
			size.Rows == size.Cols && (c.Row > c.Col || c.Row+c.Col >= size.Rows)
	})
	remoteness := func(c jade.Cell) int {
		down, across := 2*c.Row+1-size.Rows, 2*c.Col+1-size.Cols
		return down*down + down*across + across*across
	}
	slices.SortStableFunc(openings, func(a, b jade.Move) int { return remoteness(a.Cell) - remoteness(b.Cell) })
	for _, m := range openings {
		next := g.Clone()
		if err := next.Play(m); err != nil {
			panic(err)
		}
		if reply, ok := s.Solve(next); !ok || !reply.Wins {
			return Verdict{true, m}, ok
		}
	}
	return Verdict{false, openings[0]}, true
}

func (s *Solver) halted(work int) bool {
	if s.work += int64(work); s.work >= s.pollAt && !s.halt {
		s.pollAt, s.halt = s.work+pollEvery, s.stop(s.work)
	}
	return s.halt
}
