package jadeview

import (
	"slices"
	"strconv"

	"jadewar/jade"
	"jadewar/tui/internal/view"
)

// scene returns the position that is shown, with everything that is marked on it.
func (b *board) scene() scene {
	s := scene{at: b.game.At, barred: b.barred, lit: b.game.WinningChains(), reached: b.reached}
	s.won = s.lit != nil
	if played := b.game.Played(); played > b.setupMoves {
		s.last = &b.moves[played-1].Cell
	}
	notes := b.stage.Annotations()
	if notes != nil {
		b.annotate(&s, notes)
	}
	if b.suggested != nil && b.movesBack == 0 {
		hint := suggestion{stone: b.suggested.Stone, chance: noChance, best: true}
		s.suggestions = map[jade.Cell]suggestion{b.suggested.Cell: hint}
	}
	if move, found := b.pointedMove(); found {
		s.pointed = &move
		return s
	}
	if notes != nil {
		b.markMoment(&s, notes.Moment)
	}
	if b.showsCursor(notes) {
		s.cursor = &b.cursor
		s.danger = b.dangers() != nil
		if b.myTurn() {
			s.inHand = b.stoneAtCursor()
		}
	}
	if !s.won && b.pointing {
		s.lit = []jade.Chain{b.game.ChainAt(b.cursor)}
	}
	return s
}

func (b *board) showsCursor(notes *view.Annotations) bool {
	switch {
	case b.pointing:
		return true
	case notes != nil:
		return notes.Aiming && b.myTurn()
	default:
		return b.myTurn() && b.game.At(b.cursor) == jade.Empty
	}
}

func (b *board) annotate(s *scene, notes *view.Annotations) {
	s.numbers = map[jade.Cell]int{}
	for i := b.setupMoves; i < len(b.moves) && notes.Numbers; i++ {
		s.numbers[b.moves[i].Cell] = i + 1
	}
	s.suggestions = map[jade.Cell]suggestion{}
	// If both stones are suggested for a cell, the better move is written last.
	for i, choice := range slices.Backward(notes.Moves) {
		if move, err := jade.ParseMove(choice.Move); err == nil && b.game.At(move.Cell) == jade.Empty {
			s.suggestions[move.Cell] = suggestion{stone: move.Stone, chance: choice.Chance, best: i == 0}
		}
	}
	if len(notes.Preview) > 0 {
		b.preview(s, notes.Preview)
	}
}

// preview shows a line of play as numbered stones, in place of any other suggestions.
func (b *board) preview(s *scene, line []string) {
	clear(s.suggestions)
	for i, text := range line {
		if move, err := jade.ParseMove(text); err == nil {
			s.suggestions[move.Cell] = suggestion{stone: move.Stone, best: i == 0, mark: strconv.Itoa(i + 1)}
		}
	}
}

// markMoment lights the stones that a moment of a review is about, and marks the played move and the better one.
func (b *board) markMoment(s *scene, moment view.MarkedMoment) {
	played, err := jade.ParseMove(moment.Played)
	if err != nil {
		return
	}
	s.pointed = &played
	if better, err := jade.ParseMove(moment.Better); err == nil {
		s.suggestions[better.Cell] = suggestion{stone: better.Stone, best: true, mark: "√"}
	}
	var lit jade.Chain
	for c := range b.game.Rules().Size.Cells() {
		if slices.Contains(moment.Points, c.String()) {
			lit.Cells = append(lit.Cells, c)
		}
	}
	s.lit = []jade.Chain{lit}
}

// pointedMove returns the move that the pointer is on in the list of moves, or in one of a study's lists.
func (b *board) pointedMove() (jade.Move, bool) {
	if notes := b.stage.Annotations(); notes != nil {
		move, err := jade.ParseMove(notes.Pointed)
		return move, err == nil
	}
	for _, entry := range b.listed {
		if b.pointer != nil && b.pointer.In(entry.area) && entry.index < len(b.moves) {
			return b.moves[entry.index], true
		}
	}
	return jade.Move{}, false
}
