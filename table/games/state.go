package games

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/game/catalog"
	"jadewar/internal/refusal"
	"jadewar/jade"
	"jadewar/table"
)

// This file converts what a table sends to a seat into each game's own types.

var errImpossibleView = refusal.New("view", "the position that was sent is not a possible one")

// JadeOf returns the game that a state shows. It replays the state's pieces, which are
// listed in the order played. Before the game begins, the board is empty.
func JadeOf(s *table.State) (*jade.Game, error) {
	rules, err := catalog.JadeRules(s.Setup)
	if err != nil {
		return nil, err
	}
	game, err := jade.New(rules)
	if err != nil || s.View == nil {
		return game, err
	}
	for _, piece := range s.View.Pieces {
		move, err := jade.ParseMove(piece.At + piece.Kind)
		if err != nil {
			return nil, errImpossibleView
		}
		if err := game.Play(move); err != nil {
			return nil, errImpossibleView
		}
	}
	return game, nil
}

// WarOf returns the view that a state shows. Before the war begins it holds the
// viewer's own layout, and the face-down armies of those who are ready.
func WarOf(s *table.State) (*fourstate.View, error) {
	rules, err := WarRules(s.Setup)
	if err != nil {
		return nil, err
	}
	sighting := fourstate.Sighting{Rules: rules, Viewer: fourstate.Seat(s.Seat), Turn: rules.First}
	if s.View == nil {
		addDeployedPieces(s, &sighting)
		return sighting.View(), nil
	}
	for _, piece := range s.View.Pieces {
		p, err := fourstate.ParsePoint(piece.At)
		kind, known := fourstate.ParseKind(piece.Kind)
		if err != nil || !known || piece.Seat == nil || !isPlayingSeat(rules, *piece.Seat) {
			return nil, errImpossibleView
		}
		sighting.Pieces[p] = fourstate.Piece{Seat: fourstate.Seat(*piece.Seat), Kind: kind}
	}
	if turn := s.View.Turn; turn != nil {
		if !isPlayingSeat(rules, *turn) {
			return nil, errImpossibleView
		}
		sighting.Turn = fourstate.Seat(*turn)
	}
	sighting.Over = s.View.Over
	sighting.Quiet = s.View.Quiet
	sighting.Draw = fourstate.ParseCause(s.View.Draw)
	sighting.Defeats = causesBySeat(s.View.Defeats)
	// A seat's COLOURS (its flag) turn face up when its MARSHAL is lost, that is, deployed but no longer on the board.
	for seat, layout := range LayoutsOf(s.View) {
		marshal := fourstate.Piece{Seat: fourstate.Seat(seat), Kind: fourstate.Marshal}
		sighting.Shown[seat] = slices.Contains(layout[:], marshal.Kind) && !slices.Contains(sighting.Pieces[:], marshal)
	}
	return sighting.View(), nil
}

func isPlayingSeat(rules fourstate.Rules, seat int) bool {
	return seat >= 0 && seat < table.MaxSeats && rules.Plays(fourstate.Seat(seat))
}

// addDeployedPieces adds the viewer's own layout, and a face-down army for each other player who is ready.
func addDeployedPieces(s *table.State, sighting *fourstate.Sighting) {
	for _, seat := range sighting.Rules.Seats() {
		var layout fourstate.Layout
		if seat == sighting.Viewer {
			layout, _ = fourstate.ParseLayout(s.Layout)
		}
		for slot, kind := range layout {
			p := seat.Home(slot)
			// A ready army has a piece on every point of its layout except the safe-depots, which start empty.
			if seat != sighting.Viewer && s.Player(int(seat)).Ready && p.Terrain() != fourstate.SafeDepot {
				kind = fourstate.Hidden
			}
			if kind != fourstate.None {
				sighting.Pieces[p] = fourstate.Piece{Seat: seat, Kind: kind}
			}
		}
	}
}

func causesBySeat(defeats []table.Defeat) (bySeat [table.MaxSeats]fourstate.Cause) {
	for _, d := range defeats {
		if d.Seat >= 0 && d.Seat < len(bySeat) {
			bySeat[d.Seat] = fourstate.ParseCause(d.Cause)
		}
	}
	return bySeat
}

// ReportOf returns the report that a war's event stands for.
func ReportOf(e table.Event) fourstate.Report {
	// The event may come from the network, so the mask keeps its seat in range.
	r := fourstate.Report{Seat: fourstate.Seat(e.Seat & (table.MaxSeats - 1)), Defeats: causesBySeat(e.Defeats)}
	if move, err := fourstate.ParseMove(e.Move); err == nil {
		r.Move = move
		r.Outcome, r.Moved = fourstate.ParseOutcome(e.Outcome)
	}
	for _, at := range e.Shown {
		if p, err := fourstate.ParsePoint(at); err == nil && p.Terrain() == fourstate.BaseDepot {
			r.Shown[p.Field()] = p
		}
	}
	return r
}

// LayoutsOf returns the starting layouts, by seat. A layout that the view does not show is left empty.
func LayoutsOf(v *table.View) (layouts [table.MaxSeats]fourstate.Layout) {
	for seat := range layouts {
		if rows, found := v.Layouts[seat]; found {
			layouts[seat], _ = fourstate.ParseLayout(rows)
		}
	}
	return layouts
}
