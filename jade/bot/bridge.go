package bot

import "jadewar/jade"

// A bridge is a gap of two neighbouring empty cells that both touch two stones of
// one colour. Where one end is a side of the board, the other end is given twice.
type bridge struct{ oneGap, otherGap, oneEnd, otherEnd uint16 }

// possibleBridges lists the places where there is a bridge, or could be later.
func (b board) possibleBridges() []bridge {
	isOpen := make([]bool, b.area)
	for _, i := range b.open {
		isOpen[i] = true
	}
	onFrame := func(i int) bool { return !isOpen[i] && b.stones[i] == jade.Empty }
	clockwise := [...]int{1 - b.stride, 1, b.stride, b.stride - 1, -1}
	var bridges []bridge
	for _, i := range b.open {
		for turn := range 3 {
			oneEnd, otherGap, otherEnd := i+clockwise[turn], i+clockwise[turn+1], i+clockwise[turn+2]
			if onFrame(oneEnd) {
				oneEnd = otherEnd
			} else if onFrame(otherEnd) {
				otherEnd = oneEnd
			}
			if isOpen[otherGap] && b.stones[oneEnd]|b.stones[otherEnd] != jade.X|jade.O {
				bridges = append(bridges, bridge{uint16(i), uint16(otherGap), uint16(oneEnd), uint16(otherEnd)})
			}
		}
	}
	return bridges
}
