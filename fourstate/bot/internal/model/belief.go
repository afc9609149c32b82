package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// KindProbs holds the probability of each kind for one piece, in units of [nn.ProbOne].
type KindProbs [fourstate.Hidden]int16

// certainly returns the probabilities of a piece that is known to have kind k.
func certainly(k kind) (probs KindProbs) {
	probs[k] = nn.ProbOne
	return probs
}

// A Belief is what one viewer knows about the kinds of the pieces. A copy is independent of the original.
//
// It is computed in three stages. Deduction (deduce.go) gives the kinds that are possible for each piece. The belief
// net then gives a likelihood to each of those. Finally, balancing scales the likelihoods within each army, so that the
// expected number of pieces of each kind is the number that the army has.
type Belief struct {
	viewer      seat
	possible    [noPiece + 1]kindSet
	likelihoods [noPiece][fourstate.Hidden]uint16
	probs       [noPiece + 1]KindProbs
	kindScales  [4][fourstate.Hidden]uint32 // the factors that balancing has found, by seat

	narrowed      pointSet // the pieces whose possible kinds have changed since the last propagate
	stale         pointSet // the pieces on which the net must be run again
	pendingRounds [4]uint8 // the rounds of balancing that each army still needs
	refreshCursor PieceID  // the last piece that markSomeStale visited
}

const (
	// These are the rounds of balancing for an army in which something was deduced, and for one that starts afresh.
	roundsAfterDeduction = 3
	roundsFromScratch    = 24

	// These are the fixed-point value of 1 in kindScales, and the limits that keep balancing from overflowing.
	scaleOne = 1 << 16
	minScale = 1 << 4
	maxScale = 1 << 28
)

// initialBelief returns what an onlooker knows before the first move. It has no probabilities yet.
func initialBelief(b *Board) Belief {
	belief := Belief{viewer: fourstate.Onlooker}
	for id := range noPiece {
		if b.histories[id].exists {
			belief.possible[id] = deployableKinds(b.rules, id.Slot())
		}
	}
	return belief
}

func deployableKinds(rules fourstate.Rules, slot int) kindSet {
	if slot == reserveSlot {
		return allKinds &^ only(fourstate.Colours)
	}
	var kinds kindSet
	for k := fourstate.Sapper; k < fourstate.Hidden; k++ {
		if rules.Habit(k, slot) > 0 {
			kinds |= only(k)
		}
	}
	return kinds
}

// Possible returns the kinds that a piece can be.
func (bl *Belief) Possible(id PieceID) fourstate.Kinds { return bl.possible[id] }

// Probs returns the probabilities of a piece's kinds, as of the last update.
func (bl *Belief) Probs(id PieceID) KindProbs { return bl.probs[id] }

// recomputeBelief computes the probabilities of every piece from scratch.
func (e *Evaluator) recomputeBelief(b *Board, belief *Belief) {
	for s := range belief.kindScales {
		belief.stale = belief.stale.Or(b.fields[s])
		belief.pendingRounds[s] = roundsFromScratch
		for k := range belief.kindScales[s] {
			belief.kindScales[s][k] = scaleOne
		}
	}
	e.updateBelief(b, belief)
}

// updateBelief updates the probabilities incrementally. The result is approximate, but it is fast enough to be computed
// for every move of a playout.
func (e *Evaluator) updateBelief(b *Board, belief *Belief) {
	belief.markSomeStale(b)
	e.input.Reset()
	e.queried = e.queried[:0]
	for id := range belief.stale.All {
		possible := belief.possible[id]
		if possible == 0 || !b.HasArmy(ownerOf(id)) {
			continue
		}
		if isKnown(possible) {
			belief.probs[id] = certainly(firstKind(possible))
			continue
		}
		belief.EncodePiece(&e.input, b, id)
		e.queried = append(e.queried, id)
		belief.pendingRounds[ownerOf(id)] = max(belief.pendingRounds[ownerOf(id)], 1)
	}
	belief.stale = pointSet{}
	outputs := e.runner.Run(e.Nets.Belief, &e.input)
	for i, id := range e.queried {
		belief.setLikelihoods(id, &outputs[i])
	}
	for s := range seat(4) {
		if belief.pendingRounds[s] > 0 && b.HasArmy(s) {
			belief.balance(b, s)
		}
	}
}

// markSomeStale marks a few hidden pieces as stale, and different ones on each call. The features of a piece also
// depend on other pieces, so even one that has done nothing must be evaluated again from time to time.
func (bl *Belief) markSomeStale(b *Board) {
	const (
		maxMarked = 3
		stride    = 7 // It has no factor in common with the number of IDs, so the cursor visits them all.
	)
	marked := 0
	for tries := 0; marked < maxMarked && tries < Slots; tries++ {
		bl.refreshCursor = (bl.refreshCursor + stride) % noPiece
		if id := bl.refreshCursor; b.histories[id].alive && !isKnown(bl.possible[id]) {
			bl.stale = bl.stale.With(id)
			marked++
		}
	}
}

// setLikelihoods stores the exponential of the net's logit for each possible kind. None of those becomes zero.
func (bl *Belief) setLikelihoods(id PieceID, logits *nn.Output) {
	maxLogit := int16(-nn.ProbOne)
	for rest := bl.possible[id]; rest != 0; rest = withoutFirst(rest) {
		maxLogit = max(maxLogit, logits[firstKind(rest)])
	}
	clear(bl.likelihoods[id][:])
	for rest := bl.possible[id]; rest != 0; rest = withoutFirst(rest) {
		k := firstKind(rest)
		// Halving makes the result fit in 16 bits, and adding 1 keeps it above zero.
		bl.likelihoods[id][k] = uint16(nn.Exp(int32(logits[k])-int32(maxLogit))/2 + 1)
	}
}

// balance runs the pending rounds of the Sinkhorn-Knopp algorithm on an army. Each round makes the probabilities of
// every piece add up to one, and then rescales every kind towards the number of such pieces that are still hidden.
func (bl *Belief) balance(b *Board, s seat) {
	const smoothing = 16 // Prevents division by zero.
	hidden := bl.unidentified(b, s)
	scales := &bl.kindScales[s]
	for ; bl.pendingRounds[s] > 0; bl.pendingRounds[s]-- {
		expected := bl.normalise(s)
		for k, count := range hidden {
			if count > 0 {
				scale := uint64(scales[k]) * uint64(count) * nn.ProbOne / (expected[k] + smoothing)
				scales[k] = uint32(min(max(scale, minScale), maxScale))
			}
		}
	}
}

// normalise computes the probabilities of an army's hidden pieces from their scaled likelihoods. It returns the
// expected number of each kind among them, in units of nn.ProbOne.
func (bl *Belief) normalise(s seat) (expected [fourstate.Hidden]uint64) {
	const fractionBits = 48
	scales := &bl.kindScales[s]
	for id := s.Home(0); ownerOf(id) == s; id++ {
		if isKnown(bl.possible[id]) {
			continue
		}
		var weights [fourstate.Hidden]uint64
		var sum uint64
		for k, likelihood := range &bl.likelihoods[id] {
			weights[k] = uint64(likelihood) * uint64(scales[k])
			sum += weights[k]
		}
		reciprocal := nn.ProbOne << fractionBits / max(sum, 1)
		probs := &bl.probs[id]
		for k, weight := range &weights {
			prob := weight * reciprocal >> fractionBits
			probs[k] = int16(prob)
			expected[k] += prob
		}
	}
	return expected
}

// coloursOnRight reports for each seat whether its COLOURS are more likely to be on the right base-depot.
func (bl *Belief) coloursOnRight() (onRight [4]bool) {
	for s := range seat(4) {
		left, right := &bl.probs[s.Home(leftBaseSlot)], &bl.probs[s.Home(rightBaseSlot)]
		onRight[s] = right[fourstate.Colours] > left[fourstate.Colours]
	}
	return onRight
}
