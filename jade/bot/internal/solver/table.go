package solver

import "math/bits"

// wordCells is how many cells' colourings fit in one word.
const wordCells = 6

// withO[c] marks the bits of a word at which cell c holds an o.
var withO = [wordCells]uint64{
	0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
	0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff,
}

// A table is a position with the board forgotten. It has a bit for each way of colouring the
// empty cells, numbered by which of them hold an x, and set if the player on turn wins it.
// A table of fewer than six cells is repeated to fill a word.
type table struct {
	words []uint64
	cells int
	// spare says that an odd number of cells were left out because they make no
	// difference. Two such cells cancel, since the winner answers one with the other.
	spare bool
}

// A choice is twice a table's cell, plus one for an x. So c^1 is the other colour on the same cell.
type choice int

// wait is the choice of the spare cell.
const wait choice = -1

func wordsFor(cells int) int { return 1 << max(cells-wordCells, 0) }

// fixed writes the colourings that agree with c to words, which may be t's own, and
// exclusive-ors them with flip. The other cells keep their order, so equal positions have equal tables.
func (t table) fixed(c choice, flip uint64, words []uint64) table {
	cell, x := int(c/2), int(c%2)
	words = words[:wordsFor(t.cells-1)]
	if cell >= wordCells {
		run := 1 << (cell - wordCells)
		for i := range words {
			words[i] = t.words[i+i&-run+x*run] ^ flip
		}
		return table{words, t.cells - 1, t.spare}
	}
	shift, last := uint(x<<cell)%64, len(t.words)-1
	for i := range words {
		low, high := t.words[2*i]>>shift&withO[cell], t.words[min(2*i+1, last)]>>shift&withO[cell]
		for k := uint(cell); k < wordCells-1; k++ {
			low, high = (low|low>>(1<<k%64))&withO[k+1], (high|high>>(1<<k%64))&withO[k+1]
		}
		words[i] = (low | high<<32) ^ flip
	}
	return table{words, t.cells - 1, t.spare}
}

// after writes the opponent's table to words.
func (t table) after(c choice, words []uint64) table {
	if c != wait {
		return t.fixed(c, ^uint64(0), words)
	}
	for i, w := range t.words {
		words[i] = ^w
	}
	return table{words[:len(t.words)], t.cells, false}
}

// matters reports whether a cell's colour ever changes the winner.
func (t table) matters(cell int) bool {
	if cell < wordCells {
		for _, w := range t.words {
			if (w^w>>(1<<cell%64))&withO[cell] != 0 {
				return true
			}
		}
		return false
	}
	run := 1 << (cell - wordCells)
	for i := range len(t.words) / 2 {
		if o := i + i&-run; t.words[o] != t.words[o+run] {
			return true
		}
	}
	return false
}

// trimmed overwrites t with a table of only the cells that matter.
func (t table) trimmed() table {
	for cell := t.cells - 1; cell >= 0; cell-- {
		if !t.matters(cell) {
			t = t.fixed(choice(2*cell), 0, t.words)
			t.spare = !t.spare
		}
	}
	return t
}

// gains counts the colourings of the other cells that an o on this one wins and an x loses, and the reverse.
func (t table) gains(cell int) (o, x int) {
	if cell < wordCells {
		shift, mask := uint(1<<cell)%64, withO[cell]
		for _, w := range t.words {
			o += bits.OnesCount64(w &^ (w >> shift) & mask)
			x += bits.OnesCount64(w >> shift &^ w & mask)
		}
		return o, x
	}
	run := 1 << (cell - wordCells)
	for i := range len(t.words) / 2 {
		low, high := t.words[i+i&-run], t.words[i+i&-run+run]
		o += bits.OnesCount64(low &^ high)
		x += bits.OnesCount64(high &^ low)
	}
	return o, x
}

// digest returns how many colourings the player on turn wins, and a hash of the table.
func (t table) digest() (won int, hash uint64) {
	hash = uint64(2*t.cells + 1)
	if t.spare {
		hash++
	}
	hash *= 0xd1342543de82ef95
	for _, w := range t.words {
		won += bits.OnesCount64(w)
		high, low := bits.Mul64(hash^w, 0x9e3779b97f4a7c15)
		hash = high ^ low + 0x2545f4914f6cdd1d
	}
	return won >> max(wordCells-t.cells, 0), hash
}

// covers reports whether a is at least as good as b, a choice of another cell: whether
// making a and not b wins every colouring that making b and not a does.
func (t table) covers(a, b choice) bool {
	mask, shiftA, runA := t.place(a)
	maskB, shiftB, runB := t.place(b)
	mask &= maskB
	aShift, bShift := uint(shiftA*int(a%2)+shiftB*int(1-b%2))%64, uint(shiftA*int(1-a%2)+shiftB*int(b%2))%64
	aRun, bRun := runA*int(a%2)+runB*int(1-b%2), runA*int(1-a%2)+runB*int(b%2)
	skip := runA | runB
	for i := 0; i < len(t.words); i = (i | skip + 1) &^ skip {
		if t.words[i+bRun]>>bShift&^(t.words[i+aRun]>>aShift)&mask != 0 {
			return false
		}
	}
	return true
}

// place returns the bits of a word that can have an o on c's cell, and how many bits and words further on its x is.
func (t table) place(c choice) (mask uint64, shift, run int) {
	if cell := int(c / 2); cell >= wordCells {
		return ^uint64(0), 0, 1 << (cell - wordCells)
	}
	return withO[c/2], 1 << (c / 2), 0
}
