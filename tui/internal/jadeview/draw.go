package jadeview

import (
	"image"
	"strconv"

	"jadewar/jade"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

// A Scene is a game and what is to stand out in it.
type Scene struct {
	Game   *jade.Game
	Cursor *jade.Cell
	Lit    []jade.Chain // the chain under the cursor, or the winning ones
	Barred []jade.Cell
	Last   *jade.Cell
}

// Draw draws a scene. In a window smaller than the board, the letters and numbers stay in sight.
func (l Layout) Draw(c *canvas.Canvas, t *theme.Theme, window image.Rectangle, scene Scene) {
	var lit, barred [jade.MaxSide][jade.MaxSide]bool
	var sides jade.Sides
	for _, chain := range scene.Lit {
		sides |= chain.Sides
		for _, cell := range chain.Cells {
			lit[cell.Row][cell.Col] = true
		}
	}
	for _, cell := range scene.Barred {
		barred[cell.Row][cell.Col] = true
	}
	c.Within(window, func() {
		if l.Scale == Normal {
			l.drawHexagons(c, t, sides)
		}
		for cell := range l.Size.Cells() {
			stone, isLit := scene.Game.At(cell), lit[cell.Row][cell.Col]
			ink := Ink(t, stone)
			if _, won := scene.Game.Winner(); won && !isLit && t.Coloured() {
				// The winning chains alone keep their colours.
				ink = t.Blank
			}
			l.drawCell(c, t, cell, stone, ink, isLit, barred[cell.Row][cell.Col])
		}
		if scene.Last != nil {
			l.flank(c, *scene.Last, '[', ']', l.flankStyle(t, scene.Game.At(*scene.Last)))
		}
		if scene.Cursor != nil {
			style := l.flankStyle(t, scene.Game.At(*scene.Cursor))
			if at := l.Centre(*scene.Cursor); scene.Game.At(*scene.Cursor) == jade.Empty {
				style = t.Focus
				c.Set(at.X, at.Y, map[bool]rune{true: '#', false: ' '}[barred[scene.Cursor.Row][scene.Cursor.Col]], style)
			}
			l.flank(c, *scene.Cursor, '›', '‹', style)
		}
		l.drawLabels(c, t, window, scene.Cursor)
	})
}

func (l Layout) drawHexagons(c *canvas.Canvas, t *theme.Theme, lit jade.Sides) {
	half := l.Scale.cols / 2
	style := func(side jade.Sides, onEdge bool) canvas.Style {
		if onEdge && lit.Has(side) {
			return t.Accent
		}
		return t.Path
	}
	for cell := range l.Size.Cells() {
		at := l.Centre(cell)
		top, bottom := cell.Row == 0, cell.Row == l.Size.Rows-1
		left, right := cell.Col == 0, cell.Col == l.Size.Cols-1
		c.Set(at.X-half, at.Y, '│', style(jade.Left, left))
		c.Set(at.X+half, at.Y, '│', style(jade.Right, right))
		upRight, downLeft := style(jade.Right, right), style(jade.Left, left)
		if top {
			upRight = style(jade.Top, true)
		}
		if bottom {
			downLeft = style(jade.Bottom, true)
		}
		c.Set(at.X-1, at.Y-1, '╱', style(jade.Top, top))
		c.Set(at.X+1, at.Y-1, '╲', upRight)
		c.Set(at.X-1, at.Y+1, '╲', downLeft)
		c.Set(at.X+1, at.Y+1, '╱', style(jade.Bottom, bottom))
	}
}

// paint fills a cell's hexagon. There are no upper eighth blocks, so the lower slopes are drawn in reverse.
func paint(c *canvas.Canvas, at image.Point, ink theme.Ink) {
	c.Text(at.X-3, at.Y-1, "▃▅▇█▇▅▃", ink.Body)
	c.Text(at.X-3, at.Y, "       ", ink.Face)
	c.Text(at.X-3, at.Y+1, "▅▃▁ ▁▃▅", ink.Hollow)
}

// Ink returns the ink of a colour of stone.
func Ink(t *theme.Theme, stone jade.Stone) theme.Ink {
	return [...]theme.Ink{jade.Empty: t.Blank, jade.X: t.X, jade.O: t.O}[stone]
}

func (l Layout) drawCell(c *canvas.Canvas, t *theme.Theme, cell jade.Cell, stone jade.Stone, ink theme.Ink, lit, barred bool) {
	at := l.Centre(cell)
	if l.Scale == Large {
		paint(c, at, ink)
	}
	if stone == jade.Empty {
		switch {
		case barred && l.Scale == Large:
			c.Set(at.X, at.Y, '#', t.Blank.Face)
		case barred:
			c.Set(at.X, at.Y, '#', t.Warning)
		case l.Scale.rows == 1:
			c.Set(at.X, at.Y, '·', t.Faint)
		}
		return
	}
	letter, reach := rune(stone.String()[0]), l.Scale.cols/2-1
	c.Fill(image.Rect(at.X-reach, at.Y, at.X+reach+1, at.Y+1), ink.Face)
	if lit {
		letter += 'A' - 'a'
		if l.Scale != Dense {
			l.flank(c, cell, '•', '•', ink.Face)
		}
	}
	c.Set(at.X, at.Y, letter, ink.Face)
}

func (l Layout) flankStyle(t *theme.Theme, stone jade.Stone) canvas.Style {
	if l.Scale == Dense {
		return t.Accent
	}
	return Ink(t, stone).Face
}

func (l Layout) flank(c *canvas.Canvas, cell jade.Cell, left, right rune, style canvas.Style) {
	at := l.Centre(cell)
	c.Set(at.X-1, at.Y, left, style)
	c.Set(at.X+1, at.Y, right, style)
}

func (l Layout) drawLabels(c *canvas.Canvas, t *theme.Theme, window image.Rectangle, cursor *jade.Cell) {
	style := func(isCursors bool) canvas.Style {
		if isCursors {
			return t.Accent
		}
		return t.Faint
	}
	// Each letter stands where its column's cell would in the row above the first one shown.
	top := max(l.Origin.Y, window.Min.Y)
	above := (top-l.Origin.Y)/l.Scale.rows - 1
	for row := above + 1; row < l.Size.Rows; row++ {
		at, number := l.Centre(jade.Cell{Row: row}), strconv.Itoa(row+1)
		x := at.X - l.Scale.cols/2 - len(number)
		if x < window.Min.X {
			x, number = window.Min.X, canvas.Pad(number, numberWidth)
		}
		c.Text(x, at.Y, number, style(cursor != nil && cursor.Row == row))
	}
	c.Fill(image.Rect(window.Min.X, top, window.Max.X, top+1), t.Normal)
	for col := range l.Size.Cols {
		x := l.Centre(jade.Cell{Row: above, Col: col}).X
		if l.Scale.rows > 1 {
			x += l.Scale.cols/2 - 1
		}
		c.Set(x, top, rune('A'+col), style(cursor != nil && cursor.Col == col))
	}
}
