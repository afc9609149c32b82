package fourstate

// A View is a war as one viewer may see it: every piece whose rank they may not
// know has the kind Hidden, and nothing else in it depends on such a rank.
type View struct {
	board
	standing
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
	return !w.fights(viewer) && !w.rules.Modern && !house.DefeatedBlind
}

// View is the fog: the one way from the whole war to what a seat, the Onlooker
// or the Referee sees of it.
func (w *War) View(viewer Seat) *View {
	v := &View{board: board{rules: w.rules}, standing: w.standing, viewer: viewer}
	for s := range Seat(4) {
		sees := w.Sees(viewer, s)
		for p := range w.held[s].All {
			piece := w.pieces[p]
			if !sees && (piece.Kind != Colours || !w.shown[s]) {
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

// A Sighting is a View in plain fields, as it is rebuilt at the far end of a wire.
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
	// the armies whose every rank the viewer sees: of the others, Pieces tells.
	Shown [4]bool
}

// View returns the view that s describes. The seats in s must be ones that play.
func (s *Sighting) View() *View {
	v := &View{
		board:    board{rules: s.Rules},
		standing: standing{turn: s.Turn, quiet: s.Quiet, defeats: s.Defeats, over: s.Over, draw: s.Draw},
		viewer:   s.Viewer,
	}
	var hasColours, hasHidden [4]bool
	for p, piece := range s.Pieces {
		if piece.Kind != None {
			v.put(Point(p), piece)
			hasColours[piece.Seat] = hasColours[piece.Seat] || piece.Kind == Colours
			hasHidden[piece.Seat] = hasHidden[piece.Seat] || piece.Kind == Hidden
		}
	}
	for seat, shown := range s.Shown {
		v.shown[seat] = shown || hasColours[seat] && hasHidden[seat]
	}
	return v
}

// Suppose returns the war that v would be if each face-down piece were what guess
// says. It is how a bot, or a lesson, gets a war to think in.
func (v *View) Suppose(guess func(Point) Kind) War {
	w := War{board: v.board, standing: v.standing}
	for s := range Seat(4) {
		for p := range w.held[s].All {
			if w.pieces[p].Kind == Hidden {
				w.pieces[p].Kind = guess(p)
			}
		}
	}
	return w
}
