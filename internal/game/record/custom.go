package record

import (
	"errors"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/catalog"
	"jadewar/jade"
)

// This file makes records from custom positions, which a user or a lesson has set up piece by piece.

// NewCustomJade returns a study that starts with the given stones. It finds a legal order in which to play them.
func NewCustomJade(size jade.Size, stones []jade.Move, turn jade.Role) (*Record, error) {
	board := diagram{size: size, stones: stones, turn: &turn}
	r, err := board.toRecord()
	if errors.Is(err, errUnreachableBoard) {
		return nil, i18n.Errorf("no game of Jade can reach this board: it is won too early, or its opening is barred")
	}
	if err != nil {
		return nil, err
	}
	r.IsStudy = true
	r.SetupSteps = len(stones)
	return r, nil
}

// NewCustomWar returns a study that starts with the given pieces. The seat on turn is rules.First.
func NewCustomWar(rules fourstate.Rules, pieces *[fourstate.Points]fourstate.Piece) (*Record, error) {
	game, layouts := catalog.CustomWar(rules, pieces)
	r := New(game)
	r.IsStudy = true
	for i := range r.Sitting.Places {
		place := &r.Sitting.Places[i]
		place.Layout = layouts[place.Seat]
		place.Ready = true
	}
	return r, r.Begin()
}
