package warview

import (
	"cmp"
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/learning/explain"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

// LabelPlayed implements [view.MoveLabeller].
func (b *board) LabelPlayed(t *theme.Theme, before *table.State, after *table.Mirror) view.MoveLabel {
	position, err := games.WarOf(before)
	if err != nil {
		return view.MoveLabel{}
	}
	report := games.ReportOf(after.Events[len(after.Events)-1])
	mover, defender := visiblePiece(position.At(report.Move.From)), visiblePiece(position.At(report.Move.To))
	if !b.byHand && !after.NoDeductions && b.me() != fourstate.Referee {
		mover, defender = b.deduceFighters(after, mover, defender)
	}
	label := view.MoveLabel{Mover: b.listTile(t, mover), Words: b.destination(mover.seat, report.Move.To)}
	if report.Outcome != fourstate.Moves {
		label.Defender = b.listTile(t, defender)
		label.Words = b.fightVerb(report.Outcome, mover, defender)
	}
	return label
}

// deduceFighters adds what can be deduced after a mirror's last move to the piece that moved and the one that it met.
func (b *board) deduceFighters(after *table.Mirror, mover, defender knownPiece) (knownPiece, knownPiece) {
	position, err := games.WarOf(&after.State)
	if err != nil {
		return mover, defender
	}
	line := &b.labelledLine
	line.follow(after.Events, position.Rules())
	knowledge := fourstate.Deduce(position, line.history, games.LayoutsOf(after.View))
	last := line.after(len(after.Events))
	mover.kinds = cmp.Or(mover.kinds, knowledge.Deployed(mover.seat, last.attacker.Slot()))
	if games.ReportOf(after.Events[len(after.Events)-1]).Outcome != fourstate.Moves {
		defender.kinds = cmp.Or(defender.kinds, knowledge.Deployed(defender.seat, last.defender.Slot()))
	}
	return mover, defender
}

// A labelledLine is the history of the line of play whose moves were labelled last. Neighbours in a list are nearly
// always on one line, so a long game is seldom replayed from its start.
type labelledLine struct {
	timeline
	events []table.Event
}

func (l *labelledLine) follow(events []table.Event, rules fourstate.Rules) {
	shared := min(len(events), len(l.events))
	isSameStep := func(a, b table.Event) bool { return a.Verb == b.Verb && a.Seat == b.Seat && a.Move == b.Move }
	if l.history == nil || !slices.EqualFunc(events[:shared], l.events[:shared], isSameStep) {
		*l = labelledLine{timeline: timeline{history: fourstate.NewHistory(rules), rules: rules}}
	}
	if len(events) > len(l.events) {
		l.events = events
	}
	l.seek(events)
}

// LabelLine implements [view.MoveLabeller].
func (b *board) LabelLine(t *theme.Theme, moves []string) []view.MoveLabel {
	pieces := map[fourstate.Point]knownPiece{}
	for p := range fourstate.Point(fourstate.Points) {
		if piece := b.view.At(p); piece.Kind != fourstate.None {
			pieces[p] = knownPiece{seat: piece.Seat, kinds: cmp.Or(visiblePiece(piece).kinds, b.notes[p].possible)}
		}
	}
	labels := make([]view.MoveLabel, len(moves))
	for i, text := range moves {
		move, err := fourstate.ParseMove(text)
		mover, hasMover := pieces[move.From]
		if err != nil || !hasMover {
			break
		}
		labels[i] = view.MoveLabel{Mover: b.listTile(t, mover), Words: b.destination(mover.seat, move.To)}
		if defender, isAttack := pieces[move.To]; isAttack {
			labels[i].Defender = b.listTile(t, defender)
			labels[i].Words = b.T("attacks")
		}
		pieces[move.To] = mover
		delete(pieces, move.From)
	}
	return labels
}

// WrapWithTiles implements [view.MoveLabeller].
func (b *board) WrapWithTiles(t *theme.Theme, text string, width int, style canvas.Style) []string {
	words, pieces := explain.SplitTiles(text)
	whole := styled(words[0], style)
	for i, piece := range pieces {
		drawn := b.tileOf(
			t,
			piece.Seat,
			piece.Kinds,
			storyTileWidth(piece.Kinds, namesFor(b.Context)),
			false, /* dead */
		)
		whole = slices.Concat(whole, afterOwner(drawn.sentence()), styled(words[i+1], style))
	}
	var lines []string
	for _, line := range whole.wrap(width) {
		lines = append(lines, line.render())
	}
	return lines
}

// storyTileWidth returns a width in which a tile can show the whole name of its piece.
func storyTileWidth(kinds fourstate.Kinds, names Names) int {
	const maxNameWidth = 4
	return max(canvas.Width(names.Guess(kinds, maxNameWidth, false /* ascii */)), 1) + 2
}

func (b *board) listTile(t *theme.Theme, piece knownPiece) view.Tile {
	drawn := b.tileOf(t, piece.seat, piece.kinds, narrowTileWidth, false)
	return view.Tile{Label: drawn.label, Style: drawn.style}
}

// visiblePiece returns what the face of a piece shows.
func visiblePiece(piece fourstate.Piece) knownPiece {
	if piece.Kind == fourstate.Hidden || piece.Kind == fourstate.None {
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
