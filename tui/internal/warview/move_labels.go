package warview

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

// LabelMoves implements [view.MoveLabeller].
func (b *board) LabelMoves(t *theme.Theme, before *table.State, moves []table.Event) []view.MoveLabel {
	labels := make([]view.MoveLabel, len(moves))
	position, err := games.WarOf(before)
	if err != nil {
		return labels
	}
	var pieces [fourstate.Points]fourstate.Piece
	for p := range fourstate.Point(fourstate.Points) {
		pieces[p] = position.At(p)
	}
	for i, event := range moves {
		move, err := fourstate.ParseMove(event.Move)
		if err != nil || pieces[move.From].Kind == fourstate.None {
			break
		}
		labels[i] = b.labelMove(t, event, pieces[move.From], pieces[move.To], move.To)
		pieces[move.To] = pieces[move.From]
		pieces[move.From] = fourstate.Piece{}
	}
	return labels
}

func (b *board) labelMove(
	t *theme.Theme, event table.Event, mover, defender fourstate.Piece, to fourstate.Point,
) view.MoveLabel {
	listTile := func(piece fourstate.Piece) view.Tile {
		drawn := b.tileOf(t, piece.Seat, visiblePiece(piece).kinds, narrowTileWidth, false)
		return view.Tile{Label: drawn.label, Style: drawn.style}
	}
	label := view.MoveLabel{Mover: listTile(mover)}
	if defender.Kind == fourstate.None {
		label.Words = b.destination(mover.Seat, to)
		return label
	}
	label.Defender = listTile(defender)
	label.Words = b.T("attacks")
	if event.Outcome != "" {
		label.Words = b.fightVerb(games.ReportOf(event).Outcome, visiblePiece(mover), visiblePiece(defender))
	}
	return label
}

// visiblePiece returns what the face of a piece shows.
func visiblePiece(piece fourstate.Piece) knownPiece {
	if piece.Kind == fourstate.Hidden {
		return knownPiece{seat: piece.Seat}
	}
	return knownPiece{seat: piece.Seat, kinds: 1 << piece.Kind}
}

// showMove draws one move on the map, in place of the players' latest ones. The route may be nil if it is not known.
func (b *board) showMove(s *scene, seat fourstate.Seat, move fourstate.Move, route []fourstate.Point) {
	if route == nil {
		route = shortestRoute(move)
	}
	s.best = nil
	clear(s.traces[:])
	s.traces[seat] = fourstate.Trace{Route: route}
	s.lit = append([]fourstate.Point{move.To}, s.lit...)
	if s.view.At(move.From).Kind != fourstate.None {
		// The route's first arrow is hidden by the piece that stands there.
		s.lit = append(s.lit, move.From)
	}
}

// shortestRoute returns the points that a move passes on an empty map. A move of several steps follows the railway.
func shortestRoute(move fourstate.Move) []fourstate.Point {
	routes := [][]fourstate.Point{{move.From}}
	isReached := map[fourstate.Point]bool{move.From: true}
	for i := 0; i < len(routes); i++ {
		route := routes[i]
		for _, link := range route[len(route)-1].Links() {
			if link.To == move.To && (link.Railway || len(route) == 1) {
				return append(route, link.To)
			}
			if link.Railway && !isReached[link.To] {
				isReached[link.To] = true
				routes = append(routes, append(slices.Clone(route), link.To))
			}
		}
	}
	return []fourstate.Point{move.From, move.To}
}
