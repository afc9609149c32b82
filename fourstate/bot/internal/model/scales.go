package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// The nets are told of a quantity by the step of a scale that it falls on.
const (
	oddsSteps  = 11
	gainSteps  = 11
	countSteps = 13
)

func steps(size int, starts ...int) []uint8 {
	table := make([]uint8, size)
	for _, start := range starts {
		for i := start; i < size; i++ {
			table[i]++
		}
	}
	return table
}

var (
	oddsScale  = [65]uint8(steps(65, 1, 3, 6, 11, 19, 28, 38, 47, 56, 63))
	gainScale  = [128]uint8(steps(128, 24, 42, 52, 58, 62, 66, 70, 76, 86, 104))
	countScale = [256]uint8(steps(256, 1, 2, 3, 4, 6, 9, 14, 23, 40, 70, 120, 200))
)

func oddsStep(odds int32) int { return int(oddsScale[min(uint32(odds+511)>>9, 64)]) }
func gainStep(gain int32) int { return int(gainScale[min(max(gain+64, 0), 127)]) }
func countStep(n int) int     { return int(countScale[min(uint(n), 255)]) }

func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// worth is a rough price of each kind, in hundredths of a MARSHAL. It only sorts fights for the nets, which learn what they are worth.
var worth = [fourstate.Hidden + 1]int32{0, 16, 6, 9, 14, 21, 32, 48, 72, 100, 18, 50, 120, 0}

// class groups the kinds that are used alike.
var class = [fourstate.Hidden + 1]int{0, 0, 1, 1, 1, 2, 2, 3, 4, 4, 6, 5, 6, 0}

const (
	classes   = 7
	kindCount = int(fourstate.Hidden)
)

// A frame names points as one seat thinks of them: by whose field they are in, with its COLOURS on the left.
type frame struct {
	base [fourstate.Middle + 1]uint8
	slot [fourstate.Middle + 1]*[Slots]uint8
}

const places = 4*Slots + 6

var (
	slotsPlain, slotsMirrored [Slots]uint8
	middles                   [4][Slots]uint8
)

func init() {
	for slot := range Slots {
		slotsPlain[slot], slotsMirrored[slot] = uint8(slot), uint8(slot/5*5+4-slot%5)
	}
	for s := range seat(4) {
		for i := range 9 {
			row, col := fourstate.At(fourstate.Middle, i/3, i%3).Grid(s)
			middles[s][i] = uint8(row - 6 + one(col != 8))
		}
	}
}

func (b *Board) frame(me seat, coloursRight [4]bool) (f frame) {
	for s := range seat(4) {
		switch {
		case s == me:
		case !b.Fights(s):
			f.base[s] = 3 * uint8(Slots)
		case b.rules.Allied(me, s):
			f.base[s] = uint8(Slots)
		default:
			f.base[s] = 2 * uint8(Slots)
		}
		f.slot[s] = &slotsPlain
		if coloursRight[s] {
			f.slot[s] = &slotsMirrored
		}
	}
	f.base[fourstate.Middle], f.slot[fourstate.Middle] = 4*uint8(Slots), &middles[me]
	return f
}

func (f *frame) place(p point) int { return int(f.base[p.Field()] + f.slot[p.Field()][p.Slot()]) }

// The slots of the base-depots.
const leftBase, rightBase = 26, 28

// The roles of the seats, in the order of play.
const (
	self = iota
	nextEnemy
	ally
	lastEnemy
)

// roles returns the seat in each role. With two players the ally and the last enemy are empty seats.
func (b *Board) roles(me seat) [4]seat {
	if b.rules.Two {
		return [4]seat{me, me ^ 2, 1, 3}
	}
	return [4]seat{me, (me + 1) & 3, me ^ 2, (me + 3) & 3}
}

// DeadWar is how many moves with no fight end a war in training, if its rules have no limit.
const DeadWar = 100

// patience returns how many more moves with no fight would draw the war. With no limit it never quite runs out.
func (b *Board) patience() int {
	if limit := b.rules.QuietLimit(); limit > 0 {
		return max(limit-b.quiet, 0)
	}
	return max(DeadWar-b.quiet, 12)
}

// ruleRows are the features that every net has for the rules and the stage of the war.
type ruleRows struct{ rules, seen, stage, patience nn.Block }

func newRuleRows(s *nn.Schema) ruleRows {
	return ruleRows{s.Block(4), s.Block(3), s.Block(countSteps), s.Block(13)}
}

func (r *ruleRows) describe(in *nn.Input, b *Board) {
	house := b.rules.House
	in.Pick(r.rules, one(b.rules.Modern)+2*one(b.rules.Two))
	in.Pick(r.seen, one(house.AlliesSee && !b.rules.Two)+2*one(house.Open))
	in.Pick(r.stage, countStep(b.number))
	in.Pick(r.patience, b.patience()/6)
}
