package fourstate

// A View is a war as one viewer may see it: every piece whose rank they may not
// know has the kind Hidden, and nothing else in it depends on such a rank.
type View struct {
	board
	publicState
	viewer Seat
}

// Sees reports whether viewer may see the ranks of owner's pieces.
func (w *War) Sees(viewer, owner Seat) bool {
	house := w.rules.House
	switch {
	case w.over, house.Open, viewer == Referee, viewer == owner:
		return true
	case !w.rules.Plays(viewer):
		return false
	case house.AlliesSee && w.rules.Allied(viewer, owner):
		return true
	}
	// Under the classic rules, a defeated player sees everything.
	return !w.isActive(viewer) && !w.rules.Modern && !house.DefeatedBlind
}

// View returns what a seat, the Onlooker or the Referee sees of the war.
// This is the only place where ranks are hidden: the fog of war.
func (w *War) View(viewer Seat) *View {
	v := &View{board: board{rules: w.rules}, publicState: w.publicState, viewer: viewer}
	for s := range Seat(numSeats) {
		sees := w.Sees(viewer, s)
		for p := range w.occupied[s].All {
			piece := w.pieces[p]
			isFaceUp := piece.Kind == Colours && w.shown[s]
			if !sees && !isFaceUp {
				piece.Kind = Hidden
			}
			v.put(p, piece)
		}
	}
	return v
}

// Viewer returns whose view this is.
func (v *View) Viewer() Seat { return v.viewer }

// Legal lists the moves of the seat on turn, if that is the viewer or the viewer is the Referee.
func (v *View) Legal() []Move {
	if v.over || v.viewer != v.turn && v.viewer != Referee {
		return nil
	}
	return v.appendMoves(nil, v.turn)
}

// A Sighting describes a View in exported fields, so that a client can rebuild the view that it was sent.
type Sighting struct {
	Rules   Rules
	Viewer  Seat
	Pieces  [Points]Piece
	Turn    Seat
	Quiet   int
	Defeats [4]Cause
	Over    bool
	Draw    Cause
	// Shown says whose COLOURS are face up for all to see. It is needed only for
	// the armies whose ranks the viewer sees. For the others, it follows from Pieces.
	Shown [4]bool
}

// View returns the view that s describes. The seats in s must be ones that play.
func (s *Sighting) View() *View {
	v := &View{
		board:       board{rules: s.Rules},
		publicState: publicState{turn: s.Turn, quiet: s.Quiet, defeats: s.Defeats, over: s.Over, draw: s.Draw},
		viewer:      s.Viewer,
	}
	var hasColours, hasHidden [numSeats]bool
	for p, piece := range s.Pieces {
		if piece.Kind != None {
			v.put(Point(p), piece)
			hasColours[piece.Seat] = hasColours[piece.Seat] || piece.Kind == Colours
			hasHidden[piece.Seat] = hasHidden[piece.Seat] || piece.Kind == Hidden
		}
	}
	for seat, shown := range s.Shown {
		// If the COLOURS are visible in an army that has face-down pieces, they must be face up for everyone.
		v.shown[seat] = shown || hasColours[seat] && hasHidden[seat]
	}
	return v
}

// Suppose returns the war that v would be if each face-down piece had the kind that
// guess returns for its point. A bot uses it to make a determinization to search in.
func (v *View) Suppose(guess func(Point) Kind) War {
	w := War{board: v.board, publicState: v.publicState}
	for s := range Seat(numSeats) {
		for p := range w.occupied[s].All {
			if w.pieces[p].Kind == Hidden {
				w.pieces[p].Kind = guess(p)
			}
		}
	}
	return w
}
