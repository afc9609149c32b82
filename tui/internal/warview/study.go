package warview

import (
	"image"
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/engine"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/view"
)

// movesOnMap is how many of the best moves are shown. More would crowd it.
const movesOnMap = 3

func (b *board) annotate(s *scene, notes *view.Annotations) {
	for _, choice := range notes.Moves[:min(len(notes.Moves), movesOnMap)] {
		if move, err := fourstate.ParseMove(choice.Move); err == nil && b.picked == (spot{}) {
			s.best = append(s.best, move)
		}
	}
	for _, odds := range notes.Odds {
		if p, err := fourstate.ParsePoint(odds.At); err == nil && len(odds.Kinds) > 0 {
			code := odds.KindsByChance()[0]
			s.notes[p].likeliest, _ = fourstate.ParseKind(code)
			s.notes[p].chance = odds.Kinds[code]
		}
	}
	if !notes.Aiming && b.picked == (spot{}) {
		s.cursor = nil
	}
}

// oddsAt words the odds on the piece at p, from its likeliest kind. It is nil if there are none.
func (b *board) oddsAt(p fourstate.Point) (words []string) {
	notes := b.stage.Annotations()
	if notes == nil {
		return nil
	}
	if i := slices.IndexFunc(notes.Odds, func(o engine.Odds) bool { return o.At == p.String() }); i >= 0 {
		for _, code := range notes.Odds[i].KindsByChance() {
			words = append(words, Game{}.KindName(b.Language, code)+" "+engine.FormatPercent(notes.Odds[i].Kinds[code]))
		}
	}
	return words
}

// drawStudy fills the corners that a study leaves to the board, and returns the room for its analysis and its moves.
func (b *board) drawStudy(
	f *boardui.Frame,
	s *scene,
	corners Corners,
	sidebar image.Rectangle,
) (analysis, moves image.Rectangle) {
	analysis, moves = corners.TopRight, corners.BottomRight
	news := corners.BottomLeft
	if !sidebar.Empty() {
		moves, news = cutBottom(&sidebar, sidebar.Dy()-boardui.Pick(sidebar.Dy() >= 34, 9, 7), 1), corners.TopRight
		analysis = sidebar
		b.drawRanks(f, corners.BottomLeft)
		if b.timeline.history != nil {
			b.drawCounter(f, corners.BottomRight)
		}
	}
	switch pointed, isPointing := b.pointedPiece(); {
	case b.cursor.onMap && b.cursor != b.stale && b.oddsAt(pointed) != nil:
		inside := f.Card(news, b.T("Odds"), pointed.String())
		for i, words := range b.oddsAt(pointed) {
			if i < inside.Dy() {
				f.Line(inside, inside.Min.Y+i, words, boardui.Pick(i == 0, f.Strong, f.Normal))
			}
		}
		if isPointing && !sidebar.Empty() {
			b.drawStory(f, corners.BottomLeft, pointed)
		}
	case isPointing:
		b.drawStory(f, news, pointed)
	default:
		s.lit = append(b.drawMessages(f, news, false), s.lit...)
	}
	return analysis, moves
}
