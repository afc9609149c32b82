package warview

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"jadewar/fourstate"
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
	// targets are where the picked piece may go, lit other points to look at, and vacant the depots that still need a
	// piece.
	targets, lit, vacant []fourstate.Point
	picked, cursor       *fourstate.Point
	best                 []fourstate.Move // the engine's, in order
}

// A note is what is shown on a face-down piece: the viewer's own mark, or else what it can be.
type note struct {
	mark      string
	possible  fourstate.Kinds
	likeliest fourstate.Kind // by an engine's odds, if there are any
	chance    float64
}

// A look is how a point stands out.
type look struct {
	mark      rune // drawn on it if it is empty
	markStyle canvas.Style
	onRoute   bool
	badge     rune         // drawn on or beside its piece
	style     canvas.Style // replaces its piece's colours
}

var arrows = [3][3]rune{{'↖', '↑', '↗'}, {'←', '·', '→'}, {'↙', '↓', '↘'}}

func (l Layout) draw(f *boardui.Frame, s *scene) {
	rules := s.view.Rules()
	for _, seat := range rules.Seats() {
		f.Tint(l.field(seat), s.inks[seat].Tint)
	}
	var joints [fourstate.Points]arms
	open := make([]fourstate.Point, 0, fourstate.Points)
	for p := range fourstate.Point(fourstate.Points) {
		if !rules.Closed(p) {
			open, joints[p] = append(open, p), l.drawLinks(&f.Canvas, f.Theme, rules, p)
		}
	}
	looks := l.looks(f.Theme, s)
	for _, p := range open {
		if s.view.At(p).Kind == fourstate.None {
			l.drawEmpty(f, p, joints[p], looks[p])
		} else {
			l.drawRailBeside(&f.Canvas, f.Theme, p, joints[p])
		}
	}
	for _, p := range open {
		if s.view.At(p).Kind != fourstate.None {
			l.drawPiece(f, s, p, looks[p])
		}
	}
	if s.cursor != nil {
		l.flank(f, *s.cursor, "[]", f.Accent)
	}
	if s.picked != nil {
		l.flank(f, *s.picked, "»«", f.Accent)
	}
}

func (l Layout) looks(t *theme.Theme, s *scene) (looks [fourstate.Points]look) {
	for i := range fourstate.Seat(4) {
		seat := (s.view.Turn() + i) & 3 // the latest move is drawn last
		trace := s.traces[seat]
		for step, p := range trace.Route {
			look := &looks[p]
			look.markStyle, look.onRoute = s.inks[seat].Text, step+1 < len(trace.Route)
			switch {
			case look.onRoute:
				way := wayOf(l.Centre(p), l.Centre(trace.Route[step+1]))
				look.mark = arrows[way.Y+1][way.X+1]
			case trace.Outcome != fourstate.Moves:
				look.mark, look.badge = '*', '*'
			}
		}
	}
	for i, move := range slices.Backward(s.best) {
		letter := view.ChoiceLetter(i)
		looks[move.From] = look{badge: letter, style: boardui.Pick(i == 0, t.Target, t.Normal)}
		looks[move.To] = look{
			mark:      letter,
			markStyle: t.Target,
			badge:     letter,
			style:     boardui.Pick(i == 0, t.Target, t.Normal),
		}
	}
	for _, p := range s.vacant {
		looks[p] = look{mark: '□', markStyle: t.Accent}
	}
	for _, p := range s.targets {
		looks[p] = look{mark: '●', markStyle: t.Accent, badge: '!', style: t.Danger}
	}
	for _, p := range s.lit {
		looks[p] = look{mark: '◆', markStyle: t.Focus, badge: '◆', style: t.Focus}
	}
	if s.picked != nil {
		looks[*s.picked] = look{style: t.Focus}
	}
	return looks
}

var brackets = [...]string{fourstate.SafeDepot: "()", fourstate.BaseDepot: "{}"}

func (l Layout) drawEmpty(f *boardui.Frame, p fourstate.Point, joint arms, look look) {
	at := l.Centre(p)
	switch pair := brackets[p.Terrain()]; {
	case pair != "":
		r := l.face(at)
		r = boardui.Pick(l.tile > 5, boardui.Row(r.Min.X+1, r.Min.Y, r.Dx()-2), r)
		f.Text(r.Min.X, at.Y, canvas.Pad(pair[:1], r.Dx()-1)+pair[1:], f.Faint)
	case l.spaced:
		f.Set(at.X, at.Y, '□', f.Faint)
	default:
		joint.draw(&f.Canvas, f.Theme, at)
	}
	if look.mark != 0 {
		// In ASCII an arrow could not be told from a piece.
		f.Set(at.X, at.Y, boardui.Pick(f.ASCII && look.onRoute, ':', look.mark), look.markStyle)
	}
}

func (l Layout) drawPiece(f *boardui.Frame, s *scene, p fourstate.Point, look look) {
	piece, at := s.view.At(p), l.Centre(p)
	ink, label := s.inks[piece.Seat], s.label(f, l, piece, s.notes[p])
	style := cmp.Or(look.style, ink.Face)
	onlySign := piece.Kind == fourstate.Hidden && label == Sign(s.view.Rules(), l.bottom, piece.Seat)
	switch {
	case !l.crowded(p) || look.style != f.Normal:
	case onlySign && f.Shaded() && !f.ColourBlind && !f.ASCII && look.badge == 0:
		// A block a little lower than its row leaves a gap, which no piece with a label can.
		label, style, onlySign = strings.Repeat("▆", l.tile), canvas.Style{FG: style.BG}, false
	default:
		style = boardui.Pick(at.Y%2 == 1, ink.Shade, style)
		style.Underline = f.Coloured() || style.Underline
	}
	if onlySign && f.Shaded() && !f.ColourBlind && look.style == f.Normal {
		style.FG = ink.Dim
	}
	l.drawTile(f, at, label, style)
	if pair := brackets[p.Terrain()]; pair != "" {
		l.flank(f, p, pair, f.Faint)
	}
	if right := l.face(at).Max.X; look.badge != 0 && canvas.Width(label) < l.tile {
		f.Set(right-1, at.Y, look.badge, cmp.Or(look.style, ink.Face))
	} else if look.badge != 0 {
		f.Set(right, at.Y, look.badge, f.Warning)
	}
}

// drawTile draws a piece with its middle at a place.
func (l Layout) drawTile(f *boardui.Frame, at image.Point, label string, style canvas.Style) {
	r := l.face(at)
	f.Text(r.Min.X, at.Y, Centred(label, l.tile), style)
	if !l.tall || style.BG == 0 || f.ASCII {
		return
	}
	for x := r.Min.X; x < r.Max.X; x++ {
		for _, y := range [...]int{at.Y - 1, at.Y + 1} {
			own, other := boardui.Pick(y < at.Y, '▄', '▀'), boardui.Pick(y < at.Y, '▀', '▄')
			switch char, there := f.At(x, y); {
			case char != other:
				f.Set(x, y, own, canvas.Style{FG: style.BG})
			case there.FG == style.BG:
				// Two pieces of one colour share this row, and a line parts them.
				f.Set(x, y, '━', canvas.Style{FG: f.Seam, BG: style.BG})
			default:
				f.Set(x, y, own, canvas.Style{FG: style.BG, BG: there.FG})
			}
		}
	}
}

// flank draws a character on each side of a point's piece.
func (l Layout) flank(f *boardui.Frame, p fourstate.Point, pair string, style canvas.Style) {
	r, chars := l.face(l.Centre(p)), []rune(pair)
	f.Set(r.Min.X-1, r.Min.Y, chars[0], style)
	f.Set(r.Max.X, r.Min.Y, chars[1], style)
}
