package warview

import (
	"image"

	"jadewar/fourstate"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

// A Scene is a view of the war and what is to stand out in it.
type Scene struct {
	View   *fourstate.View
	Inks   [4]theme.Ink
	Names  Names
	Notes  [fourstate.Points]string // at most two cells, shown on a face-down piece
	Traces [4]fourstate.Trace
	// Targets are where the picked piece may go, and Lit other points to look at.
	Targets, Lit []fourstate.Point
	// Vacant are the depots that still need a piece.
	Vacant         []fourstate.Point
	Picked, Cursor *fourstate.Point
}

// Draw draws a scene.
func (l Layout) Draw(c *canvas.Canvas, t *theme.Theme, s *Scene) {
	rules := s.View.Rules()
	var joints [fourstate.Points]arms
	var open []fourstate.Point
	for p := range fourstate.Point(fourstate.Points) {
		if !rules.Closed(p) {
			open, joints[p] = append(open, p), l.drawLinks(c, t, rules, p)
		}
	}
	looks := l.looks(t, s)
	for _, p := range open {
		if s.View.At(p).Kind != fourstate.None {
			l.drawRailBeside(c, t, p, joints[p])
		}
	}
	for _, p := range open {
		l.drawPoint(c, t, s, p, joints[p], looks[p])
	}
	for _, p := range open {
		if looks[p].badge != 0 {
			l.drawBadge(c, t, s, p, looks[p])
		}
	}
	if s.Cursor != nil {
		l.flank(c, *s.Cursor, '[', ']', t.Accent)
	}
	if s.Picked != nil {
		l.flank(c, *s.Picked, '»', '«', t.Accent)
	}
}

// A look is how a point stands out.
type look struct {
	mark      rune // drawn on it if it is empty
	markStyle canvas.Style
	onRoute   bool
	badge     rune         // drawn on or beside its piece
	style     canvas.Style // replaces its own colours
}

const (
	fightBadge  = '*'
	targetBadge = '!'
)

var arrows = [3][3]rune{{'↖', '↑', '↗'}, {'←', '·', '→'}, {'↙', '↓', '↘'}}

func (l Layout) looks(t *theme.Theme, s *Scene) (looks [fourstate.Points]look) {
	for i := range fourstate.Seat(4) {
		seat := (s.View.Turn() + i) & 3 // the latest move is drawn last
		trace, style := s.Traces[seat], s.Inks[seat].Text
		for step, p := range trace.Route {
			look := &looks[p]
			look.markStyle, look.onRoute = style, step+1 < len(trace.Route)
			switch {
			case look.onRoute:
				way := wayOf(l.Centre(p), l.Centre(trace.Route[step+1]))
				look.mark = arrows[way.Y+1][way.X+1]
			case trace.Outcome != fourstate.Moves:
				look.mark, look.badge = fightBadge, fightBadge
			default:
				look.mark = '·'
			}
		}
	}
	for _, p := range s.Vacant {
		looks[p] = look{mark: '□', markStyle: t.Accent}
	}
	for _, p := range s.Targets {
		looks[p] = look{mark: '•', badge: targetBadge, style: t.Target}
	}
	for _, p := range s.Lit {
		looks[p] = look{mark: '◆', badge: '◆', style: t.Focus}
	}
	if s.Picked != nil {
		looks[*s.Picked] = look{style: t.Focus}
	}
	return looks
}

func (l Layout) drawPoint(c *canvas.Canvas, t *theme.Theme, s *Scene, p fourstate.Point, joint arms, look look) {
	at, reach, piece := l.Centre(p), l.FaceWidth()/2, s.View.At(p)
	face := image.Rect(at.X-reach, at.Y, at.X+reach+1, at.Y+1)
	brackets := [...][2]rune{fourstate.SafeDepot: {'(', ')'}, fourstate.BaseDepot: {'{', '}'}}[p.Terrain()]
	if piece.Kind != fourstate.None {
		style := s.Inks[piece.Seat].Face
		if l.pitch.Y == 1 && s.Notes[p] == "" {
			style = s.Inks[piece.Seat].Tile
		}
		if look.style != t.Normal {
			style = look.style
		}
		c.Text(face.Min.X, at.Y, l.Face(s, piece, s.Notes[p]), style)
		if brackets[0] != 0 {
			l.flank(c, p, brackets[0], brackets[1], t.Strong)
		}
		return
	}
	switch {
	case look.style != t.Normal:
		c.Fill(face, look.style)
		look.markStyle = look.style
	case look.mark != 0:
		c.Fill(image.Rect(at.X-1, at.Y, at.X+2, at.Y+1), t.Normal)
	case brackets[0] == 0 && l.pitch.Y == 1:
		joint.draw(c, t, at)
	case brackets[0] == 0:
		c.Set(at.X, at.Y, '□', t.Faint)
	}
	if brackets[0] != 0 {
		style := t.Faint
		if look.style != t.Normal {
			style = look.style
		}
		c.Text(at.X-1, at.Y, string([]rune{brackets[0], ' ', brackets[1]}), style)
	}
	if c.ASCII && look.onRoute {
		// In ASCII an arrow could not be told from a piece.
		look.mark = ':'
	}
	if look.mark != 0 {
		c.Set(at.X, at.Y, look.mark, look.markStyle)
	}
}

// drawBadge marks a piece: on its face if the last cell is free, or else just beside it.
func (l Layout) drawBadge(c *canvas.Canvas, t *theme.Theme, s *Scene, p fourstate.Point, look look) {
	piece := s.View.At(p)
	if piece.Kind == fourstate.None {
		return
	}
	at, style := l.Centre(p), look.style
	x := at.X + l.FaceWidth()/2
	if face := l.Face(s, piece, s.Notes[p]); face[len(face)-1] != ' ' {
		x, style = x+1, t.Warning
	} else if style == t.Normal {
		style = s.Inks[piece.Seat].Face
	}
	c.Set(x, at.Y, look.badge, style)
}

func (l Layout) flank(c *canvas.Canvas, p fourstate.Point, left, right rune, style canvas.Style) {
	at, reach := l.Centre(p), l.FaceWidth()/2+1
	c.Set(at.X-reach, at.Y, left, style)
	c.Set(at.X+reach, at.Y, right, style)
}
