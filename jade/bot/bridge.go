package bot

import "slices"

// A bridge is two neighbouring empty cells that both touch two stones of one colour.
// Where one end is a side of the board, the other is given twice.
type bridge struct{ gap, ends [2]uint16 }

// possibleBridges lists the places where there is a bridge, or could be later.
func (b board) possibleBridges() []bridge {
	around := [...]int{-b.stride + 1, 1, b.stride, b.stride - 1, -1}
	isOpen := make([]bool, b.area)
	for _, i := range b.open {
		isOpen[i] = true
	}
	onBoard := func(i int) bool { return isOpen[i] || b.stones[i] != 0 }
	var bridges []bridge
	for _, i := range b.open {
		for steps := range 3 {
			one, other, two := i+around[steps], i+around[steps+1], i+around[steps+2]
			if !onBoard(one) {
				one = two
			} else if !onBoard(two) {
				two = one
			}
			if isOpen[other] && b.stones[one]|b.stones[two] != 3 {
				bridges = append(bridges, bridge{[2]uint16{uint16(i), uint16(other)}, [2]uint16{uint16(one), uint16(two)}})
			}
		}
	}
	return slices.Clip(bridges)
}
