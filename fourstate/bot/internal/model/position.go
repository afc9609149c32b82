package model

import "jadewar/fourstate"

// A Position is a real war as one viewer knows it.
type Position struct {
	Board
	Belief Belief
	view   *fourstate.View
	public Belief
}

// Read takes in a view and how it came about. With no history, or one of another war, it goes by the view alone.
// The layouts are those that the viewer may see.
func (m *Mind) Read(v *fourstate.View, h *fourstate.History, layouts [4]fourstate.Layout) *Position {
	p := &Position{view: v}
	told := h != nil && p.replay(h)
	if !told {
		p.guessStories()
	}
	p.quiet = v.Quiet()
	m.weigh(&p.Board, &p.public)
	p.Belief = p.public
	p.Belief.viewer = v.Viewer()
	if told {
		known := fourstate.Deduce(v, h, layouts)
		for id := range nobody {
			if can := known.Deployed(seat(id.Field()), id.Slot()); can != 0 && p.stories[id].exists {
				p.Belief.kinds[id], p.Belief.narrowed = can, p.Belief.narrowed.With(id)
			}
		}
	}
	for at := range p.occupied.All {
		p.Belief.reveal(p.on[at], v.At(at).Kind)
	}
	p.Belief.settle(&p.Board)
	m.weigh(&p.Board, &p.Belief)
	return p
}

// replay reports whether the history leads to the view.
func (p *Position) replay(h *fourstate.History) bool {
	p.Board = startingBoard(p.view.Rules())
	p.public = newBelief(&p.Board)
	for _, r := range h.Reports() {
		if r.Moved && (p.on[r.Move.From] == nobody || (p.on[r.Move.To] == nobody) != (r.Outcome == fourstate.Moves)) {
			return false
		}
		p.apply(r)
		p.public.observe(&p.Board, &r)
	}
	for at, id := range p.on {
		piece := p.view.At(point(at))
		if (piece.Kind == fourstate.None) != (id == nobody) || id != nobody && id.Field() != int(piece.Seat) {
			return false
		}
	}
	return true
}

// guessStories supposes that each piece has never moved if it could have been deployed where it stands.
func (p *Position) guessStories() {
	p.Board = newBoard(p.view.Rules())
	p.public = newBelief(&p.Board)
	var strays []point
	for at := range point(fourstate.Points) {
		switch piece := p.view.At(at); {
		case piece.Kind == fourstate.None:
		case at.Field() == int(piece.Seat) && !p.safe.Has(at):
			p.put(at, at)
			p.public.kinds[at] |= movable
		default:
			strays = append(strays, at)
		}
	}
	for _, at := range strays {
		// A position set up by hand may have more pieces than an army, and those take the safe-depots' names.
		home := p.fields[p.view.At(at).Seat]
		for _, names := range [...]points{home.Minus(p.safe), home.And(p.safe)} {
			for id := range names.All {
				if !p.stories[id].alive && p.on[at] == nobody {
					p.put(id, at)
					p.stories[id].moves, p.public.kinds[id] = 1, movable
				}
			}
		}
	}
	for id := range nobody {
		if story := &p.stories[id]; story.exists && !story.alive {
			p.public.kinds[id] = anyKind &^ only(fourstate.Colours)
			p.number += 3 // about as many moves as a death takes
		}
	}
}
