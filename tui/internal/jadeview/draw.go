package jadeview

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/engine"
	"jadewar/jade"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

// A scene is a game and what is to stand out in it.
type scene struct {
	at     func(jade.Cell) jade.Stone
	last   *jade.Cell
	cursor *jade.Cell
	inHand jade.Stone // shown at the cursor
	danger bool       // a stone at the cursor could hand over a win
	lit    []jade.Chain
	won    bool // the lit chains have won, so the rest is dimmed
	barred []jade.Cell
	bare   bool // it is a picture on a panel, with no letters or numbers
	// reached holds, by stone, the sides to show in its colour.
	reached [3]jade.Sides
	// numbers are written on stones in place of their letters, and ghosts stand on empty cells.
	numbers map[jade.Cell]int
	ghosts  map[jade.Cell]ghost
}

// A ghost is a move that the engine thinks well of.
type ghost struct {
	stone  jade.Stone
	chance float64
	best   bool
}

// noChance is that of a hint, which comes without one.
const noChance = -1

// A painter draws one scene.
type painter struct {
	layout
	*boardui.Frame
	scene
	isLit    [jade.MaxSide][jade.MaxSide]bool
	hexagons bool               // otherwise cells are outlined
	faces    [3][2]canvas.Style // by stone, and by whether it is lit
}

var stones = [...]jade.Stone{jade.X, jade.O}

func inkOf(t *theme.Theme, stone jade.Stone) theme.Ink {
	return boardui.Pick(stone == jade.X, t.X, t.O)
}

// draw draws a scene. In a window smaller than the board, the letters and numbers stay in sight.
func (l layout) draw(f *boardui.Frame, window image.Rectangle, s scene) {
	p := &painter{layout: l, Frame: f, scene: s, hexagons: f.Coloured() && !f.ASCII}
	for _, chain := range s.lit {
		for _, c := range chain.Cells {
			p.isLit[c.Row][c.Col] = true
		}
	}
	for _, stone := range stones {
		ink := inkOf(f.Theme, stone)
		plain, lit := ink.Face, ink.Face
		lit.Bold = true
		if s.won && f.Coloured() {
			plain = boardui.Pick(
				f.Shaded(),
				canvas.Style{FG: ink.Text.FG, BG: f.Blend(0, ink.Face.BG, 0.3)},
				f.Blank.Face,
			)
		} else if f.Shaded() {
			lit.BG = f.Blend(lit.BG, canvas.RGB(255, 255, 255), 0.35)
		}
		p.faces[stone] = [2]canvas.Style{plain, lit}
	}
	f.Within(window, func() {
		if l.rows > 1 && p.hexagons {
			p.drawZigzags()
		}
		for c := range l.size.Cells() {
			p.drawCell(c)
		}
		if l.rows > 1 && !p.hexagons {
			p.drawOutlines()
		}
		if !s.bare {
			p.drawLabels(window)
		}
	})
}

func (p *painter) stone(c jade.Cell) jade.Stone {
	if !p.size.Has(c) {
		return jade.Empty
	}
	return p.at(c)
}

func is(c jade.Cell, marked *jade.Cell) bool { return marked != nil && *marked == c }

// style returns how a cell is filled. One off the board has the colour of its side, if that has one.
func (p *painter) style(c jade.Cell) canvas.Style {
	switch stone := p.stone(c); {
	case !p.size.Has(c):
		return p.rim(c)
	case stone != jade.Empty:
		return p.faces[stone][boardui.Pick(p.isLit[c.Row][c.Col], 1, 0)]
	case is(c, p.cursor):
		return boardui.Pick(p.danger, p.Danger, p.Focus)
	case p.ghosts[c].stone != jade.Empty:
		g := p.ghosts[c]
		style := inkOf(p.Theme, g.stone).Text
		if p.hexagons && p.Shaded() {
			style = canvas.Style{
				FG: p.Page.FG,
				BG: p.Blend(0, inkOf(p.Theme, g.stone).Face.BG, boardui.Pick(g.best, 0.55, 0.3)),
			}
		}
		style.Bold, style.Underline = g.best, !p.hexagons || !p.Shaded()
		return style
	case !p.hexagons:
		return p.Faint
	}
	return canvas.Style{FG: p.Faint.FG, BG: p.Tiles[(c.Col+2*c.Row)%3]}
}

// reacher returns the colour that is shown to reach the side at a cell just off the board. A side that both reach has
// them by turns.
func (p *painter) reacher(c jade.Cell) jade.Stone {
	side, along := jade.Right, c.Row
	switch {
	case c.Row < 0:
		side, along = jade.Top, c.Col
	case c.Row >= p.size.Rows:
		side, along = jade.Bottom, c.Col
	case c.Col < 0:
		side = jade.Left
	}
	stone := stones[along&1]
	if !p.reached[stone].Has(side) {
		stone = stone.Other()
	}
	return boardui.Pick(p.reached[stone].Has(side), stone, jade.Empty)
}

// rim returns the style of a cell just off the board.
func (p *painter) rim(c jade.Cell) canvas.Style {
	stone := p.reacher(c)
	switch ink := inkOf(p.Theme, stone); {
	case p.bare:
		return canvas.Style{FG: p.Faint.FG, BG: p.Panel}
	case stone == jade.Empty:
		return p.Faint
	case !p.Shaded() || !p.hexagons:
		return boardui.Pick(p.Coloured(), ink.Text, p.Strong)
	default:
		return canvas.Style{BG: ink.Dim, Bold: p.won}
	}
}

// drawZigzags draws the rows in which the tops of hexagons rise between the bottoms of those above.
func (p *painter) drawZigzags() {
	half := p.cols / 2
	for row := 0; row <= p.size.Rows; row++ {
		for col := -1; col < p.size.Cols; col++ {
			c := jade.Cell{Row: row, Col: col}
			r, lower := p.rect(c), p.style(c).BG
			for x := range p.cols {
				above := jade.Cell{Row: row - 1, Col: col + x/half}
				if p.size.Has(c) || p.size.Has(above) {
					eighths := (8*(2*min(x, p.cols-1-x)+1) + half) / p.cols
					p.drawSlope(image.Pt(r.Min.X+x, r.Min.Y-1), eighths, lower, p.style(above).BG)
				}
			}
		}
	}
}

// drawSlope fills a character with one colour up to a height, and another above it.
func (p *painter) drawSlope(at image.Point, eighths int, lower, upper canvas.Colour) {
	block := '▁' + rune(min(max(eighths, 1), 7)-1)
	switch {
	case lower == upper:
		p.Set(at.X, at.Y, ' ', canvas.Style{BG: upper})
	case lower == 0 && p.Ground == 0:
		// The terminal's own background can be a foreground only in reverse.
		p.Set(at.X, at.Y, block, canvas.Style{FG: upper, Reverse: true})
	default:
		p.Set(at.X, at.Y, block, canvas.Style{FG: cmp.Or(lower, p.Ground), BG: upper})
	}
}

// drawOutlines draws the hexagons' edges, but for those inside a chain.
func (p *painter) drawOutlines() {
	edges := [...]struct {
		at   image.Point // from the left end of the cell
		to   jade.Cell
		char rune
	}{
		{image.Pt(0, 0), jade.Cell{Col: -1}, '│'},
		{image.Pt(4, 0), jade.Cell{Col: 1}, '│'},
		{image.Pt(1, -1), jade.Cell{Row: -1}, '╱'},
		{image.Pt(3, -1), jade.Cell{Row: -1, Col: 1}, '╲'},
		{image.Pt(1, 1), jade.Cell{Row: 1, Col: -1}, '╲'},
		{image.Pt(3, 1), jade.Cell{Row: 1}, '╱'},
	}
	for c := range p.size.Cells() {
		for _, edge := range edges {
			at, other := p.rect(c).Min.Add(edge.at), jade.Cell{Row: c.Row + edge.to.Row, Col: c.Col + edge.to.Col}
			switch {
			case !p.size.Has(other) && !p.Coloured() && p.reacher(other) != jade.Empty:
				p.Text(at.X, at.Y, p.reacher(other).String(), p.Faint)
			case !p.size.Has(other):
				p.Set(at.X, at.Y, edge.char, p.rim(other))
			case p.stone(c) != jade.Empty && p.stone(c) == p.stone(other):
				p.Set(at.X, at.Y, ' ', p.style(c))
			default:
				p.Set(at.X, at.Y, edge.char, p.Path)
			}
		}
	}
}

// emblems are the letters as they are drawn on large stones, by stone and by the rows that they take.
var emblems = [3][4][]string{
	jade.X: {2: {"▀▄▄▀", "▄▀▀▄"}, 3: {"▄  ▄", " ██ ", "▀  ▀"}},
	jade.O: {2: {"▄▀▀▄", "▀▄▄▀"}, 3: {" ▄▄ ", "█  █", " ▀▀ "}},
}

func (p *painter) drawCell(c jade.Cell) {
	r, style, stone := p.rect(c), p.style(c), p.stone(c)
	if !p.hexagons && p.cols > 2 {
		r.Min.X++
	}
	p.Fill(r, style)
	mark, sides := "", ""
	switch {
	case stone != jade.Empty:
		mark = boardui.Pick(
			p.isLit[c.Row][c.Col] && (!p.Shaded() || p.won),
			strings.ToUpper(stone.String()),
			stone.String(),
		)
	case slices.Contains(p.barred, c):
		mark = "#"
	case is(c, p.cursor) && p.danger:
		mark = "!"
	case is(c, p.cursor) && p.inHand != jade.Empty && p.hexagons:
		mark = p.inHand.String()
	case !p.Shaded() && (p.hexagons || p.rows == 1), !p.hexagons && p.rows == 1:
		mark = "·"
	}
	if is(c, p.cursor) && (stone != jade.Empty || !p.hexagons) {
		sides = "›‹"
	} else if is(c, p.last) {
		sides = "[]"
	}
	if label := p.label(c, r.Dx()); label != "" {
		style.Underline = style.Underline || sides != ""
		p.Centre(r.Min.X, r.Min.Y+(r.Dy()-1)/2, r.Dx(), label, style)
		return
	}
	if stone != jade.Empty && r.Dy() > 1 {
		p.drawEmblem(r, stone, style, sides != "")
		return
	}
	x, y := r.Min.X+(r.Dx()-1)/2, r.Min.Y+(r.Dy()-1)/2
	p.Text(x, y, mark, style)
	if flanks := []rune(sides); sides != "" {
		p.Set(x+1, y, flanks[1], style)
		if r.Dx() > 2 {
			p.Set(x-1, y, flanks[0], style)
		}
	}
}

// label returns a stone's number or a ghost's chance, after its letter if that fits, or "".
func (p *painter) label(c jade.Cell, width int) string {
	stone, figure := p.stone(c), ""
	if g, there := p.ghosts[c]; there && !is(c, p.cursor) {
		if g.chance == noChance {
			return g.stone.String() + "?"
		}
		stone, figure = g.stone, strings.TrimSuffix(engine.FormatPercent(g.chance), "%")
	} else if number := p.numbers[c]; number > 0 {
		figure = strconv.Itoa(number)
	}
	switch isGhost := p.stone(c) == jade.Empty; {
	case figure == "":
		return ""
	case len(figure) < width && (isGhost || !p.Coloured()):
		return stone.String() + figure
	case isGhost:
		return stone.String() + "?"
	}
	return boardui.Pick(len(figure) <= width, figure, "")
}

// drawEmblem draws a large stone's letter, sunk into it unless it is to stand out.
func (p *painter) drawEmblem(r image.Rectangle, stone jade.Stone, style canvas.Style, standsOut bool) {
	if p.Shaded() && !standsOut {
		style.FG = p.Blend(style.BG, style.FG, 0.22)
	}
	rows := emblems[stone][2+r.Dy()%2]
	for i, row := range rows {
		p.Text(r.Min.X+r.Dx()/2-2, r.Min.Y+(r.Dy()-len(rows))/2+i, row, style)
	}
}

func (p *painter) drawLabels(window image.Rectangle) {
	style := func(c jade.Cell, isCursors bool) canvas.Style {
		s := p.rim(c)
		if isCursors {
			s.FG, s.Bold, s.Faint = p.Accent.FG, true, false
		}
		return s
	}
	for row := range p.size.Rows {
		number, isCursors := strconv.Itoa(row+1), p.cursor != nil && p.cursor.Row == row
		before, after := jade.Cell{Row: row, Col: -1}, jade.Cell{Row: row, Col: p.size.Cols}
		left, right := p.rect(before), p.rect(after)
		left.Min.X, right.Max.X = max(left.Max.X-numberWidth, window.Min.X), right.Min.X+numberWidth
		left.Max.X = left.Min.X + numberWidth
		y := left.Min.Y + (left.Dy()-1)/2
		p.Fill(left, p.rim(before))
		p.Fill(right, p.rim(after))
		p.Text(left.Min.X+2-len(number), y, number, style(before, isCursors))
		p.Text(right.Min.X+1, y, number, style(after, isCursors))
	}
	// Each letter stands where its column's cell would in the row above the first one shown, and below the last.
	bounds := p.bounds()
	top, above := max(bounds.Min.Y, window.Min.Y), max(window.Min.Y-bounds.Min.Y, 0)/p.rows-1
	if above >= 0 {
		p.Fill(boardui.Row(window.Min.X, top, window.Dx()), p.Normal)
	}
	for col := range p.size.Cols {
		letter, isCursors := 'A'+rune(col), p.cursor != nil && p.cursor.Col == col
		for y, row := range map[int]int{top: above, bounds.Max.Y - 1: p.size.Rows} {
			s, r := style(
				jade.Cell{Row: boardui.Pick(y == top, -1, row), Col: col},
				isCursors,
			), p.rect(
				jade.Cell{Row: row, Col: col},
			)
			p.Set(r.Min.X+boardui.Pick(y == top || !p.hexagons, r.Dx()/2, r.Dx()/2-1), y, letter, s)
		}
	}
}
