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
	if move, err := fourstate.ParseMove(notes.Pointed); err == nil {
		b.showMove(s, fourstate.Seat(notes.PointedSeat), move, nil)
	} else {
		b.markMoment(s, notes.Moment)
	}
	for _, text := range notes.Preview {
		if move, err := fourstate.ParseMove(text); err == nil {
			s.preview = append(s.preview, move)
		}
	}
	if !notes.Aiming && b.picked == (spot{}) {
		s.cursor = nil
	}
}

// markMoment shows the move that was played in a moment as a trace, and the better one as the engine's choice.
func (b *board) markMoment(s *scene, moment view.MarkedMoment) {
	played, err := fourstate.ParseMove(moment.Played)
	if err != nil || b.picked != (spot{}) {
		return
	}
	b.showMove(s, fourstate.Seat(moment.Seat), played, nil)
	for _, text := range moment.Points {
		if p, err := fourstate.ParsePoint(text); err == nil {
			s.lit = append(s.lit, p)
		}
	}
	if better, err := fourstate.ParseMove(moment.Better); err == nil {
		s.better = &better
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

// drawStudy draws the panels that a study leaves to the board, and returns the room for its analysis and its moves.
func (b *board) drawStudy(
	f *boardui.Frame, s *scene, corners Corners, sidebar image.Rectangle,
) (analysis, moves image.Rectangle) {
	const analysisRows = 8
	details := corners.BottomLeft
	if sidebar.Empty() {
		analysis, moves = corners.TopRight, corners.BottomRight
	} else {
		details = b.cardArea(corners, b.bottom())
		analysis = cutTop(&sidebar, analysisRows)
		b.drawSidebarDetails(f, &sidebar)
		moves = sidebar
	}
	switch pointed, isPointing := b.pointedPiece(); {
	case b.cursor.onMap && b.cursor != b.stale && b.oddsAt(pointed) != nil:
		b.drawOdds(f, details, pointed)
		if isPointing && !sidebar.Empty() {
			b.drawCareer(f, b.trimCorner(corners.BottomRight, corners), pointed)
		}
	case isPointing:
		b.drawCareer(f, details, pointed)
	case sidebar.Empty():
		b.drawCornerMessages(f, details, s)
	}
	return analysis, moves
}

// storyRoom returns the room for a review's story. Without a sidebar, that is the strip and three of the corners.
func storyRoom(room view.Room, corners Corners, sidebar image.Rectangle) view.Room {
	if !sidebar.Empty() {
		room.Story = sidebar
		return room
	}
	return view.Room{
		Story:    room.Strip,
		Card:     corners.BottomLeft,
		Analysis: corners.TopRight,
		Moves:    corners.BottomRight,
	}
}

func (b *board) drawOdds(f *boardui.Frame, r image.Rectangle, p fourstate.Point) {
	lines := b.oddsAt(p)
	lines[0] = f.Strong.Render(lines[0])
	f.NewAdaptivePanel(r, b.T("Odds"), p.String()).Draw(f, lines...)
}
