// Package games fits Jade and the four-state war to a table, and turns what a
// seat is told back into each game's own types.
package games

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/game/catalog"
	"jadewar/internal/refusal"
	"jadewar/jade"
	"jadewar/table"
)

// The names of the games in a [table.Setup].
const (
	JadeName = catalog.JadeName
	WarName  = catalog.WarName
)

// Abandoned is the Draw of a [table.View] of a recorded game that a player fled. Such a game is not over.
const Abandoned = "abandoned"

// ErrNoUndo refuses an undo when there is nothing to take back.
var ErrNoUndo = table.ErrNoUndo

var errView = refusal.New("view", "the position that was sent is not a possible one")

// Open returns the game that a setup describes. Options left out take their defaults.
// One that is not known is refused, since the game would be played by other rules than were meant.
func Open(setup table.Setup) (table.Game, error) { return catalog.Open(setup) }

// Jade returns Jade as a table plays it.
func Jade(rules jade.Rules) table.Game { return catalog.Jade(rules) }

// War returns the four-state war as a table plays it.
func War(rules fourstate.Rules) table.Game { return catalog.War(rules) }

// WarFrom returns a match that goes on from any position, as a lesson needs. It has no layouts and no record.
func WarFrom(war fourstate.War) table.Match { return catalog.WarFrom(war) }

// WarRules reads the options rules, house, players and first.
func WarRules(setup table.Setup) (rules fourstate.Rules, err error) { return catalog.WarRules(setup) }

// JadeOf returns the game that a state shows, in which the pieces are listed in
// the order played. Before the game begins, it is the empty board.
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
		if err == nil {
			err = game.Play(move)
		}
		if err != nil {
			return nil, errView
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
	seen := fourstate.Sighting{Rules: rules, Viewer: fourstate.Seat(s.Seat), Turn: rules.First}
	if s.View == nil {
		deployed(s, &seen)
		return seen.View(), nil
	}
	for _, piece := range s.View.Pieces {
		p, err := fourstate.ParsePoint(piece.At)
		kind, known := fourstate.ParseKind(piece.Kind)
		if err != nil || !known || piece.Seat == nil || !plays(rules, *piece.Seat) {
			return nil, errView
		}
		seen.Pieces[p] = fourstate.Piece{Seat: fourstate.Seat(*piece.Seat), Kind: kind}
	}
	if turn := s.View.Turn; turn != nil {
		if !plays(rules, *turn) {
			return nil, errView
		}
		seen.Turn = fourstate.Seat(*turn)
	}
	seen.Over, seen.Quiet, seen.Draw = s.View.Over, s.View.Quiet, fourstate.ParseCause(s.View.Draw)
	seen.Defeats = causes(s.View.Defeats)
	for seat, layout := range LayoutsOf(s.View) {
		marshal := fourstate.Piece{Seat: fourstate.Seat(seat), Kind: fourstate.Marshal}
		seen.Shown[seat] = slices.Contains(layout[:], marshal.Kind) && !slices.Contains(seen.Pieces[:], marshal)
	}
	return seen.View(), nil
}

func plays(rules fourstate.Rules, seat int) bool {
	return seat >= 0 && seat < table.MaxSeats && rules.Plays(fourstate.Seat(seat))
}

func deployed(s *table.State, seen *fourstate.Sighting) {
	for _, seat := range seen.Rules.Seats() {
		var layout fourstate.Layout
		if seat == seen.Viewer {
			layout, _ = fourstate.ParseLayout(s.Layout)
		}
		for slot, kind := range layout {
			p := seat.Home(slot)
			if seat != seen.Viewer && s.Player(int(seat)).Ready && p.Terrain() != fourstate.SafeDepot {
				kind = fourstate.Hidden
			}
			if kind != fourstate.None {
				seen.Pieces[p] = fourstate.Piece{Seat: seat, Kind: kind}
			}
		}
	}
}

func causes(defeats []table.Defeat) (bySeat [4]fourstate.Cause) {
	for _, d := range defeats {
		if d.Seat >= 0 && d.Seat < len(bySeat) {
			bySeat[d.Seat] = fourstate.ParseCause(d.Cause)
		}
	}
	return bySeat
}

// ReportOf returns the report that a war's event stands for.
func ReportOf(e table.Event) fourstate.Report {
	r := fourstate.Report{Seat: fourstate.Seat(e.Seat & 3), Defeats: causes(e.Defeats)}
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

// LayoutsOf returns the starting layouts that a view shows. The others are zero.
func LayoutsOf(v *table.View) (layouts [4]fourstate.Layout) {
	for seat := range layouts {
		if rows, seen := v.Layouts[seat]; seen {
			layouts[seat], _ = fourstate.ParseLayout(rows)
		}
	}
	return layouts
}
