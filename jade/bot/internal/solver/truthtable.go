package solver

import "math/bits"

// A truthTable describes a position without its board. It has one bit for each colouring of the live cells, which is
// set if the player on turn wins that colouring.
//
// Bit c of a colouring's index is 1 if cell c holds an x, and 0 if it holds an o. The first six cells therefore select
// a bit within a word, and the other cells select the word. Most methods have a separate case for each of these. A
// table of fewer than six cells is repeated to fill one word.
type truthTable struct {
	words []uint64
	cells int
	// canPass is true if the number of dead cells is odd. Playing on a dead cell is a pass. Two dead cells cancel out,
	// because the winner can answer a move on one with a move on the other.
	canPass bool
}

const (
	// cellsPerWord is the number of cells whose 64 colourings fit in one word.
	cellsPerWord = 6
	allBits      = ^uint64(0)
)

// oMasks holds, for each of the first six cells, the bits of a word in which that cell holds an o.
var oMasks = [cellsPerWord]uint64{
	0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
	0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff,
}

// An action is a move on a truth table. It is twice the number of its cell, plus one if the stone is an x.
type action int

// pass is the action of playing on a dead cell.
const pass action = -1

func placeO(cell int) action { return action(2 * cell) }
func placeX(cell int) action { return action(2*cell + 1) }

func (a action) cell() int { return int(a / 2) }

// colourBit returns 1 for an x and 0 for an o.
func (a action) colourBit() int { return int(a % 2) }

// wordsFor returns the length of a truth table of the given number of cells.
func wordsFor(cells int) int { return 1 << max(cells-cellsPerWord, 0) }

// wordStride returns the distance from a word in which the cell holds an o to the matching word in which it holds an
// x. The cell must not be one of the first six.
func wordStride(cell int) int { return 1 << (cell - cellsPerWord) }

// nthOWord returns the index of the nth word in which the cell with the given stride holds an o. It inserts a zero bit
// into n at the position of the stride.
func nthOWord(n, stride int) int { return n + n&-stride }

// In the methods below, shift counts are reduced modulo 64 so that the compiler omits its test for larger shifts.

// restrict returns the table of the colourings that agree with a, without a's cell, and with each word XORed with
// invert. It writes the result to dst, which may be t's own words. The other cells keep their order, so that equal
// positions have equal tables.
func (t truthTable) restrict(a action, invert uint64, dst []uint64) truthTable {
	cell, colour := a.cell(), a.colourBit()
	dst = dst[:wordsFor(t.cells-1)]
	if cell >= cellsPerWord {
		stride := wordStride(cell)
		for i := range dst {
			dst[i] = t.words[nthOWord(i, stride)+colour*stride] ^ invert
		}
		return truthTable{words: dst, cells: t.cells - 1, canPass: t.canPass}
	}
	// Select 32 bits from each of two words, and pack them together into one word.
	shift := uint(colour<<cell) % 64
	last := len(t.words) - 1
	for i := range dst {
		low := t.words[2*i] >> shift & oMasks[cell]
		high := t.words[min(2*i+1, last)] >> shift & oMasks[cell]
		for k := uint(cell); k < cellsPerWord-1; k++ {
			low = (low | low>>(1<<k%64)) & oMasks[k+1]
			high = (high | high>>(1<<k%64)) & oMasks[k+1]
		}
		dst[i] = (low | high<<32) ^ invert
	}
	return truthTable{words: dst, cells: t.cells - 1, canPass: t.canPass}
}

// after returns the opponent's table after action a. It writes the table to dst.
func (t truthTable) after(a action, dst []uint64) truthTable {
	if a != pass {
		return t.restrict(a, allBits, dst)
	}
	for i, w := range t.words {
		dst[i] = ^w
	}
	return truthTable{words: dst[:len(t.words)], cells: t.cells, canPass: false}
}

// isLive reports whether a cell's colour changes the winner of any colouring.
func (t truthTable) isLive(cell int) bool {
	if cell < cellsPerWord {
		for _, w := range t.words {
			if (w^w>>(1<<cell%64))&oMasks[cell] != 0 {
				return true
			}
		}
		return false
	}
	stride := wordStride(cell)
	for n := range len(t.words) / 2 {
		if i := nthOWord(n, stride); t.words[i] != t.words[i+stride] {
			return true
		}
	}
	return false
}

// removeDeadCells returns a table of only the live cells. It overwrites t's words.
func (t truthTable) removeDeadCells() truthTable {
	for cell := t.cells - 1; cell >= 0; cell-- {
		if !t.isLive(cell) {
			t = t.restrict(placeO(cell), 0, t.words)
			t.canPass = !t.canPass
		}
	}
	return t
}

// countExclusiveWins counts the colourings of the other cells that the player on turn wins only with an o on this
// cell, and those that they win only with an x.
func (t truthTable) countExclusiveWins(cell int) (onlyO, onlyX int) {
	if cell < cellsPerWord {
		shift, mask := uint(1<<cell)%64, oMasks[cell]
		for _, w := range t.words {
			onlyO += bits.OnesCount64(w &^ (w >> shift) & mask)
			onlyX += bits.OnesCount64(w >> shift &^ w & mask)
		}
		return onlyO, onlyX
	}
	stride := wordStride(cell)
	for n := range len(t.words) / 2 {
		i := nthOWord(n, stride)
		withO, withX := t.words[i], t.words[i+stride]
		onlyO += bits.OnesCount64(withO &^ withX)
		onlyX += bits.OnesCount64(withX &^ withO)
	}
	return onlyO, onlyX
}

// countAndHash returns how many colourings the player on turn wins, and a hash of the table. It computes both in one
// pass for speed.
func (t truthTable) countAndHash() (won int, hash uint64) {
	// These are arbitrary odd numbers whose bits are well mixed.
	const (
		seedMultiplier = 0xd1342543de82ef95
		wordMultiplier = 0x9e3779b97f4a7c15
		increment      = 0x2545f4914f6cdd1d
	)
	hash = uint64(2*t.cells + 1)
	if t.canPass {
		hash++
	}
	hash *= seedMultiplier
	for _, w := range t.words {
		won += bits.OnesCount64(w)
		high, low := bits.Mul64(hash^w, wordMultiplier)
		hash = (high ^ low) + increment
	}
	// A table that is repeated to fill its word has been counted several times.
	return won >> max(cellsPerWord-t.cells, 0), hash
}

// dominates reports whether a is at least as good as b, which must be on another cell. It compares the colourings that
// agree with a but not b against those that agree with b but not a. The first must win wherever the second does.
func (t truthTable) dominates(a, b action) bool {
	maskA, bitsA, wordsA := cellLayout(a.cell())
	maskB, bitsB, wordsB := cellLayout(b.cell())
	mask := maskA & maskB
	colourA, colourB := a.colourBit(), b.colourBit()

	// These offsets lead from a colouring with an o on both cells to the two colourings that are compared.
	onlyAShift := uint(bitsA*colourA+bitsB*(1-colourB)) % 64
	onlyAWord := wordsA*colourA + wordsB*(1-colourB)
	onlyBShift := uint(bitsA*(1-colourA)+bitsB*colourB) % 64
	onlyBWord := wordsA*(1-colourA) + wordsB*colourB

	// The loop visits each index in which the bits of skip are zero.
	skip := wordsA | wordsB
	for i := 0; i < len(t.words); i = ((i | skip) + 1) &^ skip {
		onlyA, onlyB := t.words[i+onlyAWord]>>onlyAShift, t.words[i+onlyBWord]>>onlyBShift
		if onlyB&^onlyA&mask != 0 {
			return false
		}
	}
	return true
}

// cellLayout returns the bits of a word in which a cell can hold an o. It also returns the distance, in bits and in
// words, from such a colouring to the one that has an x there instead. One of the two distances is zero.
func cellLayout(cell int) (oMask uint64, bitOffset, wordOffset int) {
	if cell >= cellsPerWord {
		return allBits, 0, wordStride(cell)
	}
	return oMasks[cell], 1 << cell, 0
}
