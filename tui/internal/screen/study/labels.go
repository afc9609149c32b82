package study

import (
	"image"

	"jadewar/internal/learning/study"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/view"
)

// labelWidth is the room that a list gives to a move that is written as tiles and words.
const labelWidth = 22

// A listedMove is a move, or else the start of an engine's line, as the last frame drew it in a list.
type listedMove struct {
	area image.Rectangle
	move string
	seat int
	line []string
}

// pointAt has the board draw the listed move that is at a place on the screen, if there is one.
func (s *Screen) pointAt(at image.Point) {
	s.annotations.Pointed = ""
	s.annotations.Preview = nil
	for _, listed := range s.listedMoves {
		if at.In(listed.area) {
			s.annotations.Pointed, s.annotations.PointedSeat = listed.move, listed.seat
			s.annotations.Preview = listed.line
		}
	}
}

// addListedMove records where a move is drawn, and highlights it if it is pointed at.
func (s *Screen) addListedMove(f *boardui.Frame, area image.Rectangle, move string, seat int) {
	s.listedMoves = append(s.listedMoves, listedMove{area: area, move: move, seat: seat})
	if s.annotations.Pointed == move && s.pointer.In(area) {
		f.Tint(area, f.Button.BG)
	}
}

// addListedLine records where pointing previews a line of play, and highlights that area if it is pointed at.
func (s *Screen) addListedLine(f *boardui.Frame, area image.Rectangle, line []string) {
	s.listedMoves = append(s.listedMoves, listedMove{area: area, line: line})
	if len(s.annotations.Preview) > 0 && s.pointer.In(area) {
		f.Tint(area, f.Button.BG)
	}
}

// nodeLabel describes the move of a node as the viewer saw it. The result is false if the game has no such labels.
func (s *Screen) nodeLabel(f *boardui.Frame, n *study.Node) (view.MoveLabel, bool) {
	labeller, hasLabels := s.board.(view.MoveLabeller)
	if !hasLabels || n.Verb != table.Move {
		return view.MoveLabel{}, false
	}
	label, isCached := s.moves.labels[n]
	if !isCached {
		label = labeller.LabelPlayed(f.Theme, s.study.State(n.Parent, s.viewer), s.study.Mirror(n, s.viewer))
		s.moves.labels[n] = label
	}
	return label, true
}

// drawLabel draws a move's tiles and words in a row, and returns the column after them.
func drawLabel(f *boardui.Frame, r image.Rectangle, label view.MoveLabel, style canvas.Style) int {
	y := r.Min.Y
	x := label.Mover.Draw(f, r.Min.X, y) + 1
	if label.Defender.Label == "" {
		return f.Line(boardui.Row(x, y, r.Max.X-x), y, label.Words, style)
	}
	x = f.Line(boardui.Row(x, y, r.Max.X-x-1-canvas.Width(label.Defender.Label)), y, label.Words, style)
	return label.Defender.Draw(f, x+1, y)
}
