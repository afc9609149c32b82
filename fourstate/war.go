package fourstate

import "strconv"

// A War is the whole position, hidden ranks included. Only the referee holds one.
// It has no pointers, so a copy is an independent war.
type War struct {
	board
	publicState
}

// publicState is the public state of a war, apart from its pieces.
type publicState struct {
	turn    Seat
	quiet   int // the number of moves since the last fight
	skips   [numSeats]uint8
	defeats [numSeats]Cause
	shown   [numSeats]bool // whose COLOURS are face up
	over    bool
	draw    Cause
}

// New starts a war with a layout for each seat that plays.
func New(rules Rules, layouts [4]Layout) (*War, error) {
	if err := rules.Check(); err != nil {
		return nil, err
	}
	w := &War{board: board{rules: rules}, publicState: publicState{turn: rules.First}}
	for _, s := range rules.Seats() {
		if err := rules.CheckLayout(s, layouts[s]); err != nil {
			return nil, err
		}
		for slot, kind := range layouts[s] {
			if kind != None {
				w.put(s.Home(slot), Piece{Seat: s, Kind: kind})
			}
		}
	}
	return w, nil
}

// Turn returns the seat that moves next. It means nothing once the war is over.
func (s *publicState) Turn() Seat { return s.turn }

// Over reports whether the war has ended.
func (s *publicState) Over() bool { return s.over }

// Draw returns why the war ended with no winner, or NoCause.
func (s *publicState) Draw() Cause { return s.draw }

// Defeat returns why a seat was defeated, or NoCause.
func (s *publicState) Defeat(seat Seat) Cause { return s.defeats[seat] }

// Quiet returns how many moves in a row have had no fight.
func (s *publicState) Quiet() int { return s.quiet }

// Won reports whether s's side has won. A defeated ally shares the win.
func (w *War) Won(s Seat) bool {
	return w.over && w.draw == NoCause && (w.isActive(s) || !w.rules.Two && w.isActive(s.Ally()))
}

// isActive reports whether s plays in this war and has not been defeated.
func (w *War) isActive(s Seat) bool { return w.rules.Plays(s) && w.defeats[s] == NoCause }

// AppendLegal appends every move that the seat on turn may make.
func (w *War) AppendLegal(moves []Move) []Move {
	if w.over {
		return moves
	}
	return w.appendMoves(moves, w.turn)
}

// Stuck reports whether the seat on turn has no legal move, and must be skipped.
func (w *War) Stuck() bool {
	return !w.over && !w.canStep(w.turn, func(p Point) bool { return w.canEnter(w.turn, p) })
}

// Play makes a move for the seat on turn, or returns the reason why it is illegal.
func (w *War) Play(m Move) (Report, error) {
	if w.over {
		return Report{}, ErrOver
	}
	if err := w.CheckMove(w.turn, m); err != nil {
		return Report{}, err
	}
	return w.PlayListed(m), nil
}

// PlayListed makes a move without checking it. The move must be one that [War.AppendLegal] has just listed.
func (w *War) PlayListed(m Move) Report {
	attacker := w.remove(m.From)
	defender := w.pieces[m.To]
	r := Report{Seat: w.turn, Moved: true, Move: m, Outcome: w.rules.Fight(attacker.Kind, defender.Kind)}
	if r.Outcome == Wins || r.Outcome == Both {
		w.revealIfMarshal(w.remove(m.To), &r)
	}
	if r.Outcome == Loses || r.Outcome == Both || w.rules.Perishes(m.To) {
		w.revealIfMarshal(attacker, &r)
	} else {
		w.put(m.To, attacker)
	}

	w.quiet++
	if r.Outcome != Moves {
		w.quiet = 0
		if defender.Kind == Colours {
			w.defeat(defender.Seat, Captured, &r)
		} else if w.isWalledIn(defender.Seat) {
			w.defeat(defender.Seat, WalledIn, &r)
		}
	}
	if !w.over && w.isWalledIn(r.Seat) {
		w.defeat(r.Seat, WalledIn, &r)
	}
	if limit := w.rules.QuietLimit(); !w.over && limit > 0 && w.quiet >= limit {
		w.over = true
		w.draw = Quiet
	}
	w.passTurn()
	return r
}

// Skip passes over the seat on turn, which is defeated by its fifth skip.
func (w *War) Skip() (Report, error) {
	if w.over {
		return Report{}, ErrOver
	}
	r := Report{Seat: w.turn}
	w.skips[w.turn]++
	if w.skips[w.turn] == skipsToDefeat {
		w.defeat(w.turn, TimedOut, &r)
	}
	w.passTurn()
	return r, nil
}

// Surrender defeats s, on anyone's turn.
func (w *War) Surrender(s Seat) (Report, error) {
	switch {
	case w.over:
		return Report{}, ErrOver
	case !w.rules.Plays(s):
		return Report{}, ErrSeat.With(strconv.Itoa(int(s)))
	case !w.isActive(s):
		return Report{}, ErrDefeated.With(strconv.Itoa(int(s)))
	}
	r := Report{Seat: s}
	w.defeat(s, Surrendered, &r)
	if w.turn == s {
		w.passTurn()
	}
	return r, nil
}

// MakePeace ends the war with no winner.
func (w *War) MakePeace() error {
	if w.over {
		return ErrOver
	}
	w.over = true
	w.draw = Peace
	return nil
}

// revealIfMarshal turns a player's COLOURS face up if their dead piece is the MARSHAL, and adds that to the report.
func (w *War) revealIfMarshal(dead Piece, r *Report) {
	if dead.Kind != Marshal {
		return
	}
	w.shown[dead.Seat] = true
	for p := range w.occupied[dead.Seat].All {
		if w.pieces[p].Kind == Colours {
			r.Shown[dead.Seat] = p
		}
	}
}

// isWalledIn reports whether s could not move even with the enemy off the board.
func (w *War) isWalledIn(s Seat) bool {
	return !w.canStep(s, func(p Point) bool {
		occupant := w.pieces[p]
		return !w.rules.Closed(p) && (occupant.Kind == None || !w.rules.Allied(s, occupant.Seat))
	})
}

// defeat removes s's pieces, and ends the war if s has no ally left.
func (w *War) defeat(s Seat, cause Cause, r *Report) {
	for p := range w.occupied[s].All {
		w.remove(p)
	}
	w.defeats[s] = cause
	r.Defeats[s] = cause
	w.over = w.rules.Two || !w.isActive(s.Ally())
}

func (w *War) passTurn() {
	for !w.over {
		w.turn = (w.turn + 1) % numSeats
		if w.isActive(w.turn) {
			return
		}
	}
}
