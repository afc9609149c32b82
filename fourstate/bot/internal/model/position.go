package model

import "jadewar/fourstate"

// A Position is a real war as one viewer knows it.
type Position struct {
	Board
	Belief Belief
	view   *fourstate.View
	public Belief // what an onlooker believes, from which the other seats' beliefs in a determinization start
}

// NewPosition builds a position from a view, its history and the layouts that the viewer may see. If the history is nil
// or does not lead to the view, it uses the view alone.
func (e *Evaluator) NewPosition(v *fourstate.View, h *fourstate.History, layouts [4]fourstate.Layout) *Position {
	p := &Position{view: v}
	hasHistory := false
	if h != nil {
		hasHistory = p.replay(h)
	}
	if !hasHistory {
		p.guessHistories()
	}
	p.quietMoves = v.Quiet()
	e.recomputeBelief(&p.Board, &p.public)

	p.Belief = p.public
	p.Belief.viewer = v.Viewer()
	if hasHistory {
		// The full deduction proves more than the incremental one, and there is time to run it once.
		knowledge := fourstate.Deduce(v, h, layouts)
		for id := range noPiece {
			if kinds := knowledge.Deployed(ownerOf(id), id.Slot()); kinds != 0 && p.histories[id].exists {
				p.Belief.setPossible(id, kinds)
			}
		}
	}
	for at := range p.occupied.All {
		p.Belief.reveal(p.pieceAt[at], v.At(at).Kind)
	}
	p.Belief.propagate(&p.Board)
	e.recomputeBelief(&p.Board, &p.Belief)
	return p
}

// replay builds the board and the public belief from a history, and reports whether the result matches the view.
func (p *Position) replay(h *fourstate.History) bool {
	p.Board = startingBoard(p.view.Rules())
	p.public = initialBelief(&p.Board)
	for _, r := range h.Reports() {
		if r.Moved && !p.canApply(r.Move, r.Outcome) {
			return false
		}
		p.apply(r)
		p.public.observe(&p.Board, &r)
	}
	for at, id := range p.pieceAt {
		piece := p.view.At(point(at))
		inView, onBoard := piece.Kind != fourstate.None, id != noPiece
		if inView != onBoard || onBoard && ownerOf(id) != piece.Seat {
			return false
		}
	}
	return true
}

// canApply reports whether a move has a piece to move, and has a fight exactly if its destination is occupied.
func (p *Position) canApply(m fourstate.Move, outcome fourstate.Outcome) bool {
	isFight := outcome != fourstate.Moves
	return p.pieceAt[m.From] != noPiece && isFight == (p.pieceAt[m.To] != noPiece)
}

// guessHistories builds the board and the public belief from the view alone. It assumes that a piece has never moved if
// it could have been deployed where it stands.
func (p *Position) guessHistories() {
	const movesPerDeath = 3 // a rough average, for guessing the move number
	p.Board = emptyBoard(p.view.Rules())
	p.public = initialBelief(&p.Board)
	var moved []point
	for at := range point(fourstate.Points) {
		piece := p.view.At(at)
		if piece.Kind == fourstate.None {
			continue
		}
		if at.Field() == int(piece.Seat) && !p.safeDepots.Has(at) {
			p.put(at, at) // A piece's ID is the point on which it was deployed.
			p.public.possible[at] |= movableKinds
		} else {
			moved = append(moved, at)
		}
	}
	for _, at := range moved {
		if id, found := p.unusedID(p.view.At(at).Seat); found {
			p.put(id, at)
			p.histories[id].moves = 1
			p.public.possible[id] = movableKinds
		}
	}
	for id := range noPiece {
		if h := &p.histories[id]; h.exists && !h.alive {
			p.public.possible[id] = allKinds &^ only(fourstate.Colours)
			p.moveCount += movesPerDeath
		}
	}
	p.deduceLoneColours()
	p.revealShownColours()
}

// revealShownColours adds the COLOURS that are face up to the public belief. Otherwise the enemies in a playout would
// not know where to attack.
func (p *Position) revealShownColours() {
	// Only a War can say what an onlooker sees, and which COLOURS those are does not depend on the hidden kinds.
	war := p.view.Suppose(func(point) kind { return fourstate.Captain })
	public := war.View(fourstate.Onlooker)
	for at := range p.occupied.And(p.baseDepots).All {
		if piece := public.At(at); piece.Kind == fourstate.Colours {
			p.coloursShown[piece.Seat] = true
			p.public.possible[p.pieceAt[at]] = only(fourstate.Colours)
		}
	}
}

// deduceLoneColours identifies the COLOURS of each army that has a piece on only one of its base-depots.
func (p *Position) deduceLoneColours() {
	for s := range seat(4) {
		bases := p.armies[s].And(p.fields[s]).And(p.baseDepots)
		if bases.Len() == 1 {
			p.public.possible[bases.First()] = only(fourstate.Colours)
		}
	}
}

// unusedID returns an ID of the seat that no piece on the board has. A position that was set up by hand may have more
// pieces than an army, and the extra ones get the IDs of the safe-depots.
func (p *Position) unusedID(s seat) (PieceID, bool) {
	field := p.fields[s]
	for _, ids := range [...]pointSet{field.Minus(p.safeDepots), field.And(p.safeDepots)} {
		for id := range ids.All {
			if !p.histories[id].alive {
				return id, true
			}
		}
	}
	return noPiece, false
}
