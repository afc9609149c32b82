package warview

import (
	"image"
	"slices"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

// A scene is a view of the war and what is to stand out in it.
type scene struct {
	view   *fourstate.View
	inks   [4]theme.Ink
	names  Names
	notes  [fourstate.Points]note
	traces [4]fourstate.Trace
	// targets are where the picked piece may go, lit are other points to look at, and vacant are the depots that still
	// need a piece.
	targets, lit, vacant []fourstate.Point
	picked, cursor       *fourstate.Point
	best                 []fourstate.Move // the engine's, in order
	// preview is a line of play, whose moves are numbered. better is the move that a review prefers.
	preview []fourstate.Move
	better  *fourstate.Move
}

// latestMover returns the last seat before the one on turn whose move is shown.
func (s *scene) latestMover() (latest fourstate.Seat) {
	for i := range fourstate.Seat(table.MaxSeats) {
		if seat := (s.view.Turn() + i) & 3; len(s.traces[seat].Route) > 0 {
			latest = seat
		}
	}
	return latest
}

// A highlight is how a point stands out.
type highlight struct {
	mark      rune // drawn on the point if it is empty
	markStyle canvas.Style
	onRoute   bool
	badge     rune         // drawn on or beside its piece
	style     canvas.Style // replaces its piece's colours
}

type highlights [fourstate.Points]highlight

var (
	arrows   = [3][3]rune{{'↖', '↑', '↗'}, {'←', '·', '→'}, {'↙', '↓', '↘'}}
	brackets = [...]string{fourstate.SafeDepot: "()", fourstate.BaseDepot: "{}"}
)

func (l Layout) draw(f *boardui.Frame, s *scene) {
	rules := s.view.Rules()
	var joints [fourstate.Points]arms
	open := make([]fourstate.Point, 0, fourstate.Points)
	for p := range fourstate.Point(fourstate.Points) {
		if !rules.Closed(p) {
			open = append(open, p)
			joints[p] = l.drawLinks(&f.Canvas, f.Theme, rules, p)
		}
	}
	latest := s.latestMover()
	l.colourRoute(&f.Canvas, s.traces[latest].Route, s.inks[latest].Text)
	marked := l.highlight(f.Theme, s)
	for _, p := range open {
		if s.view.At(p).Kind == fourstate.None {
			l.drawEmpty(f, p, joints[p], marked[p])
		} else {
			l.drawRailBeside(&f.Canvas, f.Theme, p, joints[p])
		}
	}
	var stacked []image.Rectangle
	for _, p := range open {
		if s.view.At(p).Kind == fourstate.None {
			continue
		}
		l.drawPiece(f, s, p, marked[p])
		if !f.ASCII && l.standsOnAnother(s.view, p) {
			stacked = append(stacked, l.face(l.Centre(p)))
		}
	}
	drawSeams(f, stacked)
	if s.cursor != nil {
		l.flank(f, *s.cursor, "[]", f.Accent)
	}
	if s.picked != nil {
		l.flank(f, *s.picked, "»«", f.Accent)
	}
}

// highlight works out how each point stands out. Where there are several reasons, the last one wins.
func (l Layout) highlight(t *theme.Theme, s *scene) (all highlights) {
	for i := range fourstate.Seat(table.MaxSeats) {
		seat := (s.view.Turn() + i) & 3 // The latest move comes last.
		l.highlightTrace(&all, s.traces[seat], s.inks[seat].Text)
	}
	for i, move := range slices.Backward(s.best) {
		letter := view.ChoiceLetter(i)
		style := t.Normal
		if i == 0 {
			style = t.Target
		}
		all[move.From] = highlight{badge: letter, style: style}
		all[move.To] = highlight{mark: letter, markStyle: t.Target, badge: letter, style: style}
	}
	for _, p := range s.vacant {
		all[p] = highlight{mark: '□', markStyle: t.Accent}
	}
	for _, p := range s.targets {
		all[p] = highlight{mark: '●', markStyle: t.Accent, badge: '!', style: t.Danger}
	}
	for _, p := range s.lit {
		all[p] = highlight{mark: '◆', markStyle: t.Focus, badge: '◆', style: t.Focus}
	}
	// The earliest move on a point is the one that is marked there.
	for i, move := range slices.Backward(s.preview) {
		all.markMove(t, move, '1'+rune(i))
	}
	if s.better != nil {
		all.markMove(t, *s.better, '√')
	}
	if s.picked != nil {
		all[*s.picked] = highlight{style: t.Focus}
	}
	return all
}

// markMove puts a character on both ends of a move.
func (all *highlights) markMove(t *theme.Theme, move fourstate.Move, char rune) {
	all[move.From] = highlight{mark: char, markStyle: t.Target, badge: char, style: t.Target}
	all[move.To] = all[move.From]
}

// highlightTrace puts arrows along the route of a move, and a star at its end if there was a fight.
func (l Layout) highlightTrace(all *highlights, trace fourstate.Trace, style canvas.Style) {
	for step, p := range trace.Route {
		h := &all[p]
		h.markStyle = style
		h.onRoute = step+1 < len(trace.Route)
		switch {
		case h.onRoute:
			way := wayOf(l.Centre(p), l.Centre(trace.Route[step+1]))
			h.mark = arrows[way.Y+1][way.X+1]
		case trace.Outcome != fourstate.Moves:
			h.mark = '*'
			h.badge = '*'
		default:
			// An earlier fight on this point was not the fight of the piece that has now moved there.
			h.badge = 0
		}
	}
}

// bracketStyle makes a safe-depot brighter than a base-depot, because it matters in far more moves.
func bracketStyle(t *theme.Theme, p fourstate.Point) canvas.Style {
	if p.Terrain() == fourstate.SafeDepot {
		return t.Normal
	}
	return t.Faint
}

func (l Layout) drawEmpty(f *boardui.Frame, p fourstate.Point, joint arms, h highlight) {
	const maxBracketsWidth = 5
	at := l.Centre(p)
	switch pair := brackets[p.Terrain()]; {
	case pair != "":
		width := min(l.tile, maxBracketsWidth)
		f.Text(at.X-(width-1)/2, at.Y, canvas.Pad(pair[:1], width-1)+pair[1:], bracketStyle(f.Theme, p))
	case l.spaced:
		f.Set(at.X, at.Y, '□', f.Faint)
	default:
		joint.draw(&f.Canvas, f.Theme, at)
	}
	if f.ASCII && h.onRoute {
		// In ASCII an arrow would look like a piece's sign.
		f.Set(at.X, at.Y, ':', h.markStyle)
	} else if h.mark != 0 {
		f.Set(at.X, at.Y, h.mark, h.markStyle)
	}
}

func (l Layout) drawPiece(f *boardui.Frame, s *scene, p fourstate.Point, h highlight) {
	at := l.Centre(p)
	face := l.face(at)
	isStacked := l.standsOnAnother(s.view, p)
	labelled := l
	if isStacked && !needsSigns(f.Theme, f.ASCII) && s.view.At(p).Kind != fourstate.Hidden {
		// A shorter name leaves a cell in which to cut the gap between the two pieces.
		labelled.tile--
	}
	piece := s.tileAt(f.Theme, f.ASCII, labelled, s.view.At(p), s.notes[p])
	if h.style != f.Normal {
		piece.style = h.style
	}
	if isStacked && f.ASCII {
		// Without block characters, there is no other way to separate two pieces in neighbouring rows.
		piece.style.Underline = f.Coloured() || piece.style.Reverse
	}
	l.drawTile(f, at, piece.label, piece.style)
	if pair := brackets[p.Terrain()]; pair != "" {
		l.flank(f, p, pair, bracketStyle(f.Theme, p))
	}
	if h.badge != 0 && canvas.Width(piece.label) < l.tile {
		f.Set(face.Max.X-1, at.Y, h.badge, piece.style)
	} else if h.badge != 0 {
		f.Set(face.Max.X, at.Y, h.badge, f.Warning)
	}
}

// drawTile draws a piece with its middle at a place.
func (l Layout) drawTile(f *boardui.Frame, at image.Point, label string, style canvas.Style) {
	face := l.face(at)
	f.Fill(face, style)
	f.Centre(face.Min.X, at.Y, l.tile, label, style)
	if !l.tall || style.BG == 0 || f.ASCII {
		return
	}
	for x := face.Min.X; x < face.Max.X; x++ {
		drawHalfCell(f, image.Pt(x, at.Y-1), canvas.Style{FG: style.BG})
		// Many fonts leave a line above ▀, which would run through the piece. A reversed ▄ does not.
		drawHalfCell(f, image.Pt(x, at.Y+1), canvas.Style{FG: style.BG, Reverse: true})
	}
}

// drawHalfCell draws a part of a tall piece's edge. If that hides a railway, the rest of the cell shows the railway.
func drawHalfCell(f *boardui.Frame, at image.Point, style canvas.Style) {
	if char, _ := f.At(at.X, at.Y); char == '┃' {
		style.BG = f.Path.FG
	}
	f.Set(at.X, at.Y, '▄', style)
}

// flank draws a character on each side of a point's piece.
func (l Layout) flank(f *boardui.Frame, p fourstate.Point, pair string, style canvas.Style) {
	face := l.face(l.Centre(p))
	chars := []rune(pair)
	f.Set(face.Min.X-1, face.Min.Y, chars[0], style)
	f.Set(face.Max.X, face.Min.Y, chars[1], style)
}
